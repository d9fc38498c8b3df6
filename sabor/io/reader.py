"""The steps from a file to a word list."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from sabor._util.garbage import rare_collections
from sabor._util.wording import SOME, counted, listed, quoted
from sabor.errors import SaborError
from sabor.io import (
    cognates,
    columns,
    corrections,
    formats,
    frames,
    hidden,
    identifiers,
    language_names,
    layout,
    limits,
    returned_report,
    words,
)
from sabor.io.cells import is_gap
from sabor.io.labels import MODES, read_labels
from sabor.io.notices import Findings
from sabor.io.originals import check_original
from sabor.io.profiles import read_profiles
from sabor.io.table import Table
from sabor.io.transcription import LETTERS, Transcriber
from sabor.sounds.segments import clean, unknown_symbols
from sabor.wordlist import Form, Segments, Skipped, Wordlist

if TYPE_CHECKING:
    from pandas import DataFrame

NEEDS = ("DOCULECT", "CONCEPT", "TOKENS")
# The columns that can stand in for one that is needed, and the headings to suggest.
_STAND_INS = {
    "DOCULECT": (("GLOTTOCODE",), "DOCULECT or Language"),
    "CONCEPT": (("CONCEPTICON_ID", "CONCEPTICON_GLOSS"), "CONCEPT, Gloss or Meaning"),
    "FORM": (columns.WORD, "FORM, IPA or TOKENS"),
}
_NO_WORD = "no word"
_UNREADABLE = "cannot be read; fill in TOKENS or give --profile"


def read_wordlist(
    path: "str | Path | DataFrame",
    *,
    needs: Collection[str] = NEEDS,
    labels: str = "partial",
    profile: str | Path | None = None,
    keep_output: bool = False,
    language: str = "",
    markers: Mapping[str, str] | None = None,
    original: str | Path | None = None,
) -> Wordlist:
    """Read a file in any format or a pandas DataFrame, or refuse it with line and cause.

    needs: the columns that must be there. Without CONCEPT, or in a list of one language,
        concepts may be missing. Without TOKENS, a language that has no segments is read as plain
        letters, not turned into sounds.
    labels: `partial` (a word with no label is unknown), `complete` (it is inherited), `ignore`,
        or `published` (DONOR_LANGUAGE stands whatever the score, and empty means no loan).
    profile: an orthography profile, or a folder with one for each language.
    keep_output: leave the columns of an earlier report in `Form.cells`.
    language: of a list that names none; by default the name of its file.
    markers: what the markers of a Toolbox file hold, as in `{"w": "headword", "gn": "Spanish"}`.
    original: the dictionary or CLDF dataset that the list was made from, to write a copy of.
    """
    wordlist, findings = examine(
        path,
        needs=needs,
        labels=labels,
        profile=profile,
        keep_output=keep_output,
        language=language,
        markers=markers,
        original=original,
    )
    if problems := findings.problems_by_line():
        more = f" ({counted(len(problems), 'problem')} in all; `sabor check` lists them)"
        raise SaborError(findings.message(problems[0]) + (more if problems[1:] else ""))
    return wordlist


def examine(
    path: "str | Path | DataFrame",
    *,
    needs: Collection[str] = NEEDS,
    labels: str = "partial",
    profile: str | Path | None = None,
    keep_output: bool = False,
    language: str = "",
    markers: Mapping[str, str] | None = None,
    original: str | Path | None = None,
) -> tuple[Wordlist, Findings]:
    """As `read_wordlist`, but return the problems of single rows beside the words of the others."""
    if labels not in MODES:
        raise ValueError(f"labels must be one of {MODES}, not {labels!r}")
    findings = Findings(frames.NAME if frames.is_frame(path) else str(path))
    with rare_collections():
        if frames.is_frame(path):
            table, header = layout.arrange(frames.parse(path, findings), findings)
        else:
            table, header = formats.load(Path(path), findings, language, markers)
        table = returned_report.restore(table, findings, keep_output=keep_output)
        corrections.forget_tokens(table, new_rules=bool(profile))
        layout.supply_concepts(table, findings)
        layout.supply_language(table, language, Path(findings.name).stem, findings)
        needs = _without_concepts(table, needs, findings)
        _require(table, needs, header, findings)
        table, spoken = words.separate(words.drop_overlong(table, findings), findings)
        if original:
            _take_original(table, Path(original), markers, findings)
        language_names.unify(table, findings)
        languages = identifiers.key_languages(table, findings)
        concepts, gloss_languages = identifiers.key_concepts(table, findings)
        profiles = read_profiles(Path(profile), languages.known) if profile else {}
        tokens = Transcriber(
            languages.known, gloss_languages, profiles, "TOKENS" not in needs, findings
        ).tokens(table, spoken)
        if profiles and "profile" not in findings.sounds_from.values():
            findings.note("no language was read by the profile; where TOKENS is filled, it wins")
        sounds = _sounds(table, tokens, findings)
        unusable = _unusable(table, tokens, sounds, "CONCEPT" in needs, findings)
        names = tuple(table.columns)
        fields = zip(
            *(table[name] for name in ("ID", "DOCULECT", "CONCEPT", "FORM")),
            *(tokens, sounds, concepts, languages.glottocodes, languages.families),
            read_labels(table, labels, findings),
            table.lines,
            (
                dict(zip(names, row, strict=True))
                for row in zip(*table.columns.values(), strict=True)
            ),
            cognates.read_sets(table),
            strict=True,
        )
        rows = tuple(
            Skipped(values[-3], unusable[row], values[-2]) if row in unusable else Form(*values)
            for row, values in enumerate(fields)
        )
    if len(unusable) == len(rows) and not findings.problems:
        findings.refuse(f"no usable word: {listed(sorted(set(unusable.values())))}")
    notices = tuple(notice.describe() for notice in findings.notices)
    private = hidden.private_columns(names, findings)
    return Wordlist(rows, names, notices, private, findings.original), findings


def _take_original(
    table: Table, path: Path, markers: Mapping[str, str] | None, findings: Findings
) -> None:
    own = Findings(str(path))
    original, _ = formats.load(path, own, markers=markers)
    if own.original is None:
        raise SaborError(f"{path}: an original is a LIFT or Toolbox file, or a CLDF dataset")
    check_original(table, original, path.name, findings)
    findings.original = own.original


def _without_concepts(table: Table, needs: Collection[str], findings: Findings) -> Collection[str]:
    """Concepts tie languages together, so the words of a single language can do without."""
    languages = table["DOCULECT" if "DOCULECT" in table else "GLOTTOCODE"]
    if "CONCEPT" not in needs or len(set(languages)) > 1 or not any(languages):
        return needs
    if not any(name in table for name in ("CONCEPT", *_STAND_INS["CONCEPT"][0])):
        findings.note("the words were read with no meanings, for want of a column CONCEPT or Gloss")
    elif "CONCEPT" in table and not any(table["CONCEPTICON_ID"]):
        rows = zip(table.lines, table["CONCEPT"], strict=True)
        findings.note_lines((line for line, cell in rows if not cell.strip()), "no meaning given")
    return [name for name in needs if name != "CONCEPT"]


def _require(table: Table, needs: Collection[str], header: int, findings: Findings) -> None:
    for name in dict.fromkeys(("DOCULECT", *needs, "FORM")):
        others, headings = _STAND_INS.get(name, ((), name))
        if name != "TOKENS" and not any(one in table for one in (name, *others)):
            found = listed([quoted(heading) for heading in table.columns], SOME)
            findings.refuse(f"a column {headings} is needed; there are only {found}", header)


def _sounds(table: Table, tokens: list[Segments], findings: Findings) -> list[Segments]:
    """Also writes the tokens that we made into TOKENS, so that a report keeps them."""
    as_letters = {name for name, how in findings.sounds_from.items() if how == LETTERS}
    names, given = table["DOCULECT"], table["TOKENS"]
    made = [
        cell or ("" if name in as_letters else " ".join(word))
        for name, word, cell in zip(names, tokens, given, strict=True)
    ]
    if any(made):
        table["TOKENS"] = made
    corrections.record_tokens(table, [n for n, cell in enumerate(given) if made[n] and not cell])
    plain = {token for token in set().union(*tokens) if clean([token]) == (token,)}

    def sounds(name: str, word: Segments) -> Segments:
        if name in as_letters:
            return tuple(letter for letter in word if letter != "_")
        return word if plain.issuperset(word) else clean(word)

    return list(map(sounds, names, tokens))


def _unusable(
    table: Table,
    tokens: list[Segments],
    sounds: list[Segments],
    needs_concept: bool,
    findings: Findings,
) -> dict[int, str]:
    """The rows that hold no word to judge, each with the reason. Most reasons are problems."""
    odd = {token for token in set().union(*tokens) if unknown_symbols(token)}
    reasons, stray = {}, defaultdict(list)
    named = (table[name] for name in ("DOCULECT", "CONCEPT", "FORM", "TOKENS"))
    for row, (language, concept, form, given) in enumerate(zip(*named, strict=True)):
        line, word = table.lines[row], tokens[row]
        if not word:
            reasons[row] = _NO_WORD if is_gap(form) else _UNREADABLE
        elif cause := _fault(language, concept or not needs_concept, word, sounds[row]):
            reasons[row] = cause
            findings.problem(cause, line)
        elif given and odd and not odd.isdisjoint(word):
            for symbol in "".join(map(unknown_symbols, word)):
                stray[symbol].append(line)
    for reason in (_NO_WORD, _UNREADABLE):
        lines = (table.lines[row] for row in reasons if reasons[row] == reason)
        findings.note_lines(lines, f"skipped: {reason}")
    for symbol in sorted(stray):
        findings.note_lines(stray[symbol], f"{quoted(symbol)} is no sound, and was left out")
    return reasons


def _fault(language: str, concept: object, tokens: Segments, sounds: Segments) -> str:
    if not language:
        return "empty language"
    if not concept:
        return "empty concept"
    if not sounds:
        return f"no recognisable sound in {quoted(' '.join(tokens))}"
    if len(tokens) > limits.SEGMENTS or len(sounds) > limits.SEGMENTS:
        return f"a word of more than {limits.SEGMENTS} segments"
    return ""

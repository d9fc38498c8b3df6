"""The segments of every word: as given, or made from IPA or from spelling, language by language."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import regex

from sabor._util.progress import progress
from sabor._util.wording import SOME, listed
from sabor.catalogs.languages import Language
from sabor.io.cells import TYPED_GLOTTAL_STOP, each, is_gap
from sabor.io.notices import Findings
from sabor.io.profiles import ANY
from sabor.io.table import Table
from sabor.sounds import spelling
from sabor.sounds.profile import Profile
from sabor.sounds.scripts import script_of
from sabor.sounds.segments import clean, letters, segment_ipa, split_tokens
from sabor.wordlist import Segments

LETTERS = "letters"
_FITS = 0.8  # the share of a language's words that a profile for any language must cover
_AT_A_LETTER = regex.compile(r"(?<=[\p{L}\p{M}])\?|\?(?=\p{L})")


@dataclass
class Transcriber:
    known: Mapping[str, Language | None]
    gloss_languages: Collection[str]
    profiles: Mapping[str, Profile]
    keep_letters: bool  # for a language with no segments, IPA or profile
    findings: Findings

    def tokens(self, table: Table, spoken: list[str]) -> list[Segments]:
        """For each row; none for a row without a word, or in a script that we cannot read."""
        tokens = each(split_tokens, table["TOKENS"])
        findings = self.findings
        findings.sounds_from = dict.fromkeys(self.known, "segments")
        if all(tokens):
            return tokens
        spoken = self._with_glottal_stops(table, spoken, tokens)
        rows = defaultdict(list)
        for row, language in enumerate(table["DOCULECT"]):
            if spoken[row]:
                tokens[row] = segment_ipa(spoken[row])
                findings.sounds_from[language] = "IPA"
            if not is_gap(table["FORM"][row]):
                rows[language].append(row)
        forms = self._with_glottal_stops(table, table["FORM"], tokens)
        missing = {name: [row for row in rows[name] if not tokens[row]] for name in rows}
        written = {name: [forms[row] for row in rows[name]] for name in rows if missing[name]}
        is_ipa = _which_are_ipa(written)
        guessed, families = defaultdict(list), table["LANGUAGE_FAMILY"]
        filled_in: dict[str, list[int]] = defaultdict(list)
        for name in progress(written, "Transcribing"):
            words = [forms[row] for row in missing[name]]
            whole = len(words) == len(rows[name])
            family = next(filter(None, (families[row] for row in rows[name])), "")
            how, made = self._transcribe(name, family, words, written[name], is_ipa[name], whole)
            for row, word in zip(missing[name], made, strict=True):
                # Given segments with no sound are a problem; ours cost only their word.
                tokens[row] = word if how == LETTERS or clean(word) else ()
            self._note_uncovered(name, how, {table.lines[row]: forms[row] for row in missing[name]})
            if whole:
                findings.sounds_from[name] = how
            else:
                filled_in[how] += [table.lines[row] for row in missing[name]]
            if whole and how.startswith("spelling"):
                guessed[how].append(name)
        # One notice, however many languages have such gaps.
        ways = f" ({next(iter(filled_in))})" if len(filled_in) == 1 else ""
        findings.note_lines(
            chain(*filled_in.values()), f"no segments; the form was segmented instead{ways}"
        )
        for how, names in guessed.items():
            findings.note(
                f"{listed(names, SOME)}: segmented by guess from {how}; "
                "a TOKENS column or --profile makes it exact"
            )
        return tokens

    def _with_glottal_stops(
        self, table: Table, words: list[str], given: list[Segments]
    ) -> list[str]:
        """In a language that has `?` between letters, each `?` that touches a word is `ʔ`."""
        asking = [row for row, word in enumerate(words) if "?" in word and not given[row]]
        if not asking or self.findings.lost_letters or self.profiles or self.keep_letters:
            return words
        names = table["DOCULECT"]
        typing = {names[row] for row in asking if TYPED_GLOTTAL_STOP.search(words[row])}
        read = {
            row: _AT_A_LETTER.sub("ʔ", words[row])
            for row in asking
            if names[row] in typing and script_of(words[row]) == "Latin"
        }
        self.findings.note_lines(
            (table.lines[row] for row in read if read[row] != words[row]),
            '"?" was read as a glottal stop; a doubt belongs in the column NOTE',
        )
        return [read.get(row, word) for row, word in enumerate(words)]

    def _transcribe(
        self, name: str, family: str, words: list[str], sample: list[str], is_ipa: bool, whole: bool
    ) -> tuple[str, list[Segments]]:
        if profile := self._profile(name, sample):
            return "profile", each(profile, words)
        if self.keep_letters and whole:
            return LETTERS, each(letters, words)
        setting = setting_of(self.known[name], family, self._surroundings())
        return spelling.transcribe(words, sample, setting, ipa=is_ipa)

    def _profile(self, name: str, sample: Sequence[str]) -> Profile | None:
        if name in self.profiles or ANY not in self.profiles:
            return self.profiles.get(name)
        profile = self.profiles[ANY]
        covered = sum(not profile.uncovered(word) for word in sample)
        if covered >= _FITS * len(sample) or len(self.known) == 1:
            return profile
        self.findings.note(
            f"the profile was not used for {name}, since it covers only {covered} of its "
            f"{len(sample)} words; name the file after the language to insist"
        )
        return None

    def _note_uncovered(self, name: str, how: str, forms: Mapping[int, str]) -> None:
        if how == "profile":
            profile = self.profiles.get(name) or self.profiles[ANY]
            lacking = {
                line: gap for line, form in forms.items() if (gap := profile.uncovered(form))
            }
            symbols = " ".join(sorted(set("".join(lacking.values()))))
            self.findings.note_lines(lacking, f"read as IPA, since the profile lacks it: {symbols}")

    def _surroundings(self) -> set[str]:
        """The languages around a list tell which spelling habits its writers had."""
        return {*self.gloss_languages, *(known.pysem for known in self.known.values() if known)}


def setting_of(
    language: Language | None, family: str = "", surroundings: Collection[str] = ()
) -> spelling.Setting:
    """A language that is also a donor has a table for its spelling among the lexicons."""
    from sabor.lexicons.donors import all_donors
    from sabor.lexicons.pronunciation import READINGS

    tables = (
        READINGS / f"{donor.reading}.tsv"
        for donor in all_donors()
        # The tables of languages in other scripts read Wiktionary's romanisations only.
        if language and language.glottocode == donor.glottocode and "_latn" in donor.wikipron
    )
    return spelling.Setting(language, family, surroundings, next(tables, None))


def _which_are_ipa(written: Mapping[str, Sequence[str]]) -> dict[str, bool]:
    """A language whose words could be either goes with the others of its list."""
    verdicts = {name: spelling.is_ipa(words) for name, words in written.items()}
    others = set(verdicts.values()) - {None}
    return {name: others == {True} if ipa is None else ipa for name, ipa in verdicts.items()}

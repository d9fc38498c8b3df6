"""Columns of translations, as words of a donor.

Most field lists are elicited through the very language that lends. Where the Spanish beside
*kawallu* is *caballo*, that is the first word to compare it with.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sabor._util.wording import SOME, counted, listed, quoted
from sabor.catalogs import meanings
from sabor.catalogs.languages import fold, lookup, same_language
from sabor.errors import SaborError
from sabor.io.cells import split_forms
from sabor.io.columns import is_own, role
from sabor.io.gloss_headings import ENGLISH, language_of
from sabor.io.limits import FORM_LENGTH, SEGMENTS
from sabor.io.notices import Findings
from sabor.io.routes import resembles
from sabor.io.table import Table
from sabor.io.transcription import Transcriber
from sabor.sounds.segments import clean
from sabor.wordlist import Form, Wordlist

_LONGEST = 3  # words; more make a definition, which nobody borrows
_SAMPLE = 200  # words
# A column headed Arabic or Latin may hold the same words in that script, or the sources of loans.
_ECHO_SHARE, _ECHO_ROWS = 0.8, 20


@dataclass(frozen=True)
class _Column:
    heading: str
    language: str
    asked: bool = False


def translations(
    wordlist: Wordlist, columns: Mapping[str, str] | None = None
) -> tuple[list[Form], list[str]]:
    """The words in the columns of translations, and notices that say which columns were read.

    `columns` gives languages by heading. Columns whose heading names a language are read unasked.
    Each word has the concept of the row that it stands in, and no ID.
    """
    words: list[Form] = []
    notices: list[str] = []
    for column in _columns(wordlist, columns or {}, notices):
        pairs = _read(wordlist, column)
        if not column.asked and _echoes(pairs):
            notices.append(
                f"the column {quoted(column.heading)} nearly repeats the words, so it was not read "
                f"as {column.language} translations; to insist, name it with --donor-column"
            )
        elif found := list(dict.fromkeys(word for _, word in pairs)):
            words += found
            notices.append(
                f"the column {quoted(column.heading)} gave {counted(len(found), 'word')} of "
                f"{column.language} to compare with"
            )
        elif column.asked:
            notices.append(f"the column {quoted(column.heading)} has no word that sabor can read")
    return list(dict.fromkeys(words)), notices


def _columns(wordlist: Wordlist, asked: Mapping[str, str], notices: list[str]) -> list[_Column]:
    found = {
        heading: _Column(heading, language)
        for heading in wordlist.columns
        if is_own(heading) and heading not in wordlist.hidden and (language := language_of(heading))
    }
    for name, language in asked.items():
        if heading := _heading(name, wordlist):
            known = lookup(language, obscure=True)
            found[heading] = _Column(heading, known.name if known else language, asked=True)
        elif any(same_language(name, own) for own in wordlist.languages):
            notices.append(f"the column {quoted(name)} was read as a language of the list already")
        else:
            there = listed([quoted(heading) for heading in wordlist.columns], SOME)
            raise SaborError(f"the list has no column {quoted(name)}; there are only {there}")
    language = _language_of_concepts(wordlist)
    if language and all(column.language != language for column in found.values()):
        found.setdefault("CONCEPT", _Column("CONCEPT", language))
    return list(found.values())


def _heading(name: str, wordlist: Wordlist) -> str:
    """The column that the user means; the reader may have renamed it."""
    headings = {fold(heading): heading for heading in wordlist.columns}
    is_concept = role(name) == "CONCEPT" or language_of(name) == ENGLISH
    return headings.get(fold(name)) or (headings.get("concept", "") if is_concept else "")


def _language_of_concepts(wordlist: Wordlist) -> str:
    """English glosses are the field's convention, and no sign of how a list was elicited."""
    codes = meanings.map_glosses(form.concept for form in wordlist if form.concept).languages
    language = lookup(codes[0]) if len(codes) == 1 else None
    return language.name if language and language.name != ENGLISH else ""


def _read(wordlist: Wordlist, column: _Column) -> list[tuple[Form, Form]]:
    """Each word of the column, after the word of the list that it translates."""
    known = lookup(column.language, obscure=True)
    code = known.pysem if known else ""
    pairs = [
        (form, word)
        for form in wordlist
        if not same_language(form.language, column.language)
        for written in split_forms(form.cells.get(column.heading, "")[:FORM_LENGTH])
        if len((word := meanings.without_markers(written, code)).split()) <= _LONGEST
    ]
    distinct = list(dict.fromkeys(word for _, word in pairs if any(map(str.isalpha, word))))
    table = Table([0] * len(distinct), {"FORM": distinct})
    table["DOCULECT"] = [column.language] * len(distinct)
    transcriber = Transcriber({column.language: known}, (), {}, False, Findings(column.heading))
    tokens = dict(zip(distinct, transcriber.tokens(table, [""] * len(table)), strict=True))
    donor = Form("", column.language, "", "", (), ())
    donor = replace(donor, glottocode=known.glottocode, family=known.family) if known else donor
    words = {
        word: replace(donor, form=word, tokens=segments, sounds=sounds)
        for word, segments in tokens.items()
        if 0 < len(sounds := clean(segments)) <= SEGMENTS
    }
    return [
        (form, replace(words[word], concept=form.concept, concepticon_id=form.concepticon_id))
        for form, word in pairs
        if word in words
    ]


def _echoes(pairs: list[tuple[Form, Form]]) -> bool:
    sample = pairs[:: len(pairs) // _SAMPLE + 1]
    alike = sum(
        resembles(word.form, form.form) or resembles("".join(word.sounds), "".join(form.sounds))
        for form, word in sample
    )
    return len(sample) >= _ECHO_ROWS and alike >= _ECHO_SHARE * len(sample)

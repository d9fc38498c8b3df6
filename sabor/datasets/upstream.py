"""The words, donors and languages that the data set takes from WOLD and KeyPano."""

import csv
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from sabor.datasets.spanish import segment_spanish
from sabor.errors import SaborError
from sabor.wordlist import Segments

Row = dict[str, str]

LOAN_SCORE = 0.67  # WOLD's "probably" and "clearly borrowed" lie above it


@dataclass(frozen=True, slots=True)
class Borrowing:
    """One of WOLD's statements on where a word comes from."""

    donor: str
    glottocode: str
    word: str
    meaning: str
    certain: bool


@dataclass(frozen=True, slots=True)
class Word:
    upstream_id: str
    language: str
    concepticon_id: str
    value: str
    form: str
    segments: Segments
    source: str  # a bibliography key
    loan: bool | None = None  # None where nobody has judged the word
    score: float | None = None
    borrowings: tuple[Borrowing, ...] = ()  # of a loan: its immediate sources, the likeliest first


def table(release: Path, name: str) -> Iterator[Row]:
    """The rows of one CLDF table. WOLD's forms take many seconds through pycldf's typed reader."""
    with (release / "cldf" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as stream:
        yield from csv.DictReader(stream)


def concepts(keypano: Path) -> dict[str, str]:
    """The gloss of each Concepticon id on the IDS list. Words for other meanings are left out."""
    return {row["Concepticon_ID"]: row["Concepticon_Gloss"] for row in table(keypano, "parameters")}


def keypano_words(keypano: Path, languages: Collection[str]) -> Iterator[Word]:
    """KeyPano flags some loans and judges no other word. Its Spanish is European: ours is not."""
    for row, concepticon_id in _forms(keypano, languages):
        value, form = _nfc(row["Value"]), _nfc(row["Form"])
        spanish = row["Language_ID"] == "Spanish"
        if spanish:
            value, form = value.replace("ɲ", "ñ"), form.replace("ɲ", "ñ")
        yield Word(
            row["ID"],
            row["Language_ID"],
            concepticon_id,
            value,
            form,
            segment_spanish(form) if spanish else _sounds(row),
            row["Source"],
            loan=True if row["Loan"] == "true" else None,
        )


def wold_words(wold: Path, languages: Collection[str], kept: Collection[str]) -> Iterator[Word]:
    """WOLD's words for the Concepticon ids in `kept`."""
    sources = _immediate_sources(wold)
    for row, concepticon_id in _forms(wold, languages):
        if concepticon_id in kept:
            score = float(row["Borrowed_score"])
            loan = score > LOAN_SCORE
            yield Word(
                row["ID"],
                row["Language_ID"],
                concepticon_id,
                _nfc(row["Value"]),
                _nfc(row["Form"]),
                _sounds(row),
                wold_source(row["Language_ID"]),
                loan,
                score,
                tuple(sources[row["ID"]]) if loan else (),
            )


def wold_source(language: str) -> str:
    return f"wold-{language}"


def _forms(release: Path, languages: Collection[str]) -> Iterator[tuple[Row, str]]:
    """Each form with its Concepticon id, language by language."""
    meanings = {row["ID"]: row["Concepticon_ID"] for row in table(release, "parameters")}
    rows: dict[str, list[Row]] = {language: [] for language in languages}
    for row in table(release, "forms"):
        if row["Language_ID"] in rows:
            rows[row["Language_ID"]].append(row)
    for language, forms in rows.items():
        if not forms:
            raise SaborError(f"{release}: holds no words of {language}")
        yield from ((row, meanings[row["Parameter_ID"]]) for row in forms)


def _immediate_sources(wold: Path) -> dict[str, list[Borrowing]]:
    """Certain sources go first and, among equals, the last named, as in Miller & List 2023."""
    sources: dict[str, list[Borrowing]] = defaultdict(list)
    for row in table(wold, "borrowings"):
        if row["Source_relation"] == "immediate":
            borrowing = Borrowing(
                _nfc(row["Source_languoid"]),
                row["Source_languoid_glottocode"],
                _nfc(row["Source_word"]),
                _nfc(row["Source_meaning"]),
                row["Source_certain"] == "yes",
            )
            known = sources[row["Target_Form_ID"]]
            known.insert(0, borrowing)
            known.sort(key=lambda source: not source.certain)
    return sources


def _sounds(row: Row) -> Segments:
    """Upstream's `a/b` is written a and read as b."""
    return tuple(_nfc(segment).rpartition("/")[2] for segment in row["Segments"].split())


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)

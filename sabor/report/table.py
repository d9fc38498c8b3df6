"""An analysis as the one table of words that every format holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from sabor.prediction import Analysis, Prediction, Source
from sabor.wordlist import Form, Skipped

Row = dict[str, str]

KEYS = ("GLOTTOCODE", "CONCEPTICON_ID")
_NO_SOURCE = Source("")


@dataclass(frozen=True)
class Table:
    """The user's columns and then ours. Rows are made on demand, so that long lists stream."""

    analysis: Analysis
    columns: tuple[str, ...]
    numeric: frozenset[str]  # those of our columns that hold numbers

    @classmethod
    def of(cls, analysis: Analysis) -> "Table":
        details = {key: value for p in analysis.predictions for key, value in p.details.items()}
        scored = any(p.score not in (None, p.probability) for p in analysis.predictions)
        findings = _findings(Prediction("", False))
        ours = [*(name for name in findings if scored or name != "SCORE"), *details]
        given = analysis.wordlist.columns or ("DOCULECT", "CONCEPT", "FORM", "TOKENS")
        theirs = [name for name in dict.fromkeys(("ID", *given, *KEYS)) if name not in ours]
        measures = (key for key, value in details.items() if not isinstance(value, str))
        return cls(
            analysis,
            tuple(dict.fromkeys(theirs + ours)),
            frozenset(("DETECTED", "PROBABILITY", "SCORE", *measures)),
        )

    def entries(self) -> Iterator[tuple[Form | Skipped, Prediction | None]]:
        """Each row of the list with its prediction, which a skipped row lacks."""
        wordlist, predictions = self.analysis.wordlist, self.analysis.predictions
        if [form.id for form in wordlist] != [prediction.id for prediction in predictions]:
            raise ValueError("an analysis needs one prediction for each word, in the same order")
        remaining = iter(predictions)
        return ((row, next(remaining) if isinstance(row, Form) else None) for row in wordlist.rows)

    def row(self, word: Form | Skipped, prediction: Prediction | None) -> Row:
        cells = self._blank.copy()
        if isinstance(word, Skipped):
            return {**cells, **word.cells, "REASON": f"Skipped: {word.reason}"}
        cells.update(list_cells(word))
        if prediction:
            cells.update(_findings(prediction))
        return cells

    @cached_property
    def _blank(self) -> Row:
        return dict.fromkeys(self.columns, "")

    def rows(self) -> Iterator[Row]:
        return (self.row(*entry) for entry in self.entries())

    def ids(self) -> list[str]:
        rows = self.analysis.wordlist.rows
        return [row.id if isinstance(row, Form) else row.cells.get("ID", "") for row in rows]


class Renumbering:
    """IDs for a format that cannot take all of the user's. Those that it can take stay."""

    def __init__(self, ids: Sequence[str], valid: Callable[[str], object]) -> None:
        taken = set(ids)
        unused = (number for number in map(str, count(1)) if number not in taken)
        self.new: list[str] = []
        self._by_old: dict[str, str] = {}
        for old in ids:
            self.new.append(old if valid(old) and old not in self._by_old else next(unused))
            self._by_old.setdefault(old, self.new[-1])
        self.changed = self.new != list(ids)

    def apply(self, rows: Iterator[Row]) -> Iterator[Row]:
        """The rows under their new IDs, with the user's in ORIGINAL_ID."""
        for row, new in zip(rows, self.new, strict=True):
            if self.changed:
                source = self._by_old.get(row["SOURCE_ID"], "") if row["SOURCE_ID"] else ""
                row |= {"ID": new, "ORIGINAL_ID": row["ID"], "SOURCE_ID": source}
            yield row


def distinct_headings(columns: Sequence[str], synonyms: Mapping[str, str]) -> list[str]:
    """Put ORIGINAL_ before each name that a format would take for another, in any case.

    Of two such names, the one in capitals that is no synonym stays: that is how ours are written.
    """

    def meaning(name: str) -> str:
        return synonyms.get(name.upper(), name.upper())

    headings, taken = {}, set()
    for name in sorted(columns, key=lambda name: name != meaning(name)):
        heading = name
        while meaning(heading) in taken:
            heading = f"ORIGINAL_{heading}"
        headings[name] = heading
        taken.add(meaning(heading))
    return [headings[name] for name in columns]


def describe(source: Source | None) -> str:
    """A source in one cell, in the form that a verdict takes too: `Spanish: caballo`."""
    return ": ".join(filter(None, (source.language, source.form))) if source else ""


def list_cells(word: Form | Skipped) -> Row:
    """The user's row, with the codes that are known and were not given."""
    if isinstance(word, Skipped):
        return dict(word.cells)
    cells = {**(word.cells or _core(word)), "ID": word.id}
    cells["GLOTTOCODE"] = cells.get("GLOTTOCODE") or word.glottocode
    cells["CONCEPTICON_ID"] = cells.get("CONCEPTICON_ID") or word.concepticon_id
    return cells


def _core(form: Form) -> Row:
    """The cells of a word that was made in code and not read from a file."""
    return {
        "DOCULECT": form.language,
        "CONCEPT": form.concept,
        "FORM": form.form,
        "TOKENS": " ".join(form.tokens),
    }


def _findings(prediction: Prediction) -> Row:
    source = prediction.source or _NO_SOURCE
    cells = {
        "DETECTED": "1" if prediction.detected else "0",
        "PROBABILITY": _number(prediction.probability),
        "SCORE": _number(prediction.score),
        "FINDING": str(prediction.finding or ""),
        "SOURCE_LANGUAGE": source.language,
        "SOURCE_FORM": source.form,
        "SOURCE_ROMANISED": source.romanised,
        "SOURCE_CONCEPT": source.concept,
        "SOURCE_ID": source.id,
        "EARLIER_SOURCE": describe(prediction.earlier),
        "LOAN_SET": _number(prediction.loan_set),
        "FORM_ALIGNED": " ".join(prediction.form_aligned),
        "SOURCE_ALIGNED": " ".join(prediction.source_aligned),
        "ALTERNATIVE": describe(prediction.alternative),
        "REASON": prediction.reason,
    }
    for key, value in prediction.details.items():
        cells[key] = value if isinstance(value, str) else _number(value)
    return cells


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return str(value) if isinstance(value, int) else f"{value:z.4f}"

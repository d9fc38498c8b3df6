"""An analysis as the one table of words that every format holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from sabor.io import filled_in
from sabor.io.columns import FILLED_IN, is_own
from sabor.io.returned_report import SKIPPED
from sabor.prediction import Analysis, Prediction, Source
from sabor.report.review import reviewed_route
from sabor.wordlist import Form, Skipped

Row = dict[str, str]

KEYS = ("GLOTTOCODE", "CONCEPTICON_ID")
# The columns of a method that tells origins apart. Other methods' reports go without them.
ORIGIN = ("FINDING", "SOURCE_ROMANISED", "EARLIER_SOURCE", "LOAN_SET")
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
        unused = _unused(analysis.predictions)
        findings = _findings(Prediction("", False))
        ours = [*(name for name in findings if name not in unused), *details, FILLED_IN]
        given = analysis.wordlist.columns or ("DOCULECT", "CONCEPT", "FORM", "TOKENS")
        theirs = [name for name in dict.fromkeys(("ID", *given, *KEYS)) if name not in ours]
        measures = (key for key, value in details.items() if not isinstance(value, str))
        return cls(
            analysis,
            tuple(dict.fromkeys(theirs + ours)),
            frozenset(("DETECTED", "PROBABILITY", "SCORE", "LOAN_SET", *measures)),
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
        code = concept = ""  # those that we supply
        if isinstance(word, Skipped):
            cells |= {**word.cells, "REASON": SKIPPED + word.reason}
        else:
            cells |= {**(word.cells or _core(word)), "ID": word.id}
            if not cells["GLOTTOCODE"]:
                cells["GLOTTOCODE"] = code = word.glottocode
            if not cells["CONCEPTICON_ID"]:
                cells["CONCEPTICON_ID"] = concept = word.concepticon_id
            if prediction:
                cells.update(_findings(prediction))
            if route := reviewed_route(word):
                cells["EARLIER_SOURCE"] = " < ".join(route)
        language = filled_in.language_check(cells.get("DOCULECT", ""))
        findings = filled_in.findings_check(cells, self._checked)
        cells[FILLED_IN] = str(filled_in.Record(code, concept, language, findings))
        return cells

    @cached_property
    def _checked(self) -> list[str]:
        return filled_in.checked(self.columns)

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


def without_hidden(analysis: Analysis) -> Analysis:
    """Without the columns that the user hid. Only a workbook can hide them again."""
    wordlist = analysis.wordlist
    if not wordlist.hidden:
        return analysis
    shown = tuple(name for name in wordlist.columns if name not in wordlist.hidden)
    rows = (replace(row, cells={name: row.cells[name] for name in shown}) for row in wordlist.rows)
    return replace(analysis, wordlist=replace(wordlist, rows=tuple(rows), columns=shown))


def distinct_headings(
    columns: Sequence[str], synonyms: Mapping[str, str], key: Callable[[str], str] = str.upper
) -> list[str]:
    """Put ORIGINAL_ before each name that a format would take for another.

    The format knows names by their `key`. Of two with one meaning, the one that is ours stays.
    """

    def meaning(name: str) -> str:
        return synonyms.get(key(name), key(name))

    def rank(name: str) -> tuple[bool, bool]:
        return is_own(name) or not name.isupper(), name != meaning(name)

    headings, taken = {}, set()
    for name in sorted(columns, key=rank):
        heading = name
        while meaning(heading) in taken:
            heading = f"ORIGINAL_{heading}"
        headings[name] = heading
        taken.add(meaning(heading))
    return [headings[name] for name in columns]


def describe(source: Source | None) -> str:
    """A source in one cell, in the form that a verdict takes too: `Arabic: كتاب (kitāb) ‘book’`."""
    if not source or not source.form:
        return source.language if source else ""
    romanised = source.romanised and f" ({source.romanised})"
    gloss = source.concept and f" ‘{source.concept}’"
    return f"{source.language and f'{source.language}: '}{source.form}{romanised}{gloss}"


def _unused(predictions: Sequence[Prediction]) -> set[str]:
    """The columns that this method does not fill."""
    scored = any(p.score not in (None, p.probability) for p in predictions)
    origins = any(
        p.finding or p.earlier or p.loan_set is not None or (p.source and p.source.romanised)
        for p in predictions
    )
    return {*(() if scored else ["SCORE"]), *(() if origins else ORIGIN)}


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
        "DETECTED": str(int(prediction.detected)) if prediction.judged else "",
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

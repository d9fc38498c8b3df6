"""A new CLDF dataset, from a list in any other format."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from pycldf import Wordlist as Dataset

from sabor.io.cldf.dataset import OUR_TITLE
from sabor.prediction import Analysis
from sabor.report.cldf import tables
from sabor.report.loans import loans_of
from sabor.report.table import Renumbering, Table, distinct_headings
from sabor.wordlist import Form, Skipped

_IDENTIFIER = re.compile(r"[a-zA-Z0-9_\-]+")
_GLOTTOCODE = re.compile("[a-z0-9]{4}[1-9][0-9]{3}")  # as CLDF validates it
# Columns of the table of words that CLDF has its own place for.
_PLACED = ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS")
_SYNONYMS = {"LANGUAGE_ID": "DOCULECT", "PARAMETER_ID": "CONCEPT", "SEGMENTS": "TOKENS"}


def new_dataset(table: Table, folder: Path) -> Dataset:
    """Write the tables, and return their description."""
    analysis = table.analysis
    ids = Renumbering(table.ids(), _IDENTIFIER.fullmatch)
    new_ids = {
        row.id: new
        for row, new in zip(analysis.wordlist.rows, ids.new, strict=True)
        if isinstance(row, Form)
    }
    dataset = Dataset.in_dir(folder)
    dataset.properties["dc:title"] = OUR_TITLE
    dataset.properties["dc:description"] = (
        "Borrowings whose Method is automatic were found by a program and have not been checked."
    )
    languages = _add_languages(dataset, analysis.wordlist.by_language)
    concepts = _add_concepts(dataset, analysis.wordlist)
    _add_forms(dataset, table, ids, languages, concepts)
    _add_borrowings(dataset, analysis, new_ids)
    _add_skipped(dataset, table)
    return dataset


def _add_languages(dataset: Dataset, words: Mapping[str, Sequence[Form]]) -> dict[str, str]:
    dataset.add_component("LanguageTable")
    dataset.remove_columns("LanguageTable", "Macroarea", "Latitude", "Longitude", "ISO639P3code")
    dataset.add_columns("LanguageTable", "Family")
    ids = dict(zip(words, Renumbering(list(words), _IDENTIFIER.fullmatch).new, strict=True))
    rows = (
        (
            ids[language],
            language,
            next(filter(_GLOTTOCODE.fullmatch, (form.glottocode for form in forms)), ""),
            forms[0].family,
        )
        for language, forms in words.items()
    )
    _fill(dataset, "LanguageTable", rows)
    return ids


def _add_concepts(dataset: Dataset, forms: Iterable[Form]) -> dict[tuple[str, str], str]:
    concepticon = {"name": "Concepticon_ID", "propertyUrl": f"{tables.TERMS}concepticonReference"}
    dataset.add_component("ParameterTable", concepticon)
    dataset.remove_columns("ParameterTable", "Description", "ColumnSpec")
    concepts = dict.fromkeys((form.concept, form.concepticon_id) for form in forms)
    ids = {concept: str(number) for number, concept in enumerate(concepts, 1)}
    _fill(dataset, "ParameterTable", ((ids[concept], *concept) for concept in concepts))
    return ids


def _add_forms(
    dataset: Dataset,
    table: Table,
    ids: Renumbering,
    languages: Mapping[str, str],
    concepts: Mapping[tuple[str, str], str],
) -> None:
    others = [name for name in table.columns if name not in _PLACED]
    others += ["ORIGINAL_ID"] if ids.changed else []
    dataset.remove_columns("FormTable", "Comment", "Source")
    dataset.add_columns("FormTable", *_columns(others, table, after=_PLACED))
    rows = (
        (
            row["ID"],
            languages[word.language],
            concepts[word.concept, word.concepticon_id],
            row.get("FORM", "").strip() or word.form or "".join(word.tokens),
            " ".join(row.get("TOKENS", "").split()),
            *(row[name] for name in others),
        )
        for word, row in zip(table.analysis.wordlist.rows, ids.apply(table.rows()), strict=True)
        if isinstance(word, Form)
    )
    _fill(dataset, "FormTable", rows)


def _add_borrowings(dataset: Dataset, analysis: Analysis, ids: Mapping[str, str]) -> None:
    dataset.add_component("BorrowingTable", *map(tables.borrowing_column, tables.BORROWING))
    dataset.remove_columns("BorrowingTable", "Source")
    rows = (tables.borrowing(loan, ids).values() for loan in loans_of(analysis))
    _fill(dataset, "BorrowingTable", ((str(n), *row) for n, row in enumerate(rows, 1)))


def _add_skipped(dataset: Dataset, table: Table) -> None:
    """A FormTable has no place for a row without a word."""
    rows = [
        table.row(row, None) for row in table.analysis.wordlist.rows if isinstance(row, Skipped)
    ]
    if rows:
        added = dataset.add_table("skipped.csv", *_columns(table.columns, table))
        added.common_props["dc:description"] = "Rows of the list that hold no usable word."
        _fill(dataset, "skipped.csv", ([row[name] for name in table.columns] for row in rows))


def _columns(names: Sequence[str], table: Table, *, after: Sequence[str] = ()) -> Iterator[dict]:
    """Describe columns that follow those named `after`."""
    headings = distinct_headings([*after, *names], _SYNONYMS if after else {})[len(after) :]
    for number, (name, heading) in enumerate(zip(names, headings, strict=True), 1):
        yield tables.described(heading, number, numeric=name in table.numeric)


def _fill(dataset: Dataset, name: str, rows: Iterable[Sequence[str]]) -> None:
    tables.write_table(dataset[name], dataset.directory, rows)

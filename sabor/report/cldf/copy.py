"""A copy of someone's CLDF dataset, with our findings added and nothing taken away.

The table of words gains our columns, and the BorrowingTable our rows. Every cell of theirs stays
as it was written, and the other tables and the sources are copied byte for byte.
"""

import shutil
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import csvw
from pycldf import Dataset

from sabor.io.cldf import judgements, words
from sabor.io.cldf.dataset import (
    PREFIX,
    PROGRAM,
    Component,
    inside,
    open_dataset,
    read_as_written,
    understood,
)
from sabor.io.columns import AS_GIVEN, is_output, is_own
from sabor.io.limits import DIGITS
from sabor.io.notices import Findings
from sabor.prediction import Prediction
from sabor.report.cldf import tables
from sabor.report.loans import Loan, loans_of
from sabor.report.review import is_reviewed
from sabor.report.table import Row, Table
from sabor.wordlist import Form

_SHARED = ("Source_languoid", "Source_word", "Source_meaning")  # theirs mean what ours do
_STANDARD = {"sourceFormReference": "Source_Form_ID", "comment": "Comment", "id": "ID"}


def copy_with_findings(metadata: Path, table: Table, folder: Path) -> Dataset:
    findings = Findings(str(metadata))
    dataset = open_dataset(metadata, findings)
    with understood(findings):
        main = words.main_table(dataset)
        _copy_files(dataset, folder, findings)
        forms = read_as_written(dataset, main, findings)
        ids = _ids_there(table, set(forms["id"]))
        _add_findings(dataset[main], forms, _added_cells(table, ids, forms, metadata), table)
        _write(dataset[main], forms, folder)
        if main == "FormTable":
            loans = [loan for loan in loans_of(table.analysis) if loan.form.id in ids]
            borrowings = _with_borrowings(dataset, loans, ids, findings)
            _write(dataset["BorrowingTable"], borrowings, folder)
    return dataset


def _copy_files(dataset: Dataset, folder: Path, findings: Findings) -> None:
    """Those that the metadata names; whatever else lies beside them may not be for publishing."""
    sources = dataset.properties.get("dc:source")
    names = [str(table.url) for table in dataset.tables]
    names.append(sources if isinstance(sources, str) and "://" not in sources else "")
    for name in (name or "sources.bib" for name in names):
        for stored in (name, f"{name}.zip"):
            if (file := inside(dataset.directory, stored, findings)).is_file():
                target = inside(folder, stored, findings)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)


def _ids_there(table: Table, known: set[str]) -> dict[str, str]:
    """The dataset's ID for each word. Those that were split off one Form share its ID."""
    ids: dict[str, str] = {}
    cell, last = "", ""
    for row in table.analysis.wordlist.rows:
        key = row.id if isinstance(row, Form) else row.cells.get("ID", "")
        if key in known:
            cell, last = row.cells.get(AS_GIVEN, ""), key
        if key in known or (cell and row.cells.get(AS_GIVEN) == cell):
            ids[key] = last
    return ids


def _added_cells(
    table: Table, ids: Mapping[str, str], forms: Component, metadata: Path
) -> dict[str, dict[str, str]]:
    """By column and ID: our findings, and the verdicts, notes and columns of a reviewer."""
    rows: dict[str, Row] = {}
    for word, prediction in sorted(table.entries(), key=lambda entry: _weight(*entry)):
        row = table.row(word, prediction)
        if row["ID"] in ids:
            rows[ids[row["ID"]]] = row | {"SOURCE_ID": ids.get(row["SOURCE_ID"], "")}
    given = words.read(metadata, Findings(str(metadata)))
    added = {}
    for name in table.columns:
        if is_output(name) or name in ("VERDICT", "NOTE") or (is_own(name) and name != AS_GIVEN):
            cells = {key: row[name] for key, row in rows.items()}
            theirs = (
                {}
                if name in forms.ours().values()
                else dict(zip(given["ID"], given[name], strict=True))
            )
            if is_output(name) or any(
                cell.split() not in ([], theirs.get(key, "").split()) for key, cell in cells.items()
            ):
                added[name] = cells
    return added


def _weight(word: object, prediction: Prediction | None) -> tuple[bool, bool, float]:
    """Of several words in one Form, the one that is reviewed or likeliest a loan is shown."""
    if not (isinstance(word, Form) and prediction):
        return False, False, -1
    return is_reviewed(word), prediction.detected, prediction.probability or 0


def _add_findings(
    description: csvw.Table, forms: Component, added: Mapping[str, Mapping[str, str]], table: Table
) -> None:
    for heading in forms.ours():
        del forms.table.columns[heading]
        if column := forms.described.pop(heading, None):
            schema = description.tableSchema
            schema.columns = [other for other in schema.columns if other is not column]
    keys = forms["id"]
    for name, cells in added.items():
        heading = _add_column(description, forms, name, numeric=name in table.numeric)
        forms.table[heading] = [cells.get(key, "") for key in keys]


def _add_column(
    description: csvw.Table, component: Component, name: str, *, numeric: bool = False, **more: Any
) -> str:
    """Add an empty column that is marked as ours, and return its heading."""
    columns = description.tableSchema.columns
    taken = {h.upper() for h in (*component.table.columns, *(column.header for column in columns))}
    while name.upper() in taken:
        name = PREFIX + name
    number = next(n for n in count(1) if f"COLUMN.{n}" not in taken)
    properties = more | tables.described(name, number, numeric=numeric) | {"dc:creator": PROGRAM}
    column = csvw.Column.fromvalue(properties | {"null": [""], "required": False})
    columns.insert(sum(not other.virtual for other in columns), column)  # virtual ones come last
    component.described[name] = column
    component.table[name] = [""] * len(component.table)
    return name


def _with_borrowings(
    dataset: Dataset, loans: list[Loan], ids: Mapping[str, str], findings: Findings
) -> Component:
    """The experts' rows and then ours, which take the place of those of an earlier run."""
    if "BorrowingTable" in dataset:
        component = read_as_written(dataset, "BorrowingTable", findings)
        theirs = [n for n, ours in enumerate(judgements.made_by_us(component)) if not ours]
        component.table = component.table.take(theirs)
    else:
        component = _new_borrowings(dataset)
    description = dataset["BorrowingTable"]
    headings = {
        name: _heading(description, component, name) for name in (*_STANDARD, *tables.BORROWING)
    }
    headings["targetFormReference"] = component.heading("targetFormReference")
    unused = _unused_ids(component["id"])
    rows = [tables.borrowing(loan, ids) | {"id": next(unused)} for loan in loans]
    names = {heading: name for name, heading in headings.items()}
    for heading, cells in component.table.columns.items():
        ours = [row.get(names.get(heading, ""), "") for row in rows]
        if (column := component.described.get(heading)) and "" in ours:
            column.required = False
            ours = [cell or next(iter(column.inherit_null()), "") for cell in ours]
        cells += ours
    return component


def _new_borrowings(dataset: Dataset) -> Component:
    taken = {str(table.url) for table in dataset.tables}
    url = "borrowings.csv" if "borrowings.csv" not in taken else f"{PREFIX}borrowings.csv"
    columns = dataset.add_component("BorrowingTable", url=url).tableSchema.columns
    component = Component(described={column.header: column for column in columns})
    component.table.columns = {heading: [] for heading in component.described}
    return component


def _heading(description: csvw.Table, component: Component, name: str) -> str:
    """Of a column of the BorrowingTable that we fill. It is added where the table lacks it."""
    marked = {proper: heading for heading, proper in component.ours().items()}
    made_by_us = not marked and "Source_Method" in component.table
    if name in marked:
        return marked[name]
    if (name in (*_STANDARD, *_SHARED) or made_by_us) and (heading := component.heading(name)):
        return heading
    if name in _STANDARD:
        return _add_column(description, component, _STANDARD[name], propertyUrl=tables.TERMS + name)
    text = {"dc:description": tables.BORROWING[name]}
    return _add_column(description, component, name, numeric=name == "Probability", **text)


def _unused_ids(taken: list[str]) -> Iterator[str]:
    """Numbers go on, since the column may allow nothing else."""
    if all(key.isdecimal() and len(key) < DIGITS for key in taken):
        return map(str, count(max(map(int, taken), default=0) + 1))
    used = set(taken)
    return (key for n in count(1) if (key := f"{PROGRAM}-{n}") not in used)


def _write(description: csvw.Table, component: Component, folder: Path) -> None:
    """In the usual dialect, whatever it was in. Its comments move to the metadata."""
    description.dialect = csvw.Dialect(commentPrefix=None)
    if component.comments:
        earlier = description.common_props.get("rdfs:comment", [])
        earlier = earlier if isinstance(earlier, list) else [earlier]
        description.common_props["rdfs:comment"] = [*earlier, *component.comments]
    (folder / f"{description.url}.zip").unlink(missing_ok=True)
    columns = component.table.columns
    tables.write_table(description, folder, zip(*columns.values(), strict=True), list(columns))

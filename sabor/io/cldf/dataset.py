"""A CLDF dataset's metadata and tables, with every cell as text.

pycldf reads the metadata, and csvw the tables in their declared dialect. Two things that they do
are left out: following a link out of the dataset's folder, and converting every cell to its
datatype, which takes many times as long and would refuse a list for one wrong date.
"""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import csvw
import pycldf
from csvw.dsv import UnicodeReaderWithLineNumber

from sabor._util.wording import quoted
from sabor.io import columns, delimited, layout, limits
from sabor.io.cells import each
from sabor.io.notices import Findings
from sabor.io.table import Grid, Table

OUR_TITLE = "A word list with its loanwords"  # of a dataset that we make from a list
PROGRAM = "sabor"  # the dc:creator of the columns that we add to someone's dataset
PREFIX = "sabor_"  # before the name of such a column, where the dataset has that name already
# csvw checks metadata as it meets it, with whatever exception comes to hand.
_DAMAGED = (ValueError, LookupError, TypeError, AttributeError, AssertionError, RecursionError)


@dataclass
class Component:
    """One table. That of a component which the dataset lacks has no rows."""

    table: Table = field(default_factory=lambda: Table([], {}))
    described: dict[str, csvw.Column] = field(default_factory=dict)  # by heading
    comments: list[str] = field(default_factory=list)

    def heading(self, term: str) -> str:
        """Of a column, by CLDF term or, where CLDF has none for it, by name in any case."""
        for heading, column in self.described.items():
            if column.propertyUrl and column.propertyUrl.uri.endswith(f"terms.rdf#{term}"):
                return heading
        return next((name for name in self.table.columns if name.lower() == term.lower()), "")

    def __getitem__(self, term: str) -> list[str]:
        return self.table[self.heading(term)]

    def by_id(self, term: str) -> dict[str, str]:
        return dict(zip(self["id"], self[term], strict=True))

    def lists(self, term: str) -> list[list[str]]:
        """The cells of a column that may hold several values."""
        column = self.described.get(self.heading(term))
        separator = column and column.inherit("separator")
        return [cell.split(separator) if separator else [cell] for cell in self[term]]

    def ours(self) -> dict[str, str]:
        """The headings of the columns that an earlier run added, each with its proper name."""
        marked = [
            h for h, c in self.described.items() if c.common_props.get("dc:creator") == PROGRAM
        ]
        if marked or "DETECTED" not in self.table:
            return {heading: re.sub(f"^(?:{PREFIX})+", "", heading) for heading in marked}
        return {name: name for name in self.table.columns if columns.is_output(name)}


@contextmanager
def understood(findings: Findings) -> Iterator[None]:
    """Refuse metadata that the libraries cannot make sense of, and keep their warnings quiet."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except _DAMAGED:
        findings.refuse("this is not the metadata of a CLDF dataset, or it is damaged")


def open_dataset(path: Path, findings: Findings) -> pycldf.Dataset:
    with understood(findings):
        metadata = _json(path, findings)
        # csvw would fetch these from wherever they point.
        for described in (metadata, *metadata["tables"]):
            for key in ("dialect", "tableSchema"):
                if isinstance(described.get(key), str):
                    linked = inside(path.parent, described[key], findings)
                    described[key] = dict(_json(linked, findings))
        return pycldf.Dataset(csvw.TableGroup.from_file(path, data=metadata))


def _json(path: Path, findings: Findings) -> Any:
    if not path.is_file():
        findings.refuse(f"the dataset's metadata names {quoted(path.name)}, which is not there")
    return json.loads(delimited.read_text(path, findings))


def inside(folder: Path, url: str, findings: Findings) -> Path:
    """The file that the metadata names."""
    if not url.isprintable() or len(url.encode()) > limits.NAME_BYTES:
        findings.refuse(f"{quoted(url)} cannot be the name of a file")
    if "://" in url or not (folder / url).resolve().is_relative_to(folder.resolve()):
        findings.refuse(f"{quoted(url)} lies outside the dataset's folder")
    return folder / url


def read_component(dataset: pycldf.Dataset, name: str, findings: Findings) -> Component:
    """With defaults and virtual columns filled in, and each declared null as an empty cell."""
    component = read_as_written(dataset, name, findings)
    table = component.table
    for heading, column in component.described.items():
        if column.inherit("default") or column.inherit_null() != [""] or _is_flag(column):
            table[heading] = each(partial(_value, column), table[heading])
    for column in dataset[name].tableSchema.columns if table else ():
        if column.virtual and column.valueUrl:
            known = {c.header: table[heading] for heading, c in component.described.items()}
            rows = ({key: known[key][n] for key in known} for n in range(len(table)))
            table[column.header] = [column.valueUrl.expand(**row) for row in rows]
            component.described[column.header] = column
    return component


def _is_flag(column: csvw.Column) -> bool:
    """Whether it has words of its own for true and false."""
    datatype = column.inherit("datatype")
    return bool(datatype and datatype.base == "boolean" and datatype.format)


def _value(column: csvw.Column, cell: str) -> str:
    cell = cell or column.inherit("default") or ""
    if cell in column.inherit_null():
        return ""
    if _is_flag(column):
        true, _, false = column.inherit("datatype").format.partition("|")
        return {true: "true", false: "false"}.get(cell, cell)
    return cell


def read_as_written(dataset: pycldf.Dataset, name: str, findings: Findings) -> Component:
    description = dataset.get(name)
    if description is None:
        return Component()
    path = inside(dataset.directory, str(description.url), findings)
    own = Findings(str(path), findings.problems, findings.notices)
    dialect = description.dialect or dataset.tablegroup.dialect or csvw.Dialect()
    grid, comments = _rows(_text(path, dialect, own), dialect, own)
    findings.lost_letters |= own.lost_letters
    schema = description.tableSchema
    if not all(isinstance(column.inherit("separator") or "", str) for column in schema.columns):
        findings.refuse("in the dataset's metadata, a column's separator is not text")
    if dialect.header and dialect.headerRowCount:
        del grid[1 : dialect.headerRowCount]
    else:
        grid.insert(0, (0, [column.header for column in schema.columns if not column.virtual]))
    table = layout.plain_table(grid, own)
    found = {heading: _column(schema, heading) for heading in table.columns}
    return Component(table, {heading: c for heading, c in found.items() if c}, comments)


def _column(schema: csvw.metadata.Schema, heading: str) -> csvw.Column | None:
    titled = (column for column in schema.columns if column.has_title(heading))
    return schema.get_column(heading) or next(titled, None)


def _rows(text: str, dialect: csvw.Dialect, findings: Findings) -> tuple[Grid, list[str]]:
    limits.check_shape(findings.name, lines := max(text.count("\n"), text.count("\r")))
    limits.check_shape(findings.name, lines, text.count(dialect.delimiter) // (lines + 1) + 1)
    with UnicodeReaderWithLineNumber(io.StringIO(text, newline=""), dialect) as reader:
        try:
            return list(reader), [comment for _, comment in reader.comments]
        except csv.Error:
            findings.refuse(delimited.UNCLOSED, reader.lineno + 1)


def _text(path: Path, dialect: csvw.Dialect, findings: Findings) -> str:
    data = limits.read_bytes(path) if path.is_file() else _unzipped(path, findings)
    if dialect.python_encoding.lower().startswith("utf-8"):
        return delimited.decode(data, findings)  # the default, which a spreadsheet may have undone
    try:
        return data.decode(dialect.python_encoding).lstrip("\ufeff")
    except UnicodeError:
        findings.refuse(f"this is not in {dialect.encoding}, as the dataset's metadata says")


def _unzipped(path: Path, findings: Findings) -> bytes:
    packed = inside(path.parent, f"{path.name}.zip", findings)
    if not packed.is_file():
        findings.refuse("the dataset's metadata names this table, but there is no such file")
    try:
        with zipfile.ZipFile(packed) as archive:
            member = archive.infolist()[0]
            if member.file_size > limits.FILE_BYTES:
                findings.refuse(f"unpacks to more than {limits.FILE_BYTES // 10**6} MB")
            return archive.read(member)
    except (*limits.ZIP_ERRORS, IndexError):
        findings.refuse(f"{packed.name} is damaged")

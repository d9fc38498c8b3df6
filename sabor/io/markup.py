"""What a workbook holds that calamine does not read: hiding, comments, colours."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

from sabor.io import limits

_ATTRIBUTE = re.compile(rb"""([\w-]+)=["']([^"']{0,99})["']""")
_XLSX_TAG = re.compile(
    rb"<(?:\w+:)?(col|filterColumn|sheetPr|row(?=[^>]{0,999}hidden=))\s([^>]{0,999})>"
)
ODS_TAG = re.compile(
    rb"<table:(table|table-column|table-row|(?:covered-)?table-cell)( [^>]{0,999})?>"
    rb"|<office:annotation[ >]"
)
_ODS_REPEAT = re.compile(rb'number-(?:rows|columns)-repeated=["\']\+?0*(\d{1,12})')
_BLOCK, _LONGEST_TAG = 1 << 22, 2000  # bytes
_TRUE = (b"1", b"true")


@dataclass
class Markup:
    """Of one sheet. Rows and columns count from 0."""

    hidden_columns: list[range] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    filtered: bool = False  # a filter hides rows too, but only for the moment
    commented_rows: list[int] = field(default_factory=list)


def read(data: bytes, names: list[str]) -> dict[str, Markup]:
    """By sheet, for the names of all sheets in their order."""
    if not data.startswith(b"PK"):
        return dict(zip(names, _xls(data), strict=False))
    with ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            with archive.open("content.xml") as stream:
                return dict(zip(names, _ods(stream), strict=False))
        return dict(_xlsx(archive))


def highlights(data: bytes) -> set[str]:
    """The background colours of an XLSX workbook, as RRGGBB, and whether text is struck out."""
    with ZipFile(io.BytesIO(data)) as archive:
        styles = _tree(archive, "xl/styles.xml")
    solid = styles.iterfind("{*}fills/{*}fill/{*}patternFill[@patternType='solid']/{*}fgColor")
    found = {colour.get("rgb", "theme")[-6:].upper() for colour in solid} - {"FFFFFF"}
    strikes = styles.iterfind("{*}fonts/{*}font/{*}strike")
    return found | {"struck" for strike in strikes if strike.get("val", "1") in ("1", "true")}


def blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """XML in pieces that cut no tag in two."""
    rest = b""
    while block := stream.read(_BLOCK):
        whole, end, rest = (rest[-_LONGEST_TAG:] + block).rpartition(b">")
        yield whole + end


def repeats(attributes: bytes) -> int:
    """For how many rows or columns an element of an ODS table stands."""
    found = _ODS_REPEAT.search(attributes)
    return int(found[1]) if found else 1


def _tree(archive: ZipFile, name: str) -> ElementTree.Element:
    if name not in archive.namelist():
        return ElementTree.Element("missing")
    return ElementTree.fromstring(archive.read(name))


def _related(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and name of the parts that a part refers to, by the references' ids."""
    folder, name = posixpath.split(part)
    return {
        link.get("Id", ""): (
            posixpath.basename(link.get("Type", "")),
            posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
        )
        for link in _tree(archive, f"{folder}/_rels/{name}.rels")
    }


def _xlsx(archive: ZipFile) -> Iterator[tuple[str, Markup]]:
    parts = _related(archive, "xl/workbook.xml")
    for sheet in _tree(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        reference = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        _, part = parts.get(reference, ("", ""))
        if part not in archive.namelist():
            continue
        with archive.open(part) as stream:
            markup = _xlsx_hiding(stream)
        for kind, name in _related(archive, part).values():
            if kind == "table":
                markup.filtered |= _tree(archive, name).find(".//{*}filterColumn") is not None
            elif kind == "comments":
                cells = (c.get("ref", "") for c in _tree(archive, name).iterfind(".//{*}comment"))
                markup.commented_rows += [int(re.sub(r"\D", "", c)[:9] or 1) - 1 for c in cells]
        yield sheet.get("name", ""), markup


def _xlsx_hiding(stream: IO[bytes]) -> Markup:
    markup = Markup()
    for block in blocks(stream):
        for tag, attributes in _XLSX_TAG.findall(block):
            values = dict(_ATTRIBUTE.findall(attributes))
            first = values.get(b"min" if tag == b"col" else b"r", b"")
            last = values.get(b"max", first)
            hidden = values.get(b"hidden") in _TRUE or values.get(b"width") == b"0"
            if tag == b"filterColumn" or values.get(b"filterMode") in _TRUE:
                markup.filtered = True
            elif hidden and first.isdigit() and last.isdigit():
                spans = markup.hidden_columns if tag == b"col" else markup.hidden_rows
                spans.append(range(int(first) - 1, int(last)))
    return markup


def _ods(stream: IO[bytes]) -> list[Markup]:
    sheets = [Markup()]  # the first takes what stands before any table
    row = column = 0
    for block in blocks(stream):
        for tag, attributes in ODS_TAG.findall(block):
            if tag == b"table":
                row = column = 0
                sheets.append(Markup())
            elif tag == b"table-column":
                start, column = column, column + repeats(attributes)
                if b"collapse" in attributes:
                    sheets[-1].hidden_columns.append(range(start, column))
            elif tag == b"table-row":
                start, row = row, row + repeats(attributes)
                if b"collapse" in attributes:  # a row that a filter hides says `filter`
                    sheets[-1].hidden_rows.append(range(start, min(row, limits.ROWS)))
            elif not tag:
                sheets[-1].commented_rows.append(row - 1)
    return sheets[1:]


def _xls(data: bytes) -> Iterator[Markup]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # xlrd fails on damage in many ways
        raise ValueError("a damaged XLS file") from error
    for sheet in book.sheets():
        yield Markup(
            [range(n, n + 1) for n, column in sheet.colinfo_map.items() if column.hidden],
            [range(n, n + 1) for n, row in sheet.rowinfo_map.items() if row.hidden],
        )

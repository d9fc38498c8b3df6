"""Spreadsheets: XLSX, ODS and XLS."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from sabor.io import hidden, layout, limits, markup, review_workbook
from sabor.io.cells import as_text
from sabor.io.notices import Findings
from sabor.io.review_workbook import WORDS
from sabor.io.table import Grid

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^>]{0,99}?r="([A-Z]{1,7})(\d{1,9})"[^>/]{0,99}>')


def parse(data: bytes, findings: Findings) -> dict[str, Grid]:
    """The visible sheets by name. Of a review workbook, only the sheet Words."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        if data.startswith(b"PK"):
            _check_unpacked(data, findings)
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            return _sheets(book, data, findings)
    except PasswordError:
        findings.refuse("the workbook has a password; save a copy without one")
    except BaseException as error:
        # Where calamine's Rust code gives up, it raises a class that no module exports.
        panicked = type(error).__name__ == "PanicException"
        damage = (CalamineError, ParseError, ValueError, LookupError, *limits.ZIP_ERRORS)
        if not panicked and not isinstance(error, damage):
            raise
        findings.refuse("this is a damaged workbook, or none; save it again as XLSX, ODS or CSV")


def _check_unpacked(data: bytes, findings: Findings) -> None:
    """A sheet is held whole, empty cells too: one far stray cell would fill the memory."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            findings.refuse(
                f"unpacks to more than {limits.UNPACKED_BYTES // 10**9} GB; split the list"
            )
        for name in archive.namelist():
            if name == "content.xml" or name.startswith("xl/worksheets/"):
                with archive.open(name) as stream:
                    extents = _ods_extents if name == "content.xml" else _xlsx_extents
                    for rows, columns in extents(stream):
                        limits.check_shape(findings.name, rows, columns)


def _xlsx_extents(stream: IO[bytes]) -> Iterator[tuple[int, int]]:
    """How far the filled cells reach, as it grows."""
    rows = columns = 0
    for block in markup.blocks(stream):
        if cells := _XLSX_CELL.findall(block):
            rows = max(rows, *map(int, {row for _, row in cells}))
            for letters in {letters for letters, _ in cells}:
                number = sum((c - ord("@")) * 26**n for n, c in enumerate(reversed(letters)))
                columns = max(columns, number)
            yield rows, columns


def _ods_extents(stream: IO[bytes]) -> Iterator[tuple[int, int]]:
    row = column = widest = 0
    filled = False
    for block in markup.blocks(stream):
        for tag, attributes in markup.ODS_TAG.findall(block):
            times = markup.repeats(attributes)
            if tag == b"table":
                row = widest = 0
            elif tag == b"table-row":
                row, column, filled = row + times, 0, False
            elif tag.endswith(b"cell"):
                column += times
                if b"value-type" in attributes and row and (column > widest or not filled):
                    widest, filled = max(widest, column), True
                    yield row, widest


def _sheets(book: Any, data: bytes, findings: Findings) -> dict[str, Grid]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    ours = {WORDS, review_workbook.ABOUT} <= set(book.sheet_names)
    grids = {sheet.name: _grid(book, sheet.name, merged=not ours) for sheet in sheets}
    markups = markup.read(data, book.sheet_names)
    if review_workbook.is_ours(grids, findings):
        highlights = markup.highlights(data) if data.startswith(b"PK") else set()
        review_workbook.name_additions(grids, markups, highlights, findings)
        visible = [WORDS]
    elif any(layout.looks_like_list(grids[name]) for name in grids if name not in visible):
        findings.note("a hidden sheet was not read; unhide it to have its words judged")
    for name in visible:
        hidden.set_apart(name, grids[name], markups.get(name, markup.Markup()), findings)
    return {name: grids[name] for name in visible}


def _grid(book: Any, name: str, merged: bool) -> Grid:
    from python_calamine import CalamineError

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=merged)
    except CalamineError:  # ODS files do not tell of merged cells
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        merged = False
    rows = [
        [cell if type(cell) is str else as_text(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    # A cell merged down a column, such as a concept beside its words, belongs to each row.
    for (top, left), (bottom, right) in (sheet.merged_cell_ranges or ()) if merged else ():
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left] if any(row) else ""
    return list(enumerate(rows, 1))

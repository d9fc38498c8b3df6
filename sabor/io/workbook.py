"""Spreadsheets: XLSX, ODS and XLS."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

from sabor._util.wording import quoted
from sabor.io import limits
from sabor.io.notices import Findings
from sabor.io.table import Grid

FORMAT = 1  # of the review workbook; its sheet About records it
WORDS, ABOUT = "Words", "About"
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^>]{0,99}?r="([A-Z]{1,7})(\d{1,9})"[^>/]{0,99}>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)( [^>]{0,999})?>")
_ODS_REPEAT = re.compile(rb'number-(?:rows|columns)-repeated=["\']\+?0*(\d{1,12})')


def parse(data: bytes, findings: Findings) -> dict[str, Grid]:
    """The visible sheets by name. Of a review workbook, only the sheet Words."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        if data.startswith(b"PK"):
            _check_unpacked(data, findings)
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            _check_format(book, findings)
            return _sheets(book)
    except PasswordError:
        findings.refuse("the workbook has a password; save a copy without one")
    except BaseException as error:
        # Where calamine's Rust code gives up, it raises a class that no module exports.
        panicked = type(error).__name__ == "PanicException"
        if not panicked and not isinstance(error, (CalamineError, *limits.ZIP_ERRORS)):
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


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """XML in pieces that cut no tag in two."""
    rest = b""
    while block := stream.read(1 << 22):
        whole, end, rest = (rest[-2000:] + block).rpartition(b">")
        yield whole + end


def _xlsx_extents(stream: IO[bytes]) -> Iterator[tuple[int, int]]:
    """How far the filled cells reach, as it grows."""
    rows = columns = 0
    for block in _blocks(stream):
        if cells := _XLSX_CELL.findall(block):
            rows = max(rows, *map(int, {row for _, row in cells}))
            for letters in {letters for letters, _ in cells}:
                number = sum((c - ord("@")) * 26**n for n, c in enumerate(reversed(letters)))
                columns = max(columns, number)
            yield rows, columns


def _ods_extents(stream: IO[bytes]) -> Iterator[tuple[int, int]]:
    row = column = widest = 0
    filled = False
    for block in _blocks(stream):
        for tag, attributes in _ODS_TAG.findall(block):
            repeat = _ODS_REPEAT.search(attributes)
            times = int(repeat[1]) if repeat else 1
            if tag == b"table":
                row = widest = 0
            elif tag == b"table-row":
                row, column, filled = row + times, 0, False
            else:
                column += times
                if b"value-type" in attributes and row and (column > widest or not filled):
                    widest, filled = max(widest, column), True
                    yield row, widest


def _check_format(book: Any, findings: Findings) -> None:
    if ABOUT not in book.sheet_names:
        return
    for _, (key, version, *_) in ((n, [*row, "", ""]) for n, row in _grid(book, ABOUT, False)):
        if key == "Workbook format" and version not in map(str, range(1, FORMAT + 1)):
            findings.refuse(
                f"the workbook has format {quoted(version)}, and this sabor reads up to {FORMAT}; "
                "it was written by a newer sabor, so upgrade"
            )


def _sheets(book: Any) -> dict[str, Grid]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    ours = WORDS in names and ABOUT in names
    return {name: _grid(book, name, not ours) for name in ([WORDS] if ours else names)}


def _grid(book: Any, name: str, merged: bool) -> Grid:
    from python_calamine import CalamineError

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=merged)
    except CalamineError:  # ODS files do not tell of merged cells
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        merged = False
    rows = [
        [cell if type(cell) is str else _text(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    # A cell merged down a column, such as a concept beside its words, belongs to each row.
    for (top, left), (bottom, right) in (sheet.merged_cell_ranges or ()) if merged else ():
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left] if any(row) else ""
    return list(enumerate(rows, 1))


def _text(cell: object) -> str:
    """A cell as the spreadsheet shows it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)

"""A worksheet that is written from top to bottom, and on which text stays text."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from sabor.io.review_workbook import WORDS, checksum

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767
ACCENT = "#E8A15B"

Cell = str | float
_FIGURE = {"align": "right", "indent": 1}
_HEAD = {"bold": True, "valign": "top", "font_color": "white", "bg_color": "#44546A"}

STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "text": {"num_format": "@"},
    "indented": {"num_format": "@", "indent": 1},
    "word": {"num_format": "@", "bold": True},
    "quiet": {"num_format": "@", "font_color": "#595959"},
    "answer": {"num_format": "@", "bg_color": "#FFFBE6", "border": 1, "border_color": "#E6DFB8"},
    "wrapped": {"text_wrap": True, "valign": "top"},
    "key": {"bold": True, "text_wrap": True, "valign": "top"},
    "flag": {"num_format": "0", "align": "center"},
    "probability": {"num_format": "0.00", "align": "center"},
    "measure": {"num_format": "0.000"},
    "count": _FIGURE | {"num_format": "#,##0"},
    "share": _FIGURE | {"num_format": "0.0%"},
    "total name": {"bold": True, "top": 1},
    "total": _FIGURE | {"bold": True, "top": 1, "num_format": "#,##0"},
    "total share": _FIGURE | {"bold": True, "top": 1, "num_format": "0.0%"},
    "title": {"bold": True, "font_size": 14},
    "head": _HEAD,
    "number head": _HEAD | _FIGURE,
    "long head": _HEAD | _FIGURE | {"text_wrap": True},
    "finding head": _HEAD | {"bg_color": "#1F6F78"},
    "answer head": _HEAD | {"font_color": "black", "bg_color": "#FFD966"},
}


class Unfit(Exception):
    """The content is past what a spreadsheet can hold."""


class Summed(Worksheet):
    """A worksheet that keeps a checksum of its cells, by which a reviewer's changes show."""

    checksum = 0


class Sheet:
    def __init__(self, book: Workbook, name: str) -> None:
        self.worksheet = book.add_worksheet(name, Summed)
        self.styles: dict[str, Format] = {key: book.add_format(STYLES[key]) for key in STYLES}
        self.height = 0  # rows written
        self.worksheet.set_landscape()
        self.worksheet.fit_to_pages(1, 0)

    def set_columns(
        self, widths: Iterable[float], styles: Iterable[str], hidden: Container[int] = ()
    ) -> None:
        for n, (width, style) in enumerate(zip(widths, styles, strict=True)):
            self.worksheet.set_column(n, n, width, self.styles[style], {"hidden": n in hidden})

    def append(self, cells: Sequence[Cell] = (), styles: Sequence[str] | str = "plain") -> None:
        """Add a row. An empty cell is left to the style of its column."""
        if self.height == MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise Unfit(f"a sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns at most")
        names = [styles] * len(cells) if isinstance(styles, str) else styles
        for column, (cell, name) in enumerate(zip(cells, names, strict=True)):
            if not isinstance(cell, str):
                self.worksheet.write_number(self.height, column, cell, self.styles[name])
            elif cell:
                self._write_text(column, cell, self.styles[name])
        if self.worksheet.name != WORDS:  # there each row has its own, in FILLED_IN
            self.worksheet.checksum += checksum(map(str, cells))
        self.height += 1

    def fill(
        self,
        columns: Mapping[str, tuple[float, str]],
        rows: Iterable[Sequence[Cell]],
        if_empty: str = "",
    ) -> None:
        """Make the sheet one table, given the width and style under each heading."""
        widths, styles = zip(*columns.values(), strict=True)
        self.set_columns(widths, styles)
        self.append(list(columns), "head")
        for row in rows:
            self.append(row, styles)
        self.add_filters(len(columns))
        if self.height == 1:
            self.append([if_empty], "quiet")

    def add_filters(self, columns: int, frozen_columns: int = 0) -> None:
        """Make the first row the fixed header of all that has been written."""
        self.worksheet.freeze_panes(1, frozen_columns)
        self.worksheet.repeat_rows(0)
        self.worksheet.autofilter(0, 0, self.height - 1, columns - 1)

    def _write_text(self, column: int, text: str, style: Format) -> None:
        if len(text) > MAX_CELL:
            raise Unfit(f"a cell holds {MAX_CELL:,} characters, and {text[:20]!r}... has more")
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup; in pieces it is escaped.
            self.worksheet.write_rich_string(self.height, column, "<", "r", text[2:], style)
        else:
            self.worksheet.write_string(self.height, column, text, style)

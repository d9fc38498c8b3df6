"""A pandas DataFrame, read as the spreadsheet that it would be saved as."""

import sys
from typing import TYPE_CHECKING, Any, TypeGuard

from sabor.io import limits
from sabor.io.cells import as_text, is_text
from sabor.io.notices import Findings
from sabor.io.table import Grid

if TYPE_CHECKING:
    from pandas import DataFrame

NAME = "DataFrame"  # in messages, where a file has its name


def is_frame(source: object) -> TypeGuard["DataFrame"]:
    """Whoever holds a DataFrame has imported pandas, so we need not."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(source, pandas.DataFrame)


def parse(frame: "DataFrame", findings: Findings) -> Grid:
    """The headings are line 1, and the first row is line 2."""
    limits.check_shape(findings.name, *frame.shape)
    if frame.columns.nlevels > 1:
        findings.refuse("the headings have several levels; give each column a single name")
    findings.facts["Format"] = "pandas DataFrame"
    levels = (frame.index.get_level_values(n) for n in range(frame.index.nlevels))
    # An index holds data, such as the concepts after a pivot, unless it only counts the rows.
    index = [
        level
        for level in levels
        if (level.name is not None or level.inferred_type != "integer")
        and level.name not in frame.columns
    ]
    columns = [_cells(column) for column in (*index, *(column for _, column in frame.items()))]
    rows = list(map(list, zip(*columns, strict=True)))
    for line, row in enumerate(rows, 1):
        if not is_text("".join(row)):
            findings.refuse("a cell holds a null character, or half of a character", line)
    return list(enumerate(rows, 1))


def _cells(column: Any) -> list[str]:
    """Of a column or a level of the index, the heading first."""
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    heading = "" if column.name is None else as_text(column.name)
    return [heading, *("" if missing else _text(cell) for cell, missing in cells)]


def _text(cell: Any) -> str:
    """Segments are often kept as a list, or as an array once they have been through Parquet."""
    if isinstance(cell, list | tuple) or getattr(cell, "shape", None):
        return " ".join(map(as_text, cell))
    return as_text(cell)

"""Comma-separated text for a spreadsheet, in which no cell runs as a formula."""

import csv
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from sabor._util.files import replacing
from sabor.prediction import Analysis
from sabor.report.table import Table

# Apostrophes that a cell already has get one more, so that the reader can always take one off.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write_rows(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[str]], numeric: Collection[str] = ()
) -> None:
    """Write a table, whole or not at all. Only the `numeric` columns go unguarded."""
    guards = [str if name in numeric else _guarded for name in header]
    # Without the byte order mark, Excel reads the file in the system's legacy encoding.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(_guarded, header))
        for row in rows:
            writer.writerow([guard(cell) for guard, cell in zip(guards, row, strict=True)])


def write(analysis: Analysis, path: Path) -> None:
    table = Table.of(analysis)
    rows = ([row[name] for name in table.columns] for row in table.rows())
    write_rows(path, table.columns, rows, table.numeric)


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell

"""Comma-separated text for a spreadsheet, in which no cell runs as a formula."""

import csv
import re
from pathlib import Path

from sabor.files import replacing
from sabor.prediction import Analysis
from sabor.report.table import Table

# Apostrophes that a cell already has get one more, so that the reader can always take one off.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write(analysis: Analysis, path: Path) -> None:
    table = Table.of(analysis)
    # Without the byte order mark, Excel reads the file in the system's legacy encoding.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(_guarded, table.columns))
        writer.writerows(
            [row[name] if name in table.numeric else _guarded(row[name]) for name in table.columns]
            for row in table.rows()
        )


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell

"""Rows of text to a file, by its extension, or to standard output.

The writers are imported on use: they take longer to load than a query takes to answer.
"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from sabor._util.guard import check_output
from sabor.errors import SaborError


def check_table_path(path: Path, *inputs: Path | None, force: bool = False) -> None:
    if path.suffix.lower() not in (".csv", ".tsv"):
        raise SaborError(f"{path}: name a .csv or .tsv file")
    check_output(path, *inputs, force=force)


def write_table(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[str]], numeric: Sequence[str] = ()
) -> None:
    """`numeric` names the columns in which a minus sign starts no formula."""
    from sabor.report import csv, tsv

    if path.suffix.lower() == ".csv":
        csv.write_rows(path, header, rows, numeric)
    else:
        tsv.write_rows(path, header, rows)


def show_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Aligned on a terminal, and tab-separated in a pipe."""
    if not sys.stdout.isatty():
        for row in (header, *rows):
            print(*row, sep="\t")
        return
    from tabulate import tabulate

    rows = list(rows)
    sides = [
        "right" if all(cell.strip("-.%0123456789") == "" for cell in column) else "left"
        for column in zip(*rows, strict=True)
    ]
    print(
        tabulate(
            rows, header, disable_numparse=True, colalign=sides or None, preserve_whitespace=True
        )
    )

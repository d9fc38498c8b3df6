"""The answers of queries as rows of text, for a terminal or a file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sabor.text.rows import write_table
from sabor.text.track.queries import Use

Row = Sequence[object]


def cells(row: Row) -> list[str]:
    return [
        f"{cell:.2f}" if isinstance(cell, float) else "" if cell is None else str(cell)
        for cell in row
    ]


def write(path: Path, fields: Sequence[str], rows: Iterable[Row]) -> None:
    """Write rows as CSV or TSV, by the file's extension."""
    write_table(path, [name.upper() for name in fields], map(cells, rows))


def write_uses(path: Path, uses: Iterable[Use]) -> None:
    write(path, Use._fields, uses)

"""The two shapes that a list passes through: a grid of cells, and a table of named columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

# Each row with the line of the file that it starts on.
Grid = list[tuple[int, list[str]]]


@dataclass
class Table:
    """Held by column, since each step of reading works on one or two."""

    lines: list[int]
    columns: dict[str, list[str]]

    @classmethod
    def from_rows(cls, names: Sequence[str], rows: Grid) -> "Table":
        """Each row must have a cell for each name."""
        cells = [row for _, row in rows]
        return cls(
            [line for line, _ in rows],
            {name: [row[n] for row in cells] for n, name in enumerate(names)},
        )

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def __getitem__(self, name: str) -> list[str]:
        """A column that the table lacks is all empty."""
        return self.columns[name] if name in self.columns else [""] * len(self)

    def __setitem__(self, name: str, cells: list[str]) -> None:
        self.columns[name] = cells

    def fill(self, name: str, by: str, values: Mapping[str, str]) -> None:
        """Fill the empty cells of a column with the values for those of another."""
        if any(values.values()):
            pairs = zip(self[name], self[by], strict=True)
            self[name] = [cell or values.get(key, "") for cell, key in pairs]

    def take(self, rows: Sequence[int]) -> "Table":
        """These rows in this order; a row may come twice."""
        return Table(
            [self.lines[row] for row in rows],
            {name: [cells[row] for row in rows] for name, cells in self.columns.items()},
        )

    def rename(self, names: dict[str, str]) -> None:
        self.columns = {names.get(name, name): cells for name, cells in self.columns.items()}

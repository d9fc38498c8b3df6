"""Which sheets of a workbook hold the list: one for each language, or else the fullest."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from sabor.errors import SaborError
from sabor.io import columns, layout, limits
from sabor.io.cells import tidy
from sabor.io.findings import Findings
from sabor.io.table import Grid, Table
from sabor.languages import fold, lookup
from sabor.wording import listed, quoted

_SHARED_CONCEPTS = 0.5  # with fewer, two sheets are parts of one list, such as Nouns and Verbs
_SAME_WORDS = 0.8  # with more, they are versions of one list


class _Line(int):
    """A row of one of several sheets. It sorts by sheet, and names the sheet in a message."""

    shown: str

    @classmethod
    def of(cls, row: int, position: int, sheet: str) -> Self:
        line = cls(position * limits.ROWS + row)
        line.shown = f"{row} of {quoted(sheet)}"
        return line

    def __str__(self) -> str:
        return self.shown


@dataclass
class _Sheet:
    """A sheet with the words of one language."""

    table: Table
    header: int
    findings: Findings
    language: str
    certain: bool  # that `language` is one, and not just the name of a sheet

    def words(self) -> dict[str, str]:
        written = next(name for name in ("FORM", *columns.WORD) if name in self.table)
        pairs = zip(self.table["CONCEPT"], self.table[written], strict=True)
        return {fold(concept): tidy(word) for concept, word in pairs if concept and word.strip()}

    def is_other_language(self, other: "_Sheet") -> bool:
        if fold(self.language) == fold(other.language):
            return False
        if self.certain and other.certain:
            return True
        ours, theirs = self.words(), other.words()
        shared = ours.keys() & theirs.keys()
        same = sum(ours[concept] == theirs[concept] for concept in shared)
        if shared and same >= _SAME_WORDS * len(shared):
            return False
        return self.certain or len(shared) >= max(1, _SHARED_CONCEPTS * min(len(ours), len(theirs)))


def arrange(grids: Mapping[str, Grid], findings: Findings) -> tuple[Table, int]:
    """As `layout.arrange`, for the sheets of a workbook."""
    lists = _lists(grids)
    sheets = _by_language(grids, lists, findings) if lists[1:] else {}
    if len(sheets) < 2:
        return layout.arrange(fullest(grids, findings), findings)
    for sheet in sheets.values():
        findings.problems += sheet.findings.problems
        findings.notices += [n for n in sheet.findings.notices if n not in findings.notices]
    findings.facts |= {"Format": "workbook", "Layout": "one sheet a language"}
    findings.note("each of these sheets was read as a language", sheets)
    if others := [quoted(name) for name in lists if name not in sheets]:
        findings.note("these sheets were not read", others)
    parts = list(sheets.values())
    return _stacked([sheet.table for sheet in parts], findings), parts[0].header


def fullest(grids: Mapping[str, Grid], findings: Findings) -> Grid:
    """A sheet of explanations may mention concepts and forms, but it is shorter than the list."""
    lists = _lists(grids)
    filled = lists or [name for name, grid in grids.items() if grid]
    if not filled:
        findings.refuse("the workbook is empty")
    chosen = max(filled, key=lambda name: _size(grids[name]))
    findings.facts["Format"] = f"workbook, sheet {quoted(chosen)}"
    if others := [quoted(name) for name in lists if name != chosen]:
        findings.note(f"only the sheet {quoted(chosen)} was read, not {listed(others, 10)}")
    return grids[chosen]


def _lists(grids: Mapping[str, Grid]) -> list[str]:
    return [name for name, grid in grids.items() if layout.looks_like_list(grid)]


def _size(grid: Grid) -> int:
    return sum(len(row) - row.count("") for _, row in grid)


def _by_language(
    grids: Mapping[str, Grid], lists: list[str], findings: Findings
) -> dict[str, _Sheet]:
    """The fullest list and those of other languages. None if the fullest has several itself."""
    kept: dict[str, _Sheet] = {}
    for name in sorted(lists, key=lambda name: -_size(grids[name])):
        position = lists.index(name)
        grid: Grid = [(_Line.of(row, position, name), cells) for row, cells in grids[name]]
        sheet = _one_language(name, grid, Findings(findings.name))
        if sheet and all(map(sheet.is_other_language, kept.values())):
            kept[name] = sheet
        elif not kept:
            break
    return {name: kept[name] for name in lists if name in kept}


def _one_language(name: str, grid: Grid, findings: Findings) -> _Sheet | None:
    try:
        table, header = layout.arrange(grid, findings)
    except SaborError:
        if _is_known(name) and any(any(cells) for _, cells in grid[1:]):
            raise
        return None  # explanations, or a language that has no words yet
    languages = set(map(tidy, table["DOCULECT"])) - {""}
    if len(languages) > 1 or not any(column in table for column in columns.WORD):
        return None
    language = min(languages, default=tidy(name))
    # In a sheet of explanations, any heading would pass for a language.
    stated = bool(languages) and findings.facts["Layout"] == layout.LONG
    table.columns.pop("DOCULECT", None)
    table.columns = {"DOCULECT": [language] * len(table), **table.columns}
    layout.supply_missing(table, language, findings)
    if "FORM" not in table:
        table.rename({"VALUE": "FORM"})
    return _Sheet(table, header, findings, language, stated or _is_known(language))


def _is_known(name: str) -> bool:
    return len(name) > 3 and lookup(name) is not None  # `new` is a language's code


def _stacked(tables: list[Table], findings: Findings) -> Table:
    """One table under another, with all their columns."""
    names: dict[str, str] = {}
    for table in tables:
        table.rename({name: names.setdefault(name.upper(), name) for name in table.columns})
    limits.check_shape(findings.name, sum(map(len, tables)), len(names))
    whole = Table(
        [line for table in tables for line in table.lines],
        {name: [cell for table in tables for cell in table[name]] for name in names.values()},
    )
    ids = [cell for cell in whole["ID"] if cell]
    if len(set(ids)) < len(ids):  # each sheet counts from 1
        whole.rename({"ID": columns.set_aside("ID", whole.columns)})
    return whole

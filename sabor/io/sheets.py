"""Which sheets of a workbook hold the list: the fullest, and those that continue it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sabor._util.wording import SOME, listed, quoted
from sabor.catalogs.languages import fold
from sabor.errors import SaborError
from sabor.io import columns, layout, limits
from sabor.io.cells import tidy
from sabor.io.language_names import is_language
from sabor.io.notices import Findings
from sabor.io.table import Grid, Table

_COMPARABLE = 0.5  # the share of their concepts that two languages' sheets have in common
_SAME_WORDS = 0.8  # with more of those words the same, they are versions of one list
_OVERLAP = 0.1  # parts of one list, such as Nouns and Verbs, share fewer concepts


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
    name: str
    table: Table
    header: int
    headings: set[str]
    findings: Findings

    @cached_property
    def languages(self) -> set[str]:
        return set(map(tidy, self.table["DOCULECT"])) - {""}

    @property
    def language(self) -> str:
        """Of a sheet that holds only one."""
        return min(self.languages, default=tidy(self.name))

    @property
    def is_language(self) -> bool:
        """Beyond doubt. In a wide sheet of explanations, any heading would pass for one."""
        stated = self.languages and self.findings.facts["Layout"] == layout.LONG
        return bool(stated) or is_language(self.language)

    @cached_property
    def words(self) -> dict[str, str]:
        """By concept."""
        written = next(name for name in ("FORM", *columns.WORD) if name in self.table)
        pairs = zip(self.table["CONCEPT"], self.table[written], strict=True)
        return {fold(concept): tidy(word) for concept, word in pairs if concept and word.strip()}

    def is_other_language(self, other: "_Sheet") -> bool:
        several = len(self.languages) > 1 or len(other.languages) > 1
        if several or fold(self.language) == fold(other.language):
            return False
        if self.is_language and other.is_language:
            return True
        shared = self.words.keys() & other.words.keys()
        same = sum(self.words[concept] == other.words[concept] for concept in shared)
        if shared and same >= _SAME_WORDS * len(shared):
            return False
        fewest = min(len(self.words), len(other.words))
        return self.is_language or len(shared) >= max(1, _COMPARABLE * fewest)

    def is_other_part(self, other: "_Sheet") -> bool:
        if self.headings != other.headings:
            return False
        ours, theirs = (
            set(zip(table["DOCULECT"], map(fold, table["CONCEPT"]), strict=True))
            for table in (self.table, other.table)
        )
        return len(ours & theirs) < _OVERLAP * min(len(ours), len(theirs))

    def name_language(self) -> None:
        others = {name: cells for name, cells in self.table.columns.items() if name != "DOCULECT"}
        self.table.columns = {"DOCULECT": [self.language] * len(self.table), **others}


def arrange(grids: Mapping[str, Grid], findings: Findings) -> tuple[Table, int]:
    """As `layout.arrange`, for the sheets of a workbook."""
    lists = _lists(grids)
    read = (_read(name, grids[name], n, findings) for n, name in enumerate(lists) if lists[1:])
    sheets = [sheet for sheet in read if sheet]
    if chosen := _together(sheets, _Sheet.is_other_language):
        kind = "a language"
        for sheet in chosen:
            sheet.name_language()
    elif chosen := _together(sheets, _Sheet.is_other_part):
        kind = "a part of the list"
    else:
        return layout.arrange(fullest(grids, findings), findings)
    for sheet in chosen:
        findings.problems += sheet.findings.problems
        findings.notices += [n for n in sheet.findings.notices if n not in findings.notices]
    names = [sheet.name for sheet in chosen]
    findings.facts |= {"Format": "workbook", "Layout": f"one sheet {kind}"}
    findings.note(f"each of these sheets was read as {kind}", names)
    if others := [quoted(name) for name in lists if name not in names]:
        findings.note("these sheets were not read", others)
    return _stacked([sheet.table for sheet in chosen], findings), chosen[0].header


def fullest(grids: Mapping[str, Grid], findings: Findings) -> Grid:
    """A sheet of explanations may mention concepts and forms, but it is shorter than the list."""
    lists = _lists(grids)
    filled = lists or [name for name, grid in grids.items() if grid]
    if not filled:
        findings.refuse("the workbook is empty")
    chosen = max(filled, key=lambda name: _size(grids[name]))
    findings.facts["Format"] = f"workbook, sheet {quoted(chosen)}"
    if others := [quoted(name) for name in lists if name != chosen]:
        findings.note(f"only the sheet {quoted(chosen)} was read, not {listed(others, SOME)}")
    return grids[chosen]


def _lists(grids: Mapping[str, Grid]) -> list[str]:
    return [name for name, grid in grids.items() if layout.looks_like_list(grid)]


def _size(grid: Grid) -> int:
    return sum(len(row) - row.count("") for _, row in grid)


def _read(name: str, grid: Grid, position: int, book: Findings) -> _Sheet | None:
    findings = Findings(book.name)
    named: Grid = [(_Line.of(row, position, name), cells) for row, cells in grid]
    try:
        table, header = layout.arrange(named, findings)
    except SaborError:
        if is_language(name) and any(any(cells) for _, cells in grid[1:]):
            raise
        return None  # explanations, or a language that has no words yet
    layout.supply_concepts(table, findings)
    if "FORM" not in table:
        table.rename({"VALUE": "FORM"})
    headings = {fold(cell) for cell in dict(named)[header]} - {""}
    has_words = any(column in table for column in columns.WORD)
    return _Sheet(name, table, header, headings, findings) if has_words else None


def _together(sheets: list[_Sheet], differs: Callable[[_Sheet, _Sheet], bool]) -> list[_Sheet]:
    """The longest sheet with those that differ from it and from one another, if there are any."""
    kept: list[_Sheet] = []
    for sheet in sorted(sheets, key=lambda sheet: -len(sheet.table)):
        if all(differs(sheet, other) for other in kept):
            kept.append(sheet)
    return sorted(kept, key=lambda sheet: sheet.header) if kept[1:] else []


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

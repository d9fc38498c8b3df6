"""The user's cognate sets, from a column such as COGID."""

import re

from sabor.catalogs.languages import fold
from sabor.io.cells import content, each
from sabor.io.table import Table

COGNATE_SET = "COGNATE_SET"  # where a CLDF CognateTable is put
# The first of these that is filled counts. COGIDS is not here: it is about morphemes.
_HEADINGS = (
    "cognate set, cogid, cognateset id, cognate id, cognate class, cognacy, cognate, cognates, "
    "cognado, cognados, cognato, cognatos"
)
_RANKS = {fold(heading): rank for rank, heading in enumerate(_HEADINGS.split(","))}
# EDICTOR writes 0 for a word that has no set yet. A negative number marks a loan, as in LingPy.
_NO_SET = re.compile(r"0+|[-−] ?\d+|.*\?.*|(?i:yes|no|true|false|none|loan)")
_DISTINCT = 0.75  # the share of the sets that have a name of their own, where names are global
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0")  # as a spreadsheet may write it


def column_of(table: Table) -> str:
    """The heading of the column of cognate sets, if there is one."""
    named = sorted((_RANKS[fold(name)], name) for name in table.columns if fold(name) in _RANKS)
    return next((name for _, name in named if any(table[name])), "")


def read_sets(table: Table) -> list[str]:
    """For each row, a name that it shares with its cognates alone; empty where it has no set."""
    if not (column := column_of(table)):
        return [""] * len(table)
    sets = each(_name, table[column])
    used = {pair for pair in zip(table["CONCEPT"], sets, strict=True) if pair[1]}
    # Where most names recur under other concepts, each concept counts its sets from 1 or from A.
    if len({name for _, name in used}) <= _DISTINCT * len(used):
        return [name and f"{c}: {name}" for c, name in zip(table["CONCEPT"], sets, strict=True)]
    return sets


def _name(cell: str) -> str:
    name = content(cell)
    if number := _WHOLE_NUMBER.fullmatch(name):
        name = number[1]
    return "" if _NO_SET.fullmatch(name) else name

"""Tab-separated text as LingPy and EDICTOR read it: UTF-8, no quoting, numbers for IDs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from operator import itemgetter
from pathlib import Path

from sabor._util.files import replacing
from sabor.io.returned_report import NO_SOUNDS, SKIPPED
from sabor.prediction import Analysis
from sabor.report.table import Renumbering, Row, Table, distinct_headings

_BREAK = re.compile("\r\n|[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_POSITIVE = re.compile("[1-9][0-9]{0,14}")
# A formula can do harm only by a call on a text or a cell, or by a link to another program.
_HARMFUL = re.compile(r'"?[=+\-@][^(|]*+(?:\(.*["0-9]|.*\|.*!)', re.DOTALL)
_FORMULA_AHEAD = re.compile(r'\t"?[=+\-@]')
# LingPy or EDICTOR takes each of these for the name beside it, and errs where a file has both.
_SYNONYMS = {
    **dict.fromkeys(
        ("LANGUAGE", "LANGUAGES", "DOCULECTS", "TAXA", "TAXON", "CONCEPTLIST"), "DOCULECT"
    ),
    **dict.fromkeys(("GLOSS", "CONCEPTS"), "CONCEPT"),
    **dict.fromkeys(("SEGMENTS", "TOKENIZEDCOUNTERPART", "IPATOKENS"), "TOKENS"),
    "ISOCODE": "ISO",
}


def write_rows(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Write a table, whole or not at all. A tab or line break in a cell becomes a space."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as stream:
        for row in chain([header], rows):
            cells = row if "".join(row).isprintable() else [_BREAK.sub(" ", cell) for cell in row]
            line = "\t".join(cells)
            if _FORMULA_AHEAD.search(f"\t{line}"):
                line = "\t".join(map(disarmed, cells))
            stream.write(line + "\n")


def disarmed(cell: str) -> str:
    """For files whose readers know no apostrophe as a guard, but take spaces off a cell's ends.

    After a space a spreadsheet sees no formula. Forms such as `=ta` and `-ka(n)` stay as they are.
    """
    return f" {cell}" if _HARMFUL.match(cell) else cell


def write(analysis: Analysis, path: Path) -> None:
    table = Table.of(analysis)
    ids = Renumbering(table.ids(), _POSITIVE.fullmatch)
    first = ("ID", "ORIGINAL_ID") if ids.changed else ("ID",)
    # LingPy loads no list without these two, and a monolingual one may lack them.
    needed = [name for name in ("DOCULECT", "CONCEPT") if name not in table.columns]
    table = replace(table, columns=(*table.columns, *needed))
    columns = list(dict.fromkeys((*first, *table.columns)))
    rows = map(itemgetter(*columns), map(_loadable, ids.apply(table.rows())))
    write_rows(path, distinct_headings(columns, _SYNONYMS, _as_edictor_reads), rows)


def _loadable(row: Row) -> Row:
    """`lingpy.LexStat` gives up on a whole list for one row in which it knows no symbol."""
    if "TOKENS" in row and row["REASON"].startswith(SKIPPED):
        row["TOKENS"] = f"{row['TOKENS']} {NO_SOUNDS}".lstrip()
    return row


def _as_edictor_reads(heading: str) -> str:
    return re.sub("[_ ]", "", heading.upper())

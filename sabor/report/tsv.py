"""Tab-separated text as LingPy and EDICTOR read it: UTF-8, no quoting, numbers for IDs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from operator import itemgetter
from pathlib import Path

from sabor._util.files import replacing
from sabor.prediction import Analysis
from sabor.report.table import Renumbering, Table, distinct_headings

_BREAK = re.compile("\r\n|[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_POSITIVE = re.compile("[1-9][0-9]{0,14}")
# LingPy takes these, in any case, for the name beside them, and fails where a file has both.
_SYNONYMS = {
    **dict.fromkeys(("LANGUAGE", "TAXA", "TAXON"), "DOCULECT"),
    **dict.fromkeys(("GLOSS", "CONCEPTS"), "CONCEPT"),
    **dict.fromkeys(("TOKENIZED_COUNTERPART", "IPATOKENS"), "TOKENS"),
    "ISOCODE": "ISO",
}


def write_rows(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Write a table, whole or not at all. A tab or line break in a cell becomes a space."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as stream:
        for row in chain([header], rows):
            cells = row if "".join(row).isprintable() else [_BREAK.sub(" ", cell) for cell in row]
            stream.write("\t".join(cells) + "\n")


def write(analysis: Analysis, path: Path) -> None:
    table = Table.of(analysis)
    ids = Renumbering(table.ids(), _POSITIVE.fullmatch)
    first = ("ID", "ORIGINAL_ID") if ids.changed else ("ID",)
    # LingPy loads no list without these two, and a monolingual one may lack them.
    needed = [name for name in ("DOCULECT", "CONCEPT") if name not in table.columns]
    table = replace(table, columns=(*table.columns, *needed))
    columns = list(dict.fromkeys((*first, *table.columns)))
    rows = map(itemgetter(*columns), ids.apply(table.rows()))
    write_rows(path, distinct_headings(columns, _SYNONYMS), rows)

"""The column FILLED_IN, by which a report that comes back tells sabor's cells from the user's.

`code=quec1387 concept=615 check=3f2a9c1b22` says that sabor supplied that Glottocode and that
Concepticon id. The check sums up the language's name and sabor's findings, so that a change to
either shows. It travels in the file, and so holds on any machine.
"""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from sabor.io import columns
from sabor.io.cells import tidy

# Single formats add these, or renumber them.
_UNCHECKED = {columns.FILLED_IN, "SOURCE_ID", "REVIEW_ORDER", "LIST_ORDER", "DET_STATUS"}
_LANGUAGE_BITS, _FINDINGS_BITS = 0xFFFF, 0xFFFFFF  # four and six digits of the check
_HALF_UP = 0.500001  # rounds 0.125 to 0.13 as a spreadsheet does, whatever its binary form
_RECORD = re.compile(r"(?:code=(\S+) )?(?:concept=(\S+) )?check=([0-9a-f]{4})([0-9a-f]{6})")
_NUMBER = re.compile(r"-?[0-9]{1,15}(?:[.,][0-9]+)?")


class Record(NamedTuple):
    glottocode: str  # empty unless sabor supplied it
    concepticon_id: str
    language: int  # from `language_check`
    findings: int  # from `findings_check`

    @classmethod
    def parse(cls, cell: str) -> "Record | None":
        found = _RECORD.fullmatch(cell.strip())
        if not found:
            return None
        return cls(found[1] or "", found[2] or "", int(found[3], 16), int(found[4], 16))

    def __str__(self) -> str:
        code = self.glottocode and f"code={self.glottocode} "
        concept = self.concepticon_id and f"concept={self.concepticon_id} "
        return f"{code}{concept}check={self.language:04x}{self.findings:06x}"


def checked(names: Collection[str]) -> list[str]:
    """The columns that `findings_check` covers."""
    return [name for name in names if columns.is_output(name) and name.upper() not in _UNCHECKED]


@lru_cache(maxsize=1 << 12)
def language_check(name: str) -> int:
    return crc32(tidy(name).encode(errors="replace")) & _LANGUAGE_BITS


def findings_check(row: Mapping[str, str], names: Iterable[str]) -> int:
    total = 0
    for name in names:
        if cell := row[name]:
            total ^= cell_check(name, cell)
    return total


@lru_cache(maxsize=1 << 14)
def cell_check(column: str, cell: str) -> int:
    """The same after a spreadsheet has saved the cell, which may round it or change its spacing."""
    text = " ".join(cell.split())
    if _NUMBER.fullmatch(text):
        text = str(math.floor(float(text.replace(",", ".")) * 100 + _HALF_UP))
    return (
        crc32(f"{column.upper()} {text}".encode(errors="replace")) & _FINDINGS_BITS if text else 0
    )

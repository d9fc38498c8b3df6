"""Which concepts are near to which, from the table that scripts/make_meanings.py fits."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

TABLE = Path(__file__).with_name("neighbours.npz")

Nearness = Mapping[str, float]  # by Concepticon id; about 1 for the same meaning


def nearness_rows(table: Mapping[str, np.ndarray]) -> list[Nearness]:
    ids = table["concepts"].tolist()
    names = [str(number) for number in range(int(table["concepts"].max()) + 1)]
    rows = zip(ids, (table["nearness"] / 100).tolist(), strict=True)
    return [dict(zip(map(names.__getitem__, row), near, strict=True)) for row, near in rows]


@cache
def neighbours() -> Mapping[str, Nearness]:
    """For each Concepticon id, the concepts from which a loan may have shifted to it."""
    with np.load(TABLE) as table:
        return dict(zip(map(str, table["ids"].tolist()), nearness_rows(table), strict=True))

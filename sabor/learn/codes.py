"""Small whole numbers that stand for sounds, words or pairs of them, and can index an array."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

_DENSE = 4  # up to so many possible keys for each item, counting them is quicker than sorting
_FEW = 2000  # and so many keys are counted before a sort has even begun


def numbered(items: Iterable[Hashable], *first: Hashable) -> np.ndarray:
    """Equal items get equal numbers, in order of appearance. Those of `first` start at 0."""
    counter = itertools.count()
    numbers = defaultdict(counter.__next__, zip(first, counter, strict=False))
    return np.fromiter(map(numbers.__getitem__, items), np.int64)


def joint(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Numbers from 0 up that are equal where both arrays are."""
    keys = first * (np.int64(second.max(initial=0)) + 1) + second
    if keys.max(initial=0) > _DENSE * len(keys) + _FEW:
        return np.unique(keys, return_inverse=True)[1]
    return ((np.bincount(keys) > 0).cumsum() - 1)[keys]


def side_by_side(tables: Sequence[np.ndarray]) -> np.ndarray:
    """Join columns or tables of numbers into one table in which no two of them share a number."""
    offsets = np.cumsum([0, *(table.max(initial=0) + 1 for table in tables)])
    shifted = [table + at for table, at in zip(tables, offsets, strict=False)]
    return np.ascontiguousarray(np.column_stack(shifted), np.int32)

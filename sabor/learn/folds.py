"""Seeded folds that keep equal items together, so that nothing is judged by its own twin."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np


def deal(keys: Sequence[Any], k: int, seed: int = 0) -> np.ndarray:
    """A fold from 0 to k - 1 for each item. Equal keys share a fold, whatever their order."""
    distinct = sorted(set(keys))
    random.Random(seed).shuffle(distinct)
    # Fold i takes the positions from floor(i n / k) up to floor((i + 1) n / k).
    folds = {key: ((place + 1) * k - 1) // len(distinct) for place, key in enumerate(distinct)}
    return np.array([folds[key] for key in keys], np.int64)


def hold_out(keys: Sequence[Any], labelled: Sequence[bool], k: int) -> np.ndarray:
    """The same for the labelled items. All others are in fold k, for a model of all labels."""
    numbers = np.full(len(keys), k)
    known = np.flatnonzero(labelled).tolist()
    numbers[known] = deal([keys[at] for at in known], k)
    return numbers

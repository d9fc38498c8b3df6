"""The n-grams of a language's words, and two learners that train many models on them at once.

Cross-fitting needs dozens of models of one language that differ only in whose labels they see.
The kernels take one column of word weights for each model, so that one pass serves them all.
"""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sabor._util.compiled import kernel

START, END = 0, 1
_BEFORE, _AFTER = object(), object()  # what gets those numbers
DISCOUNT = np.float32(0.8)
STRENGTH = np.float32(1.0)  # counts by which a context leans on the shorter one, however full
RATE = np.float32(0.1)
EPOCHS = 5


@dataclass(frozen=True)
class Text:
    """Words laid end to end as numbers, each between a START and an END."""

    symbols: np.ndarray
    starts: np.ndarray  # where each word begins, and where the last one ends

    @classmethod
    def of(cls, words: Iterable[Iterable[Hashable]]) -> "Text":
        items: list[Hashable] = []
        starts = [0]
        for word in words:
            items += [_BEFORE, *word, _AFTER]
            starts.append(len(items))
        return cls(numbered(items, _BEFORE, _AFTER), np.array(starts))

    @property
    def owners(self) -> np.ndarray:
        """The word to which each place belongs."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def grams(self, order: int) -> np.ndarray:
        """For each place, the ids of the 1-gram up to the n-gram that end there."""
        columns = [np.zeros_like(self.symbols)]
        for distance in range(order):
            columns.append(joint(columns[-1], self._back(distance)))
        return side_by_side([column[:, None] for column in columns[1:]])

    def gapped(self, *distances: int) -> np.ndarray:
        """For each place, the id of its symbol together with those so many places before it."""
        column = self.symbols
        for distance in distances:
            column = joint(column, self._back(distance))
        return column[:, None]

    def _back(self, distance: int) -> np.ndarray:
        offsets = np.arange(len(self.symbols)) - self.starts[self.owners]
        return np.where(offsets >= distance, np.roll(self.symbols, distance), START)


def numbered(items: Iterable[Hashable], *first: Hashable) -> np.ndarray:
    """Equal items get equal numbers, in order of appearance. Those of `first` start at 0."""
    counter = itertools.count()
    numbers = defaultdict(counter.__next__, zip(first, counter, strict=False))
    return np.fromiter(map(numbers.__getitem__, items), np.int64)


def joint(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Small numbers that are equal where both arrays are."""
    keys = first * (second.max(initial=0) + 1) + second
    if keys.max(initial=0) > 4 * len(keys):
        return np.unique(keys, return_inverse=True)[1]
    return (np.cumsum(np.bincount(keys) > 0) - 1)[keys]  # the same, without sorting


def side_by_side(tables: Sequence[np.ndarray]) -> np.ndarray:
    """Join tables of ids so that no two of them share an id."""
    offsets = np.cumsum([0, *(table.max() + 1 for table in tables)])
    return np.hstack([table + at for table, at in zip(tables, offsets, strict=False)], dtype="i4")


@kernel(nogil=True, fastmath=True, error_model="numpy")
def _count(grams: np.ndarray, starts: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, ...]:
    """Kneser-Ney counts by n-gram; their sums and how many there are by context."""
    models, size = weights.shape[1], grams.max() + 2  # the last row is the empty context
    counts = np.zeros((size, models), np.float32)
    totals, kinds = np.zeros_like(counts), np.zeros_like(counts)
    added = np.zeros(models, np.float32)
    for word in range(len(weights)):
        if not weights[word].any():
            continue
        for place in range(starts[word] + 1, starts[word + 1]):
            added[:] = weights[word]
            for n in range(grams.shape[1] - 1, -1, -1):
                context = grams[place - 1, n - 1] if n else size - 1
                count, total, kind = counts[grams[place, n]], totals[context], kinds[context]
                for m in range(models):
                    # A shorter n-gram counts the different longer ones that it ends.
                    new = min(added[m], max(np.float32(1) - count[m], np.float32(0)))
                    count[m] += added[m]
                    total[m] += added[m]
                    kind[m] += new
                    added[m] = new
    return counts, totals, kinds


@kernel(nogil=True, fastmath=True, error_model="numpy")
def log_likelihoods(grams: np.ndarray, starts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The log probability of every word under each model; no sound is ever impossible."""
    counts, totals, kinds = _count(grams, starts, weights)
    models, floor = weights.shape[1], 1 / (grams[:, 0].max() + 1)
    found = np.zeros(weights.shape, np.float32)
    p, product = np.zeros(models, np.float32), np.zeros(models, np.float64)
    for word in range(len(weights)):
        product[:] = 1
        for step, place in enumerate(range(starts[word] + 1, starts[word + 1]), 1):
            p[:] = floor
            for n in range(grams.shape[1]):
                context = grams[place - 1, n - 1] if n else len(counts) - 1
                count, total, kind = counts[grams[place, n]], totals[context], kinds[context]
                for m in range(models):
                    own = count[m] - DISCOUNT * min(count[m], np.float32(1))
                    p[m] = (own + (DISCOUNT * kind[m] + STRENGTH) * p[m]) / (total[m] + STRENGTH)
            for m in range(models):
                product[m] *= p[m]
            # Logarithms are the dear part, and twelve probabilities cannot underflow.
            if step % 12 == 0 or place == starts[word + 1] - 1:
                for m in range(models):
                    found[word, m] += np.log(product[m])
                    product[m] = 1
    return found


@kernel(nogil=True, fastmath=True, error_model="numpy")
def _add_up(features: np.ndarray, weights: np.ndarray, sums: np.ndarray) -> None:
    sums[:] = 0
    for feature in features:
        row = weights[feature]
        for m in range(len(sums)):
            sums[m] += row[m]


@kernel(nogil=True, fastmath=True, error_model="numpy")
def regress(
    grams: np.ndarray,
    starts: np.ndarray,
    order: np.ndarray,
    loans: np.ndarray,
    inherited: np.ndarray,
) -> np.ndarray:
    """Every word's log-odds by logistic regression on its n-grams, trained with AdaGrad."""
    models = loans.shape[1]
    weights = np.zeros((grams.max() + 1, models), np.float32)
    squares = np.ones_like(weights)
    scales = np.sqrt(8 / np.diff(starts)).astype(np.float32)  # a long word counts no more
    slope = np.zeros(models, np.float32)
    for _ in range(EPOCHS):
        for word in order:
            features = grams[starts[word] : starts[word + 1]].ravel()
            _add_up(features, weights, slope)
            for m in range(models):
                p = 1 / (1 + np.exp(-min(max(slope[m] * scales[word], -30), 30)))
                slope[m] = (p * inherited[word, m] - (1 - p) * loans[word, m]) * scales[word]
            for feature in features:
                row, square = weights[feature], squares[feature]
                for m in range(models):
                    square[m] += slope[m] * slope[m]
                    row[m] -= RATE * slope[m] / np.sqrt(square[m])
    found = np.zeros(loans.shape, np.float32)
    for word in range(len(found)):
        _add_up(grams[starts[word] : starts[word + 1]].ravel(), weights, found[word])
        found[word] *= scales[word]
    return found

"""The n-grams of a language's words, and a regression that trains many models on them at once.

Cross-fitting needs dozens of models of one language that differ only in whose labels they see.
The kernel takes one column of word weights for each model, so that one pass serves them all.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sabor._util.compiled import kernel
from sabor.learn.codes import joint, numbered, side_by_side
from sabor.learn.ngrams import preceding

START, END = 0, 1
_BEFORE, _AFTER = object(), object()  # what gets those numbers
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

    @cached_property
    def owners(self) -> np.ndarray:
        """The word to which each place belongs."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def grams(self, order: int) -> np.ndarray:
        """For each place, the ids of the 1-gram up to the n-gram that end there."""
        columns = [np.zeros_like(self.symbols)]
        for distance in range(order):
            columns.append(joint(columns[-1], self._back(distance)))
        return side_by_side(columns[1:])

    def gapped(self, *distances: int) -> np.ndarray:
        """For each place, the id of its symbol together with those so many places before it."""
        column = self.symbols
        for distance in distances:
            column = joint(column, self._back(distance))
        return column[:, None]

    def _back(self, distance: int) -> np.ndarray:
        return preceding(self.symbols, self.starts, distance, START)

    def unmarked(self) -> tuple[np.ndarray, np.ndarray]:
        """The symbols and starts without the STARTs, as an `NgramModel` takes them."""
        return self.symbols[self.symbols != START], self.starts - np.arange(len(self.starts))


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

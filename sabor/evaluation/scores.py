"""The one definition of precision, recall, F1 and calibration error."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Counts:
    """A two-by-two table. Tables add up, and an undefined ratio is 0."""

    tp: int = 0
    tn: int = 0
    fp: int = 0
    fn: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.tp + other.tp, self.tn + other.tn, self.fp + other.fp, self.fn + other.fn
        )

    @property
    def total(self) -> int:
        return self.tp + self.tn + self.fp + self.fn

    @property
    def precision(self) -> float:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> float:
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def accuracy(self) -> float:
        return ratio(self.tp + self.tn, self.total)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def count(gold: ArrayLike, predicted: ArrayLike, right: ArrayLike = True) -> Counts:
    """Tally yes-or-no verdicts. A hit that is not `right` (the wrong donor) is a false positive."""
    loans, found = np.asarray(gold, bool), np.asarray(predicted, bool)
    if loans.shape != found.shape:
        raise ValueError(f"{loans.size} labels but {found.size} verdicts")
    hits = loans & found & np.asarray(right, bool)
    cells = (hits, ~loans & ~found, found & ~hits, loans & ~found)
    return Counts(*(int(np.count_nonzero(cell)) for cell in cells))


def expected_calibration_error(gold: ArrayLike, probabilities: ArrayLike, bins: int = 10) -> float:
    """The mean gap between stated probability and true share of loans, in bins of equal width."""
    stated = np.asarray(probabilities, float)
    places = np.minimum((stated * bins).astype(int), bins - 1)
    gaps = np.bincount(places, stated - np.asarray(gold, float), bins)
    return ratio(float(np.abs(gaps).sum()), len(stated))

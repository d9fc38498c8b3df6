"""A word that a relative has too: did both inherit it, or did it travel?

Its spread through the family gives a first answer. But a word such as "fruit" has reached a whole
family by borrowing, and so a regression, fitted with the model, hears the other witnesses.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from sabor.detect.contacts import RELATIVE
from sabor.detect.lects import RELATED
from sabor.detect.spread import Features
from sabor.learn.logistic import fit_logistic

WITNESSES = (
    "constant", "spread", "closeness", "fit", "irregular", "in families", "in a lender",
    "in its parent", "strange", "in any families", "in far relatives", "in old relatives",
    "support", "in an ancestor", "a sister's loan", "from afar", "closer than its peers",
)  # fmt: skip
# Each has weights of its own. With a distant relative, few cognates are left to be seen.
KINSHIPS = ("distant", "near")
_SPREAD_ALONE = np.array([name == "spread" for name in WITNESSES], float)
_PRECISION = 20.0  # of the prior around that: some hundred matches begin to move the weights
_SUREST = 0.002


class Shared(NamedTuple):
    """The pairs of a word with a relative."""

    pair: np.ndarray
    witnesses: np.ndarray  # [pair, witness]
    kinship: np.ndarray  # one of `KINSHIPS`
    word: np.ndarray
    real: np.ndarray  # the chance that the match is no accident

    @classmethod
    def of(cls, of_words: Features, of_pairs: Features, word: np.ndarray) -> "Shared":
        near = of_pairs["closeness"] > RELATIVE
        pair = np.flatnonzero(near | (of_pairs["relation"] == RELATED))
        word = word[pair]
        # Beyond these bounds, more of the same tells nothing more.
        columns = (
            np.ones(len(pair), np.float32),
            logit(of_pairs["borrowed share"][pair].clip(_SUREST, 1 - _SUREST)),
            of_pairs["closeness"][pair],
            of_pairs["total"][pair].clip(0, 20),
            of_pairs["irregular"][pair].clip(-8, 8),
            of_words["in families"][word].clip(0, 3),
            of_words["in a lender"][word].clip(0, 10),
            of_words["in its parent"][word],
            of_words["strange"][word].clip(-3, 3),
            of_words["in any families"][word],
            of_words["in far relatives"][word],
            of_words["in old relatives"][word],
            of_pairs["support"][pair],
            of_words["in an ancestor"][word].clip(0, 6),
            of_words["a sister's loan"][word],
            of_words["from afar"][word],
            of_pairs["closer than its peers"][pair],
        )
        real = expit(of_pairs["posterior"][pair])
        return cls(pair, np.column_stack(columns), near[pair].astype(np.int8), word, real)

    def borrowed(self, weights: np.ndarray) -> np.ndarray:
        """`weights` is [kinship, witness]."""
        return expit(np.choose(self.kinship, weights @ self.witnesses.T))


def fit_descent(samples: Sequence[tuple[Shared, np.ndarray, np.ndarray]]) -> np.ndarray:
    """A sample has a list's pairs, and by word its labels and weights."""
    return np.array([_fit(samples, kinship) for kinship in range(len(KINSHIPS))]).round(3)


def _fit(samples: Sequence[tuple[Shared, np.ndarray, np.ndarray]], kinship: int) -> np.ndarray:
    rows = []
    for shared, loan, weight in samples:
        # A word counts once, however many relatives have it.
        once = shared.real / np.maximum(np.bincount(shared.word, shared.real), 1)[shared.word]
        known = ~np.isnan(loan[shared.word]) & (shared.kinship == kinship)
        word = shared.word[known]
        rows.append((shared.witnesses[known], loan[word], weight[word] * once[known]))
    table, targets, weights = map(np.concatenate, zip(*rows, strict=True))
    return fit_logistic(table, targets, weights=weights, mean=_SPREAD_ALONE, precision=_PRECISION)

"""Clues become one log-odds, by a logistic regression that starts from the usual weights.

With ten labelled loans a language keeps the weights that serve most languages; with hundreds
it finds its own. benchmarks/monolingual_weights.py makes weights.json.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from scipy.special import expit, logit

from sabor.monolingual.folds import Vocabulary

Clues = dict[str, np.ndarray]  # each is forms by models, or one column for all models
PULL = 40.0  # towards the usual weight, for a clue of unit spread


@cache
def shipped() -> Mapping[str, Any]:
    return json.loads(files("sabor.monolingual").joinpath("weights.json").read_bytes())


def logistic(
    table: np.ndarray, loans: np.ndarray, start: np.ndarray, pull: np.ndarray
) -> np.ndarray:
    """The weights of a logistic regression with a normal prior around `start`."""

    def loss(weights: np.ndarray) -> float:
        odds = table @ weights
        return (np.logaddexp(0, odds) - loans * odds).sum() + pull @ (weights - start) ** 2 / 2

    weights, least = start, loss(start)
    for _ in range(50):
        p = expit(table @ weights)
        curve = (table.T * (p * (1 - p))) @ table + np.diag(pull)
        step = np.linalg.solve(curve, table.T @ (p - loans) + pull * (weights - start))
        while (reached := loss(weights - step)) > least + 1e-9:
            step /= 2  # Newton's step overshoots where the classes lie far apart
        weights, gain, least = weights - step, least - reached, reached
        if gain < 1e-3:
            break
    return weights


def centred(clues: Clues, model: int) -> np.ndarray:
    """One model's clues as columns, each measured from the language's average word."""
    table = np.stack([clue[:, min(model, clue.shape[1] - 1)] for clue in clues.values()], 1)
    return table - table.mean(axis=0, dtype=float)


def combine(clues: Clues, vocabulary: Vocabulary, usual: Mapping[str, list[float]]) -> Clues:
    """What each clue, and the `base` rate, adds to each form's log-odds under each model."""
    weights, spreads = np.array([usual[name] for name in clues]).T
    pull = np.append(PULL * spreads**2, 0.3)
    parts = []
    for model, taught in enumerate(vocabulary.taught.T):
        table = np.c_[centred(clues, model), np.ones(len(taught))]
        start = np.append(weights, logit(vocabulary.rate[model]))
        parts.append(table * logistic(table[taught], vocabulary.loans[taught, model], start, pull))
    return dict(zip([*clues, "base"], np.stack(parts).T, strict=True))

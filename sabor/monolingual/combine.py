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
from scipy.special import logit

from sabor.learn.logistic import fit_logistic
from sabor.monolingual.folds import Vocabulary

Clues = dict[str, np.ndarray]  # each is forms by models, or one column for all models
PULL = 40.0  # towards the usual weight, for a clue of unit spread
BASE_PULL = 0.3  # towards the loan rate of the labelled words


@cache
def shipped() -> Mapping[str, Any]:
    return json.loads(files("sabor.monolingual").joinpath("weights.json").read_bytes())


def centred(clues: Clues, model: int) -> np.ndarray:
    """One model's clues as columns, each measured from the language's average word."""
    table = np.stack([clue[:, min(model, clue.shape[1] - 1)] for clue in clues.values()], 1)
    return table - table.mean(axis=0, dtype=float)


def combine(clues: Clues, vocabulary: Vocabulary, usual: Mapping[str, list[float]]) -> Clues:
    """What each clue, and the `base` rate, adds to each form's log-odds under each model."""
    weights, spreads = np.array([usual[name] for name in clues]).T
    pull = np.append(PULL * spreads**2, BASE_PULL)
    parts = []
    for model, taught in enumerate(vocabulary.taught.T):
        table = np.c_[centred(clues, model), np.ones(len(taught))]
        start = np.append(weights, logit(vocabulary.rate[model]))
        loans = vocabulary.loans[taught, model]
        parts.append(table * fit_logistic(table[taught], loans, mean=start, precision=pull))
    return dict(zip([*clues, "base"], np.stack(parts).T, strict=True))

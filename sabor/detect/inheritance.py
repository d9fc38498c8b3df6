"""Telling loans from words that relatives inherited alike.

Loans pile up in the concepts that are often borrowed. Cognates lie evenly over all concepts, so
matches among the seldom borrowed ones measure how much two languages share by descent.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, softmax

from sabor.detect.donor_index import SAME
from sabor.detect.matching import Contact, Matches

_BINS = np.linspace(-4, 2, 13)
_LEVELS = np.linspace(-5, 2.5, 31)[:, None, None, None]
_SLOPES = np.array([0.7, 0.85, 1.0, 1.2])[:, None, None]
_COGNATES = np.array([0, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])[:, None]
_LIFTS = np.linspace(0, 3, 16)
_CHANCE = 0.015
# Concepts come in fields that are borrowed together, so a long list counts as a shorter one.
_INDEPENDENT = 400


class Kinship(NamedTuple):
    related: float  # chance that the two languages share cognates
    loan: np.ndarray  # by word: chance that a match is a loan rather than a cognate


def _prior(ours: str, theirs: str) -> float:
    if not ours or not theirs:
        return 0.05
    return 0.7 if ours.casefold() == theirs.casefold() else 0.0


def _strength(matches: Matches, closeness: float) -> np.ndarray:
    """Log-odds of loan against cognate from how good a match is: cognates wear down with time."""
    ratio = matches.ratio[matches.best]
    mean, spread = 8 + 4 * closeness, 2.6 + 1.5 * closeness
    cognate = -0.5 * (np.maximum(ratio - mean, 0) / spread) ** 2 - np.log(spread)
    loan = -0.5 * ((ratio - 15) / 4.5) ** 2 - np.log(4.5)
    # An old loan is as worn as a cognate.
    return np.log(0.3 + 0.7 * np.exp(np.minimum(loan - cognate, 4)))


def kinship(contact: Contact, matches: Matches) -> Kinship:
    words, pairs = contact.words, matches.pairs
    prior = _prior(words.family, contact.donor.family)
    asked = np.bincount(pairs.word, pairs.tier == SAME) > 0
    if not prior or not asked.any():
        return Kinship(0.0, np.ones(len(words)))
    match = expit(matches.total_of(pairs.tier == SAME) - 3)
    place = np.abs(contact.odds[:, None] - _BINS).argmin(1)
    weight = asked / (1 + asked.sum() / _INDEPENDENT)
    hits, misses = (np.bincount(place, weight * m, len(_BINS)) for m in (match, 1 - match))

    loans = 0.9 * expit(_LEVELS + _SLOPES * _BINS)
    cognates = (1 - loans) * _COGNATES
    matched = _CHANCE + (1 - _CHANCE) * (loans + cognates)
    fit = np.log(matched) @ hits + np.log1p(-matched) @ misses
    fit += np.log(np.where(_COGNATES[:, 0] > 0, prior / (len(_COGNATES) - 1), 1 - prior))
    fit -= 0.5 * ((_LEVELS[..., 0] + 1) / 2) ** 2
    belief = softmax(fit)[..., None]
    related = float(belief[:, :, 1:].sum())
    share = (belief * loans / (loans + cognates))[:, :, 1:].sum((0, 1, 2)) / max(related, 1e-12)
    odds = logit(np.interp(contact.odds, _BINS, share).clip(1e-4, 1 - 1e-4))
    strength = _strength(matches, hits[_BINS < -2].sum() / (weight[place < 4].sum() + 1))
    # Many matches too good for cognates mean more loans than the concepts alone let on.
    lifted = expit(odds + _LIFTS[:, None])
    fit = np.log1p(lifted * np.expm1(strength)) @ matches.loan - 3 * _LIFTS**2
    return Kinship(related, 1 - related * expit(-odds - softmax(fit) @ _LIFTS - strength))

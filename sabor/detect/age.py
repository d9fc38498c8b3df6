"""How old a word is in a family, from the relatives that have it.

A word that goes back to some ancestor is in many of that ancestor's descendants and in no others.
A loan is in few relatives, in the closest only, or scattered over those that borrowed it too.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

# Relatives stand in circles, by the closeness that they exceed.
CIRCLES = np.array([0.72, 0.55, 0.4, 0.28, 0.18, 0.09, -1])
_MIDDLES = np.array([0.82, 0.63, 0.47, 0.34, 0.23, 0.13, 0.04])
_CLOSE = 3  # so many circles keep an old word more often, and more recognisably
# The chance that a relative has the word: if it is old, in a close circle and in a distant one;
# by accident; and if it is a loan that travelled widely.
CHANCES = (0.65, 0.35, 0.004, 0.13)
_RELIC, _EVERYWHERE = 0.12, 0.02  # prior chances of the two rarer histories
_MOST_TELLING = 7.0  # nats
_MOST_SURVIVING = 0.9 - 0.02 * np.arange(len(CIRCLES))  # the chance of going back to each circle
# The chance that a loan has wandered on: at the least, and more as its concept is often borrowed.
_WANDERING, _CULTURAL = 0.03, 0.7
_BORROWED_IN = (0.55, 0.35, 0.1)  # the language itself, or the ancestor of one or two circles
# Each other family that has a word, within this range, adds so much to `_EVERYWHERE`.
_FAMILIES, _BY_FAMILY = (1.1, 2.7), 0.5


class Circles(NamedTuple):
    """[word, circle]: what the relatives in each circle say, summed."""

    asked: np.ndarray
    # Log-likelihood ratios under each of `CHANCES`.
    close: np.ndarray
    distant: np.ndarray
    accident: np.ndarray
    travelled: np.ndarray


def circle_of(closeness: np.ndarray) -> np.ndarray:
    return np.searchsorted(-CIRCLES, -closeness)


def _mixed(logs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """By row. SciPy's `logsumexp` takes many times as long on a short list."""
    logs = np.where(weights > 0, logs, -np.inf)
    top = logs.max(1)
    return top + np.log(np.einsum("ij,ij->i", np.exp(logs - top[:, None]), weights))


def oldness(
    circles: Circles,
    rate: np.ndarray,
    odds: np.ndarray,
    abroad: np.ndarray,
    reaches: np.ndarray | int = 0,
) -> np.ndarray:
    """By word, the log-likelihood ratio of its being the language's own against a loan.

    `rate` is how fast the concept's words are replaced, `odds` how readily they are borrowed, and
    `abroad` how many unrelated families have the word too. With `reaches`, being the language's
    own means going back beyond so many circles.
    """
    # The languages of one circle are each other's relatives too, and so repeat each other.
    witnesses = 1 / np.sqrt(np.maximum(circles.asked / 2, 1))
    old = np.hstack([circles.close[:, :_CLOSE], circles.distant[:, _CLOSE:]]) * witnesses
    accident, travelled = circles.accident * witnesses, circles.travelled * witnesses
    # Column i: it is old in the first i circles. All is relative to being in none but by accident.
    by_age = np.pad(np.cumsum(old - accident, axis=1), ((0, 0), (1, 0)))
    survives = np.minimum(_MIDDLES ** rate[:, None] / CHANCES[0], _MOST_SURVIVING)
    prior = -np.diff(survives, prepend=1, append=0)
    prior *= np.arange(prior.shape[1]) >= np.reshape(reaches, (-1, 1))
    own = _mixed(by_age, prior / prior.sum(1, keepdims=True))
    scattered = np.cumsum((travelled - accident)[:, ::-1], axis=1)[:, ::-1]
    # A very old word may be left in just a branch here and there.
    own = np.logaddexp(own, np.log(_RELIC / rate) + (by_age[:, :-1] + scattered).max(1))

    wandering = _WANDERING + _CULTURAL * expit(odds)
    shared = np.logaddexp(by_age[:, 1], 0) - np.log(2) + scattered[:, 1]
    ways = np.column_stack([by_age[:, :3], shared])
    weights = np.column_stack([(1 - wandering)[:, None] * _BORROWED_IN, wandering])
    # A word such as "coffee" has reached every member of a family, as if it were inherited. That
    # one other family has a word shows no such thing: it may have gone either way.
    everywhere = expit(odds) * (_EVERYWHERE + _BY_FAMILY * (abroad.clip(*_FAMILIES) - _FAMILIES[0]))
    loan = np.logaddexp(_mixed(ways, weights), np.log(everywhere) + by_age.max(1))
    return (own - loan).clip(-_MOST_TELLING, _MOST_TELLING)

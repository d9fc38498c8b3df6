"""Where a donor itself got a word: Iraqw < Swahili < Arabic."""

import numpy as np

from sabor.detect.contacts import Neighbourhood
from sabor.detect.spheres import MUCH_SWAY, SOME_SWAY
from sabor.detect.spread import Features
from sabor.detect.world import World

_PLAIN = 7.0  # the score of a match that is seldom chance
_OLD = 2.0  # nats for a word's being old in the donor's family, from which it is the donor's own
_DISTANT = 0.2  # closeness; with a nearer relative the donor may share the word by descent


def _lenders_to(world: World, number: int) -> np.ndarray:
    lects, some = world.lects, np.flatnonzero(world.sway[number] > MUCH_SWAY)
    lends = (world.sway[some, number] < SOME_SWAY) & (world.closeness[number, some] < _DISTANT)
    lends &= ~lects.ancestors(lects[number])[some] & (
        lects.language[some] != lects.language[number]
    )
    # A classical language's dictionary has late coinages, which may have come the other way.
    return some[lends & np.isinf(lects.until[some]) & np.isinf(lects.until[number])]


def earlier_entries(
    near: Neighbourhood, word: np.ndarray, donor: np.ndarray, features: Features
) -> np.ndarray:
    """By pair, the same word in a language that lends to the donor and not back; or else -1."""
    found = np.full(len(word), -1)
    for number in set(donor[features["lent to it"] > MUCH_SWAY].tolist()):
        if len(lenders := _lenders_to(near.world, number)):
            pairs = np.flatnonzero((donor == number) & (features["age there"] < _OLD))
            cells = word[pairs], lenders[near.score[word[pairs]][:, lenders].argmax(1)]
            found[pairs] = np.where(near.score[cells] > _PLAIN, near.entry[cells], -1)
    return found

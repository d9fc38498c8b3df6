"""What a creole has from its parent, the living language that it arose from, is its own."""

import numpy as np
from scipy.special import expit

from sabor.detect.contacts import Neighbourhood
from sabor.detect.matching import NOTHING, Contact
from sabor.detect.spread import Features

# Nats. Two of the labelled languages are creoles, too few for the trees to learn these.
_HEAD_START = 1.0  # for the parent, which gave most of the words
_FROM_IT = 2.5  # against a loan, for each of two signs that the parent has the word
_NOT_FROM_IT = 1.0  # for a loan, where it has not


def parents_features(near: Neighbourhood) -> Features:
    """By word. A parent gets as close a look as a donor, or it would lose its words to one."""
    fit = np.full(len(near.words), NOTHING)
    for number in near.parents:
        contact = Contact(near.borrower, near.world.donor(number))
        matches = contact.widened(contact.by_meaning(near.meanings), near.meanings)
        fit = np.maximum(fit, matches.total)
    return {"has a parent": np.full(len(fit), bool(near.parents)), "parent's fit": fit}


def from_its_parent(words: Features, rival: np.ndarray) -> np.ndarray:
    """By word, nats against a loan. `rival` is the fit of the best donor's word."""
    ahead = expit(words["parent's fit"] + _HEAD_START - np.logaddexp(0, rival - _HEAD_START))
    return _FROM_IT * (words["in its parent"] + ahead) - _NOT_FROM_IT * words["has a parent"]

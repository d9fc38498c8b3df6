"""Which of two languages had a shared word first.

A word is at home where it is old in the family and ordinary in sound. Loans mostly flow one way,
so each word also hears what the other shared words of the two languages say.
"""

import numpy as np
from scipy.special import expit, softmax

from sabor.detect.contacts import RELATIVE
from sabor.detect.lects import WORLD
from sabor.detect.spread import Features

_FLOWS = np.linspace(-5, 5, 11, dtype=np.float32)  # log-odds that a shared word came from the donor
# The prior on the flow: its mean for each step of reach that the donor has over the language,
# for its lead in sway, and for a donor that the user has named; and its spread.
_REACH, _SWAY, _NAMED, _SPREAD = 1.5, 2.0, 3.0, 1.8
_STRANGE = 0.5  # nats for each standard deviation by which the word is stranger here than there
_FREQUENT, _EVERYDAY = 1.5, 3.9  # nats for each tenfold frequency beyond this zipf
_UNCHANGED = 9.0  # the screen's score for a word that is all but the same as its source
_INDEPENDENT = 20  # words; more than these repeat the same accidents of the lexicons
# The share of the words that a language lends which it has borrowed itself, at a usual loan rate.
_PASSED_ON, _USUAL = 0.25, 0.2
# The share of a chief lender's loans that are so old or widespread that they look inherited.
_OLD = 0.2
_TAILS = 4  # degrees of freedom of the prior, so that the words can overrule a language's standing
_RAREST = -0.8  # zipf below that, from which rarity tells no more
_ON_RECORD = 9.0  # nats, where the donor is known to have the word from our side
_ABSENT, _ABSENT_IF_CHANGED = -1.2, -0.4  # nats at most, against a word that its relatives lack


def direction(pairs: Features, contact: np.ndarray, concept: np.ndarray) -> np.ndarray:
    """By pair: the log-odds that the word, if it is shared by contact, is a loan on our side."""
    strange = _STRANGE * pairs["stranger here"].clip(-3, 3) / 2
    # Few relatives have a word that was coined lately, so its absence tells little. It tells even
    # less if adaptation has changed the word, since the donor's relatives are searched for ours.
    least = np.where(pairs["screen"] > _UNCHANGED, _ABSENT, _ABSENT_IF_CHANGED).astype(np.float32)
    # A world language lends its everyday words, and its own loans from small languages are rare.
    usual = (
        _FREQUENT * (pairs["frequency"] - _EVERYDAY).clip(_RAREST, 1) * (pairs["reach"] == WORLD)
    )
    theirs = np.exp(np.maximum(pairs["age there"], least) + strange)
    old = _OLD * pairs["lead in sway"].clip(0) * (pairs["closeness"] <= RELATIVE)
    ours = np.exp(-strange) / (old + (1 - old) * np.exp(-np.maximum(pairs["age here"], -0.5)))
    inward, outward = expit(_FLOWS), expit(-_FLOWS)
    passed_on = _PASSED_ON * np.minimum(expit(concept) / _USUAL, 2)[:, None]
    lent = np.exp(usual)[:, None] * ((1 - passed_on) * theirs[:, None] + passed_on)
    as_loan = inward * lent + outward * passed_on / 2
    # Neighbours that have some sway over each other mostly share what a third has lent to both.
    lead = pairs["lead in sway"]
    lead = np.where(lead > 0, lead, np.minimum(2 * lead + 1, 0))
    standing = _REACH * pairs["lead in reach"] + _SWAY * lead
    ours = ours * np.exp(np.maximum(-standing, 0) + _ON_RECORD * pairs["from here"])
    as_own = outward * (1 - passed_on) * ours[:, None]
    fit = np.log(as_loan + as_own + outward * passed_on / 2)

    shared = expit(pairs["posterior"]) * pairs["borrowed share"]
    count = np.bincount(contact, shared)
    weight = shared / np.maximum(count / _INDEPENDENT, 1, dtype=np.float32)[contact]
    own = np.multiply(fit, weight[:, None], out=fit)
    others = np.array([np.bincount(contact, column) for column in own.T], np.float32).T[contact]
    others -= own
    mean = standing + np.float32(_NAMED) * (pairs["named"] > 0)
    others -= (_TAILS + 1) / 2 * np.log1p(((_FLOWS - mean[:, None]) / _SPREAD) ** 2 / _TAILS)
    belief = softmax(others, axis=1)
    return np.log((belief * as_loan).sum(1) / (belief * as_own).sum(1))

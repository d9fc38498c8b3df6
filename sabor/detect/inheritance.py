"""How much a language shares with each other one by descent, and how much by contact.

Cognates are most frequent in the concepts that are seldom borrowed, and thin out towards the
others. Loans do the opposite. So where the matches lie tells the two apart.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from sabor.detect.lects import NOWHERE, RELATED, UNRELATED, WIDE, WORLD, Lect, Lects
from sabor.detect.recipient import Recipient
from sabor.detect.screen import UNASKED

STABLE = -3.0  # the log-odds of a loan in basic vocabulary
DOUBT = 0.7  # nats by which the best alignment flatters a chance match
# The Concepticon ids of concepts from Swadesh's lists, such as I, TWO, EYE, WATER and DRINK.
BASIC = frozenset(
    [
        "156",
        "163",
        "221",
        "227",
        "492",
        "493",
        "628",
        "639",
        "646",
        "670",
        "671",
        "674",
        "714",
        "730",
        "744",
        "763",
        "857",
        "906",
        "937",
        "946",
        "948",
        "960",
        "962",
        "1035",
        "1040",
        "1201",
        "1202",
        "1203",
        "1205",
        "1209",
        "1212",
        "1215",
        "1220",
        "1221",
        "1223",
        "1224",
        "1231",
        "1233",
        "1235",
        "1236",
        "1246",
        "1247",
        "1248",
        "1251",
        "1252",
        "1256",
        "1257",
        "1277",
        "1301",
        "1313",
        "1333",
        "1335",
        "1336",
        "1343",
        "1371",
        "1380",
        "1392",
        "1394",
        "1398",
        "1401",
        "1403",
        "1405",
        "1408",
        "1409",
        "1416",
        "1417",
        "1429",
        "1430",
        "1439",
        "1442",
        "1446",
        "1447",
        "1458",
        "1489",
        "1493",
        "1494",
        "1498",
        "1500",
        "1554",
        "1585",
        "2009",
        "2252",
    ]
)
_STEPS = np.linspace(-4, 2, 7)  # of a concept's log-odds of a loan
_ODDS = np.tile(_STEPS, 2)  # for basic concepts, and then for the others
_SCORES = np.linspace(-4, 12, 17)
# The hypotheses: what share of basic vocabulary is visibly cognate, and how intense the contact
# is, as a shift of each concept's log-odds. The first of each stands for none.
_CLOSENESS = np.array(
    [0, 0.03, 0.06, 0.1, 0.15, 0.2, 0.28, 0.36, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95]
)
_LEVELS = np.array([-9, -6, -5, -4, -3.3, -2.6, -2, -1.4, -0.8, -0.2, 0.5, 1.2, 2])
_USUAL_LEVEL = -3.2
HAND_PICKED = 60  # words; a shorter list is no fair sample of a language
# How much faster than basic vocabulary a concept's words are replaced, in logs: for one outside
# it, and for each unit of its log-odds of a loan.
_NOT_BASIC, _WEAR = 0.55, 0.17
_SLOPES = np.array([0.45, 1])  # some relatives keep their rarer words nearly as well as the basic
_FOUND = 0.8  # share of the loans whose source a lexicon has under the same meaning
# Concepts come in fields that are borrowed together, so a long list counts as a shorter one.
_INDEPENDENT = 600
USUAL_CONTACT = 0.4  # the chance that a language has met a given one of the worldwide donors
_NEIGHBOURHOOD = 700  # kilometres


def _rates(basic: np.ndarray, odds: np.ndarray) -> np.ndarray:
    return np.exp(_NOT_BASIC * ~basic + _WEAR * (odds - STABLE))


def _are_basic(words: Recipient) -> np.ndarray:
    return np.array([meaning in BASIC for meaning in words.meanings])


def replacement_rates(words: Recipient, odds: np.ndarray) -> np.ndarray:
    """By word, how fast its concept's words are replaced; 1 is as fast as basic vocabulary."""
    return _rates(_are_basic(words), odds)


def _shares() -> tuple[np.ndarray, np.ndarray]:
    """[concept's odds, slope, closeness, level]: the shares of cognates and of loans."""
    loan = _FOUND * expit(_ODDS[:, None, None, None] + _LEVELS)
    rate = _rates(np.repeat([True, False], len(_STEPS)), _ODDS)[:, None] ** _SLOPES
    cognate = (1 - loan) * _CLOSENESS[:, None] ** rate[..., None, None]
    return cognate, np.broadcast_to(loan, cognate.shape)


_COGNATE, _LOAN = (shares.reshape(len(_ODDS), -1) for shares in _shares())
_FIT = np.log1p((_COGNATE + _LOAN)[:, None] * np.expm1(_SCORES - DOUBT)[:, None])
_FIT = _FIT.reshape(len(_ODDS) * len(_SCORES), -1)


class Relations(NamedTuple):
    """Of one language to each lexicon."""

    closeness: np.ndarray
    cognate: np.ndarray  # [word, lexicon]: the chance of a cognate there, before it is looked at
    loan: np.ndarray  # and of a word that one took from the other


def contact_prior(lects: Lects, lect: Lect, listed: np.ndarray) -> np.ndarray:
    """The chance of contact with each. Those that the user lists together tend to be neighbours."""
    distance = lects.distance(lect)
    placed = distance != NOWHERE
    local = np.where(
        placed, 0.3 * np.exp(-distance / _NEIGHBOURHOOD) + 0.0005, np.where(listed, 0.1, 0.005)
    )
    wide = np.where(placed, 0.4 * np.exp(-distance / (4 * _NEIGHBOURHOOD)) + 0.005, 0.08)
    return np.select([lects.reach == WORLD, lects.reach == WIDE], [USUAL_CONTACT, wide], local)


def kinship_prior(relation: np.ndarray, listed: np.ndarray, words: int) -> np.ndarray:
    """The chance of being related to each. It is never 0, since the names may be wrong.

    A few words that all match some dictionary were more likely picked as suspects.
    """
    unknown = np.where(listed, 0.2, 0.05 * min(words / HAND_PICKED, 1) ** 3)
    return np.select([relation == RELATED, relation == UNRELATED], [0.9, 1e-9], unknown)


def _closeness_prior(kinship: np.ndarray) -> np.ndarray:
    """[lexicon, closeness]."""
    remote = softmax(-3 * _CLOSENESS)  # most relatives are distant ones
    return np.where(_CLOSENESS > 0, kinship[:, None] * remote, 1 - kinship[:, None])


def _level_prior(contact: np.ndarray, words: int) -> np.ndarray:
    """[lexicon, level]. Intense contact is rare, but a short list may have been picked for it."""
    spread = np.where((_LEVELS[1:] < _USUAL_LEVEL) | (words < HAND_PICKED), 2.0, 1.3)
    intensity = softmax(-0.5 * ((_LEVELS[1:] - _USUAL_LEVEL) / spread) ** 2)
    return np.column_stack([1 - contact, contact[:, None] * intensity])


def relate(
    score: np.ndarray,
    words: Recipient,
    odds: np.ndarray,
    kinship: np.ndarray,
    contact: np.ndarray,
) -> Relations:
    """From a screen's scores. `odds` is by word, and the two priors by lexicon."""
    place = np.abs(odds[:, None] - _STEPS).argmin(1) + len(_STEPS) * ~_are_basic(words)
    word, lexicon = np.nonzero(score > UNASKED)
    step = np.rint(score[word, lexicon] - _SCORES[0]).clip(0, len(_SCORES) - 1).astype(int)
    cell = (lexicon * len(_ODDS) + place[word]) * len(_SCORES) + step
    counts = np.bincount(cell, words.share[word], len(kinship) * len(_FIT)).reshape(
        len(kinship), -1
    )
    counts = counts / np.maximum(counts.sum(1, keepdims=True) / _INDEPENDENT, 1)

    prior = _closeness_prior(kinship)[:, :, None] * _level_prior(contact, len(words))[:, None]
    belief = softmax(
        counts @ _FIT + np.tile(np.log(prior).reshape(len(prior), -1), len(_SLOPES)), axis=1
    )
    by_both = belief.reshape(len(prior), len(_SLOPES), *prior.shape[1:]).sum(1)
    return Relations(
        by_both.sum(2) @ _CLOSENESS,
        (_COGNATE @ belief.T).astype(np.float32)[place],
        (_LOAN @ belief.T).astype(np.float32)[place],
    )

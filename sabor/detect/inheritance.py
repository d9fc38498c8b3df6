"""How much a language shares with each other one by descent, and how much by contact.

Cognates are most frequent in the concepts that are seldom borrowed, and thin out towards the
others. Loans do the opposite. So where the matches lie tells the two apart.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from sabor._util.compiled import kernel
from sabor.detect.lects import NOWHERE, RELATED, UNRELATED, WIDE, WORLD, Lect, Lects
from sabor.detect.recipient import Recipient
from sabor.detect.screen import UNASKED

STABLE = -3.0  # the log-odds of a loan in basic vocabulary
DOUBT = 0.7  # nats by which the best alignment flatters a chance match
# The Concepticon ids of concepts from Swadesh's lists, such as I, TWO, EYE, WATER and DRINK.
_BASIC = (
    "156 163 221 227 492 493 628 639 646 670 671 674 714 730 744 763 857 906 937 946 948 960 962 "
    "1035 1040 1201 1202 1203 1205 1209 1212 1215 1220 1221 1223 1224 1231 1233 1235 1236 1246 "
    "1247 1248 1251 1252 1256 1257 1277 1301 1313 1333 1335 1336 1343 1371 1380 1392 1394 1398 "
    "1401 1403 1405 1408 1409 1416 1417 1429 1430 1439 1442 1446 1447 1458 1489 1493 1494 1498 "
    "1500 1554 1585 2009 2252"
)
BASIC = frozenset(_BASIC.split())
_STEPS = np.linspace(-4, 2, 7)  # of a concept's log-odds of a loan
_ODDS = np.tile(_STEPS, 2)  # for basic concepts, and then for the others
_SCORES = np.linspace(-4, 12, 17)
# The hypotheses: what share of basic vocabulary is visibly cognate, and how intense the contact
# is, as a shift of each concept's log-odds. The first of each stands for none.
_CLOSENESS = np.array(
    [0, 0.03, 0.06, 0.1, 0.15, 0.2, 0.28, 0.36, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95]
)
_LEVELS = np.array([-9, -6, -5, -4, -3.3, -2.6, -2, -1.4, -0.8, -0.2, 0.5, 1.2, 2])
_USUAL_LEVEL, _IN_ITS_SPHERE = -3.2, 2.0  # the latter is added for a chief lender of the region
HAND_PICKED = 60  # words; a shorter list is no fair sample of a language
# How much faster than basic vocabulary a concept's words are replaced, in logs: for one outside
# it, and for each unit of its log-odds of a loan.
_NOT_BASIC, _WEAR = 0.55, 0.17
_SLOPES = np.array([0.45, 1])  # some relatives keep their rarer words nearly as well as the basic
_FOUND = 0.8  # share of the loans whose source a lexicon has under the same meaning
# Concepts come in fields that are borrowed together, so a long list counts as a shorter one.
_INDEPENDENT = 600
# The chance that a language has met a worldwide donor: outside its sphere, anywhere, and inside.
_FROM_AFAR, USUAL_CONTACT, _SURE_CONTACT = 0.15, 0.4, 0.95
_LISTED_CONTACT = 0.1  # and another language of the list, where their places are not known
_BY_SWAY = 1.5  # the power of a donor's sway, by which contact becomes sure
# The chance of kinship: within a family, across families, and else with a language of the list
# and with a dictionary.
_RELATED, _ACROSS, _LISTED_KIN, _ANY_KIN = 0.9, 1e-9, 0.2, 0.05
_LESS_INTENSE, _MORE_INTENSE = 2.0, 1.3  # the spreads of a contact's level around the usual one


class _Reach(NamedTuple):
    """The chance of contact with a donor."""

    beside: float
    kilometres: float  # over which that falls e-fold
    afar: float
    unplaced: float


_LOCAL, _WIDE = _Reach(0.3, 700, 0.0005, 0.005), _Reach(0.4, 1400, 0.001, 0.08)


def _rates(basic: np.ndarray, odds: np.ndarray) -> np.ndarray:
    return np.exp(_NOT_BASIC * ~basic + _WEAR * (odds - STABLE))


def are_basic(words: Recipient) -> np.ndarray:
    return np.array([meaning in BASIC for meaning in words.meanings])


def replacement_rates(words: Recipient, odds: np.ndarray) -> np.ndarray:
    """By word, how fast its concept's words are replaced; 1 is as fast as basic vocabulary."""
    return _rates(are_basic(words), odds)


def _shares() -> tuple[np.ndarray, np.ndarray]:
    """[concept's odds, slope, closeness, level]: the shares of cognates and of loans."""
    loan = _FOUND * expit(_ODDS[:, None, None, None] + _LEVELS)
    rate = _rates(np.repeat([True, False], len(_STEPS)), _ODDS)[:, None] ** _SLOPES
    cognate = (1 - loan) * _CLOSENESS[:, None] ** rate[..., None, None]
    return cognate, np.broadcast_to(loan, cognate.shape)


_COGNATE, _LOAN = (shares.reshape(len(_ODDS), -1) for shares in _shares())
_FIT = np.log1p((_COGNATE + _LOAN)[:, None] * np.expm1(_SCORES - DOUBT)[:, None])
_FIT = _FIT.reshape(len(_ODDS) * len(_SCORES), -1).astype(np.float32)
_HYPOTHESES = len(_SLOPES), len(_CLOSENESS), len(_LEVELS)
_, _ITS_CLOSENESS, _ITS_LEVEL = np.indices(_HYPOTHESES).reshape(3, -1)
# Further rows, which add to each hypothesis the log-priors of its closeness and of its level.
_OF_PRIORS = np.vstack(
    [np.eye(len(_CLOSENESS))[:, _ITS_CLOSENESS], np.eye(len(_LEVELS))[:, _ITS_LEVEL]],
    dtype=np.float32,
)
# Of the hypotheses. The first have no closeness.
_ALL, _UNRELATED = slice(None), slice(len(_LEVELS))
_MOST_FIT = (_FIT - _FIT[:, _ITS_LEVEL]).max(1)  # that a word can gain by any closeness
_RULED_OUT = -8.0  # nats
# By hypothesis: the shares of cognates, those of loans, and the closeness.
_EXPECTED = np.vstack([_COGNATE, _LOAN, _CLOSENESS[_ITS_CLOSENESS]], dtype=np.float32)
MOST_SHARED = 0.99  # share of the words that two languages can be expected to have in common
_IMPOSSIBLE = -40.0  # nats behind the likeliest hypothesis


class Relations(NamedTuple):
    """Of one language to each lexicon."""

    closeness: np.ndarray
    cognate: np.ndarray  # [word, lexicon]: the chance of a cognate there, before it is looked at
    loan: np.ndarray  # and of a word that one took from the other


def contact_prior(
    lects: Lects, lect: Lect, listed: np.ndarray, sway: np.ndarray | float = 0.0
) -> np.ndarray:
    """The chance of contact with each. Those that the user lists together tend to be neighbours."""
    distance = lects.distance(lect)
    placed = distance != NOWHERE
    local, wide = (
        np.where(
            placed, each.beside * np.exp(-distance / each.kilometres) + each.afar, each.unplaced
        )
        for each in (_LOCAL, _WIDE)
    )
    local[listed & ~placed] = _LISTED_CONTACT
    by_reach = np.select([lects.reach == WORLD, lects.reach == WIDE], [_FROM_AFAR, wide], local)
    return by_reach + (_SURE_CONTACT - by_reach) * sway**_BY_SWAY


def kinship_prior(relation: np.ndarray, listed: np.ndarray, words: int) -> np.ndarray:
    """The chance of being related to each. It is never 0, since the names may be wrong.

    A few words that all match some dictionary were more likely picked as suspects.
    """
    unknown = np.where(listed, _LISTED_KIN, _ANY_KIN * min(words / HAND_PICKED, 1) ** 3)
    return np.select([relation == RELATED, relation == UNRELATED], [_RELATED, _ACROSS], unknown)


def _closeness_prior(kinship: np.ndarray) -> np.ndarray:
    """[lexicon, closeness]."""
    remote = softmax(-3 * _CLOSENESS)  # most relatives are distant ones
    return np.where(_CLOSENESS > 0, kinship[:, None] * remote, 1 - kinship[:, None])


def _level_prior(contact: np.ndarray, sway: np.ndarray | float, words: int) -> np.ndarray:
    """[lexicon, level]. Intense contact is rare, but a short list may have been picked for it."""
    excess = _LEVELS[1:] - _USUAL_LEVEL - _IN_ITS_SPHERE * np.reshape(sway, (-1, 1))
    spread = np.where((excess < 0) | (words < HAND_PICKED), _LESS_INTENSE, _MORE_INTENSE)
    intensity = softmax(-0.5 * (excess / spread) ** 2, axis=1)
    return np.column_stack([1 - contact, contact[:, None] * intensity])


@kernel(nogil=True)
def _counts(score: np.ndarray, place: np.ndarray, share: np.ndarray) -> np.ndarray:
    """[lexicon, row of `_FIT`]: the words with such a concept and such a score."""
    counts = np.zeros((score.shape[1], len(_ODDS) * len(_SCORES)), np.float32)
    for word in range(len(score)):
        for lexicon in range(score.shape[1]):
            if score[word, lexicon] > UNASKED:
                step = min(max(round(score[word, lexicon] - _SCORES[0]), 0), len(_SCORES) - 1)
                counts[lexicon, place[word] * len(_SCORES) + step] += share[word]
    return counts


def relate(
    score: np.ndarray,
    words: Recipient,
    odds: np.ndarray,
    kinship: np.ndarray,
    contact: np.ndarray,
    sway: np.ndarray | None = None,
) -> Relations:
    """From a screen's scores. `odds` is by word, and the rest by lexicon."""
    place = np.abs(odds[:, None] - _STEPS).argmin(1) + len(_STEPS) * ~are_basic(words)
    counts = _counts(score, place, words.share)
    counts /= np.maximum(counts.sum(1, keepdims=True) / _INDEPENDENT, 1)

    used = counts.any(0)
    known = np.hstack([counts[:, used], np.log(_closeness_prior(kinship))], dtype=np.float32)
    weights = np.vstack([_FIT[used], _OF_PRIORS])

    def expect(some: np.ndarray, hypotheses: slice, sway: np.ndarray | float = 0.0) -> np.ndarray:
        level = np.log(_level_prior(contact[some], sway, len(words)))
        fit = np.hstack([known[some], level], dtype=np.float32) @ weights[:, hypotheses]
        return _expected(fit, hypotheses)

    # Most lexicons are of other families, and match too little for that to be in doubt.
    strangers = np.log(kinship) + counts @ _MOST_FIT < _RULED_OUT
    expected = np.empty((len(_EXPECTED), len(counts)), np.float32)
    expected[:, strangers] = expect(strangers, _UNRELATED)
    expected[:, ~strangers] = expect(~strangers, _ALL)
    # A lender of the region lends more than others do, but is no less of a relative for that.
    if sway is not None:
        loans, lenders = slice(len(_ODDS), -1), sway > 0
        expected[loans, lenders] = expect(lenders, _ALL, sway[lenders])[loans]
    cognate, loan = expected[place], expected[len(_ODDS) + place]
    return Relations(expected[-1].astype(float), np.minimum(cognate, MOST_SHARED - loan), loan)


def _expected(fit: np.ndarray, hypotheses: slice) -> np.ndarray:
    """[row of `_EXPECTED`, lexicon], from each lexicon's log-posterior of these hypotheses."""
    fit -= fit.max(1, keepdims=True)
    # Numbers too small for 32 bits take the processor many times as long.
    belief = np.exp(np.maximum(fit, _IMPOSSIBLE, out=fit), out=fit)
    return _EXPECTED[:, hypotheses] @ belief.T / belief.sum(1)

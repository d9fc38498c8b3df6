"""The choice between the donors that claim a language's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.special import expit, softmax

from sabor.detect.opinion import THRESHOLD, Opinion
from sabor.detect.sources import Sources

_TEMPER = 0.7  # differences in fit also come from how each lexicon was transcribed
_LEAK = 0.03
_RELAYED = 3.0  # nats


@dataclass(frozen=True)
class Judgement:
    """Arrays by word; `whose` is [donor, word]."""

    sources: Sequence[Sources]
    whose: np.ndarray
    lent: np.ndarray  # chance of a loan from one of the donors
    elsewhere: np.ndarray  # and of one from another language
    rival: Sources | None  # of a donor that was not asked for
    outdone: np.ndarray  # where the rival has the best claim


def donor_shares(totals: np.ndarray, chances: np.ndarray, leak: float = 0) -> np.ndarray:
    """Each donor's share of a language's loans, by EM. The arrays are [donor, word].

    Spanish and Portuguese offer many of the same words; those that only one offers decide. No
    lexicon is complete, so a share `leak` of the main donor's loans may fit another one better.
    """
    weights = chances.max(0)
    shares = np.full(len(totals), 1 / len(totals))
    for _ in range(30):
        counts = softmax(totals + np.log(shares)[:, None], axis=0) @ weights
        counts = np.maximum(counts - leak * (counts.max() - counts), 0) + 0.2
        shares = counts / counts.sum()
    return shares


def _share_out(
    opinions: Sequence[Opinion], borrowed: Mapping[str, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """The log-odds of a loan from any of the donors, and [donor, word] whose it would be."""
    odds = np.array([opinion.log_odds for opinion in opinions])
    if len(opinions) == 1:
        return odds[0], np.ones_like(odds)
    totals = _TEMPER * np.array([o.matches.total + np.log(o.kinship.loan) for o in opinions])
    for total, opinion in zip(totals, opinions, strict=True):
        if (donor := opinion.contact.donor).name in borrowed:
            total -= _RELAYED * borrowed[donor.name][donor.entry[opinion.matches.reading]]
    chances = expit(odds)
    shares = donor_shares(totals, chances, _LEAK)
    # Alone, a donor also claims its rivals' loans, and so seems to have lent more than it did.
    deserved = shares / (chances.sum(1) + 1)
    odds += np.log(np.minimum(2 * deserved / deserved.max(), 1))[:, None]
    return odds.max(0), softmax(totals + np.log(shares)[:, None] + np.log(expit(odds)), axis=0)


def settle(opinions: Sequence[Opinion], borrowed: Mapping[str, np.ndarray]) -> Judgement:
    """What the donors' opinions come to.

    `borrowed` gives, by donor and entry, the chance that the donor itself took the word from
    another of the donors. Such a word must fit clearly better than its own source.
    """
    log_odds, whose = _share_out(opinions, borrowed)
    asked = np.array([not opinion.contact.donor.rival for opinion in opinions])
    whose, chance = np.maximum(whose, 1e-9), expit(log_odds)
    theirs = whose[asked].sum(0) / whose.sum(0)
    sources = list(map(Sources.of, opinions))
    return Judgement(
        list(compress(sources, asked)),
        whose[asked],
        np.maximum(chance * theirs, 1e-7),
        np.zeros(len(chance)),
        next(compress(sources, ~asked), None),
        chance * (1 - theirs) >= THRESHOLD,
    )

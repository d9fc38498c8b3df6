"""Each donor's claim on a language's words, and the choice between donors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.special import expit, logit, softmax

from sabor.detect.contact import Contact, Matches
from sabor.detect.donor import ANY, Neighbours
from sabor.detect.evidence import Evidence, evidence
from sabor.detect.kinship import Kinship, kinship
from sabor.detect.model import Model
from sabor.detect.spread import Elsewhere

THRESHOLD = 0.5
_LIMIT = 7.0  # log-odds; no evidence of this kind makes a verdict surer than one in a thousand
_TEMPER = 0.7  # differences in fit also come from how each lexicon was transcribed
_LEAK = 0.03
_SHORT = 120  # words
_RELAYED = 3.0  # nats


@dataclass(frozen=True)
class Opinion:
    """What one donor explains, as if it were the only one."""

    contact: Contact
    matches: Matches
    evidence: Evidence
    kinship: Kinship
    log_odds: np.ndarray


@dataclass(frozen=True)
class Judgement:
    """Arrays by word; `whose` is [donor, word]."""

    opinions: Sequence[Opinion]
    whose: np.ndarray
    lent: np.ndarray  # chance of a loan from one of the donors
    elsewhere: np.ndarray  # and of one from another language
    rival: Opinion | None  # of a donor that was not asked for
    outdone: np.ndarray  # where the rival has the best claim


def reconsider(
    contact: Contact,
    matches: Matches,
    elsewhere: Elsewhere,
    neighbours: Neighbours,
    labels: np.ndarray | None = None,
) -> tuple[Matches, Evidence]:
    """Match the words again, knowing what other words borrowed. `labels` is 1, 0 or NaN."""
    loans = matches.loan if labels is None else np.where(np.isnan(labels), matches.loan, labels)
    matches = contact.step(elsewhere.pairs, matches, loans)
    return matches, evidence(contact, matches, elsewhere, neighbours)


def form_opinion(contact: Contact, matches: Matches, seen: Evidence, model: Model) -> Opinion:
    kin = kinship(contact, matches)
    # A few words give no idea of what is native, and some word of a large lexicon fits anything.
    unrelated = matches.pairs.tier[matches.best] == ANY
    doubt = unrelated * max(np.log(_SHORT / len(contact.words)), 0)
    chance = expit(model.combiner.log_odds(seen) - doubt) * kin.loan
    return Opinion(contact, matches, seen, kin, logit(chance).clip(-2 * _LIMIT, _LIMIT))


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
    return Judgement(
        list(compress(opinions, asked)),
        whose[asked],
        np.maximum(chance * theirs, 1e-7),
        np.zeros(len(chance)),
        next(compress(opinions, ~asked), None),
        chance * (1 - theirs) >= THRESHOLD,
    )

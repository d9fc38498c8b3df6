"""What a close look shows of each word and its best source. No feature names a language."""

import numpy as np
from scipy.special import logit

from sabor.detect.alignment import ADDED, DROPPED, KEPT, LOST
from sabor.detect.diffusion import Precedents
from sabor.detect.matching import Contact, Matches
from sabor.detect.semantics import NEAR, SAME
from sabor.detect.spread import Features

_HOPELESS = -12.0


def rival(group: np.ndarray, values: np.ndarray, nothing: float) -> np.ndarray:
    """For each item, the highest value among the others of its group."""
    order = np.lexsort([-values, group])
    first = np.searchsorted(group[order], group)
    place = first + (order[first] == np.arange(len(group)))
    other = order[np.minimum(place, len(order) - 1)]
    return np.where((place < len(order)) & (group[other] == group), values[other], nothing)


def source_features(contact: Contact, matches: Matches) -> Features:
    pairs, best, index = matches.pairs, matches.best, contact.donor.index
    entry = contact.donor.owner[matches.reading]
    return {
        "total": matches.total,
        "same meaning": np.maximum(matches.total_of(pairs.tier == SAME), _HOPELESS),
        "near meaning": np.maximum(matches.total_of(pairs.tier == NEAR), _HOPELESS),
        "prior": np.log(np.maximum(pairs.prior[best], 1e-8)),
        "tier": pairs.tier[best],
        "has gloss": np.bincount(pairs.word, pairs.tier == SAME) > 0,
        "frequency": np.maximum(index.zipf[entry], 2),
        "source strange": index.strangeness[entry],
        "posterior": logit(matches.loan.clip(1e-9, 1 - 1e-9)),
    }


def alignment_features(contact: Contact, matches: Matches) -> Features:
    words, found = contact.words, matches.alignments
    kept, length = found.step == KEPT, words.lengths
    likeness = contact.channel.keep_prior / contact.channel.keep_prior.max(1, keepdims=True)
    alike = np.log(likeness[contact.donor.phone[found.allophone[kept]], found.phone[kept]])
    consonant = ~words.vowel[found.phone[kept]]
    matched = np.maximum(found.number_of(KEPT), 1)
    starts = words.starts[:-1]
    dropped, added, lost = map(found.number_of, (DROPPED, ADDED, LOST))

    def per_word(values: np.ndarray) -> np.ndarray:
        return np.bincount(found.word[kept], values, len(words))

    return {
        "matched": matched,
        "coverage": (found.end - found.begin).clip(0) / length,
        "donor coverage": matched / contact.donor.lengths[matches.reading],
        "ratio per sound": matches.ratio[matches.best] / length,
        "prefix": found.begin,
        "suffix": length - found.end,
        "prefix marked": words.joint[starts + found.begin],
        "suffix marked": words.joint[starts + found.end],
        "likeness": per_word(alike) / matched,
        "consonants kept": per_word(consonant * (alike > -1)),
        "consonants changed": per_word(consonant * (alike < -2)),
        "wear": (2 * (dropped + added) + lost - per_word(alike)) / matched,
    }


def contact_features(contact: Contact, matches: Matches, precedents: Precedents) -> Features:
    best = matches.best
    return {
        "foreign": contact.phonotactics.foreignness(matches.loan),
        "use elsewhere": precedents.use[best] / (precedents.asked + 1),
        "source elsewhere": np.minimum(precedents.entry[best], 1),
        "source here": np.minimum(precedents.here[best], 4),
    }


def irregularity(contact: Contact, matches: Matches, borrowed: np.ndarray) -> np.ndarray:
    """How much better a match suits the loans' correspondences than those of the cognates.

    `borrowed` is each match's chance of being a loan, as far as its concept and spread tell.
    """
    best = matches.pairs.take(matches.best)
    as_loan, as_cognate = (contact.ratios(best, matches, side) for side in (borrowed, 1 - borrowed))
    return as_loan - as_cognate

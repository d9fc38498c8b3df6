"""What the combiner sees of each word. No feature names a language, so the model transfers."""

import numpy as np
from scipy.special import logit

from sabor.detect.alignment import ADDED, DROPPED, KEPT, LOST
from sabor.detect.diffusion import Elsewhere
from sabor.detect.donor_index import ANY, NEAR, SAME, Neighbours
from sabor.detect.matching import Contact, Matches
from sabor.monolingual.grams import numbered

Evidence = dict[str, np.ndarray]


def squash(nats: np.ndarray) -> np.ndarray:
    """Scores matter most around zero."""
    return np.arcsinh(nats / 4)


def unsquash(feature: np.ndarray) -> np.ndarray:
    return 4 * np.sinh(feature)


def rival(group: np.ndarray, values: np.ndarray, nothing: float) -> np.ndarray:
    """For each item, the highest value among the others of its group."""
    order = np.lexsort([-values, group])
    first = np.searchsorted(group[order], group)
    place = first + (order[first] == np.arange(len(group)))
    other = order[np.minimum(place, len(order) - 1)]
    return np.where((place < len(order)) & (group[other] == group), values[other], nothing)


def _sources(contact: Contact, matches: Matches) -> Evidence:
    pairs, best, donor = matches.pairs, matches.best, contact.donor
    entry = donor.entry[matches.reading]
    glossed = np.bincount(pairs.word, pairs.tier == SAME) > 0
    return {
        "total": squash(matches.total),
        "same meaning": squash(np.maximum(matches.total_of(pairs.tier == SAME), -12)),
        "near meaning": squash(np.maximum(matches.total_of(pairs.tier == NEAR), -12)),
        "any meaning": squash(np.maximum(matches.total_of(pairs.tier == ANY), -12)),
        "ratio": squash(matches.ratio[best]),
        "prior": np.log(np.maximum(pairs.prior[best], 1e-8)),
        "best is gloss": pairs.tier[best] == SAME,
        "has gloss": glossed,
        "frequency": np.maximum(donor.zipf[entry], 2),
        "lemma": donor.lemma[entry],
    }


def _alignment(contact: Contact, matches: Matches) -> Evidence:
    words, found = contact.words, matches.alignments
    kept, length = found.step == KEPT, words.lengths
    likeness = contact.channel.keep_prior / contact.channel.keep_prior.max(1, keepdims=True)
    alike = np.log(likeness[contact.donor.phone[found.allophone[kept]], found.phone[kept]])
    consonant = ~words.vowel[found.phone[kept]]
    matched = np.maximum(found.number_of(KEPT), 1)
    starts = words.starts[:-1]

    def per_word(values: np.ndarray) -> np.ndarray:
        return np.bincount(found.word[kept], values, len(words))

    return {
        "length": np.log(length),
        "matched": np.log(matched),
        "coverage": (found.end - found.begin).clip(0) / length,
        "donor coverage": matched / contact.donor.lengths[matches.reading],
        "ratio per sound": (matches.ratio[matches.best] / length).clip(-2, 3),
        "prefix": np.log1p(found.begin),
        "suffix": np.log1p(length - found.end),
        "prefix marked": words.joint[starts + found.begin],
        "suffix marked": words.joint[starts + found.end],
        "compound": words.total(words.joint) > 0,
        "dropped": np.log1p(found.number_of(DROPPED)),
        "added": np.log1p(found.number_of(ADDED)),
        "lost": np.log1p(found.number_of(LOST)),
        "likeness": per_word(alike) / matched,
        "consonants kept": np.log1p(per_word(consonant * (alike > -1))),
        "consonants changed": np.log1p(per_word(consonant * (alike < -2))),
    }


def _language(contact: Contact, matches: Matches, neighbours: Neighbours) -> Evidence:
    words, loan = contact.words, matches.loan
    by_meaning = dict(sorted(zip(words.meanings, loan.tolist(), strict=True)))
    usual = float(np.mean(list(by_meaning.values())))
    nearby = {}
    for key in by_meaning:
        near = [by_meaning[other] for other in neighbours.get(key, ()) if other in by_meaning]
        nearby[key] = (sum(near) + 3 * usual + 0.05) / (len(near) + 3.1)
    strange = contact.phonotactics.strangeness(1 - loan)
    meaning = numbered(words.meanings)
    return {
        "foreign": squash(contact.phonotactics.foreignness(loan)),
        "strange": (strange - strange.mean()).clip(-1.5, 1.5),
        "concept": contact.odds,
        "level": np.full(len(words), matches.level),
        "size": np.full(len(words), np.log(min(len(words), 1200))),
        "posterior": squash(logit(loan.clip(1e-9, 1 - 1e-9))),
        "neighbours": logit(np.array([nearby[key] for key in words.meanings])),
        "equal form": rival(words.shape, loan, 0) - (words.share < 1) * loan,
        "synonym": rival(meaning, loan, 0),
        "synonyms": np.log(np.bincount(meaning)[meaning]),
    }


def evidence(
    contact: Contact, matches: Matches, elsewhere: Elsewhere, neighbours: Neighbours
) -> Evidence:
    best = matches.best
    others = {
        "asked elsewhere": np.log1p(np.minimum(elsewhere.asked, 6)),
        "meaning elsewhere": elsewhere.meaning / (elsewhere.asked + 1),
        "use elsewhere": elsewhere.use[best] / (elsewhere.asked + 1),
        "source elsewhere": np.minimum(elsewhere.entry[best], 1),
        "source here": np.log1p(np.minimum(elsewhere.here[best], 4)),
    }
    return (
        _sources(contact, matches)
        | _alignment(contact, matches)
        | _language(contact, matches, neighbours)
        | others
    )

"""Which of a donor's words a meaning is likely to borrow."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import islice
from math import exp
from typing import NamedTuple

import numpy as np

from sabor._util.compiled import kernel
from sabor.catalogs.meanings import gloss_of
from sabor.catalogs.neighbours import neighbours
from sabor.lexicons.keys import GLOSS, SENSE, key
from sabor.lexicons.postings import Postings, gloss_keys
from sabor.sounds.encoding import starts_of

SAME, NEAR, ANY = range(3)  # how a donor word's meaning stands to the loan's
# The chance that a loan comes from a word for its concept, from a frequent word of like sense,
# from a word for a neighbouring concept, from one whose gloss shares a word, or from any word.
_GLOSS, _SENSE, _NEIGHBOUR, _WORDING, OTHER = 0.66, 0.08, 0.14, 0.06, 0.06
_ATTESTED = 0.8  # of a neighbouring concept's share, what goes to the words attested with it
_FREE_TEXT = 0.6  # where the shared words of the glosses are all there is to go by
_SPARE = 1.5  # how much likelier the other words become where the lexicon lacks the concept
_GLOSS_WORDS, _NEIGHBOURS = 4, 20  # that are looked up, at most
_NEGLIGIBLE = 0.2  # of the least prior that is asked for: what one key must add, to be counted
# A neighbour counts e times less for each such step of nearness below the greatest.
_NEAREST, _STEP = 1.1, 0.22
_NO_NEIGHBOUR = 0.1  # the weight that is kept back from them


class Keys(NamedTuple):
    """For word i, the keys `starts[i]:starts[i + 1]` of a lexicon's postings."""

    starts: np.ndarray
    key: np.ndarray
    weight: np.ndarray
    tier: np.ndarray

    def only(self, kept: np.ndarray) -> "Keys":
        return Keys(starts_of(kept)[self.starts], *(column[kept] for column in self[1:]))


def slots(keys: np.ndarray, postings: Postings) -> np.ndarray:
    """Where each key stands in the postings, or -1."""
    if not len(postings.keys):
        return np.full(len(keys), -1)
    slot = np.searchsorted(postings.keys, keys)
    return np.where(postings.keys.take(slot, mode="clip") == keys, slot, -1)


@cache
def _concept_keys(concept: str) -> tuple[int, int]:
    return key(GLOSS, concept), key(SENSE, concept)


@lru_cache(maxsize=1 << 15)
def _keys(meaning: str) -> np.ndarray:
    """Rows of key, weight and tier."""
    if not meaning:
        return np.zeros((0, 3))
    rows = [(key(GLOSS, meaning), _GLOSS, SAME)]
    text, weight, tier = (
        (gloss_of(meaning), _WORDING, NEAR) if meaning.isdecimal() else (meaning, _FREE_TEXT, SAME)
    )
    senses = text.lower().strip("'").replace(",", ";").split(";")
    words = list(dict.fromkeys(word for sense in senses for word in gloss_keys(sense)))
    rows += [(word, weight / min(len(words), 3), tier) for word in words[:_GLOSS_WORDS]]
    rows.append((key(SENSE, meaning), _SENSE, NEAR))
    around = neighbours().get(meaning, {})
    near = {concept: exp((min(n, _NEAREST) - 1) / _STEP) for concept, n in around.items()}
    total = sum(near.values()) + _NO_NEIGHBOUR
    for concept, nearness in islice(near.items(), _NEIGHBOURS):
        share = _NEIGHBOUR * nearness / total
        attested, guessed = _concept_keys(concept)
        rows += [(attested, _ATTESTED * share, NEAR), (guessed, (1 - _ATTESTED) * share, NEAR)]
    return np.array(rows)


class Meanings:
    """The meanings of a language's words, as keys to any lexicon."""

    def __init__(self, meanings: Sequence[str]) -> None:
        rows = list(map(_keys, meanings))
        keys, weights, tiers = np.concatenate(rows).T
        starts = starts_of(list(map(len, rows)))
        self.keys = Keys(starts, keys.astype(np.int64), weights.copy(), tiers.astype(np.int64))
        self.glossed = np.diff(starts) > 0

    @cached_property
    def same(self) -> Keys:
        return self.keys.only(self.keys.tier == SAME)

    @cached_property
    def _distinct(self) -> tuple[np.ndarray, np.ndarray]:
        return np.unique(self.keys.key, return_inverse=True)

    def sources(
        self, postings: Postings, entries: int, least: float
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Word, entry, prior and tier of each pair whose prior is at least `least`, by word."""
        distinct, place = self._distinct
        telling = self.keys.weight * (1 + _SPARE) >= _NEGLIGIBLE * least
        found = np.where(telling, slots(distinct, postings)[place], -1)
        return _gather(self.keys, found, postings, entries, least)


@kernel(nogil=True)
def _gather(
    keys: Keys, slots: np.ndarray, postings: Postings, entries: int, least: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    size = 0
    for slot in slots:
        size += postings.starts[slot + 1] - postings.starts[slot] if slot >= 0 else 0
    word, entry, tier = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    prior, place, used = np.empty(size), np.full(entries, -1, np.int32), 0
    for w in range(len(keys.starts) - 1):
        first, glossed = used, 0.0
        for k in range(keys.starts[w], keys.starts[w + 1]):  # those of the same meaning come first
            if slots[k] < 0:
                continue
            weight = keys.weight[k]
            if keys.tier[k] != SAME:
                weight *= 1 + _SPARE * max(1 - glossed / _GLOSS, 0)
            for item in range(postings.starts[slots[k]], postings.starts[slots[k] + 1]):
                found, chance = postings.entry[item], weight * postings.share[item]
                if chance < _NEGLIGIBLE * least:
                    continue
                if place[found] < 0:
                    place[found] = used
                    word[used], entry[used], tier[used], prior[used] = w, found, keys.tier[k], 0
                    used += 1
                prior[place[found]] += chance
                if keys.tier[k] == SAME:
                    glossed += chance
        gathered, used = range(first, used), first
        for pair in gathered:
            place[entry[pair]] = -1
            if prior[pair] >= least:
                word[used], entry[used], prior[used] = w, entry[pair], prior[pair]
                tier[used] = tier[pair]
                used += 1
    return word[:used], entry[:used], prior[:used], tier[:used]

"""Which words of a lexicon stand under each key, and how likely each is to be the one lent."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sabor.lexicons.keys import GLOSS, SENSE, WORD, key, kind_of
from sabor.lexicons.lexicon import Entry
from sabor.lexicons.meanings import content_words

# By kind of key: the weight set aside for words that the lexicon lacks, and the most words kept.
# A small lexicon is a sample of its language, and its words are no likelier for that.
_MISSING = np.array([0.3, 0.3, 0.3, 0.0])
_MOST = np.array([16, 40, 16, 1 << 30])
_SMALLEST = 5000.0  # the weight of a whole lexicon, at the least
_SENSES = 4  # of a dictionary's gloss, whose words are keys
_LONGEST_SENSE = 8  # content words; a longer one explains and does not translate


class Postings(NamedTuple):
    """Under `keys[i]` stand the items `starts[i]:starts[i + 1]`, by lexicon and likeliest first."""

    keys: np.ndarray
    starts: np.ndarray
    entry: np.ndarray
    share: np.ndarray  # of the key's weight in the entry's lexicon

    @classmethod
    def of(cls, keys: np.ndarray, entry: np.ndarray, share: np.ndarray) -> "Postings":
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1, append=-1))
        return cls(
            keys[order[starts[:-1]]],
            starts if len(keys) else np.zeros(1, np.int64),
            entry[order].astype(np.int32),
            share[order].astype(np.float32),
        )

    @property
    def key_of_item(self) -> np.ndarray:
        return np.repeat(self.keys, np.diff(self.starts))


def usualness(zipf: np.ndarray, lemma: np.ndarray) -> np.ndarray:
    """How much likelier a word is to be lent than an ordinary one."""
    return 10 ** (0.35 * (np.maximum(zipf, 2) - 4)) * np.where(lemma, 1, 0.15)


def any_shares(zipf: np.ndarray, lemma: np.ndarray, glossed: np.ndarray) -> np.ndarray:
    """By entry, the chance that it is the source of a loan whose meaning tells nothing."""
    weight = usualness(zipf, lemma) * np.where(glossed, 4, 1)
    return weight / max(weight.sum(), _SMALLEST)


@lru_cache(maxsize=1 << 17)
def gloss_keys(sense: str) -> tuple[int, ...]:
    words = list(dict.fromkeys(content_words(sense)))
    return tuple(key(WORD, word) for word in words) if len(words) <= _LONGEST_SENSE else ()


def _inflected(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """Each glossed word with the unglossed ones that differ only in their ending: haba, habas."""
    others = sorted((entry.word, i) for i, entry in enumerate(entries) if not entry.lemma)
    words = [word for word, _ in others]
    for i, entry in enumerate(entries if others else ()):
        if entry.glosses and len(entry.word) >= 4:
            stem = entry.word[: max(4, len(entry.word) - 2)]
            for place in range(bisect_left(words, stem), bisect_left(words, stem + "\uffff")):
                if len(words[place]) <= len(entry.word) + 2:
                    yield i, others[place][1]


def _weights(entries: Sequence[Entry], usual: list[float]) -> dict[tuple[int, int], float]:
    found: dict[tuple[int, int], float] = defaultdict(float)
    for i, entry in enumerate(entries):
        for meaning, weight in entry.glosses.items():
            found[key(GLOSS, meaning), i] = weight**0.7
        for meaning, nearness in entry.senses.items():
            found[key(SENSE, meaning), i] = usual[i] * 2 ** (12 * min(nearness - 0.85, 0))
        for rank, sense in enumerate(entry.gloss.split("; ")[:_SENSES] if entry.gloss else ()):
            for each in (keys := gloss_keys(sense)):
                found[each, i] += 2 * usual[i] / len(keys) / (rank + 1)
    for lemma, form in _inflected(entries):
        for meaning, weight in entries[lemma].glosses.items():
            found[key(SENSE, meaning), form] += usual[form] * min(weight / 6, 1)
    return found


def postings(
    entries: Sequence[Entry], usual: np.ndarray, skeleton: np.ndarray, any_share: np.ndarray
) -> Postings:
    """The postings of one lexicon. The arrays are by entry."""
    found = _weights(entries, usual.tolist())
    keys, entry = np.array(list(found), np.int64).reshape(-1, 2).T
    weight = np.fromiter(found.values(), float, len(found))
    group = np.unique(keys, return_inverse=True)[1]
    share = weight / (np.bincount(group, weight)[group] + _MISSING[kind_of(keys)])
    shaped = np.flatnonzero(skeleton >= 0)
    keys, entry = np.append(keys, skeleton[shaped]), np.append(entry, shaped)
    share = np.append(share, any_share[shaped])
    order = np.lexsort([entry, -share, keys])
    keys = keys[order]
    kept = np.arange(len(keys)) - np.searchsorted(keys, keys) < _MOST[kind_of(keys)]
    return Postings.of(keys[kept], entry[order[kept]], share[order[kept]])

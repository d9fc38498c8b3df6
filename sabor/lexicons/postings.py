"""Which words of a lexicon stand under each key, and how likely each is to be the one lent."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Sized
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from sabor.lexicons.keys import GLOSS, SENSE, WORD, key, kind_of
from sabor.lexicons.lexicon import LISTED, Entry
from sabor.lexicons.meanings import content_words
from sabor.sounds.encoding import coded

# The numbers below are chosen, not fitted.
# By kind of key: the weight set aside for words that the lexicon lacks, and the most words kept.
# A small lexicon is a sample of its language, and its words are no likelier for that.
_MISSING = np.array([0.3, 0.3, 0.3, 0.0])
_MOST = np.array([16, 40, 16, 1 << 30])
_SMALLEST = 5000.0  # the weight of a whole lexicon, at the least
_SENSES = 4  # of a dictionary's gloss, whose words are keys
_LONGEST_SENSE = 8  # content words; a longer one explains and does not translate
_GLOSS_WORTH = 2  # of a first sense, shared among its words

_ORDINARY, _RARE = 4, 2  # zipf: of an ordinary word, and below which all words are alike
_FREQUENCY_POWER = 0.35  # a word ten times as common is about twice as likely to be lent
_INFLECTED = 0.15  # an inflected form is lent so much less often than a lemma
_GLOSSED = 4  # and a word with a concept so much more often than one without
_LISTS_POWER = 0.7  # each further list that attests a meaning adds less
_NEAR_ENOUGH = 0.85  # a guessed sense that is so near counts in full
_HALVINGS = 12  # of its worth, over a whole unit of nearness below that
_SHORTEST_STEM, _LONGEST_ENDING = 4, 2  # letters, by which inflected forms are found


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
    commoner = np.maximum(zipf, _RARE) - _ORDINARY
    return 10 ** (_FREQUENCY_POWER * commoner) * np.where(lemma, 1, _INFLECTED)


def any_shares(zipf: np.ndarray, lemma: np.ndarray, glossed: np.ndarray) -> np.ndarray:
    """By entry, the chance that it is the source of a loan whose meaning tells nothing."""
    weight = usualness(zipf, lemma) * np.where(glossed, _GLOSSED, 1)
    return weight / max(weight.sum(), _SMALLEST)


@cache
def _word_key(word: str) -> int:
    return key(WORD, word)


@lru_cache(maxsize=1 << 14)
def gloss_keys(sense: str) -> tuple[int, ...]:
    words = content_words(sense)
    return tuple(map(_word_key, words)) if len(words) <= _LONGEST_SENSE else ()


def _inflected(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """Each glossed word with the unglossed ones that differ only in their ending: haba, habas."""
    others = sorted((entry.word, i) for i, entry in enumerate(entries) if not entry.lemma)
    words = [word for word, _ in others]
    for i, entry in enumerate(entries if others else ()):
        if entry.glosses and len(entry.word) >= _SHORTEST_STEM:
            stem = entry.word[: max(_SHORTEST_STEM, len(entry.word) - _LONGEST_ENDING)]
            for place in range(bisect_left(words, stem), bisect_left(words, stem + "\uffff")):
                if len(words[place]) <= len(entry.word) + _LONGEST_ENDING:
                    yield i, others[place][1]


_Weighted = tuple[np.ndarray, np.ndarray, np.ndarray]  # for each item its key, entry and value


def _owners(groups: Sequence[Sized]) -> np.ndarray:
    """For the items of all groups end to end, each one's group."""
    return np.repeat(np.arange(len(groups)), np.fromiter(map(len, groups), np.int64, len(groups)))


def _meanings(kind: int, by_entry: Sequence[Mapping[str, float]]) -> _Weighted:
    meanings, meaning = coded(list(chain.from_iterable(by_entry)))
    values = np.fromiter(chain.from_iterable([some.values() for some in by_entry if some]), float)
    keys = np.array([key(kind, each) for each in meanings], np.int64)
    return keys[meaning], _owners(by_entry), values


def _gloss_words(entries: Sequence[Entry]) -> _Weighted:
    """The words of a sense share its worth, which is less for each later sense."""
    senses = [entry.gloss.split("; ")[:_SENSES] if entry.gloss else () for entry in entries]
    keys = list(map(gloss_keys, chain.from_iterable(senses)))
    entry, sense = _owners(senses), _owners(keys)
    rank = np.arange(len(entry)) - np.searchsorted(entry, entry)
    worth = _GLOSS_WORTH / np.bincount(sense)[sense] / (rank[sense] + 1)
    return np.fromiter(chain.from_iterable(keys), np.int64), entry[sense], worth


def _items(entries: Sequence[Entry], usual: np.ndarray) -> Iterator[_Weighted]:
    """Attested meanings, guessed ones, the words of glosses, and what inflected forms inherit."""
    keys, entry, lists = _meanings(GLOSS, [entry.glosses for entry in entries])
    yield keys, entry, lists**_LISTS_POWER
    keys, entry, nearness = _meanings(SENSE, [entry.senses for entry in entries])
    yield keys, entry, usual[entry] * 2 ** (_HALVINGS * np.minimum(nearness - _NEAR_ENOUGH, 0))
    keys, entry, worth = _gloss_words(entries)
    yield keys, entry, usual[entry] * worth
    lemmas, forms = np.array(list(_inflected(entries)), np.int64).reshape(-1, 2).T
    keys, pair, lists = _meanings(SENSE, [entries[lemma].glosses for lemma in lemmas.tolist()])
    yield keys, forms[pair], usual[forms[pair]] * np.minimum(lists / LISTED, 1)


def _weights(entries: Sequence[Entry], usual: np.ndarray) -> _Weighted:
    """One item for each key and entry."""
    keys, entry, weight = map(np.concatenate, zip(*_items(entries, usual), strict=True))
    pairs, pair = np.unique(keys * len(entries) + entry, return_inverse=True)
    keys, entry = np.divmod(pairs, len(entries))
    return keys, entry, np.bincount(pair, weight)


def postings(
    entries: Sequence[Entry], usual: np.ndarray, skeleton: np.ndarray, any_share: np.ndarray
) -> Postings:
    """The postings of one lexicon. The arrays are by entry."""
    keys, entry, weight = _weights(entries, usual)
    group = np.unique(keys, return_inverse=True)[1]
    share = weight / (np.bincount(group, weight)[group] + _MISSING[kind_of(keys)])
    shaped = np.flatnonzero(skeleton >= 0)
    keys, entry = np.append(keys, skeleton[shaped]), np.append(entry, shaped)
    share = np.append(share, any_share[shaped])
    order = np.lexsort([-share, keys])  # stable, so equal shares keep the order of the entries
    keys = keys[order]
    kept = np.arange(len(keys)) - np.searchsorted(keys, keys) < _MOST[kind_of(keys)]
    return Postings.of(keys[kept], entry[order[kept]], share[order[kept]])

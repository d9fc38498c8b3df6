"""A donor's lexicon, made ready for a close look."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sabor.detect.alignment import Readings, Trie, build_trie
from sabor.detect.morphemes import Morphemes
from sabor.detect.semantics import NEAR, OTHER, Meanings
from sabor.lexicons.index import LONGEST, Index
from sabor.sounds.encoding import spans

_BY_MORPHEME = 0.1  # words that share a morpheme are many, so the least prior is lower for them
_OVERLAP = 0.6  # a word's prior is divided by this power of the parts, which often offer the same


class Candidates(NamedTuple):
    """Pairs of a recipient's word and a reading, sorted by word."""

    word: np.ndarray
    reading: np.ndarray
    prior: np.ndarray  # of the reading's entry, given the word's meaning
    tier: np.ndarray

    def take(self, pairs: np.ndarray) -> "Candidates":
        return Candidates(*(column[pairs] for column in self))


class DonorIndex:
    """`parts` are a dictionary and the user's words, the latter last.

    `numbers` gives each entry its number in the `World`.
    """

    def __init__(self, parts: Sequence[Index], numbers: np.ndarray) -> None:
        self.index = index = Index.joined(parts)
        self.numbers = numbers
        used, self.phone = np.unique(index.phone, return_inverse=True)
        self.phones = [index.phones[i] for i in used]
        self.before, self.after = index.before, index.after
        self.marks, self.mark = index.marks, index.mark
        self.readings = Readings(index.codes, index.starts, index.kind[index.phone])
        self.lengths = np.diff(index.starts)
        self.spelt = index.spelt
        self.owner = np.repeat(np.arange(len(index)), np.diff(index.first_reading))
        self.twofold = np.diff(index.first_reading)[self.owner] > 1
        self.style = self.twofold + self.spelt.astype(np.intp)  # the only, first or second reading
        self.entry = _last_of_equals(index, len(parts[0]))[self.owner]
        self._overlap = len(parts) ** -_OVERLAP
        self.any_prior = OTHER * index.any_share.astype(float)

    @cached_property
    def log_any_prior(self) -> np.ndarray:
        """By reading."""
        return np.log(self.any_prior)[self.owner]

    @cached_property
    def trie(self) -> Trie:
        owner, item = spans(self.readings.starts, np.arange(len(self.entry)))
        padded = np.zeros((len(self.entry), LONGEST + 1), ">u2")
        padded[owner, item - self.readings.starts[owner]] = self.readings.codes + 1
        padded[:, -1] = -100 * self.log_any_prior  # of equals, the likeliest first
        return build_trie(
            self.readings, np.argsort(padded.view(f"S{2 * LONGEST + 2}").ravel(), kind="stable")
        )

    @cached_property
    def _morphemes(self) -> "Morphemes | None":
        return Morphemes(self.index) if Morphemes.are_shown(self.index) else None

    def candidates(self, meanings: Meanings, least: float) -> Candidates:
        """The readings that suit each word's meaning, from the prior `least` upwards."""
        word, entry, prior, tier = meanings.sources(self.index.postings, len(self.index), least)
        if self._morphemes:
            more = self._morphemes.sources(word, entry, prior, _BY_MORPHEME * least)
            every = word, entry, prior, tier
            word, entry, prior, tier = _merged(every, (*more, np.full(len(more[0]), NEAR)))
        return self.readings_of(word, entry, self._overlap * prior + self.any_prior[entry], tier)

    def readings_of(
        self, word: np.ndarray, entry: np.ndarray, prior: np.ndarray, tier: np.ndarray
    ) -> Candidates:
        pair, reading = spans(self.index.first_reading, entry)
        return Candidates(word[pair], reading, prior[pair], tier[pair])


def _merged(*parts: tuple[np.ndarray, ...]) -> tuple[np.ndarray, ...]:
    """Of word, entry, prior and tier. A pair in several parts has the tier of the first."""
    word, entry, prior, tier = map(np.concatenate, zip(*parts, strict=True))
    _, first, pair = np.unique(word << 32 | entry, return_index=True, return_inverse=True)
    return word[first], entry[first], np.bincount(pair, prior), tier[first]


def _last_of_equals(index: Index, dictionary: int) -> np.ndarray:
    """By entry: a dictionary's word that the user gives too counts as the user's."""
    entry = np.arange(len(index))
    if dictionary < len(index):
        spellings, first = np.unique(index.spelling[dictionary:], return_index=True)
        place = np.searchsorted(spellings, index.spelling).clip(max=len(spellings) - 1)
        entry = np.where(spellings[place] == index.spelling, dictionary + first[place], entry)
    return entry

"""What the rest of the list has borrowed from a donor. A word lent once is soon lent again."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sabor.detect.donor_index import Candidates, DonorIndex
from sabor.detect.matching import Matches
from sabor.detect.recipient import Recipient
from sabor.lexicons.keys import GLOSS, key

_SAME_USE, _OTHER_USE = 0.5, 0.12  # prior mass for words lent under this meaning, and under any
_LENT = 0.05  # the chance of a loan from which a word is counted
_OTHER_LOANS = 100  # that the list is taken not to show


class Tally(NamedTuple):
    keys: np.ndarray  # sorted
    counts: np.ndarray

    @classmethod
    def highest(cls, keys: np.ndarray, chances: np.ndarray) -> "Tally":
        order = np.argsort(-chances, kind="stable")
        distinct, first = np.unique(keys[order], return_index=True)
        return cls(distinct, chances[order][first])

    @classmethod
    def sum_of(cls, tallies: Iterable["Tally"]) -> "Tally":
        keys, counts = map(np.concatenate, zip(*tallies, strict=True))
        distinct, place = np.unique(keys, return_inverse=True)
        return cls(distinct, np.bincount(place, counts, len(distinct)))

    def of(self, keys: np.ndarray) -> np.ndarray:
        if not len(self.keys):
            return np.zeros(len(keys))
        place = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[place] == keys, self.counts[place], 0)


def _meanings(words: Recipient) -> np.ndarray:
    return np.array([key(GLOSS, meaning) for meaning in words.meanings])


def _uses(meanings: np.ndarray, entries: np.ndarray) -> np.ndarray:
    return meanings << 24 | entries


def _lent(donor: DonorIndex, matches: Matches) -> tuple[np.ndarray, np.ndarray]:
    """Each word's best source, and the chance that it comes from just that."""
    entry, word = donor.entry[matches.pairs.reading], matches.pairs.word
    sure = np.exp(matches.total_of(entry == entry[matches.best][word]) - matches.total)
    return entry[matches.best], matches.loan * sure


class Diffusion(NamedTuple):
    """Counts over the languages that met one donor, each of which counts at most once."""

    asked: Tally
    meanings: Tally
    uses: Tally
    entries: Tally

    @classmethod
    def of(cls, words: Recipient, donor: DonorIndex, matches: Matches) -> "Diffusion":
        (sources, chances), meanings = _lent(donor, matches), _meanings(words)
        lent = chances > _LENT
        keys = meanings, _uses(meanings, sources), sources
        return cls(
            Tally.highest(meanings, np.ones(len(words))),
            *(Tally.highest(each[lent], chances[lent]) for each in keys),
        )

    @classmethod
    def pooled(cls, parts: Iterable["Diffusion"]) -> "Diffusion":
        return cls(*map(Tally.sum_of, zip(*parts, strict=True)))


class Precedents:
    """The diffusion as one language sees it: with its own share taken out."""

    def __init__(
        self,
        pooled: Diffusion,
        own: Diffusion,
        words: Recipient,
        donor: DonorIndex,
        matches: Matches,
    ) -> None:
        meanings, pairs = _meanings(words), matches.pairs
        word, entry = pairs.word, donor.entry[pairs.reading]
        keys = meanings, meanings, _uses(meanings[word], entry), entry
        # The first two are by word. By pair: other languages that took this donor word for this
        # meaning, and at all.
        self.asked, self.meaning, self.use, self.entry = (
            np.maximum(everyone.of(each) - ours.of(each), 0)
            for everyone, ours, each in zip(pooled, own, keys, strict=True)
        )
        # And other words of this language that come from it.
        sources, chances = _lent(donor, matches)
        here = np.bincount(sources, chances, len(donor.index))
        self.here = np.maximum(here[entry] - chances[word] * (sources[word] == entry), 0)
        anywhere = (self.entry + np.minimum(self.here, 1)) / (
            pooled.entries.counts.sum() + _OTHER_LOANS
        )
        alike = self.use / (self.meaning[word] + 2)
        prior = pairs.prior + _SAME_USE * alike + _OTHER_USE * anywhere
        self.pairs = Candidates(word, pairs.reading, prior, pairs.tier)

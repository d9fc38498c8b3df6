"""An n-gram model of words, equal to NLTK's `KneserNeyInterpolated` but on whole arrays.

vocabulary = shared_vocabulary(inherited + loans)
native = KneserNey(vocabulary=vocabulary).fit(inherited)
foreign = KneserNey(vocabulary=vocabulary).fit(loans)
looks_foreign = foreign.cross_entropies(words) < native.cross_entropies(words)
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple, Self

import numpy as np

from sabor.errors import SaborError

START, END, RARE = range(3)
Word = Sequence[str]


def shared_vocabulary(words: Iterable[Word], least: int = 2) -> tuple[str, ...]:
    """The segments seen at least `least` times. Models treat all others as one rare sound."""
    counts = Counter(chain.from_iterable(words))
    return tuple(sorted(segment for segment, count in counts.items() if count >= least))


def _lengths(words: Sequence[Word]) -> np.ndarray:
    return np.fromiter(map(len, words), np.int64, len(words))


class _Counts(NamedTuple):
    """How often each distinct number occurs."""

    keys: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray) -> "_Counts":
        distinct, counts = np.unique(keys, return_counts=True)
        # A last key above all others, so that every search lands on an entry.
        return cls(np.append(distinct, np.iinfo(np.int64).max), np.append(counts, 0))

    @property
    def distinct(self) -> np.ndarray:
        return self.keys[:-1]

    def get(self, keys: np.ndarray) -> np.ndarray:
        at = self.keys.searchsorted(keys)
        return self.counts[at] * (self.keys[at] == keys)


class _Level(NamedTuple):
    """The counts of one order. An n-gram is a number whose n digits are its symbols."""

    grams: _Counts  # raw at the top order; below it, in how many longer n-grams each one ends
    totals: _Counts  # the same, summed by context
    followers: _Counts  # distinct symbols after each context


class KneserNey:
    """Interpolated Kneser-Ney (Chen & Goodman 1999) over words padded at both ends.

    As in NLTK there is no uniform floor: a sound that the model never saw has probability 0.
    Without a `vocabulary`, it is the `shared_vocabulary` of the training words.
    """

    def __init__(
        self, order: int = 3, discount: float = 0.9, vocabulary: Sequence[str] | None = None
    ) -> None:
        self.order = order
        self.discount = discount
        self.vocabulary = vocabulary

    def fit(self, words: Sequence[Word]) -> Self:
        self._set_up(words)
        self._count(self._grams(words))
        return self

    def held_out(
        self, words: Sequence[Word], splits: Iterable[tuple[np.ndarray, np.ndarray]]
    ) -> Iterator[np.ndarray]:
        """For each pair of masks, the cross-entropies of the second's words under the first's.

        It equals `fit` and `cross_entropies` in turn, given a `vocabulary`, but reads words once.
        """
        self._set_up(words)
        grams, lengths = self._grams(words), _lengths(words)
        sizes = lengths + self.order - 1
        for taught, asked in splits:
            self._count(grams[taught.repeat(sizes)])
            yield self._by_word(grams[asked.repeat(sizes)], lengths[asked])

    def _set_up(self, words: Sequence[Word]) -> None:
        known = shared_vocabulary(words) if self.vocabulary is None else self.vocabulary
        self._symbols = {segment: symbol for symbol, segment in enumerate(known, RARE + 1)}
        self._base = base = len(known) + RARE + 1
        if self.order < 2 or base**self.order >= 2**63:
            raise SaborError(f"cannot model {len(known)} sounds with n-grams of {self.order}")
        if not 0 <= self.discount <= 1:
            raise SaborError(f"the smoothing must lie between 0 and 1, not {self.discount}")

    def _count(self, grams: np.ndarray) -> None:
        self._levels: list[_Level] = []
        base, counted = self._base, grams
        for n in range(self.order, 0, -1):
            counts = _Counts.of(counted)
            seen = counts.distinct
            if n < self.order and len(grams):
                seen = np.union1d(seen, [START])  # n start pads, which end no longer n-gram
            self._levels.append(
                _Level(counts, _Counts.of(counted // base), _Counts.of(seen // base))
            )
            counted = seen % base ** (n - 1)
        self._levels.reverse()

    def surprisals(self, words: Sequence[Word]) -> list[np.ndarray]:
        """For each word, -log2 p of each of its sounds and then of each of its end pads."""
        ends = np.cumsum([len(word) + self.order - 1 for word in words], dtype=np.int64)
        return np.split(self._bits(self._grams(words)), ends)[:-1]

    def cross_entropies(self, words: Sequence[Word]) -> np.ndarray:
        """Bits for each sound, the word's end counting as one; infinite for an unseen sound."""
        return self._by_word(self._grams(words), _lengths(words))

    def _by_word(self, grams: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        owners = np.repeat(np.arange(len(lengths)), lengths + self.order - 1)
        return np.bincount(owners, self._bits(grams), len(lengths)) / (lengths + 1)

    def _grams(self, words: Sequence[Word]) -> np.ndarray:
        """The top-order n-grams of all the padded words, in order."""
        pads = self.order - 1
        lengths = _lengths(words)
        symbols = map(self._symbols.get, chain.from_iterable(words), repeat(RARE))
        owners = np.repeat(np.arange(len(words)), lengths)
        grams = np.full(lengths.sum() + pads * len(words), END, np.int64)
        grams[np.arange(len(owners)) + pads * owners] = np.fromiter(symbols, np.int64, len(owners))
        sizes = lengths + pads
        offsets = np.arange(len(grams)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        last = grams.copy()
        for back in range(1, self.order):
            grams += np.where(offsets >= back, np.roll(last, back), START) * self._base**back
        return grams

    def _bits(self, grams: np.ndarray) -> np.ndarray:
        grams, inverse = np.unique(grams, return_inverse=True)
        probabilities = np.zeros(len(grams))
        for n, level in enumerate(self._levels, 1):
            gram = grams % self._base**n
            total = level.totals.get(gram // self._base)
            discount = self.discount if n > 1 else 0.0
            own = np.maximum(level.grams.get(gram) - discount, 0.0)
            passed_on = discount * level.followers.get(gram // self._base) * probabilities
            np.divide(own + passed_on, total, out=probabilities, where=total > 0)
        with np.errstate(divide="ignore"):
            return -np.log2(probabilities)[inverse]

"""One language's words as arrays."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from sabor.learn.codes import joint, numbered
from sabor.lexicons.keys import consonant_classes
from sabor.lexicons.lexicon import meaning
from sabor.lexicons.outlines import outlines
from sabor.sounds.encoding import encode
from sabor.sounds.features import describe
from sabor.sounds.segments import clean
from sabor.wordlist import Form, Segments

FOLDS = 6
LONGEST_AFFIX = 11  # longer ones count as equal if they agree so far


class Word(NamedTuple):
    """What is compared of a form. Rows that agree in all this are one word."""

    tokens: Segments
    meaning: str

    @classmethod
    def of(cls, form: Form) -> "Word":
        # A diacritic that was typed apart from its letter is joined to it only in `sounds`.
        plain = form.tokens == form.sounds or form.sounds == tuple(
            chain.from_iterable(clean((token,)) for token in form.tokens)
        )
        return cls(form.tokens if plain else form.sounds, meaning(form))


class Recipient:
    """The distinct words of a language. Arrays *by place* hold each word's phones, then its end."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.tokens = [word.tokens for word in words]
        self.meanings = [word.meaning for word in words]
        self.sounds = sounds = encode(self.tokens)
        self.phones, self.marks, self.end = sounds.phones, sounds.marks, len(sounds.phones)
        self.vowel = np.array([describe(phone).vowel for phone in self.phones] + [False])
        self.codes = np.insert(sounds.phone, sounds.starts[1:], self.end)
        self.mark = np.insert(sounds.mark, sounds.starts[1:], 0)
        self.joint = np.insert(sounds.joint, sounds.starts[1:], False)
        self.lengths = np.diff(sounds.starts)
        self.starts = sounds.starts + np.arange(len(words) + 1)
        self.word_of_place = np.repeat(np.arange(len(words)), self.lengths + 1)
        self.offset = np.arange(len(self.codes)) - self.starts[self.word_of_place]
        self.rest = self.lengths[self.word_of_place] - self.offset

        phones = [self.phones[code] for code in sounds.phone.tolist()]
        shapes = [" ".join(phones[a:b]) for a, b in pairwise(sounds.starts.tolist())]
        self.shape = numbered(shapes)
        self.share = 1 / np.bincount(self.shape)[self.shape]
        # Equal forms share a fold, so that none is judged on evidence from its twin.
        self.fold = np.array([zlib.crc32(shape.encode()) % FOLDS for shape in shapes])

    @cached_property
    def outline(self) -> np.ndarray:
        return outlines(consonant_classes(self.phones), self.sounds.phone, self.sounds.starts)

    @cached_property
    def prefix(self) -> np.ndarray:
        """By place, a number for the phones before it; equal for equal ones."""
        return self._affixes(self.starts[self.word_of_place], self.offset, 1)

    @cached_property
    def suffix(self) -> np.ndarray:
        """The same for the phones from it to the word's end."""
        ends = self.starts[self.word_of_place + 1] - 2
        return self._affixes(ends, self.rest, -1)

    def _affixes(self, edge: np.ndarray, size: np.ndarray, way: int) -> np.ndarray:
        number = np.minimum(size, LONGEST_AFFIX + 1)
        for i in range(LONGEST_AFFIX + 1):
            phone = np.where(i < size, self.codes.take(edge + way * i, mode="clip"), 0)
            # Renumbered now and then, before the digits overflow.
            number = joint(number, phone) if i % 4 == 3 else number * (self.end + 1) + phone
        return number

    def __len__(self) -> int:
        return len(self.lengths)

    def total(self, by_place: np.ndarray) -> np.ndarray:
        """Sums over the places of each word."""
        return np.add.reduceat(by_place, self.starts[:-1])

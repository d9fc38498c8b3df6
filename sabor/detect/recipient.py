"""One language's words as arrays."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from sabor.lexicons.lexicon import meaning
from sabor.monolingual.grams import numbered
from sabor.sounds.features import describe, phones, split_phones
from sabor.sounds.segments import clean
from sabor.wordlist import Form, Segments

FOLDS = 6
LONGEST_AFFIX = 7  # longer ones count as equal if they agree so far


def _joints(tokens: Segments, sounds: Segments) -> tuple[int, ...]:
    """The places in `sounds` where a morpheme or word begins, but for the first."""
    if "+" not in tokens and "_" not in tokens:
        return ()
    parts = groupby(tokens, key=lambda token: token in ("+", "_"))
    ends = np.cumsum([len(clean(tuple(part))) for joint, part in parts if not joint])
    return tuple(int(end) for end in ends if 0 < end < len(sounds))


def has_phone(form: Form) -> bool:
    return any(map(phones, form.sounds))


def comparable(forms: Iterable[Form]) -> list[Form]:
    return list(filter(has_phone, forms))


class Sample(NamedTuple):
    """What is compared of one language's forms. Whole forms are slow to send to a worker."""

    name: str
    family: str
    tokens: list[Segments]
    sounds: list[Segments]
    meanings: list[str]

    @classmethod
    def of(cls, forms: Sequence[Form]) -> "Sample":
        return cls(
            forms[0].language,
            next((form.family for form in forms if form.family), ""),
            [form.tokens for form in forms],
            [form.sounds for form in forms],
            list(map(meaning, forms)),
        )


def _grouped(tokens: Sequence[Segments], word_of_form: np.ndarray) -> list[list[Segments]]:
    groups: list[list[Segments]] = [[] for _ in range(word_of_form.max() + 1)]
    for given, word in zip(tokens, word_of_form.tolist(), strict=True):
        groups[word].append(given)
    return groups


class Recipient:
    """The distinct words of a language, sorted, so that the order of rows never matters.

    Arrays *by place* hold each word's phones and then one more item for its end.
    """

    def __init__(self, sample: Sample) -> None:
        self.name, self.family = sample.name, sample.family
        marked = map(_joints, sample.tokens, sample.sounds)
        keys = list(zip(sample.sounds, sample.meanings, marked, strict=True))
        words = sorted(set(keys))
        number = {key: i for i, key in enumerate(words)}
        self.word_of_form = np.array([number[key] for key in keys])
        self.tokens = [min(group) for group in _grouped(sample.tokens, self.word_of_form)]
        self.meanings = [key for _, key, _ in words]
        split = [split_phones(sounds) for sounds, _, _ in words]
        shapes = [tuple(shape) for shape, _ in split]
        self.phones = sorted({phone for shape in shapes for phone in shape})
        self.vowel = np.array([describe(phone).vowel for phone in self.phones] + [False])
        self.end = len(self.phones)
        code = {phone: i for i, phone in enumerate(self.phones)} | {"": self.end}
        self.codes = np.array([code[p] for shape in shapes for p in (*shape, "")], np.int64)
        self.lengths = np.array([len(shape) for shape in shapes])
        self.starts = np.concatenate([[0], np.cumsum(self.lengths + 1)])
        self.word_of_place = np.repeat(np.arange(len(words)), self.lengths + 1)
        self.offset = np.arange(len(self.codes)) - self.starts[self.word_of_place]

        # Equal forms share a fold, so that none is judged on evidence from its twin.
        self.shape = numbered(shapes)
        self.share = 1 / np.bincount(self.shape)[self.shape]
        self.fold = np.array([zlib.crc32(" ".join(shape).encode()) % FOLDS for shape in shapes])
        self.joint = np.zeros(len(self.codes), bool)
        for start, (_, _, joints), (_, places) in zip(self.starts, words, split, strict=False):
            if joints:
                self.joint[start + np.searchsorted(places, joints)] = True
        self.joint &= self.codes != self.end
        self.prefix = self._affixes(self.starts[self.word_of_place], self.offset, 1)
        ends = self.starts[self.word_of_place + 1] - 2
        self.suffix = self._affixes(ends, self.lengths[self.word_of_place] - self.offset, -1)

    def _affixes(self, edge: np.ndarray, size: np.ndarray, way: int) -> np.ndarray:
        """By place, a number for the `size` phones from the word's `edge`; equal for equal ones."""
        number = np.minimum(size, LONGEST_AFFIX + 1)
        for i in range(LONGEST_AFFIX + 1):
            number = number * (self.end + 1) + np.where(
                i < size, self.codes.take(edge + way * i, mode="clip"), 0
            )
            if i % 3 == 1:  # before the digits overflow
                number = np.unique(number, return_inverse=True)[1]
        return number

    def __len__(self) -> int:
        return len(self.lengths)

    def total(self, by_place: np.ndarray) -> np.ndarray:
        """Sums over the places of each word."""
        return np.add.reduceat(by_place, self.starts[:-1])

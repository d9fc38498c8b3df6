"""One language's words as arrays."""

import zlib
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby

import numpy as np

from sabor.donors.lexicon import meaning
from sabor.sounds.features import describe, phones, split_phones
from sabor.sounds.segments import clean
from sabor.wordlist import Form, Segments

FOLDS = 6
LONGEST_AFFIX = 7  # longer ones count as equal if they agree so far


def numbered(items: Iterable[Hashable]) -> np.ndarray:
    """Equal items get equal numbers, from 0 in order of appearance."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(item, len(seen)) for item in items], np.int64)


def _joints(form: Form) -> tuple[int, ...]:
    """The places in `form.sounds` where a morpheme or word begins, but for the first."""
    if "+" not in form.tokens and "_" not in form.tokens:
        return ()
    parts = groupby(form.tokens, key=lambda token: token in ("+", "_"))
    ends = np.cumsum([len(clean(tuple(part))) for joint, part in parts if not joint])
    return tuple(int(end) for end in ends if 0 < end < len(form.sounds))


def comparable(forms: Iterable[Form]) -> list[Form]:
    """The words that have a phone."""
    return [form for form in forms if any(map(phones, form.sounds))]


def _grouped(forms: Sequence[Form], word_of_form: np.ndarray) -> list[list[Segments]]:
    groups: list[list[Segments]] = [[] for _ in range(word_of_form.max() + 1)]
    for form, word in zip(forms, word_of_form.tolist(), strict=True):
        groups[word].append(form.tokens)
    return groups


class Recipient:
    """The distinct words of a language, sorted, so that the order of rows never matters.

    Arrays *by place* hold each word's phones and then one more item for its end.
    """

    def __init__(self, forms: Sequence[Form]) -> None:
        self.name = forms[0].language
        self.family = next((form.family for form in forms if form.family), "")
        keys = [(form.sounds, meaning(form), _joints(form)) for form in forms]
        words = sorted(set(keys))
        number = {key: i for i, key in enumerate(words)}
        self.word_of_form = np.array([number[key] for key in keys])
        self.sounds: list[Segments] = [sounds for sounds, _, _ in words]
        self.tokens = [min(group) for group in _grouped(forms, self.word_of_form)]
        self.meanings = [key for _, key, _ in words]
        split = [split_phones(sounds) for sounds in self.sounds]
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

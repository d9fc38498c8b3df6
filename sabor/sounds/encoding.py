"""Many words as one array of phones, with length and tone beside it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

from sabor.sounds.features import describe, phones
from sabor.sounds.segments import clean
from sabor.wordlist import Segments

_TONE = re.compile("[\\d⁰¹²³⁴-⁹₀-₉˥-˩\u0300\u0301\u0302\u0304\u030b\u030c\u030f]")
_BOUNDARIES = ("+", "_")


@dataclass(frozen=True)
class Encoded:
    """Word i lies at `starts[i]:starts[i + 1]`. A doubled phone counts once, as a long one."""

    phones: tuple[str, ...]  # sorted
    marks: tuple[str, ...]  # sorted: C or V, then ː if it is long, then a vowel's tone
    phone: np.ndarray  # by place, as are the next two
    mark: np.ndarray
    joint: np.ndarray  # whether a marked morpheme, but not the word, begins here
    starts: np.ndarray


def spans(starts: np.ndarray, which: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the spans `which`, cut at `starts`: each item's place in `which`, and the item."""
    sizes = starts[which + 1] - starts[which]
    owner = np.repeat(np.arange(len(which)), sizes)
    return owner, np.arange(len(owner)) + (starts[which] - np.cumsum(sizes) + sizes)[owner]


def starts_of(sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where spans of these sizes start when laid end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def coded(items: Sequence[str]) -> tuple[tuple[str, ...], np.ndarray]:
    """The different items, sorted, and each item's place among them."""
    kinds = sorted(set(items))
    place = {item: i for i, item in enumerate(kinds)}
    return tuple(kinds), np.fromiter(map(place.__getitem__, items), np.int64, len(items))


@lru_cache(maxsize=1 << 16)
def _read(token: str) -> tuple[tuple[tuple[str, bool], ...], str]:
    """A token's phones, each with whether it is long, and its tone."""
    found = tuple((phone, "ː" in sound) for sound in clean((token,)) for phone in phones(sound))
    return found, "".join(_TONE.findall(unicodedata.normalize("NFD", token)))


@lru_cache(maxsize=1 << 16)
def _has_phones(token: str) -> bool:
    return bool(_read(token)[0])


def readable(tokens: Segments) -> bool:
    """Whether there is a phone to compare."""
    return any(map(_has_phones, tokens))


def encode(words: Sequence[Segments]) -> Encoded:
    """From tokens, such as `m aː ⁵⁵ + l i`. A tone of its own belongs to the vowels before it."""
    kinds, token = coded(list(chain.from_iterable(words)))
    word = np.repeat(np.arange(len(words)), [len(tokens) for tokens in words])
    read = list(map(_read, kinds))
    sizes = np.array([len(found) for found, _ in read], np.int64)
    inventory, phone_of = coded([phone for found, _ in read for phone, _ in found])
    long_of = np.array([long for found, _ in read for _, long in found], bool)
    tones, tone_of = coded([*(tone for _, tone in read), ""])
    boundary = np.array([kind in _BOUNDARIES for kind in kinds], bool)[token]

    # A token with no tone of its own takes that of the soundless token which ends its syllable.
    ends_syllable = (sizes[token] == 0) | (np.diff(word, append=-1) != 0)
    ends = np.flatnonzero(ends_syllable)
    closing = token[ends[np.searchsorted(ends, np.arange(len(token)))]]
    tone = np.where(tone_of[token] > 0, tone_of[token], tone_of[closing] * (sizes[closing] == 0))

    # From here on the arrays are by phone, and no longer by token.
    owner, item = spans(starts_of(sizes), token)
    phone, word = phone_of[item], word[owner]
    same_word = np.diff(word, prepend=-1) == 0
    doubled = same_word & (np.diff(phone, prepend=-1) == 0)
    joint = same_word & (np.diff(np.cumsum(boundary)[owner], prepend=0) > 0)
    long = long_of[item] | np.roll(doubled, -1)
    vowel = np.array([describe(each).vowel for each in inventory], bool)[phone]
    # A mark as a number: the tone, then a bit for length and a bit for a vowel.
    key = ((tone[owner] * vowel * 2 + long) * 2 + vowel)[~doubled]
    seen = np.flatnonzero(np.bincount(key))
    marks, mark_of = coded(["CV"[k % 2] + "ː" * (k // 2 % 2) + tones[k // 4] for k in seen])
    joint |= np.roll(joint & doubled, 1) & same_word  # one inside a doubled phone moves past it
    return Encoded(
        phones=inventory,
        marks=marks,
        phone=phone[~doubled],
        mark=mark_of[np.searchsorted(seen, key)],
        joint=joint[~doubled],
        starts=starts_of(np.bincount(word[~doubled], minlength=len(words))),
    )

"""The keys under which a lexicon's words are looked up: numbers for meanings, and for shapes."""

import zlib

import numpy as np

from sabor.sounds.features import NASALITY, describe

# What a key stands for: a meaning that the word is attested with, one that it is guessed to have,
# a word of its English gloss, or its first consonants.
GLOSS, SENSE, WORD, SKELETON = range(4)
_CLASSES = 8


def key(kind: int, text: str) -> int:
    return kind << 32 | zlib.crc32(text.encode(errors="replace"))


def kind_of(keys: np.ndarray) -> np.ndarray:
    return keys >> 32


def _consonant_class(phone: str) -> int:
    """What borrowing seldom changes of a consonant, from 1 up; 0 for a sound that often goes."""
    sound = describe(phone)
    if sound.manner in ("", "glide") or sound.place > 5 or phone == NASALITY:
        return 0
    if sound.manner == "nasal":
        return 1 if sound.place < 1 else 2
    if sound.manner in ("lateral", "rhotic"):
        return 3
    if sound.manner in ("sibilant", "affricate"):
        return 4
    return 5 if sound.place < 1 else 6 if sound.place < 3 else 7


def consonant_classes(phones: tuple[str, ...]) -> np.ndarray:
    return np.array(list(map(_consonant_class, phones)), np.int64)


def skeletons(
    phones: tuple[str, ...], phone: np.ndarray, starts: np.ndarray, skip: int = 0, size: int = 4
) -> np.ndarray:
    """By word, a key for its first `size` consonants after `skip`; -1 if it has under three."""
    classes = consonant_classes(phones)[phone]
    word = np.repeat(np.arange(len(starts) - 1), np.diff(starts))[classes > 0]
    rank = np.arange(len(word)) - np.searchsorted(word, word) - skip
    used = (rank >= 0) & (rank < size)
    digits = classes[classes > 0][used] * _CLASSES ** rank[used]
    number = np.bincount(word[used], digits, len(starts) - 1).astype(np.int64)
    return np.where(number >= _CLASSES**2, SKELETON << 32 | number, -1)

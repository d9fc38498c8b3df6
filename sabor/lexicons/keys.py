"""The keys under which a lexicon's words are looked up: numbers for meanings, and for shapes."""

import zlib

import numpy as np

from sabor.sounds.features import LABIAL, NASALITY, describe

# What a key stands for: a meaning that the word is attested with, one that it is guessed to have,
# a word of its English gloss, or its first consonants.
GLOSS, SENSE, WORD, SKELETON = range(4)
# Classes of consonants, each named for a typical one. Vowels, glides and h are of none.
_NONE, _M, _N, _R, _S, _P, _T, _K = range(8)
_CLASSES = 8
_PALATAL, _THROAT = 3, 5  # on the scale of `Phone.place`, where these begin


def key(kind: int, text: str) -> int:
    return kind << 32 | zlib.crc32(text.encode(errors="replace"))


def kind_of(keys: np.ndarray) -> np.ndarray:
    return keys >> 32


def _consonant_class(phone: str) -> int:
    """What borrowing seldom changes of a consonant, from 1 up; 0 for a sound that often goes."""
    sound = describe(phone)
    if sound.manner in ("", "glide") or sound.place > _THROAT or phone == NASALITY:
        return _NONE
    if sound.manner == "nasal":
        return _M if sound.place < LABIAL else _N
    if sound.manner in ("lateral", "rhotic"):
        return _R
    if sound.manner in ("sibilant", "affricate"):
        return _S
    return _P if sound.place < LABIAL else _T if sound.place < _PALATAL else _K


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

"""What a word's own shape tells. A loan sounds odd, and is not built from the language's words."""

from typing import NamedTuple

import numpy as np

from sabor.detect.phonotactics import SUREST, Phonotactics
from sabor.detect.recipient import LONGEST_AFFIX, Recipient
from sabor.detect.spread import Features
from sabor.learn.codes import joint

_SHORTEST_PART = 3  # phones; shorter parts are too often equal by chance, unless they are marked


class Parts(NamedTuple):
    """By word, the longest other word of the language that it begins or ends with."""

    word: np.ndarray  # -1 for none
    size: np.ndarray
    marked: np.ndarray  # whether a boundary sets it off


def _parts(words: Recipient, piece: np.ndarray, whole: np.ndarray, size: np.ndarray) -> Parts:
    """`piece` and `size` are by place, and `whole` is each word's own piece."""
    order = np.argsort(whole, kind="stable")
    equal = order[np.searchsorted(whole[order], piece).clip(max=len(whole) - 1)]
    inside = (words.offset > 0) & (words.codes != words.end) & (size <= LONGEST_AFFIX)
    fits = inside & (whole[equal] == piece) & ((size >= _SHORTEST_PART) | words.joint)
    best = np.lexsort([size * fits, words.word_of_place])[words.starts[1:] - 1]
    return Parts(np.where(fits, equal, -1)[best], (size * fits)[best], (words.joint & fits)[best])


def parts(words: Recipient) -> tuple[Parts, Parts]:
    return (
        _parts(words, words.prefix, words.prefix[words.starts[1:] - 1], words.offset),
        _parts(words, words.suffix, words.suffix[words.starts[:-1]], words.rest),
    )


def edges(words: Recipient) -> Features:
    """By word, numbers that are equal for words which begin alike, end alike or are as long."""

    def first(size: int) -> np.ndarray:
        return words.prefix[words.starts[:-1] + np.minimum(size, words.lengths)]

    def last(size: int) -> np.ndarray:
        return words.suffix[words.starts[1:] - 1 - np.minimum(size, words.lengths)]

    vowels = words.total(words.vowel[words.codes].astype(int))
    groups = {
        **{f"first {size}": first(size) for size in (1, 2, 4)},
        **{f"last {size}": last(size) for size in (1, 2, 3)},
        "build": np.minimum(vowels, 6) * 2 + (words.total(words.joint) > 0),
        "melody": joint(words.mark[words.starts[1:] - 2], words.total(words.mark**3) % 1009),
    }
    return {name: np.unique(group, return_inverse=True)[1] for name, group in groups.items()}


def structure(words: Recipient, phonotactics: Phonotactics, loans: np.ndarray) -> Features:
    """`loans` is a first guess, which keeps the likely loans from setting the norm."""
    surprise = -phonotactics.log_probabilities(1 - SUREST * loans)
    strange = words.total(surprise) / (words.lengths + 1)
    frequency = np.bincount(words.codes)[words.codes] / len(words.codes)
    head, tail = parts(words)
    return {
        "length": words.lengths,
        "relative length": np.log(words.lengths) - np.log(words.lengths).mean(),
        "boundaries": words.total(words.joint.astype(int)),
        "strange": (strange - strange.mean()) / (strange.std() + 0.05),
        "strangest place": np.maximum.reduceat(surprise, words.starts[:-1]) - strange.mean(),
        "strange start": surprise[words.starts[:-1]] - surprise[words.starts[:-1]].mean(),
        "strange end": (end := surprise[words.starts[1:] - 1] + surprise[words.starts[1:] - 2])
        - end.mean(),
        "rarest sound": np.log(np.minimum.reduceat(frequency, words.starts[:-1]) * words.end),
        "share of parts": (head.size + tail.size) / words.lengths,
        "marked parts": 1 * head.marked + tail.marked,
    }

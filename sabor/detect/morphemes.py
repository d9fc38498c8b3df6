"""Meanings that meet morpheme by morpheme, in a lexicon whose spelling shows the morphemes.

Chinese has 眼鏡 for "spectacles". Vietnamese kính is its second half alone, and Japanese kokumin
"people" is 國民, which shares a half with 人民. So each character passes on the meanings of the
words that it is in, to itself and to its other compounds.
"""

import numpy as np
from scipy import sparse

from sabor.lexicons.index import Index

_LONGEST = 3  # characters
_HAN = (0xE4, 0xE9)  # the first of a Han character's three bytes in UTF-8
_MOSTLY = 0.9  # share of a lexicon's words that must be in characters
_SHARED = 0.5  # the prior of all words that share a character, against those with the meaning
_ALONE = 0.4  # of that, the share of the character as a word of its own


def _characters(index: Index) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of an entry and a number for one of the characters that it begins with."""
    places = index.text_starts[:-1, None] + np.arange(3 * _LONGEST)
    text = index.text.take(places, mode="clip").reshape(-1, _LONGEST, 3).astype(np.int32)
    is_han = (text[..., 0] >= _HAN[0]) & (text[..., 0] <= _HAN[1])
    entry, place = np.nonzero(np.logical_and.accumulate(is_han, axis=1))
    return entry, np.unique(text[entry, place] @ [1 << 16, 1 << 8, 1], return_inverse=True)[1]


class Morphemes:
    def __init__(self, index: Index) -> None:
        entry, character = _characters(index)
        shape, size = (len(index), character.max() + 1), np.bincount(entry)[entry]
        self._within = sparse.csr_array((1 / size, (entry, character)), shape)
        kind = 2 * character + (size == 1)
        share = index.any_share[entry] / np.bincount(kind, index.any_share[entry])[kind]
        share *= _SHARED * np.where(size == 1, _ALONE, 1 - _ALONE)
        self._words_with = sparse.csr_array((share, (character, entry)), shape[::-1])

    @staticmethod
    def are_shown(index: Index) -> bool:
        if not len(index.text):
            return False
        first = index.text[index.text_starts[:-1]]
        return bool(np.mean((first >= _HAN[0]) & (first <= _HAN[1])) > _MOSTLY)

    def sources(
        self, word: np.ndarray, entry: np.ndarray, prior: np.ndarray, least: float
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """From each word's likely sources, those that share a morpheme: word, entry and prior."""
        shape = word.max(initial=0) + 1, self._within.shape[0]
        found = sparse.csr_array((prior, (word, entry)), shape) @ self._within @ self._words_with
        found = found.tocoo()
        kept = found.data >= least
        return found.row[kept], found.col[kept], found.data[kept]

"""Nursery words, such as mama, papa and ata. Languages keep coining them (Jakobson 1960)."""

from functools import lru_cache

import numpy as np

from sabor.catalogs.meanings import gloss_of
from sabor.detect.recipient import Recipient
from sabor.lexicons.meanings import content_words

# The log of the chance that a word for close kin has one given shape of these, with no history.
COINED = -3.0
_MEANINGS = frozenset(
    content_words(
        "mother father grandmother grandfather grandparent aunt uncle sister brother sibling baby "
        "breast nipple"
    )
)
_CONSONANTS, _UNHEARD = "mnpbtd", "hʔ"
_LONGEST = 5  # phones


@lru_cache(maxsize=1 << 14)
def _is_childish(meaning: str) -> bool:
    return not _MEANINGS.isdisjoint(content_words(gloss_of(meaning) or meaning.strip("'")))


def nursery_words(words: Recipient) -> np.ndarray:
    """The short words for close kin that have one of a child's first consonants, and no other."""
    letters = [phone[0] for phone in words.phones]
    heard = ~words.vowel[:-1] & ~np.isin(letters, list(_UNHEARD))
    # One bit for each of those consonants, and two for any other.
    bits = [1 << _CONSONANTS.find(x) if x in _CONSONANTS else 3 for x in letters] * heard
    found = np.bitwise_or.reduceat(np.append(bits, 0)[words.codes], words.starts[:-1])
    plain = (found > 0) & (found & (found - 1) == 0) & (words.lengths <= _LONGEST)
    return np.array([w for w in np.flatnonzero(plain) if _is_childish(words.meanings[w])], int)

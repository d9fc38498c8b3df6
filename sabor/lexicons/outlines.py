"""A word's consonants in one number, to tell at a glance that two words have nothing in common."""

import numpy as np

from sabor._util.compiled import kernel

# The lowest byte has a bit for each class of consonant in the word, and its lowest bit says that
# the word has under three. Byte c has the classes that come somewhere before one of class c.
_SHORT = 1


@kernel(nogil=True)
def outlines(classes: np.ndarray, codes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    found = np.zeros(len(starts) - 1, np.int64)
    for word in range(len(found)):
        bits, count = 0, 0
        for place in range(starts[word], starts[word + 1]):
            kind = classes[codes[place]]
            if kind > 0:
                bits |= (bits & 255) << 8 * kind | 1 << kind
                count += 1
        found[word] = bits | (_SHORT if count < 3 else 0)
    return found


@kernel(nogil=True)
def _pairs(outline: int) -> int:
    """How many pairs of consonants it has, the one somewhere before the other."""
    bits, count = outline & ~255, 0
    while bits:
        bits, count = bits & bits - 1, count + 1
    return count


@kernel(nogil=True, inline="always")
def may_match(ours: int, theirs: int, least: float) -> bool:
    """Two consonants in the same order, or one where both words are short.

    Of such pairs in the simpler word, the other must have the share `least`.
    """
    both = ours & theirs
    if both >> 8 == 0:
        return both & _SHORT != 0 and (both > _SHORT or min(ours, theirs) == _SHORT)
    return least == 0 or _pairs(both) >= least * min(_pairs(ours), _pairs(theirs))

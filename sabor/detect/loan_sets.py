"""Words of one concept that borrowing ties together, across the languages of a list."""

from itertools import pairwise

import numpy as np

from sabor.detect.context import Context
from sabor.sounds.encoding import starts_of

# Chosen on half the concepts of List & Forkel 2022: the mean chance, between two groups, that their
# words are one, and how much it raises the odds that some word for the concept is shared at all.
_TIED, _GAIN = 0.11, 10.0


def loan_sets(context: Context, shared: np.ndarray, source: np.ndarray) -> np.ndarray:
    """By word, a number from 1 up, or 0.

    A set is a group of matching words of which one is `shared` through contact. `source` numbers
    the word that each was borrowed from, or is -1; a word of the list has its own number.
    """
    found = np.zeros(len(shared), int)
    if not context.language.any():
        return found
    from scipy.cluster.hierarchy import fcluster, linkage

    order = np.argsort(context.meaning, kind="stable")
    links = context.links[order][:, order]
    for first, last in pairwise(starts_of(np.bincount(context.meaning)).tolist()):
        words = order[first:last]
        if len(words) < 2 or not context.meaning[words[0]] or not shared[words].any():
            continue
        alike = links[first:last, first:last].toarray()
        alike = _GAIN * alike / (1 + (_GAIN - 1) * alike)
        # A widespread word has many shapes, of which only a few need match those of another group.
        spread = (1 + (alike > 0.5).sum(1)) ** 0.25
        alike *= spread * spread[:, None]
        lent = source[words, None]
        tied = (lent >= 0) & ((lent == lent.T) | (lent == words))
        alike = np.where(tied | tied.T, 1, alike)
        tree = linkage(1 - alike[np.triu_indices(len(words), 1)].clip(0, 1), "average")
        group = fcluster(tree, 1 - _TIED, "distance")
        kept = (np.bincount(group) > 1) & (np.bincount(group, shared[words]) > 0)
        found[words] = kept[group] * (found.max() + np.cumsum(kept)[group])
    return found

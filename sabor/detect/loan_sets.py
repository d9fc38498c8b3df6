"""Words of one concept that borrowing ties together, across the languages of a list."""

from itertools import pairwise

import numpy as np

from sabor.detect.context import Context
from sabor.sounds.encoding import starts_of

# Chosen on half the concepts of List & Forkel 2022: the mean chance, between two groups, that their
# words are one, and how much a word's being shared at all raises the odds for a stranger's word.
_TIED, _ABROAD = 0.15, 15.0


def loan_sets(
    context: Context, family: np.ndarray, shared: np.ndarray, source: np.ndarray
) -> np.ndarray:
    """By word, a number from 1 up, or 0.

    A set is a group of matching words of which one is `shared` through contact. `source` numbers
    the word that each was borrowed from, or is -1; a word of the list has its own number.
    `family` is by language.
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
        own = family[context.language[words]]
        gain = np.where(own[:, None] == own, 1, _ABROAD)
        alike = gain * alike / (1 + (gain - 1) * alike)
        lent = source[words, None]
        tied = (lent >= 0) & ((lent == lent.T) | (lent == words))
        alike = np.where(tied | tied.T, 1, alike)
        tree = linkage(1 - alike[np.triu_indices(len(words), 1)].clip(0, 1), "average")
        group = fcluster(tree, 1 - _TIED, "distance")
        kept = (np.bincount(group) > 1) & (np.bincount(group, shared[words]) > 0)
        found[words] = kept[group] * (found.max() + np.cumsum(kept)[group])
    return found

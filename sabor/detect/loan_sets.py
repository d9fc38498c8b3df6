"""Words of one concept that borrowing ties together, across the languages of a list."""

import numpy as np

from sabor.detect.context import Context

# Chosen on half the concepts of List & Forkel 2022: the mean chance, between two groups, that their
# words are one, and how much it raises the odds that some word for the concept is shared at all.
_TIED, _GAIN = 0.11, 10.0
_AT_A_TIME = 100  # words; it takes longer to start a clustering than to cluster so many


def loan_sets(context: Context, shared: np.ndarray, source: np.ndarray) -> np.ndarray:
    """By word, a number from 1 up, or 0.

    A set is a group of matching words of which one is `shared` through contact. `source` numbers
    the word that each was borrowed from, or is -1; a word of the list has its own number.
    """
    found, meaning = np.zeros(len(shared), int), context.meaning
    if not context.language.any():
        return found
    from scipy.cluster.hierarchy import fcluster, linkage

    sizes = np.bincount(meaning)
    wanted = (sizes > 1) & (np.bincount(meaning, shared) > 0) & (np.arange(len(sizes)) > 0)
    batch = np.where(wanted, np.cumsum(sizes * wanted) // _AT_A_TIME, -1)[meaning]
    for number in np.unique(batch[batch >= 0]):
        words = np.flatnonzero(batch == number)
        alike = _likeness(context, words, source[words])
        tree = linkage(1 - alike[np.triu_indices(len(words), 1)], "average")
        group = fcluster(tree, 1 - _TIED, "distance")
        kept = (np.bincount(group) > 1) & (np.bincount(group, shared[words]) > 0)
        found[words] = kept[group] * (found.max() + np.cumsum(kept)[group])
    return found


def _likeness(context: Context, words: np.ndarray, source: np.ndarray) -> np.ndarray:
    """[word, word], from 0 to 1. Words for different concepts have none."""
    same = context.meaning[words, None] == context.meaning[words]
    alike = context.links[words][:, words].toarray() * same
    alike = _GAIN * alike / (1 + (_GAIN - 1) * alike)
    # A widespread word has many shapes, of which only a few need match those of another group.
    spread = (1 + (alike > 0.5).sum(1)) ** 0.25
    lent = source[:, None]
    tied = (lent >= 0) & ((lent == source) | (lent == words)) & same
    return np.where(tied | tied.T, 1, (alike * spread * spread[:, None]).clip(0, 1))

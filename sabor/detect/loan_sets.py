"""Words of one concept that borrowing ties together, across the languages of a list."""

from typing import NamedTuple

import numpy as np

from sabor.detect.context import Context

# Chosen on the lists of List & Forkel 2022: the mean chance, between two groups, that their words
# are one, and how much it raises the odds that some word for the concept is shared at all.
_TIED, _GAIN = 0.11, 10.0
_LOANS = 2.0  # that must be expected in a group that spans families, where none of them is sure
_AT_A_TIME = 100  # words; it takes longer to start a clustering than to cluster so many
_BY_MATCHES = 0.25  # the power of its sure matches by which a word's likenesses grow


class Ties(NamedTuple):
    """By word."""

    shared: np.ndarray  # whether it was found to be shared through contact
    loan: np.ndarray  # its chance of being a loan
    source: np.ndarray  # a number for its source word, or -1; a word of the list has its own
    family: np.ndarray  # a number for its language's


def loan_sets(context: Context, ties: Ties) -> np.ndarray:
    """By word, a number from 1 up for a group of matching words that contact has spread; or 0."""
    found, meaning = np.zeros(len(ties.loan), int), context.meaning
    if not context.language.any():
        return found
    from scipy.cluster.hierarchy import fcluster, linkage

    sizes = np.bincount(meaning)
    wanted = (np.bincount(meaning, ties.shared) > 0) | (np.bincount(meaning, ties.loan) >= _LOANS)
    wanted &= (sizes > 1) & (np.arange(len(sizes)) > 0)
    batch = np.where(wanted, np.cumsum(sizes * wanted) // _AT_A_TIME, -1)[meaning]
    for number in np.unique(batch[batch >= 0]):
        words = np.flatnonzero(batch == number)
        some = Ties(*(column[words] for column in ties))
        alike = _likeness(context, words, some.source)
        tree = linkage(1 - alike[np.triu_indices(len(words), 1)], "average")
        group = fcluster(tree, 1 - _TIED, "distance")
        kept = _are_sets(group, some)
        found[words] = kept[group] * (found.max() + np.cumsum(kept)[group])
    return found


def _are_sets(group: np.ndarray, ties: Ties) -> np.ndarray:
    families = np.bincount(np.unique([group, ties.family], axis=1)[0])
    likely = (families > 1) & (np.bincount(group, ties.loan) >= _LOANS)
    return (np.bincount(group) > 1) & (likely | (np.bincount(group, ties.shared) > 0))


def _likeness(context: Context, words: np.ndarray, source: np.ndarray) -> np.ndarray:
    """[word, word], from 0 to 1. Words for different concepts have none."""
    same = context.meaning[words, None] == context.meaning[words]
    alike = context.links[words][:, words].toarray() * same
    alike = _GAIN * alike / (1 + (_GAIN - 1) * alike)
    # A widespread word has many shapes, of which only a few need match those of another group.
    # So a word is as like another as its own sure matches are, and many matches count for more.
    np.fill_diagonal(alike, 1)
    through = alike**2 @ alike / (alike**2).sum(1, keepdims=True)
    alike = np.maximum(alike, np.maximum(through, through.T))
    spread = (alike > 0.5).sum(1) ** _BY_MATCHES
    lent = source[:, None]
    tied = (lent >= 0) & ((lent == source) | (lent == words)) & same
    return np.where(tied | tied.T, 1, (alike * spread * spread[:, None]).clip(0, 1))

"""Words of one concept that borrowing ties together, across the languages of a list."""

from collections.abc import Sequence

import numpy as np

from sabor.detect.evidence import Evidence
from sabor.detect.origin import Weighing

_TIED = 0.3  # the mean chance, between two groups, that their words are one


def loan_sets(
    weighing: Weighing, evidence: Sequence[Evidence], shared: np.ndarray, source: np.ndarray
) -> np.ndarray:
    """By word, a number from 1 up, or 0.

    A set is a group of matching words of which one is `shared` through contact. `source` numbers
    the word that each was borrowed from, or is -1; a word of the list has its own number.
    """
    context, found = weighing.context, np.zeros(weighing.size, int)
    if len(evidence) < 2:
        return found
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.sparse import csr_array

    word = np.concatenate(
        [e.links.word + at for e, at in zip(evidence, context.starts, strict=False)]
    )
    other, chance = (
        np.concatenate([getattr(e.links, n) for e in evidence]) for n in ("other", "chance")
    )
    links = csr_array((chance, (word, other)), (weighing.size,) * 2)
    order = np.argsort(context.meaning, kind="stable")
    for words in np.split(order, np.flatnonzero(np.diff(context.meaning[order])) + 1):
        if len(words) < 2 or not context.meaning[words[0]] or not shared[words].any():
            continue
        alike = links[words][:, words].toarray()
        lent = source[words, None]
        tied = (lent >= 0) & ((lent == lent.T) | (lent == words))
        alike = np.where(tied | tied.T, 1, (alike + alike.T) / 2)
        tree = linkage(1 - alike[np.triu_indices(len(words), 1)].clip(0, 1), "average")
        group = fcluster(tree, 1 - _TIED, "distance")
        kept = (np.bincount(group) > 1) & (np.bincount(group, shared[words]) > 0)
        found[words] = kept[group] * (found.max() + np.cumsum(kept)[group])
    return found

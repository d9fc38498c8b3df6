"""Words grouped by their context vectors, with k-means."""

import numpy as np
from sklearn.cluster import KMeans

MAX_CLUSTERS = 30  # tried in the search for the elbow
_QUICK_STARTS, _FINAL_STARTS = 2, 10  # of k-means: that search needs only the shape of the curve


def cluster(vectors: np.ndarray, k: int | None = None) -> np.ndarray:
    """A cluster for each vector, numbered from 1 in order of first appearance."""
    if not len(vectors):
        return np.zeros(0, int)
    # Sorted and weighted, so that the order of the words does not matter.
    points, of_word, weights = np.unique(vectors, axis=0, return_inverse=True, return_counts=True)

    def fit(clusters: int, starts: int) -> KMeans:
        return KMeans(clusters, n_init=starts, random_state=0).fit(points, sample_weight=weights)

    if k is None:
        tried = range(1, min(MAX_CLUSTERS, len(points)) + 1)
        k = elbow(np.array([fit(clusters, _QUICK_STARTS).inertia_ for clusters in tried]))
    labels = fit(min(k, len(points)), _FINAL_STARTS).labels_[of_word.ravel()]
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels), 1)}
    return np.array([numbers[label] for label in labels])


def elbow(inertias: np.ndarray) -> int:
    """The k, from 1, at which the curve lies farthest below the line between its ends."""
    if len(inertias) < 3:
        return len(inertias)
    return int(np.argmax(np.linspace(inertias[0], inertias[-1], len(inertias)) - inertias)) + 1

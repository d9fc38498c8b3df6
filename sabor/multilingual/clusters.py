"""Words of one concept clustered by UPGMA, once for all thresholds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from sabor._util.progress import progress
from sabor.multilingual.words import Pairs, Words

BATCH = 1_000_000  # pairs held in memory at once


@dataclass(frozen=True)
class Clusters:
    """The clusters of `LexStat.cluster`: two words share one at any threshold from their height."""

    words: Words
    function: str

    @cached_property
    def heights(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each concept, its words and the square table of the heights at which they join."""
        from scipy.cluster.hierarchy import cophenet, linkage
        from scipy.spatial.distance import squareform

        found = []
        for members, distances in progress(
            self._distances(), "Clustering", len(self.words.concepts)
        ):
            joined = cophenet(linkage(distances, "average")) if len(members) > 2 else distances
            # Averages such as (0.2 + 0.4) / 2 must not miss a threshold by a rounding error.
            found.append((members, squareform(joined.round(9), checks=False)))
        return found

    def joining(self, pairs: Pairs) -> np.ndarray:
        """The lowest threshold at which each pair, of one concept, shares a cluster."""
        rows: dict[int, tuple[int, np.ndarray]] = {}
        for members, table in self.heights:
            rows |= {word: (members[0], row) for word, row in zip(members, table, strict=True)}
        return np.array(
            [rows[word][1][donor - rows[word][0]] for donor, word in zip(*pairs, strict=True)]
        )

    def crossing(self) -> np.ndarray:
        """The lowest threshold at which each word's cluster holds a second family.

        A language whose family is not given counts as a family of its own.
        """
        names = [form.family or f"\t{form.language}" for form in self.words.forms]
        families = np.unique(names, return_inverse=True)[1]
        lowest = np.empty(len(names))
        for members, table in self.heights:
            unrelated = families[members, None] != families[members]
            lowest[members] = np.where(unrelated, table, np.inf).min(axis=1)
        return lowest

    def at(self, threshold: float) -> np.ndarray:
        """Each word's cluster, named by the index of its first word."""
        first = np.empty(len(self.words.forms), np.int64)
        for members, table in self.heights:
            first[members] = members[(table <= max(threshold, 0)).argmax(axis=1)]
        return first

    def _distances(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for batch in self._batches():
            pairs = [members[_upper_triangle(len(members))] for members in batch]
            first, second = np.concatenate(pairs, axis=1)
            distances = self.words.distances(first, second, self.function, "lexstat").clip(0)
            ends = np.cumsum([pair.shape[1] for pair in pairs])
            yield from zip(batch, np.split(distances, ends[:-1]), strict=True)

    def _batches(self) -> Iterator[list[np.ndarray]]:
        batch, size = [], 0
        for members in self.words.concepts.values():
            batch.append(np.array(members))
            size += len(members) ** 2 // 2
            if size >= BATCH:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch


@cache
def _upper_triangle(size: int) -> np.ndarray:
    return np.array(np.triu_indices(size, 1))

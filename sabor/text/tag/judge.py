"""The first stage: for one word at a time, the log-odds that it is borrowed from each source."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from sabor.learn.network import Network

if TYPE_CHECKING:  # trees bring in numba, which the corpus-free tagger can start without
    from sabor.learn.trees import Trees

_SURE = 12.0  # log-odds


@dataclass(frozen=True)
class Judge:
    columns: list[str]
    limits: np.ndarray  # the least and the greatest value of each column in training
    network: Network
    trees: "Trees | None"  # for the main source; they err in other places than the network

    def odds(self, rows: np.ndarray) -> np.ndarray:
        # Another script or language gives values that the networks have never met.
        rows = np.ascontiguousarray(rows.clip(*self.limits))
        odds = self.network.odds(rows)
        if self.trees:
            odds[:, 0] += self.trees.of_rows(rows)
        return odds.clip(-_SURE, _SURE)

    @classmethod
    def mean_of(cls, judges: Sequence["Judge"]) -> "Judge":
        share = 1 / len(judges)
        limits = np.vstack([judge.limits for judge in judges])
        trees = [judge.trees for judge in judges if judge.trees]
        return cls(
            judges[0].columns,
            np.array([limits.min(axis=0), limits.max(axis=0)]),
            Network.sum_of([judge.network.scaled(share) for judge in judges]),
            trees[0].sum_of(trees, share) if trees else None,
        )

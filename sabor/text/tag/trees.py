"""Boosted trees, which err in other places than the networks and so are averaged with them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

_DEPTH = 6


@dataclass(frozen=True)
class Trees:
    """The nodes of many trees, whose leaves add up to log-odds. A leaf leads to itself."""

    roots: np.ndarray
    column: np.ndarray
    threshold: np.ndarray
    children: np.ndarray  # for values up to the threshold, and above it
    value: np.ndarray

    def odds(self, rows: np.ndarray) -> np.ndarray:
        nodes = np.tile(self.roots, (len(rows), 1))
        starts = np.arange(len(rows))[:, None] * rows.shape[1]
        for _ in range(_DEPTH):
            above = rows.take(starts + self.column.take(nodes)) > self.threshold.take(nodes)
            nodes = self.children.take(2 * nodes + above)
        return self.value.take(nodes).sum(axis=1)

    @classmethod
    def fit(cls, rows: np.ndarray, targets: np.ndarray, seed: int) -> "Trees":
        from sklearn.ensemble import HistGradientBoostingClassifier

        learner = HistGradientBoostingClassifier(
            max_iter=80,
            learning_rate=0.12,
            max_depth=_DEPTH,
            max_leaf_nodes=16,
            max_features=0.3,
            l2_regularization=3.0,
            max_bins=32,
            early_stopping=False,
            random_state=seed,
        ).fit(rows, targets)
        # scikit-learn offers no public way to these trees but a pickle.
        trees = [cls._of(predictor.nodes) for [predictor] in learner._predictors]
        prior = learner.decision_function(rows[:1])[0] - cls.sum_of(trees).odds(rows[:1])[0]
        return cls.sum_of([replace(trees[0], value=trees[0].value + prior), *trees[1:]])

    @classmethod
    def _of(cls, nodes: np.ndarray) -> "Trees":
        children = np.column_stack([nodes["left"], nodes["right"]]).astype(int)
        leaves = np.flatnonzero(nodes["is_leaf"])
        children[leaves] = leaves[:, None]
        column, threshold = nodes["feature_idx"].astype(int), nodes["num_threshold"]
        return cls(np.zeros(1, int), column, threshold, children, nodes["value"])

    @classmethod
    def sum_of(cls, parts: Sequence["Trees"], weight: float = 1.0) -> "Trees":
        offsets = np.cumsum([0, *(len(part.value) for part in parts[:-1])])
        placed = list(zip(parts, offsets, strict=True))
        return cls(
            np.concatenate([part.roots + offset for part, offset in placed]),
            np.concatenate([part.column for part in parts]),
            np.concatenate([part.threshold for part in parts]),
            np.concatenate([part.children + offset for part, offset in placed]),
            (np.concatenate([part.value for part in parts]) * weight).round(6),
        )

"""Boosted trees: LightGBM grows them, and they are kept and used as plain arrays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, logit

from sabor._util.compiled import kernel
from sabor.errors import SaborError

Table = Mapping[str, np.ndarray]  # columns by name, with no NaN
_PRECISION = 1.0  # of the groups' own levels around 0
_BLOCK = 4096  # rows that are copied out of a table at a time
_SIDE_BY_SIDE = 256  # rows; so many stay in the processor's cache
_SUREST = 25.0  # a score beyond which "none of these" would round to no chance at all


@kernel(nogil=True)
def _sum_of_leaves(
    rows: np.ndarray, roots: np.ndarray, column: np.ndarray, value: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """Each node in turn moves on those rows of a block that stand at it.

    That is more work than to lead each row down by itself. But the processor does it for many rows
    at once and has no branch to guess, and so it takes a fraction of the time.
    """
    total, ends = np.zeros(len(rows)), np.append(roots[1:], len(column))
    for first in range(0, len(rows), _SIDE_BY_SIDE):
        block = np.ascontiguousarray(rows[first : first + _SIDE_BY_SIDE].T)
        at = np.empty(block.shape[1], np.int32)
        for tree, root in enumerate(roots):
            at[:] = root
            for number in range(root, ends[tree]):
                if column[number] < 0:
                    continue
                node, below, above = np.int32(number), np.int32(number + 1), right[number]
                cells, threshold = block[column[number]], value[number]
                for row in range(len(at)):
                    child = above if cells[row] > threshold else below
                    at[row] = child if at[row] == node else at[row]
            for row in range(len(at)):
                total[first + row] += value[at[row]]
    return total


def _rows(table: Table, names: Sequence[str], some: slice = slice(None)) -> np.ndarray:
    return np.stack([table[n][some] for n in names], axis=1, dtype=np.float32, casting="unsafe")


@dataclass(frozen=True)
class Trees:
    """The nodes of all trees, depth first: up to its threshold, a node leads to the next one."""

    features: tuple[str, ...]
    column: np.ndarray  # that a node asks about; -1 for a leaf
    value: np.ndarray  # a node's threshold, or a leaf's share of the log-odds
    right: np.ndarray
    roots: np.ndarray

    def log_odds(self, table: Table) -> np.ndarray:
        size = len(table[self.features[0]])
        blocks = (slice(at, at + _BLOCK) for at in range(0, max(size, 1), _BLOCK))
        return np.concatenate([self.of_rows(_rows(table, self.features, some)) for some in blocks])

    def of_rows(self, rows: np.ndarray) -> np.ndarray:
        """The log-odds of rows that have the `features` as their columns."""
        return _sum_of_leaves(rows, self.roots, self.column, self.value, self.right)

    @classmethod
    def sum_of(cls, parts: Sequence["Trees"], weight: float = 1.0) -> "Trees":
        """Trees that give the sum of the parts' log-odds, times `weight`."""
        column = np.concatenate([part.column for part in parts])
        value = np.concatenate([part.value for part in parts])
        value = np.where(column < 0, (value * weight).round(6), value)
        return cls.from_stored({"features": parts[0].features, "column": column, "value": value})

    @classmethod
    def fit(
        cls,
        table: Table,
        targets: np.ndarray,
        weights: np.ndarray,
        *,
        rising: Mapping[str, int] | None = None,
        offset: np.ndarray | float = 0.0,
        groups: np.ndarray | None = None,
        questions: np.ndarray | None = None,
        **settings: Any,
    ) -> "Trees":
        """`targets` lie from 0 to 1, and `settings` are LightGBM's.

        `rising` has 1 for a feature that may only raise the odds, and -1 for only lowering them.
        With `groups`, the trees learn what to add to `offset`, apart from each group's own level.
        With `questions`, the rows of one number are rival answers, and `chances` reads the result.
        """
        try:
            import lightgbm
        except OSError:
            raise SaborError(
                "fitting needs the OpenMP library: `brew install libomp` on macOS, "
                "`apt install libgomp1` on Debian"
            ) from None

        names = tuple(table)
        fixed: dict[str, Any] = {
            "objective": "cross_entropy",
            "monotone_constraints": [(rising or {}).get(name, 0) for name in names],
            # The same trees on every machine.
            "deterministic": True,
            "force_col_wise": True,
            "num_threads": 1,
            "verbosity": -1,
        }
        first: list[tuple[int, float]] = []
        if groups is not None:
            level = float(logit(np.average(targets, weights=weights)))
            first = [(-1, round(level, 5))]
            step = settings["learning_rate"]
            fixed["objective"] = _with_levels(targets, weights, offset + level, groups, step)
        elif questions is not None:
            fixed["objective"] = _among_answers(targets, weights, questions)
        data = lightgbm.Dataset(_rows(table, names), targets.astype(float), weight=weights)
        grown = lightgbm.train(fixed | settings, data).dump_model()["tree_info"]
        nodes = first + [node for tree in grown for node in _depth_first(tree["tree_structure"])]
        return cls.from_stored(
            {"features": names, "column": [n[0] for n in nodes], "value": [n[1] for n in nodes]}
        )

    def stored(self) -> dict[str, list]:
        """For JSON. The shape of the trees follows from the order of the nodes."""
        return {
            "features": list(self.features),
            "column": self.column.tolist(),
            "value": self.value.tolist(),
        }

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Trees":
        """Raises ValueError unless the nodes make whole trees over the features."""
        features, column = tuple(stored["features"]), np.array(stored["column"], np.int32)
        value = np.array(stored["value"], float)
        # Each split opens one more branch, and each leaf closes one.
        balance = np.concatenate([[0], np.cumsum(np.where(column >= 0, 1, -1))])
        lowest = np.minimum.accumulate(balance)
        starts = np.flatnonzero(np.diff(lowest, prepend=1))
        if starts[-1] != len(column) or len(value) != len(column) or column.max() >= len(features):
            raise ValueError("no whole trees")
        # A node's right branch begins where the balance is next the same as at the node.
        order = np.argsort(balance, kind="stable")
        right = np.zeros(len(balance), np.int32)
        right[order[:-1]] = order[1:]
        return cls(features, column, value, right, starts[:-1].astype(np.int32))


def _with_levels(
    targets: np.ndarray,
    weights: np.ndarray,
    offset: np.ndarray | float,
    groups: np.ndarray,
    step: float,
) -> Callable[[np.ndarray, Any], tuple[np.ndarray, np.ndarray]]:
    """The log loss, with a random effect for each group that is fitted along (Sigrist 2022).

    Without it, trees spend themselves on telling one group from another by its quirks.
    """
    levels = np.zeros(groups.max() + 1)

    def derivatives(log_odds: np.ndarray, _data: Any) -> tuple[np.ndarray, np.ndarray]:
        chance = expit(log_odds + offset + levels[groups])
        slope, curve = weights * (chance - targets), weights * chance * (1 - chance)
        pull = np.bincount(groups, slope) + _PRECISION * levels
        levels[:] -= step * pull / (np.bincount(groups, curve) + _PRECISION)
        return slope, curve

    return derivatives


def chances(scores: np.ndarray, questions: np.ndarray) -> np.ndarray:
    """A softmax over each question's answers, and over "none of these", whose score is 0."""
    odds = np.exp(np.minimum(scores, _SUREST))
    return odds / (1 + np.bincount(questions, odds))[questions]


def _among_answers(
    targets: np.ndarray, weights: np.ndarray, questions: np.ndarray
) -> Callable[[np.ndarray, Any], tuple[np.ndarray, np.ndarray]]:
    """The log loss of giving any right answer. "None of these" is right as far as no other is."""
    best = np.zeros(questions.max(initial=0) + 1)
    np.maximum.at(best, questions, targets)

    def derivatives(scores: np.ndarray, _data: Any) -> tuple[np.ndarray, np.ndarray]:
        chance = chances(scores, questions)
        none = (1 - best) * (1 - np.bincount(questions, chance))
        right = targets * chance / (np.bincount(questions, targets * chance) + none)[questions]
        return weights * (chance - right), weights * chance * (1 - chance)

    return derivatives


def _depth_first(node: Mapping[str, Any]) -> list[tuple[int, float]]:
    if "leaf_value" in node:
        return [(-1, round(node["leaf_value"], 5))]
    branches = _depth_first(node["left_child"]) + _depth_first(node["right_child"])
    return [(node["split_feature"], float(f"{node['threshold']:.6g}")), *branches]

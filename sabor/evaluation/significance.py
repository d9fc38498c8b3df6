"""Whether methods, or groups of languages, differ by more than chance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

DRAWS = 200_000


@dataclass(frozen=True)
class Comparison:
    """An analysis of variance in randomised blocks, with its analysis of means."""

    means: tuple[float, ...]  # one for each method
    f: float
    degrees: tuple[int, int]  # of freedom: methods, error
    p: float
    limits: tuple[float, float]  # a mean outside them differs from the mean of all methods

    def standing(self, method: int) -> str:
        """`above`, `below`, or empty where the method cannot be told from the overall mean."""
        mean, (lower, upper) = self.means[method], self.limits
        return "above" if mean > upper else "below" if mean < lower else ""


def compare_in_blocks(table: ArrayLike, alpha: float = 0.05) -> Comparison:
    """Compare methods (rows) measured on the same folds (columns), as Miller & List 2023 do.

    The limits are those of the analysis of means, with `alpha` as the joint error rate.
    """
    scores = np.asarray(table, float)
    methods, folds = scores.shape
    if methods < 2 or folds < 2:
        raise ValueError("a comparison needs two methods and two folds")
    means, overall = scores.mean(axis=1), scores.mean()
    degrees = (methods - 1, (methods - 1) * (folds - 1))
    between = folds * np.sum((means - overall) ** 2) / degrees[0]
    error = np.sum((scores - means[:, None] - scores.mean(axis=0) + overall) ** 2) / degrees[1]
    noise = 1e-20  # of the arithmetic: equal methods must not come out as different
    f = float(between / max(error, noise)) if between > noise else 0.0
    margin = _largest_deviation(methods, degrees[1], alpha) * np.sqrt(max(error, noise) / folds)
    return Comparison(
        means=tuple(means.tolist()),
        f=f,
        degrees=degrees,
        p=float(special.fdtrc(*degrees, f)),
        limits=(float(overall - margin), float(overall + margin)),
    )


def _largest_deviation(groups: int, degrees: int, alpha: float) -> float:
    """How many standard errors the furthest of equal groups strays from their mean by chance.

    The distribution has no closed form, so this is a seeded simulation, good to about 0.01.
    """
    rng = np.random.default_rng(0)
    means = rng.standard_normal((DRAWS, groups))
    furthest = np.abs(means - means.mean(axis=1, keepdims=True)).max(axis=1)
    return float(
        np.quantile(furthest / np.sqrt(rng.chisquare(degrees, DRAWS) / degrees), 1 - alpha)
    )


def randomisation_test(
    first: ArrayLike, second: ArrayLike, iterations: int = 5000, seed: int = 0
) -> float:
    """The two-sided p-value of Welch's t for two independent groups, by shuffling their members."""
    from scipy import stats

    def welch(a: np.ndarray, b: np.ndarray, axis: int) -> np.ndarray:
        return stats.ttest_ind(a, b, axis=axis, equal_var=False).statistic

    groups = (np.asarray(first, float), np.asarray(second, float))
    result = stats.permutation_test(groups, welch, n_resamples=iterations, random_state=seed)
    return float(result.pvalue)

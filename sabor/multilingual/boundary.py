"""The classifier's decision function: fitted by scikit-learn, kept as plain numbers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

LEARNERS = ("linear", "rbf", "poly", "lr")
BATCH = 2000  # rows compared with the support vectors at once


@dataclass(frozen=True)
class Boundary:
    """A weighted sum of the features or, with a kernel, of their likeness to `vectors`."""

    weights: list[float]
    intercept: float
    kernel: str = "linear"
    gamma: float = 0.0
    vectors: list[list[float]] | None = None

    def margins(self, rows: np.ndarray) -> np.ndarray:
        """Above 0 for a pair of loan and source."""
        if self.vectors is None or not len(rows):
            return (rows * self.weights).sum(axis=1) + self.intercept if len(rows) else np.empty(0)
        from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

        vectors, sums = np.array(self.vectors), []
        for batch in np.split(rows, range(BATCH, len(rows), BATCH)):
            if self.kernel == "rbf":
                likeness = rbf_kernel(batch, vectors, self.gamma)
            else:
                likeness = polynomial_kernel(batch, vectors, 3, self.gamma, coef0=0)
            sums.append(likeness @ self.weights)
        return np.concatenate(sums) + self.intercept


def learn_boundary(rows: np.ndarray, loans: np.ndarray, learner: str, balanced: bool) -> Boundary:
    """Fit a support vector machine with one of three kernels, or a logistic regression."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import SVC, LinearSVC

    weight = "balanced" if balanced else None
    model: Any
    if learner in ("rbf", "poly"):
        gamma = float(1 / (rows.shape[1] * rows.var())) if rows.var() else 1.0
        model = SVC(kernel=learner, gamma=gamma, class_weight=weight).fit(rows, loans)
        weights, vectors = model.dual_coef_[0].tolist(), model.support_vectors_.tolist()
        return Boundary(weights, float(model.intercept_[0]), learner, gamma, vectors)
    if learner == "lr":
        model = LogisticRegression(max_iter=1000, class_weight=weight)
    else:
        # `SVC(kernel="linear")` but for a slight penalty on the intercept, and far faster.
        model = LinearSVC(
            loss="hinge",
            class_weight=weight,
            intercept_scaling=3,
            tol=1e-2,
            max_iter=100_000,
            random_state=0,
        )
    # Centring moves no boundary, but both solvers then converge sooner.
    centre = rows.mean(axis=0)
    weights = model.fit(rows - centre, loans).coef_[0]
    return Boundary(weights.tolist(), float(model.intercept_[0] - weights @ centre))

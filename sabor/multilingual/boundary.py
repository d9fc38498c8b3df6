"""The classifier's decision function: fitted in one of four ways, and kept as plain numbers."""

from dataclasses import dataclass

import numpy as np

NEWTON_STEPS = 100  # at most, in each round
_CORNERS = (2, 0.5, 0.1, 0.02, 0.004)  # the width over which the hinge is rounded, by round
_CONVERGED, _NOISE = 1e-9, 1e-12  # as shares of the loss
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
    """Fit a support vector machine (`linear`, `rbf`, `poly`) or a logistic regression (`lr`)."""
    costs = np.ones(len(loans))
    if balanced:
        costs = len(loans) / (2 * np.where(loans, loans.sum(), (~loans).sum()))
    if learner == "linear":
        *weights, intercept = _linear_svm(rows, loans, costs).tolist()
        return Boundary(weights, intercept)
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import SVC

    if learner == "lr":
        fitted = LogisticRegression(max_iter=1000).fit(rows, loans, costs)
        return Boundary(fitted.coef_[0].tolist(), float(fitted.intercept_[0]))
    gamma = float(1 / (rows.shape[1] * rows.var())) if rows.var() else 1.0
    svm = SVC(kernel=learner, gamma=gamma).fit(rows, loans, costs)
    weights, vectors = svm.dual_coef_[0].tolist(), svm.support_vectors_.tolist()
    return Boundary(weights, float(svm.intercept_[0]), learner, gamma, vectors)


def _linear_svm(rows: np.ndarray, loans: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """The weights and then the intercept of scikit-learn's `SVC(kernel="linear")`.

    With so few features, Newton's method on the primal problem is quickest. The hinge's corner
    is rounded off, less in every round. `LinearSVC` gives the same F1 on the published folds, but
    makes their cross-validation take two fifths longer, and `SVC` is far slower still.
    """
    signed = np.column_stack([rows, np.ones(len(rows))]) * np.where(loans, 1.0, -1.0)[:, None]
    penalty = np.append(np.ones(rows.shape[1]), 1e-6)  # next to none on the intercept

    def loss(weights: np.ndarray, corner: float) -> float:
        shortfalls = 1 - signed @ weights
        rounded = shortfalls.clip(0, corner)
        return penalty @ weights**2 / 2 + costs @ (rounded * (shortfalls - rounded / 2)) / corner

    weights = np.zeros(signed.shape[1])
    for corner in _CORNERS:
        for _ in range(NEWTON_STEPS):
            slopes = ((1 - signed @ weights) / corner).clip(0, 1)
            gradient = penalty * weights - (costs * slopes) @ signed
            bent = (slopes > 0) & (slopes < 1)
            hessian = np.diag(penalty) + signed[bent].T * costs[bent] @ signed[bent] / corner
            step, before = np.linalg.solve(hessian, gradient), loss(weights, corner)
            if gradient @ step < _CONVERGED * before:
                break
            while loss(weights - step, corner) > before - gradient @ step / 4 + _NOISE * before:
                step /= 2
            weights -= step
    return weights

"""Logistic regression with a normal prior on each weight.

scikit-learn's takes no offset, no soft targets, and no prior but one for all weights around 0.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_MOST_STEPS = 100
_CLOSE_ENOUGH = 1e-5  # nats that a step still promises, at which it is the last
_WIDE = 200  # columns, above which a step is found without writing out the Hessian
_STEP_ERROR = 0.01  # relative, of a step found that way; the next step makes up for it


def fit_logistic(
    table: Any,
    targets: ArrayLike,
    *,
    weights: ArrayLike = 1.0,
    offset: ArrayLike = 0.0,
    mean: ArrayLike = 0.0,
    precision: ArrayLike = 1.0,
) -> np.ndarray:
    """The likeliest coefficients, where a row's log-odds are `offset + table @ coefficients`.

    table: rows by columns; a NumPy array or a SciPy sparse one. For an intercept, give it a
        column of ones. With no rows, the answer is the prior's mean.
    targets: by row, 1 for yes, 0 for no, or a probability.
    weights, offset: by row, or one number for all. A row of weight 2 counts as two rows.
    mean, precision: of the prior; by column, or one number for all. The precision is 1 over
        the variance, and must be above 0.
    """
    if not isinstance(table, np.ndarray):
        from scipy.sparse import csr_array

        table = csr_array(table)
    table = table.astype(float, copy=False)
    rows, columns = table.shape
    wanted, counts, base = (np.full(rows, values, float) for values in (targets, weights, offset))
    centre, pull = (np.full(columns, values, float) for values in (mean, precision))

    def assess(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss, and each row's probability."""
        odds = base + table @ coefficients
        normaliser = np.maximum(odds, 0) + np.log1p(np.exp(-np.abs(odds)))  # log(1 + e^odds)
        loss = counts @ (normaliser - wanted * odds) + pull @ (coefficients - centre) ** 2 / 2
        return loss, np.exp(odds - normaliser)

    found = centre
    least, chances = assess(found)
    for _ in range(_MOST_STEPS):
        gradient = table.T @ (counts * (chances - wanted)) + pull * (found - centre)
        step = _newton_step(table, counts * chances * (1 - chances), pull, gradient)
        if gradient @ step < _CLOSE_ENOUGH:
            return found - step
        while (reached := assess(found - step))[0] > least:
            step /= 2  # Newton's step overshoots where the classes lie far apart
        found, (least, chances) = found - step, reached
    return found


def _newton_step(
    table: Any, curvature: np.ndarray, pull: np.ndarray, gradient: np.ndarray
) -> np.ndarray:
    """The gradient, divided by the Hessian of the loss."""
    columns = len(pull)
    if columns <= _WIDE:
        return np.linalg.solve((table.T * curvature) @ table + np.diag(pull), gradient)
    from scipy.sparse import diags_array
    from scipy.sparse.linalg import LinearOperator, cg

    hessian = LinearOperator(
        (columns, columns), lambda v: table.T @ (curvature * (table @ v)) + pull * v, dtype=float
    )
    diagonal = (table**2).T @ curvature + pull
    return cg(hessian, gradient, rtol=_STEP_ERROR, M=diags_array(1 / diagonal))[0]

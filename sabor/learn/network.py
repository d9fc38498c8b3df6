"""Small neural networks, fitted by scikit-learn and kept as plain arrays."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_HIDDEN = 48
_EPOCHS = 25
_LEAST_STEPS = 800  # for a small corpus
_BATCH = 256
_DECAY = 0.1
_DECIMALS = 4


def fit_whole(learner: Any, rows: np.ndarray, targets: np.ndarray) -> None:
    """`learner.fit`, except that Ctrl-C stops the program and not just the training."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        # scikit-learn turns Ctrl-C into this warning and returns a half-trained network.
        warnings.filterwarnings("error", "Training interrupted")
        try:
            learner.fit(rows, targets)
        except UserWarning:
            raise KeyboardInterrupt from None


@dataclass(frozen=True)
class Network:
    """One hidden layer, and for each source the log-odds that a word is borrowed from it."""

    hidden: np.ndarray  # columns by units
    hidden_bias: np.ndarray
    output: np.ndarray  # units by sources
    output_bias: np.ndarray

    def odds(self, rows: np.ndarray) -> np.ndarray:
        units = np.maximum(rows @ self.hidden + self.hidden_bias, 0.0)
        return units @ self.output + self.output_bias

    @classmethod
    def fit(
        cls,
        rows: np.ndarray,
        targets: np.ndarray,
        seed: int,
        *,
        decay: float = _DECAY,
        epochs: int = _EPOCHS,
    ) -> "Network":
        """`targets` has a column of yes or no for each source."""
        from sklearn.neural_network import MLPClassifier

        batch = min(_BATCH, len(rows))
        epochs = max(epochs, _LEAST_STEPS * batch // len(rows))
        learner = MLPClassifier(
            (_HIDDEN,),
            alpha=decay,
            batch_size=batch,
            learning_rate_init=0.002,
            max_iter=epochs,
            n_iter_no_change=epochs,
            random_state=seed,
        )
        mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.1)
        # With one column scikit-learn would look for two classes, which a fold may lack.
        padded = np.column_stack([targets, np.zeros(len(targets), bool)])
        fit_whole(learner, ((rows - mean) / spread).astype(np.float32), padded)
        hidden = learner.coefs_[0] / spread[:, None]
        arrays = (
            hidden,
            learner.intercepts_[0] - mean @ hidden,
            learner.coefs_[1][:, :-1],
            learner.intercepts_[1][:-1],
        )
        return cls(*(array.astype(float).round(_DECIMALS) for array in arrays))

    def scaled(self, weights: ArrayLike) -> "Network":
        """With each source's log-odds times its weight."""
        return replace(self, output=self.output * weights, output_bias=self.output_bias * weights)

    @classmethod
    def sum_of(cls, networks: Sequence["Network"]) -> "Network":
        """One wider network that gives the sum of their log-odds."""
        return cls(
            np.hstack([network.hidden for network in networks]),
            np.hstack([network.hidden_bias for network in networks]),
            np.vstack([network.output for network in networks]).round(_DECIMALS + 1),
            np.sum([network.output_bias for network in networks], axis=0).round(_DECIMALS),
        )

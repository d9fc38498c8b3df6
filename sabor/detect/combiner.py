"""From evidence to a probability: a few small neural networks, averaged."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

_NETWORKS, _HIDDEN, _DECAY = 5, 32, 0.1
_EXAMPLES_SEEN = 800_000  # by each network, however large the training list


@dataclass(frozen=True)
class Combiner:
    features: tuple[str, ...]
    hidden: np.ndarray  # [feature, unit], the networks side by side; the last row is the bias
    output: np.ndarray  # by unit, then the bias

    def log_odds(self, evidence: Mapping[str, np.ndarray]) -> np.ndarray:
        table = np.column_stack([evidence[name] for name in self.features])
        units = np.maximum(table @ self.hidden[:-1] + self.hidden[-1], 0)
        return units @ self.output[:-1] + self.output[-1]

    @classmethod
    def fit(
        cls, evidence: Mapping[str, np.ndarray], loan: np.ndarray, weights: np.ndarray
    ) -> "Combiner":
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        table = np.column_stack(list(evidence.values()))
        mean, spread = table.mean(0), table.std(0)
        # A feature that never varied in training must not count later.
        scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-3)
        hidden, output, bias = [], [], 0.0
        for seed in range(_NETWORKS):
            network = MLPClassifier(
                (_HIDDEN,),
                alpha=_DECAY,
                batch_size=min(256, len(table)),
                learning_rate_init=0.002,
                max_iter=min(_EXAMPLES_SEEN // len(table) + 1, 100),
                random_state=seed,
            )
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                network.fit((table - mean) * scale, loan, sample_weight=weights)
            first = network.coefs_[0] * scale[:, None]
            hidden.append(np.vstack([first, network.intercepts_[0] - mean @ first]))
            output.append(network.coefs_[1][:, 0])
            bias += network.intercepts_[1][0]
        last = np.append(np.concatenate(output), bias) / _NETWORKS
        return cls(tuple(evidence), np.hstack(hidden).round(5), last.round(5))

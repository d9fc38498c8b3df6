"""How far the share of loans among unlabelled words lies from the share that a model expects."""

import numpy as np
from numpy.typing import ArrayLike

_REACH = 3.0  # spreads of the prior, beyond which no shift is tried
_STEPS = np.linspace(0, 1, 21)  # through a range of shifts
_CERTAIN = 50.0  # log-odds, beyond which no shift matters
_NEGLIGIBLE = 8.0  # nats below the likeliest shift


def prior_shift(
    log_odds: np.ndarray,
    prior: ArrayLike,
    *,
    weights: ArrayLike = 1.0,
    mean: float = 0.0,
    spread: float = 1.0,
) -> float:
    """What to add to all `log_odds`, which a model gave on the assumption of `prior` log-odds.

    The likelier a shift makes the words, the more it counts (Saerens, Latinne & Decaestecker
    2002); the result is the posterior mean, under a normal prior of this `mean` and `spread`.
    `prior` and `weights` are by word, or one number for all.
    """
    counts, expected = np.full(len(log_odds), weights, float), np.atleast_1d(prior)
    odds, usual = (np.exp(np.minimum(x, _CERTAIN), dtype=np.float32) for x in (log_odds, expected))

    def log_posterior(shifts: np.ndarray) -> np.ndarray:
        factor = np.exp(shifts, dtype=np.float32)[:, None]
        fit = np.log((1 + odds * factor) / (1 + usual * factor))
        found = fit @ counts - ((shifts - mean) / spread) ** 2 / 2
        return found - found.max()

    # Many words leave a narrow range of shifts, so a first look finds where to look closely.
    coarse = mean + spread * _REACH * (2 * _STEPS - 1)
    likely = np.flatnonzero(log_posterior(coarse) > -_NEGLIGIBLE)
    lowest, highest = coarse.take([likely[0] - 1, likely[-1] + 1], mode="clip")
    fine = lowest + (highest - lowest) * _STEPS
    belief = np.exp(log_posterior(fine))
    return float(fine @ belief / belief.sum())

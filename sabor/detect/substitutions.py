"""Which of its own sounds a language tends to put for a foreign one, before any loan is seen."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy.special import log_softmax

from sabor.detect.recipient import Recipient
from sabor.sounds.contrasts import CONTRASTS, contrast_table

_SAMPLE = 8  # words, after which half of a language's phones are taken to have been seen
_ANYTHING, _OTHER_PHONES = 0.01, 10  # the chance of a change to any phone, seen or not
# A first guess, on which `fit` improves. The weights left out are those of changes in manner.
_GUESS = {
    "same": 0.7, "same letter": 1.0, "added mark": -1.0, "vowels": 0.0, "height": -3.0,
    "backness": -2.5, "rounding": -1.0, "reduced vowel": 1.0, "place": -1.0, "articulator": -1.5,
    "devoicing": -1.2, "voicing": -1.8, "vowel and consonant": -7.0, "glide and its vowel": 5.0,
    "frequency": 0.4,
}  # fmt: skip
WEIGHT_NAMES = (*CONTRASTS, "frequency")
FIRST_WEIGHTS = np.array([_GUESS.get(name, -2.5) for name in WEIGHT_NAMES])


def substitution_features(words: Recipient, heard: Sequence[str]) -> np.ndarray:
    """[donor phone, phone, feature]. A softmax over phones sends a sound to the nearest one."""
    table = contrast_table(heard, words.phones)
    frequency = np.broadcast_to(_log_frequencies(words)[:, None], (*table.shape[:2], 1))
    return np.concatenate([table, frequency], axis=2)


def _log_frequencies(words: Recipient) -> np.ndarray:
    counts = np.bincount(words.codes, words.share[words.word_of_place])[: words.end] + 3
    return np.log(counts / counts.sum())


@lru_cache(maxsize=64)
def _known_contrasts(_heard: tuple[str, ...], _weights: bytes) -> dict[str, np.ndarray]:
    """To be filled by phone. The languages of a list have most of theirs in common."""
    return {}


def nearest_sounds(words: Recipient, heard: Sequence[str], weights: np.ndarray) -> np.ndarray:
    """[donor phone, phone]: the score of each substitution."""
    known = _known_contrasts(tuple(heard), weights.tobytes())
    if new := [phone for phone in words.phones if phone not in known]:
        weighed = np.einsum("hsc,c->sh", contrast_table(heard, new), weights[:-1])
        known.update(zip(new, weighed, strict=True))
    logits = np.column_stack([known[phone] for phone in words.phones])
    return logits + weights[-1] * _log_frequencies(words)


def chances(logits: np.ndarray, words: int) -> np.ndarray:
    """From rows of `nearest_sounds`, for a list of so many words."""
    # A short list may not show the phone that the language would really use.
    unseen, odds = 1 / (np.e * (1 + words / _SAMPLE)), np.exp(logits - np.max(logits, initial=0))
    anything = _ANYTHING / (logits.shape[1] + _OTHER_PHONES)
    return (1 - _ANYTHING) * odds / (odds.sum(1, keepdims=True) + unseen) + anything


def fit_weights(samples: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """The prior that best foretells each contact's substitutions.

    A sample is a contact's `substitution_features`, and its counts by donor phone and phone.
    """
    from scipy.optimize import minimize

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        away = weights - FIRST_WEIGHTS
        value, gradient = away @ away / 2, away.copy()
        for features, counts in samples:
            # The prior matters where counts are few, so common sounds must not drown rare ones.
            counts = counts / np.sqrt(counts.sum(1, keepdims=True) + 1)
            logs = log_softmax(features @ weights, axis=1)
            value -= np.sum(counts * logs)
            excess = np.exp(logs) * counts.sum(1, keepdims=True) - counts
            gradient += np.einsum("hs,hsf->f", excess, features)
        return value, gradient

    return minimize(loss, FIRST_WEIGHTS, jac=True, method="L-BFGS-B").x.round(3)

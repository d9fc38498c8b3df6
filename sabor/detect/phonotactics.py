"""How likely a word is as a word of its own language."""

import numpy as np

from sabor.detect.recipient import Recipient

# How many counts the shorter context weighs, at each step up to the trigram. Sharper
# models learn the stems that recur in derivatives, and so take loans for native words.
_SMOOTHING = (15.0, 20.0, 40.0, 120.0)
_UNSEEN = 6  # phones that a short list may have failed to show


def _ids(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1]


class Phonotactics:
    """An interpolated trigram model that scores each word without itself and its equal forms."""

    def __init__(self, words: Recipient) -> None:
        self._words = words
        size, codes = words.end + 1, words.codes
        last = np.where(words.offset > 0, np.roll(codes, 1), words.end)
        before = np.where(words.offset > 1, np.roll(codes, 2), words.end)
        kind = np.where(np.arange(size) == words.end, 2, words.vowel)
        shape = words.shape[words.word_of_place]
        self._levels = []
        for context in (0 * codes, kind[before] * 3 + kind[last], last, before * size + last):
            groups = (_ids(context * size + codes), _ids(context))
            self._levels.append([(ids, _ids(ids * len(words) + shape)) for ids in groups])
        vowels = words.vowel.sum() + _UNSEEN / 3
        consonants = words.end + _UNSEEN - vowels
        self._floor = np.array([0.46 / consonants, 0.38 / vowels, 0.16])[kind[codes]]

    def log_probabilities(self, weights: np.ndarray) -> np.ndarray:
        """By place, under the model in which each word counts as much as its weight."""
        counts = (weights * self._words.share)[self._words.word_of_place]
        probability = self._floor
        for level, smoothing in zip(self._levels, _SMOOTHING, strict=True):
            gram, context = (
                np.maximum(np.bincount(ids, counts)[ids] - np.bincount(own, counts)[own], 0)
                for ids, own in level
            )
            probability = (gram + smoothing * probability) / (context + smoothing)
        return np.log(probability)

    def strangeness(self, weights: np.ndarray) -> np.ndarray:
        """Each word's cross-entropy, in nats a place."""
        return -self._words.total(self.log_probabilities(weights)) / (self._words.lengths + 1)

    def foreignness(self, loans: np.ndarray) -> np.ndarray:
        """How much better each word fits the likely loans than the other words, in nats."""
        # A little of every word on the loans' side keeps a handful of loans from deciding.
        return self._words.total(
            self.log_probabilities(loans + 0.03) - self.log_probabilities(1 - loans)
        )

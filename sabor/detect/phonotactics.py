"""How likely a word is as a word of its own language."""

from functools import cached_property

import numpy as np

from sabor.detect.nursery import COINED, nursery_words
from sabor.detect.recipient import Recipient
from sabor.learn.codes import joint
from sabor.learn.ngrams import NgramModel, histories, preceding

# How many counts the shorter context weighs, at each step up to the trigram. Sharper
# models learn the stems that recur in derivatives, and so take loans for native words.
_SMOOTHING = (15.0, 20.0, 40.0, 120.0)
_SHARP = (10.0, 8.0, 6.0, 4.0)  # to tell loans from other words, recurring stems are welcome
_ODD = 0.12  # share of sounds that follow no pattern of the language
SUREST = 0.97  # of a loan; the rest of it still counts as a word of the language
_FEW, _HANDFUL = 25, 18  # words
_UNSEEN = 6  # phones that a short list may have failed to show
_SHARES = (0.46, 0.38, 0.16)  # of consonants, vowels and word ends, in a usual language
_EVERY_WORD = 0.03  # how far each counts as a loan, so that a handful of loans does not decide


class Phonotactics:
    """Trigram models that score each word without itself and its equal forms."""

    def __init__(self, words: Recipient) -> None:
        self._words = words
        # Nats by which any match is flattered, since a few words give no idea of what is native,
        # and since a mere handful was picked for looking foreign.
        self.doubt = float(np.log1p(_FEW / len(words) + (_HANDFUL / len(words)) ** 2))
        codes = words.codes
        last, before = (preceding(codes, words.starts, n, words.end) for n in (1, 2))
        kind = np.where(np.arange(words.end + 1) == words.end, 2, words.vowel)
        contexts = [0 * codes, kind[before] * 3 + kind[last], last, joint(before, last)]
        vowels = words.vowel.sum() + _UNSEEN / 3
        floor = (np.array(_SHARES) / [words.end + _UNSEEN - vowels, vowels, 1])[kind[codes]]
        self._floor = floor
        self._model = NgramModel(codes, words.starts, contexts, _SMOOTHING, floor, words.shape)

    @cached_property
    def _detailed(self) -> NgramModel:
        """With length, tone and marked boundaries, and one sound more of context."""
        words = self._words
        codes = joint(joint(words.codes, words.mark), words.joint.astype(int))
        contexts = histories(codes, words.starts, len(_SHARP))
        return NgramModel(codes, words.starts, contexts, _SHARP, forms=words.shape)

    @cached_property
    def _nursery_words(self) -> np.ndarray:
        return nursery_words(self._words)

    @cached_property
    def plain(self) -> np.ndarray:
        """`chance` where all words count alike."""
        return self.chance(np.ones(len(self._words)))

    def without_loans(self, loans: np.ndarray) -> np.ndarray:
        """`chance` where each word counts as far as it is no loan."""
        return self.chance(1 - SUREST * loans)

    def chance(self, weights: np.ndarray) -> np.ndarray:
        """By place, what a match must beat: a word of the language, with now and then an odd sound.

        Without the odd sounds, any word with a rare one would match whatever has its like. A
        nursery word is likely in any language.
        """
        logs = np.log((1 - _ODD) * np.exp(self.log_probabilities(weights)) + _ODD * self._floor)
        for word in self._nursery_words:
            own = logs[self._words.starts[word] : self._words.starts[word + 1]]
            own *= min(COINED / own.sum(), 1)
        return logs

    def log_probabilities(self, weights: np.ndarray) -> np.ndarray:
        """By place, under the model in which each word counts as much as its weight."""
        return self._model.log_probabilities(weights * self._words.share)

    def foreignness(self, loans: np.ndarray, *, detailed: bool = False) -> np.ndarray:
        """How much better each word fits the likely loans than the other words, in nats."""
        sides = np.column_stack([loans + _EVERY_WORD, 1 - loans]) * self._words.share[:, None]
        both = (self._detailed if detailed else self._model).log_likelihoods(sides)
        return both[:, 0] - both[:, 1]

"""An n-gram model of weighted words, which scores each word as if it had never seen it.

The words lie end to end in one array of `symbols`, each followed by a symbol for its end, and
`starts` has the place where each word begins and the place after the last one. For *ta*, *at*:

    symbols, starts = np.array([0, 1, 2, 1, 0, 2]), np.array([0, 3, 6])
    model = NgramModel(symbols, starts, histories(symbols, starts, order=3))
    foreignness = model.log_likelihoods(loans) - model.log_likelihoods(1 - loans)

A context need not be the last few sounds: any number by place will do, such as one for "after a
consonant and a vowel". (`sounds.ngrams` has the unweighted model of the published methods.)
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from sabor._util.compiled import kernel
from sabor.learn.codes import joint, side_by_side


def preceding(symbols: np.ndarray, starts: np.ndarray, distance: int, pad: int) -> np.ndarray:
    """By place, the symbol so many places earlier in the same word, or `pad` if there is none."""
    places = np.arange(len(symbols)) - distance
    first = starts[:-1].repeat(starts[1:] - starts[:-1])
    return np.where(places >= first, symbols.take(places, mode="clip"), pad)


def histories(symbols: np.ndarray, starts: np.ndarray, order: int) -> list[np.ndarray]:
    """The usual contexts: by place, a number for the last 0, 1, ... `order` - 1 symbols."""
    contexts, pad = [np.zeros_like(symbols)], symbols.max(initial=0) + 1
    for distance in range(1, order):
        contexts.append(joint(contexts[-1], preceding(symbols, starts, distance, pad)))
    return contexts


class NgramModel:
    """Predicts each symbol from its `contexts`, of which each leans on the one before it.

    strengths: for each context (or one for all), how many counts the estimate from the
        previous context weighs.
    floor: what the first context leans on; a probability by place, or one for all. By default
        the symbols that occur, and one that does not, are equally likely.
    forms: by word, a number that equal forms share. They are left out together.
    discount: above 0, makes it a Kneser-Ney model (Chen & Goodman 1999). Each n-gram gives up
        so much of its first count, and a shorter one counts the different longer ones that it
        ends. Each context must then be a refinement of the one before it.
    """

    def __init__(
        self,
        symbols: np.ndarray,
        starts: np.ndarray,
        contexts: Sequence[np.ndarray],
        strengths: ArrayLike = 1.0,
        floor: ArrayLike | None = None,
        forms: np.ndarray | None = None,
        discount: float = 0.0,
    ) -> None:
        if floor is None:
            floor = 1 / (np.count_nonzero(np.bincount(symbols)) + 1)
        if forms is None:
            forms = np.arange(len(starts) - 1)
        self._starts = np.array(starts, np.int64)
        self._grams = side_by_side([joint(context, symbols) for context in contexts])
        self._contexts = side_by_side(contexts)
        self._strengths = np.full(len(contexts), strengths, float)
        self._floor = np.full(len(symbols), floor, float)
        self._discount = float(discount)
        self._by_form = np.argsort(forms, kind="stable")
        self._form_starts = np.append(0, np.cumsum(np.bincount(forms)))

    def log_probabilities(self, weights: np.ndarray) -> np.ndarray:
        """By place, under the model in which each other word counts as much as its weight.

        With a table of words by models for `weights`, the result is one of places by models.
        """
        if not len(weights):
            return np.zeros(weights.shape)
        found = _left_out(
            self._grams,
            self._contexts,
            self._starts,
            self._by_form,
            self._form_starts,
            np.array(weights.reshape(len(weights), -1), float, order="C"),
            self._floor,
            self._strengths,
            self._discount,
        )
        return np.log(found, out=found).reshape(len(found), *weights.shape[1:])

    def log_likelihoods(self, weights: np.ndarray) -> np.ndarray:
        """The same by word: the sum over its places."""
        return np.add.reduceat(self.log_probabilities(weights), self._starts[:-1])


@kernel(nogil=True, error_model="numpy")
def _left_out(
    grams: np.ndarray,
    contexts: np.ndarray,
    starts: np.ndarray,
    by_form: np.ndarray,
    form_starts: np.ndarray,
    weights: np.ndarray,
    floor: np.ndarray,
    strengths: np.ndarray,
    discount: float,
) -> np.ndarray:
    """Count all words. Then take out each form in turn, score it, and put it back."""
    levels, models = grams.shape[1], weights.shape[1]
    counts = np.zeros((grams.max() + 1, models))
    totals = np.zeros((contexts.max() + 1, models))  # the counts, summed by context
    kinds = np.zeros_like(totals)  # the same with no count above 1: how many n-grams there are
    added = np.zeros(models)

    def count(words: np.ndarray, sign: float) -> None:
        for word in words:
            if not weights[word].any():
                continue
            for place in range(starts[word], starts[word + 1]):
                for m in range(models):
                    added[m] = sign * weights[word, m]
                for level in range(levels - 1, -1, -1):
                    gram, context = grams[place, level], contexts[place, level]
                    for m in range(models):
                        before = counts[gram, m]
                        counts[gram, m] += added[m]
                        totals[context, m] += added[m]
                        if discount:
                            added[m] = min(counts[gram, m], 1.0) - min(before, 1.0)
                            kinds[context, m] += added[m]

    count(by_form, 1.0)
    found = np.empty((len(grams), models))
    for form in range(len(form_starts) - 1):
        words = by_form[form_starts[form] : form_starts[form + 1]]
        count(words, -1.0)
        for word in words:
            for place in range(starts[word], starts[word + 1]):
                for m in range(models):
                    found[place, m] = floor[place]
                for level in range(levels):
                    gram, context = grams[place, level], contexts[place, level]
                    strength = strengths[level]
                    for m in range(models):
                        seen = max(counts[gram, m], 0.0)  # rounding may have left it just below
                        own = seen - discount * min(seen, 1.0)
                        lent = (discount * kinds[context, m] + strength) * found[place, m]
                        found[place, m] = (own + lent) / (totals[context, m] + strength)
        count(words, 1.0)
    return found

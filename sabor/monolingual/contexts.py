"""What each symbol of a word becomes in another language, judged from the whole word.

The transducer reads from left to right, and remembers a few symbols. This model also sees what
follows, and how the word begins: that *m* is dropped if *a* and a consonant come next, or that
the last vowel gains an *s* after a plural prefix. It is a multinomial logistic regression.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Self

import numpy as np
from scipy.special import log_softmax

from sabor._util.compiled import kernel
from sabor.monolingual.alignment import Alignment, best_path, spans
from sabor.sounds.classes import VOWEL, sonority
from sabor.wordlist import Segments

REACH = 3  # symbols to each side
# The runs of symbols, and of vowels and consonants, that count: how far to the left and right.
WINDOWS = [(a, b) for a in range(REACH + 1) for b in range(REACH + 1) if a + b <= REACH + 1]
SHAPES = ((1, 1), (2, 2), (1, 3))
EPOCHS, RATE = 4, 0.15
UNSEEN = -10.0  # nats for a change never seen


def _features(word: Segments) -> list[list[Hashable]]:
    """For each symbol, what is true of it and its surroundings."""
    edge = ("",) * REACH
    symbols = (*edge, *word, *edge)
    vowels = (*edge, *(sonority(symbol) == VOWEL for symbol in word), *edge)
    rows: list[list[Hashable]] = []
    for before, symbol in enumerate(word):
        at, after = before + REACH, len(word) - before - 1
        facts = [
            *(symbols[at - left : at + right + 1] for left, right in WINDOWS),
            *(vowels[at - left : at + right + 1] for left, right in SHAPES),
            symbols[at - 2],
            symbols[at + 2],
            min(before, REACH),
            min(after, 2 * REACH),
            (min(before, REACH), len(word)),
            (min(after, REACH), word[:1]),
            (min(after, REACH), word[:2]),
        ]
        rows.append([(symbol, kind, fact) for kind, fact in enumerate(facts)])
    return rows


@kernel()
def _train(
    features: np.ndarray, answers: np.ndarray, choices: np.ndarray, order: np.ndarray
) -> np.ndarray:
    """Weights by feature and choice, with AdaGrad. Each row has its own number of `choices`."""
    weights = np.zeros((features.max() + 1, choices.max()), np.float32)
    squares = np.ones_like(weights)
    for _ in range(EPOCHS):
        for row in order:
            scores = weights[features[row], : choices[row]].sum(axis=0)
            slopes = np.exp(scores - scores.max())
            slopes /= slopes.sum()
            slopes[answers[row]] -= 1
            for feature in features[row]:
                for choice, slope in enumerate(slopes):
                    squares[feature, choice] += slope * slope
                    weights[feature, choice] -= RATE * slope / np.sqrt(squares[feature, choice])
    return weights


class ContextModel:
    def fit(self, alignments: Sequence[Alignment]) -> Self:
        self._chunks: dict[str, dict[Segments, int]] = defaultdict(dict)  # numbered by symbol
        self._numbers: dict[Hashable, int] = {}
        features, answers = [], []
        for units in alignments:
            for row in _features(tuple(symbol for symbol, _ in units)):
                features.append([self._numbers.setdefault(f, len(self._numbers)) for f in row])
            for symbol, chunk in units:
                answers.append(self._chunks[symbol].setdefault(chunk, len(self._chunks[symbol])))
        if answers:
            choices = [len(self._chunks[symbol]) for units in alignments for symbol, _ in units]
            order = np.random.default_rng(0).permutation(len(answers))
            self._weights = _train(np.array(features), np.array(answers), np.array(choices), order)
        return self

    def scores(self, word: Segments, results: Sequence[Segments]) -> list[float]:
        """The log probability that the word becomes each result, by their best alignment."""
        chunks: dict[Segments, int] = {}
        coded = [
            np.array([[chunks.setdefault(c, len(chunks)) for c in row] for row in spans(result)])
            for result in results
        ]
        table = np.full((len(word), len(chunks)), UNSEEN)
        for row, symbol, features in zip(table, word, _features(word), strict=True):
            for chunk, score in self._spread(symbol, features).items():
                if chunk in chunks:
                    row[chunks[chunk]] = score
        return [max(best_path(table.take(ids, axis=1))[1], UNSEEN * len(ids)) for ids in coded]

    def _spread(self, symbol: str, features: Sequence[Hashable]) -> dict[Segments, float]:
        """The log probability of each chunk that the symbol has been seen to become."""
        if not (chunks := self._chunks.get(symbol)):
            return {(symbol,): 0.0}
        known = [self._numbers[feature] for feature in features if feature in self._numbers]
        scores = log_softmax(self._weights[known, : len(chunks)].sum(axis=0))
        return dict(zip(chunks, scores.tolist(), strict=True))

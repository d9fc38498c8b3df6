from collections import Counter

import numpy as np
import pytest

from sabor.learn.codes import numbered
from sabor.learn.ngrams import NgramModel, histories

WORDS = ["kata", "taki", "kata", "mata", "", "tatatata", "kami"]
WEIGHTS = np.array([1, 0.4, 0.7, 0, 1, 2, 1])
STRENGTHS = (1.0, 2.0, 5.0)


def model_of(words, **options):
    symbols = numbered("".join(word + "$" for word in words))
    starts = np.cumsum([0, *(len(word) + 1 for word in words)])
    contexts = histories(symbols, starts, 3)
    return NgramModel(symbols, starts, contexts, STRENGTHS, forms=numbered(words), **options)


def trigrams(word):
    return [f"^^{word}$"[at : at + 3] for at in range(len(word) + 1)]


def by_the_book(word, discount):
    """The probabilities of a word's symbols under a model counted afresh without that word."""
    levels = [Counter(), Counter(), Counter()]
    for other, weight in zip(WORDS, WEIGHTS, strict=True):
        for gram in trigrams(other):
            levels[2][gram] += weight * (other != word)
    for n in (1, 0):
        for gram, count in levels[n + 1].items():
            levels[n][gram[1:]] += min(count, 1) if discount else count
    for trigram in trigrams(word):
        p = 1 / (len(set("".join(WORDS) + "$")) + 1)
        for n, (counts, strength) in enumerate(zip(levels, STRENGTHS, strict=True)):
            gram = trigram[2 - n :]
            rivals = [count for other, count in counts.items() if other[:-1] == gram[:-1]]
            lent = discount * sum(min(count, 1) for count in rivals) + strength
            own = counts[gram] - discount * min(counts[gram], 1)
            p = (own + lent * p) / (sum(rivals) + strength)
        yield p


@pytest.mark.parametrize("discount", [0, 0.8])
def test_each_word_is_scored_by_the_model_of_the_other_forms(discount):
    model = model_of(WORDS, discount=discount)
    expected = [np.log(list(by_the_book(word, discount))) for word in WORDS]
    assert model.log_probabilities(WEIGHTS) == pytest.approx(np.concatenate(expected))
    assert model.log_likelihoods(WEIGHTS) == pytest.approx([part.sum() for part in expected])


def test_each_column_of_weights_is_a_model_of_its_own():
    model, columns = model_of(WORDS, discount=0.8), np.c_[WEIGHTS, WEIGHTS[::-1], 0 * WEIGHTS]
    apart = np.column_stack([model.log_likelihoods(column) for column in columns.T])
    assert model.log_likelihoods(columns) == pytest.approx(apart)


def test_with_nothing_to_learn_from_the_floor_stands():
    assert np.exp(model_of(["ta"], floor=[0.5, 0.3, 0.2]).log_likelihoods(np.ones(1))) == (
        pytest.approx([0.03])
    )
    assert model_of([]).log_likelihoods(np.ones(0)).shape == (0,)

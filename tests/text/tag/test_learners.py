from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from sabor.learn.trees import Trees
from sabor.text.tag.crf import Crf
from sabor.text.tag.density import richness, usual_odds


def spans_of(path):
    for start, state in enumerate(path):
        if state % 2:
            end = start + 1
            while end < len(path) and path[end] == state + 1:
                end += 1
            yield start, end, state // 2


@pytest.mark.parametrize("seed", range(5))
def test_span_probabilities_equal_a_count_of_all_labellings(seed):
    random = np.random.default_rng(seed)
    scores, transitions = random.normal(size=(4, 5)), random.normal(size=(5, 5))
    weight, total = Counter(), 0
    for path in product(range(5), repeat=4):
        if all(b in (0, 1, 3) or a in (b - 1, b) for a, b in pairwise((0, *path))):
            moves = sum(transitions[a, b] for a, b in pairwise(path))
            total += (value := np.exp(scores[range(4), path].sum() + moves))
            weight.update(dict.fromkeys(spans_of(path), value))
    crf = Crf({str(at): row for at, row in enumerate(scores)}, transitions)
    found = {span[:3]: span[3] for span in crf.spans([{str(at): 1} for at in range(4)], 1e-12)}
    assert found == pytest.approx({span: value / total for span, value in weight.items()})


def test_fitted_weights_give_back_the_rates_of_the_corpus():
    # The names would derail CRFsuite's own report, and the second source never occurs.
    word, other = {"bias": 1.0, "a --> b: 1\n": 1.0}, {"bias": 1.0, "x": 1.0}
    sequences = [([other, word], [0, 1])] * 600 + [([other, word], [0, 0])] * 200
    [(start, end, source, probability)] = Crf.fit(sequences, 2).spans([other, word], 0.02)
    assert (start, end, source) == (1, 2, 0)
    assert probability == pytest.approx(0.75, abs=0.02)


def test_negative_values_are_evidence_too():
    likely, unlikely = [{"bias": 1.0, "odds": -1.0}], [{"bias": 1.0, "odds": -5.0}]
    crf = Crf.fit([(likely, [1]), (unlikely, [0])] * 100, 1)
    assert (len(list(crf.spans(likely, 0.9))), list(crf.spans(unlikely, 0.1))) == (1, [])


def test_a_sum_of_trees_gives_the_weighted_sum_of_their_odds():
    rows = np.random.default_rng(0).normal(size=(300, 2))
    table, targets = {"a": rows[:, 0], "b": rows[:, 1]}, rows.prod(axis=1) > 0
    parts = [Trees.fit(table, targets, np.ones(300), num_iterations=n) for n in (3, 5)]
    expected = (parts[0].of_rows(rows) + parts[1].of_rows(rows)) / 4
    assert Trees.sum_of(parts, 0.25).of_rows(rows) == pytest.approx(expected, abs=1e-5)


def odds_of_words(share, count=2000):
    """Calibrated log-odds of a model that expects 1 in 21, in a text with another share."""
    random = np.random.default_rng(0)
    return 3 * random.normal(np.where(random.random(count) < share, 1.5, -1.5)) - np.log(20)


@pytest.mark.parametrize(("share", "shift"), [(0.005, 0), (1 / 21, 0), (0.07, 0), (0.5, 3)])
def test_only_a_clearly_richer_text_shifts_the_odds(share, shift):
    usual, stems = usual_odds(odds_of_words(1 / 21)), list(map(str, range(2000)))
    assert richness(odds_of_words(share), stems, usual) == pytest.approx(shift, abs=0.25)


def test_one_word_used_again_and_again_makes_no_text_rich():
    odds = np.concatenate([odds_of_words(1 / 21, 200), np.full(200, 6.0)])
    assert richness(odds, [*map(str, range(200)), *["podcast"] * 200], -3.0) == 0

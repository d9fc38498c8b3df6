from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from sabor.text.tag.crf import Crf
from sabor.text.tag.trees import Trees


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


def test_exported_trees_equal_scikit_learn(monkeypatch):
    learners, fit = [], HistGradientBoostingClassifier.fit
    monkeypatch.setattr(
        HistGradientBoostingClassifier, "fit", lambda *a: learners.append(a[0]) or fit(*a)
    )
    rows, new = np.random.default_rng(0).normal(size=(2, 600, 4)).round(1)
    trees = Trees.fit(rows, rows[:, 0] * rows[:, 1] > 0.3, seed=0)
    assert trees.odds(new) == pytest.approx(learners[0].decision_function(new), abs=1e-3)

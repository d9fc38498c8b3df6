"""The regression that tells a travelled word from a cognate."""

import numpy as np
import pytest
from scipy.special import expit

from sabor.detect.descent import KINSHIPS, WITNESSES, Shared, fit_descent

SIZE = 4000


@pytest.fixture
def pairs():
    """One for each word; every other one is with a relative."""
    random, zeros = np.random.default_rng(0), np.zeros(SIZE)
    of_words = dict.fromkeys(WITNESSES, zeros)
    of_words["in families"] = random.uniform(0, 3, SIZE)
    of_pairs = {
        "closeness": 0.4 * (np.arange(SIZE) % 2),
        "borrowed share": random.uniform(0.05, 0.95, SIZE),
        "posterior": zeros + 9,
        "total": zeros,
        "irregular": zeros,
        "support": zeros,
        "relation": zeros,
        "closer than its peers": zeros,
    }
    return Shared.of(of_words, of_pairs, np.arange(SIZE)), of_words, of_pairs


def test_with_no_labels_the_spread_alone_decides(pairs):
    shared, _, of_pairs = pairs
    weights = fit_descent([(shared, np.full(SIZE, np.nan), np.ones(SIZE))])
    assert shared.pair.tolist() == list(range(1, SIZE, 2))
    assert shared.borrowed(weights) == pytest.approx(of_pairs["borrowed share"][shared.pair])


def test_labels_teach_which_witness_to_believe(pairs):
    shared, of_words, _ = pairs
    loans = expit(2 * of_words["in families"] - 3)
    found = fit_descent([(shared, loans, np.full(SIZE, 10))])
    weights = dict(zip(WITNESSES, found[KINSHIPS.index("near")], strict=True))
    assert found[KINSHIPS.index("distant")].tolist() == [name == "spread" for name in WITNESSES]
    assert weights["in families"] == pytest.approx(2, abs=0.2)
    assert weights["spread"] == pytest.approx(0, abs=0.1)

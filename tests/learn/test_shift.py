import numpy as np
import pytest
from scipy.special import logit

from sabor.learn.shift import prior_shift


@pytest.mark.parametrize("share", [0.05, 0.3, 0.6])
def test_the_share_of_loans_is_found_without_labels(share):
    rng = np.random.default_rng(0)
    clue = rng.normal(np.where(np.arange(5000) < 5000 * share, 1.5, -1.5))
    expected = logit(0.3)
    shift = prior_shift(expected + 3 * clue, expected)
    assert expected + shift == pytest.approx(logit(share), abs=0.1)


def test_words_that_say_nothing_leave_the_prior_as_it_is():
    prior = np.array([-2.0, 0, 1])
    assert prior_shift(prior, prior, mean=-1, spread=2) == pytest.approx(-1)
    assert prior_shift(prior + 9, prior, weights=0) == pytest.approx(0)
    assert prior_shift(prior[:0], 0.0) == pytest.approx(0)

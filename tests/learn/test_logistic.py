import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from sabor.learn.logistic import fit_logistic


def sample(rows, columns):
    rng = np.random.default_rng(0)
    table = rng.normal(size=(rows, columns)) * (rng.random((rows, columns)) < 0.3)
    return rng, table, rng.random(rows) < expit(table @ rng.normal(size=columns))


@pytest.mark.parametrize("columns", [5, 300])
@pytest.mark.parametrize("kind", [np.array, sparse.csr_array, sparse.coo_matrix])
def test_it_agrees_with_scikit_learn(kind, columns):
    rng, table, loans = sample(400, columns)
    weights = rng.random(400)
    theirs = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-10).fit(table, loans, weights)
    ours = fit_logistic(kind(table), loans, weights=weights, precision=2)
    assert ours == pytest.approx(theirs.coef_[0], abs=1e-3)


def test_soft_targets_give_back_the_coefficients_behind_them_beside_an_offset():
    rng, table, _ = sample(200, 3)
    offset, true = rng.normal(size=200), np.array([2.0, -1.0, 0.5])
    found = fit_logistic(table, expit(offset + table @ true), offset=offset, precision=1e-6)
    assert found == pytest.approx(true, abs=1e-4)


def test_each_coefficient_is_held_to_its_own_prior():
    _, table, loans = sample(200, 2)
    held, free = fit_logistic(table, loans, mean=[4, 4], precision=[1e8, 0.01])
    assert held == pytest.approx(4) and abs(free - 4) > 1
    assert fit_logistic(table[:0], loans[:0], mean=[4, 5]).tolist() == [4, 5]


def test_a_prior_on_the_wrong_side_of_classes_far_apart_is_overcome():
    table = np.array([[-50.0], [-40], [40], [50]])
    assert 0 < fit_logistic(table, [0, 0, 1, 1], mean=-3, precision=0.1)[0] < 1

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from sabor.errors import SaborError
from sabor.evaluation.folds import score_split, split_by_concept, split_by_row
from sabor.evaluation.loans import outcomes, score_sources
from sabor.evaluation.scores import Counts, count, expected_calibration_error
from sabor.evaluation.significance import compare_in_blocks, randomisation_test
from sabor.learn.folds import deal
from sabor.prediction import Prediction, Source
from sabor.wordlist import Form, Label, Wordlist


def word(label, language="Quechua", id="1", concept="HORSE"):
    return Form(id, language, concept, "kawallu", (), (), label=label, cells={"NOTE": "a loan"})


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=12))
def test_ratios_equal_scikit_learns(verdicts):
    gold, predicted = zip(*verdicts, strict=True)
    counts = count(gold, predicted)
    expected = metrics.precision_recall_fscore_support(
        gold, predicted, average="binary", zero_division=0
    )
    assert (counts.precision, counts.recall, counts.f1) == pytest.approx(expected[:3])
    assert counts.accuracy == pytest.approx(np.mean(np.equal(gold, predicted)))


def test_calibration_error_weighs_each_bin_by_its_size():
    # Three words at 0.9 of which two are loans; one at 1.0 joins them; one at 0.2 is no loan.
    error = expected_calibration_error([1, 1, 0, 1, 0], [0.9, 0.9, 0.9, 1.0, 0.2])
    assert error == pytest.approx((abs(3.7 - 3) + 0.2) / 5)


@pytest.mark.parametrize(
    ("label", "detected", "source", "donors", "expected"),
    [
        (Label(True, "Spanish"), True, "Spanish", ["Spanish"], "tp"),
        (Label(True, "spanish"), True, "SPANISH", ["Spanish"], "tp"),
        (Label(True, "Spanish"), True, None, ["Spanish"], "tp"),
        (Label(True, "Spanish"), False, None, ["Spanish"], "fn"),
        (Label(True, "Spanish"), True, "Portuguese", ["Spanish"], "fn"),
        (Label(True, "Spanish"), True, "Portuguese", ["Spanish", "Portuguese"], "fp"),
        (Label(True, "Aymara"), True, "Spanish", ["Spanish"], "fp"),
        (Label(True, "Aymara"), True, "Aymara", ["Spanish"], "tn"),
        (Label(True, "Aymara"), True, "Spanish", [], "tp"),
        (Label(True), False, None, [], "fn"),
        (Label(False), True, None, [], "fp"),
        (Label(False), False, None, ["Spanish"], "tn"),
        (Label(False), True, None, ["Quechua"], ""),
        (None, True, "Spanish", ["Spanish"], ""),
    ],
)
def test_outcomes(label, detected, source, donors, expected):
    prediction = Prediction("1", detected, source=source and Source(source))
    assert outcomes([(word(label), prediction)], donors) == [expected]


def test_source_words_match_without_case_and_accents():
    loan = word(Label(True, "Spanish", "Azúcar"))
    sources = [Source("Spanish", "azucar"), Source("Spanish", "miel"), Source("Italian", "azucar")]
    verdicts = [(loan, Prediction("1", True, source=source)) for source in sources]
    verdicts.append((word(Label(True, "Spanish")), verdicts[0][1]))
    assert score_sources(verdicts, ["Spanish"]) == (3, 2, 1)


@given(st.lists(st.integers(0, 30)), st.integers(2, 7))
def test_dealing_keeps_keys_together_in_even_folds(keys, k):
    folds = dict(zip(keys, deal(keys, k).tolist(), strict=True))
    assert deal(keys[::-1], k).tolist() == [folds[key] for key in keys[::-1]]
    n = len(folds)
    sizes = [list(folds.values()).count(fold) for fold in range(k)]
    assert sizes == [(i + 1) * n // k - i * n // k for i in range(k)]


WORDS = Wordlist(
    tuple(word(Label(n < 4, "Spanish"), id=str(n), concept=f"C{n // 2}") for n in range(14))
)


def test_splits_part_the_words():
    splits = split_by_concept(WORDS, 3)
    assert sorted(w.id for _, test in splits for w in test) == sorted(w.id for w in WORDS)
    for training, test in splits:
        assert len(training) + len(test) == len(WORDS)
        assert not {w.concept for w in training} & {w.concept for w in test}
    assert split_by_concept(WORDS, 3, seed=1) != splits
    assert tuple(map(len, split_by_row(WORDS, 4))) == (10, 4)
    with pytest.raises(SaborError, match="7 concepts into 8"):
        split_by_concept(WORDS, 8)


def test_a_detector_sees_no_test_label():
    class Cheat:
        def fit(self, wordlist):
            assert all(form.label for form in wordlist)
            return self

        def predict(self, wordlist):
            return [Prediction(form.id, bool(form.label or form.cells)) for form in wordlist]

    assert score_split(Cheat(), (WORDS, WORDS), ["Spanish"]) == Counts(tn=10, fn=4)


def test_two_methods_compare_as_in_a_paired_t_test():
    a, b = np.random.default_rng(0).normal(0.8, 0.03, (2, 10))
    found, paired = compare_in_blocks([a, b]), stats.ttest_rel(a, b)
    assert (found.f, found.p) == pytest.approx((paired.statistic**2, paired.pvalue))
    low, high = paired.confidence_interval()
    assert found.limits[1] - found.limits[0] == pytest.approx((high - low) / 2, rel=0.01)


def test_folds_as_blocks_reveal_a_small_steady_lead():
    rng = np.random.default_rng(0)
    noise = rng.normal(0, 0.004, (5, 10))
    table = rng.normal(0.8, 0.05, 10) + noise - noise.mean(axis=1, keepdims=True)
    table += np.array([[0.01], [0], [0], [0], [-0.01]])
    found = compare_in_blocks(table)
    assert (found.degrees, found.p < 0.001) == ((4, 36), True)
    assert [found.standing(method) for method in range(5)] == ["above", "", "", "", "below"]


def test_equal_methods_do_not_differ():
    found = compare_in_blocks([[0.7, 0.81, 0.93]] * 3)
    assert (found.p, found.standing(0)) == (1, "")


def test_randomisation_counts_the_splits_as_extreme():
    assert randomisation_test([1, 2, 3, 4], [11, 12, 13, 14]) == pytest.approx(2 / 70)

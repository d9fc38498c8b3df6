"""What every word-list detector promises. A new detector adds one line to `DETECTORS`."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from sabor.detect import build_detector
from sabor.evaluation.folds import split_by_concept, without_labels
from sabor.evaluation.loans import score_loans
from sabor.io import read_wordlist
from sabor.monolingual.methods import make_detector
from sabor.multilingual import Classifier, ClosestMatch, CognateBased, LeastCrossEntropy

DONORS = ["Lendish"]
# Each entry makes a fresh detector, given the list that it will be fitted on.
DETECTORS = {
    "closest": lambda _: ClosestMatch(DONORS),
    "closest-anywhere": lambda _: ClosestMatch(DONORS, "ned", restrict="none"),
    "cognate": lambda _: CognateBased(DONORS),
    "least": lambda _: LeastCrossEntropy(DONORS),
    "least-inherited": lambda _: LeastCrossEntropy(DONORS, "inherited"),
    "classifier": lambda _: Classifier(DONORS, least=["dominant"], cognate=True),
    "classifier-rbf": lambda _: Classifier(DONORS, learner="rbf"),
    "detect": lambda wordlist: build_detector(wordlist, DONORS),
    "monolingual": lambda _: make_detector(),
    "bag-of-sounds": lambda _: make_detector("bag-of-sounds"),
    "inherited-markov": lambda _: make_detector("inherited-markov"),
    "competing-markov": lambda _: make_detector("competing-markov"),
    "features-logistic": lambda _: make_detector("features-logistic"),
}


@pytest.fixture(scope="module")
def split():
    wordlist = read_wordlist(Path(__file__).with_name("data") / "invented.tsv")
    return split_by_concept(wordlist, 3)[0]


@pytest.fixture(scope="module", params=DETECTORS)
def make(request):
    return DETECTORS[request.param]


@pytest.fixture(scope="module")
def fitted(make, split):
    return make(split[0]).fit(split[0])


@pytest.fixture(scope="module")
def predictions(fitted, split):
    return fitted.predict(without_labels(split[1]))


def test_one_prediction_a_word_in_order(predictions, split):
    assert [prediction.id for prediction in predictions] == [form.id for form in split[1]]


def test_predictions_are_well_formed(predictions, split):
    words = {form.id: form for part in split for form in part}
    for prediction in predictions:
        assert isinstance(prediction.detected, bool)
        assert prediction.probability is None or 0 <= prediction.probability <= 1
        assert len(prediction.form_aligned) == len(prediction.source_aligned)
        if prediction.detected:
            assert (prediction.probability, prediction.score) != (None, None)
            assert prediction.reason
        if source := prediction.source:
            assert prediction.detected
            assert source.language != words[prediction.id].language
            assert not source.id or words[source.id].form == source.form


def test_finds_plain_loans_among_new_words(predictions, split):
    assert score_loans(zip(split[1], predictions, strict=True), DONORS).f1 >= 0.7


def test_predicting_again_gives_the_same(fitted, predictions, split):
    fitted.predict(split[0])
    assert fitted.predict(without_labels(split[1])) == predictions


def test_fit_returns_the_detector_and_prints_nothing(make, split, capsys):
    detector = make(split[0])
    assert detector.fit(split[0]) is detector
    detector.predict(split[1])
    assert capsys.readouterr() == ("", "")


def test_row_order_changes_no_verdict(make, predictions, split):
    training, test = (
        replace(part, rows=tuple(random.Random(1).sample(part.rows, len(part.rows))))
        for part in split
    )
    shuffled = make(training).fit(training).predict(without_labels(test))

    def verdicts(found):
        return {prediction.id: (prediction.detected, prediction.source) for prediction in found}

    assert verdicts(shuffled) == verdicts(predictions)

"""The published methods on lists small enough to work out by hand."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.svm import SVC

from sabor.errors import SaborError
from sabor.evaluation.folds import without_labels
from sabor.evaluation.loans import score_loans
from sabor.io import read_wordlist
from sabor.multilingual import Classifier, ClosestMatch, CognateBased, LeastCrossEntropy, closest
from sabor.multilingual.boundary import learn_boundary
from sabor.multilingual.clusters import Clusters
from sabor.multilingual.words import Words
from sabor.sounds.classes import import_lingpy
from sabor.sounds.segments import clean
from sabor.wordlist import Form, Label, Wordlist


def listed(*lines):
    """Each line is `language concept segments...`, and a language's first letter its family."""
    forms = []
    for number, line in enumerate(lines, 1):
        language, concept, *tokens = line.split()
        spelt, tokens = "".join(tokens), tuple(tokens)
        forms.append(
            Form(str(number), language, concept, spelt, tokens, clean(tokens), family=language[0])
        )
    return Wordlist(tuple(forms))


def judge(detector, wordlist):
    return detector.fit(wordlist).predict(wordlist)


@pytest.fixture(scope="module")
def wordlist(invented):
    return read_wordlist(invented)


@pytest.mark.parametrize("method", [ClosestMatch, CognateBased])
def test_the_source_is_the_best_donor_word_not_the_first(method):
    # All three have the same sound classes.
    words = listed("Spanish C g a d a", "Spanish C k a t a", "Quechua C k a t a")
    found = judge(method(), words)[2]
    assert (found.source.form, found.source.id, found.alternative.form) == ("kata", "2", "gada")


def test_a_second_donor_that_is_nearly_as_close_is_shown():
    words = listed("Spanish C b a k a", "Portuguese C v a k a", "Quechua C b a k a")
    found = judge(ClosestMatch(["Spanish", "Portuguese"]), words)[2]
    assert (found.source.language, found.alternative.language) == ("Spanish", "Portuguese")


@pytest.mark.parametrize("method", [ClosestMatch, CognateBased])
@pytest.mark.parametrize("function", ["sca", "sca_ov", "sca_lo", "ned"])
@pytest.mark.parametrize("marked", ["b a ⁵⁵ k a ²¹", "b a + k a", "+ b + + a k a _"])
def test_tones_and_boundaries_hide_no_loan(method, function, marked):
    found = judge(method(function=function), listed("Spanish C b a k a", f"Quechua C {marked}"))[1]
    assert (found.detected, found.score) == (True, 1)
    assert found.form_aligned == found.source_aligned == ("b", "a", "k", "a")


def test_closest_needs_less_than_the_threshold_but_clusters_merge_at_it():
    words = listed("Spanish C b a k a", "Quechua C w a k u")
    assert not judge(ClosestMatch(function="ned", thresholds=[0.5]), words)[1].detected
    assert judge(CognateBased(function="ned", thresholds=[0.5]), words)[1].detected


@pytest.mark.parametrize(
    ("restrict", "sources"),
    [
        ("target", ["", "", "", ""]),
        ("central", ["mesa", "mesa", "", ""]),
        ("nested", ["mesa", "", "", ""]),
        ("none", ["mesa", "mesa", "mesa", "mesa"]),
    ],
)
def test_concept_restrictions(restrict, sources, monkeypatch):
    monkeypatch.setattr(closest, "BATCH", 4)
    words = listed(
        *("Spanish TABLE m e s a", "Spanish BOARD t o l u n", "Spanish SUN k u r k"),
        *("Quechua BOARD m e s a", "Quechua BOARD m i s a", "Quechua SUN m e s a"),
        "Quechua SHELF m e s a",
    )
    central = {"BOARD": "TABLE", "SHELF": "TABLE"}
    found = judge(ClosestMatch(["Spanish"], "ned", [0.4], restrict, central), words)[3:]
    assert [word.source.form if word.source else "" for word in found] == sources


def test_a_cluster_within_one_family_is_no_loan():
    words = listed("Spanish C m a n o", "Sardinian C m a n u")
    assert not judge(CognateBased(), words)[1].detected
    unknown = Wordlist(tuple(replace(form, family="") for form in words))
    assert judge(CognateBased(), unknown)[1].detected


@pytest.mark.parametrize("threshold", [0.31, 0.61])
def test_clusters_equal_lexstats(wordlist, threshold):
    rows = {int(w.id): [w.language, w.concept, list(w.tokens)] for w in wordlist}
    theirs = import_lingpy().LexStat({0: ["doculect", "concept", "tokens"], **rows})
    theirs.cluster(method="sca", mode="overlap", threshold=threshold)
    words = Words(wordlist, ["Lendish"])
    ours = Clusters(words, "sca_ov").at(threshold)
    expected = [theirs[int(form.id), "scaid"] for form in words.forms]
    for members in words.concepts.values():
        for a, b in combinations(members, 2):
            assert (ours[a] == ours[b]) == (expected[a] == expected[b])


def test_several_thresholds_need_labels(wordlist):
    with pytest.raises(SaborError, match="one threshold"):
        ClosestMatch(["Lendish"], thresholds=[0.2, 0.4]).fit(without_labels(wordlist))


def test_cross_entropies_cannot_learn_random_labels_by_heart(wordlist):
    """In-sample cross-entropies would give these labels an F1 near 1."""
    rng = np.random.default_rng(0)
    labels = [Label(True, "Lendish") if rng.random() < 0.3 else Label(False) for _ in wordlist]
    noise = Wordlist(tuple(replace(w, label=x) for w, x in zip(wordlist, labels, strict=True)))
    for detector in (LeastCrossEntropy(["Lendish"]), Classifier(["Lendish"], least=["dominant"])):
        verdicts = zip(noise, judge(detector, noise), strict=True)
        assert score_loans(verdicts, ["Lendish"]).f1 < 0.6


def test_each_names_donors_that_were_not_asked_for(wordlist):
    found = judge(LeastCrossEntropy(["Spanish"], "each"), wordlist.where(lambda w: w.label))
    assert {prediction.source.language for prediction in found if prediction.source} == {"Lendish"}


def test_the_classifier_carries_over_to_other_languages_by_name(wordlist):
    classifier = Classifier(["Lendish"], least=["dominant"]).fit(wordlist)
    before = {found.id: found for found in classifier.predict(wordlist)}
    renamed = Wordlist(
        tuple(replace(w, language="Aaa") if w.language == "Upland" else w for w in wordlist)
    )
    verdicts = list(zip(renamed, classifier.predict(renamed), strict=True))
    assert all(found == before[w.id] for w, found in verdicts if w.language == "Riverine")
    assert score_loans([v for v in verdicts if v[0].language == "Aaa"], ["Lendish"]).f1 > 0.9


def test_a_loan_whose_source_is_missing_gets_a_doubtful_one(wordlist):
    classifier = Classifier(["Lendish"], least=["dominant"]).fit(wordlist)
    classifier._boundary = replace(classifier._boundary, intercept=100)  # accept any pair
    words = listed("Lendish C b o l s a", "Upland C b u l s a", "Upland C q i ʃ t i n")
    reasons = [found.reason for found in classifier.predict(words)[1:]]
    assert ["doubtful" in reason for reason in reasons] == [False, True]


@pytest.mark.parametrize("method", [ClosestMatch, CognateBased, LeastCrossEntropy])
def test_labels_that_are_all_loans_choose_no_threshold(wordlist, method):
    loans = Wordlist(
        tuple(w if w.label and w.label.loan else replace(w, label=None) for w in wordlist)
    )
    blind = method(["Lendish"]).fit(without_labels(wordlist))
    assert method(["Lendish"]).fit(loans).threshold_ == blind.threshold_


@pytest.mark.parametrize("learner", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("size", [20, 400])
def test_boundaries_equal_scikit_learns_svc(learner, balanced, size):
    rng = np.random.default_rng(0)
    rows = rng.normal(3, 1, (size, 3))
    loans = rows @ [1, -1, 0.5] + rng.normal(0, 0.5, size) > 2
    svc = SVC(kernel=learner, class_weight="balanced" if balanced else None)
    expected = svc.fit(rows, loans).decision_function(rows)
    found = learn_boundary(rows, loans, learner, balanced).margins(rows)
    assert found == pytest.approx(expected, abs=0.03)

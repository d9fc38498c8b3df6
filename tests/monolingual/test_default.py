"""The default method, and the sounds' evidence that other detectors use."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from sabor.errors import SaborError
from sabor.evaluation.scores import count, expected_calibration_error
from sabor.monolingual.reasons import Mark
from sabor.monolingual.stacked import StackedDetector
from sabor.wordlist import Form, Label, Wordlist


def judge(wordlist, **parameters):
    return StackedDetector(**parameters).fit(wordlist).predict(wordlist)


def f1(words, predictions):
    return count([form.label.loan for form in words], [p.detected for p in predictions]).f1


def relabel(wordlist, loans):
    forms = (replace(f, label=Label(bool(loan))) for f, loan in zip(wordlist, loans, strict=True))
    return Wordlist(tuple(forms))


def test_finds_loans_among_labelled_and_unlabelled_words(words, hide):
    assert f1(words, judge(hide(words, lambda at: at % 3 == 0))) > 0.95


def test_a_reason_gives_the_counts_of_the_whole_list(words, hide):
    partly = hide(words, lambda at: at % 3 == 0)
    shapes = {"begin with": "#{}", "end in": "{}#", "contain": "{}"}
    checked = set()
    for word, found in zip(partly, judge(partly), strict=True):
        claims = r"(\d+) of the (\d+) other labelled words that ([a-z ]+) “(.+?)” are loans"
        for loans, total, verb, sounds in re.findall(claims, found.reason):
            sequence = shapes[verb].format(sounds.replace(" ", ""))
            others = (f for f in partly if f.label and f.form != word.form)
            having = [f.label.loan for f in others if sequence in f"#{f.form}#"]
            assert (int(loans), int(total)) == (sum(having), len(having))
            assert sounds in found.details["FOREIGN_SOUNDS"]
            checked.add((verb, bool(word.label)))
    assert {("contain", True), ("contain", False)} <= checked


def test_the_edges_of_a_word_are_put_in_words():
    assert "that begin with “d r” are" in Mark(("#", "d", "r"), 7, 9).describe(presumed=False)
    assert Mark(("_", "a", "#"), 7, 9).describe(presumed=True) == (
        "7 of the 9 other words that end in “(space) a” are marked as loans"
    )


def test_each_word_has_the_threshold_that_decided_it(words):
    for found in judge(words):
        assert found.detected == (found.probability >= found.details["THRESHOLD"])
    assert {found.details["THRESHOLD"] for found in judge(words, threshold=0.8)} == {0.8}


def test_random_labels_get_their_base_rate(invent):
    loans = np.random.default_rng(0).random(600) < 0.2
    stated = np.array([p.probability for p in judge(relabel(invent(size=600), loans))])
    assert abs(np.corrcoef(stated, loans)[0, 1]) < 0.12
    assert expected_calibration_error(loans, stated) < 0.06


def test_probabilities_allow_for_wrong_labels(invent):
    clean = invent(size=3000)
    loans = np.array([f.label.loan for f in clean]) ^ (np.random.default_rng(0).random(3000) < 0.15)
    stated = [p.probability for p in judge(relabel(clean, loans))]
    assert expected_calibration_error(loans, stated) < 0.05


def test_a_label_reaches_no_equal_form_through_meanings_or_other_languages(words, invent):
    forms = [
        replace(form, concept=f"meaning {at % 90}")
        for at, form in enumerate([*words, *invent("Riverine")])
    ]
    forms.append(replace(forms[5], id="twin", concept="meaning 6"))
    before = judge(Wordlist(tuple(forms)))
    forms[5] = replace(forms[5], label=Label(True))
    after = judge(Wordlist(tuple(forms)))
    assert (after[5], after[-1]) == (before[5], before[-1])
    assert after != before


def test_an_unlabelled_word_leans_towards_its_labelled_equal(words):
    odd = replace(words.forms[1], label=Label(True))  # sounds native
    alone = Wordlist((*words.forms[2:], replace(odd, id="asked", label=None)))
    together = Wordlist((odd, *alone.forms))
    assert judge(together)[-1].probability > 3 * judge(alone)[-1].probability


def test_meanings_borrowed_elsewhere_find_loans_that_sound_native(invent):
    forms = []
    for language in ("Upland", "Riverine", "Coastal"):
        natives = [form for form in invent(language) if not form.label.loan]
        forms += [
            replace(form, concept=f"meaning {at}", label=Label(at % 5 == 0))
            for at, form in enumerate(natives)
        ]
    meant = Wordlist(tuple(forms))
    assert f1(meant, judge(meant)) > 0.75
    assert "its meaning is often borrowed" in judge(meant)[0].reason
    assert f1(meant, judge(Wordlist(tuple(replace(f, concept="") for f in forms)))) < 0.4


def test_one_language_alone_knows_which_concepts_travel(words):
    sounds = tuple("makare")

    def probability(concepticon_id):
        asked = Form("new", "Upland", "x", "makare", sounds, sounds, concepticon_id)
        return StackedDetector().fit(words).predict(Wordlist((asked,)))[0].probability

    horse, nose = "615", "1221"
    assert probability(horse) > probability("") > probability(nose)


def test_labels_that_favour_loans_do_not_inflate_the_rest(invent, hide):
    """Half of the loans sound native, so the loan rate decides how the natives come out."""
    forms = []
    for at, form in enumerate(invent(size=1600)):
        loan = at % 4 < 2 and (at < 400 or at % 40 < 2)
        if loan or not form.label.loan:
            forms.append(replace(form, label=Label(loan)))
    kept = Wordlist(tuple(forms))
    stated = [p.probability for p in judge(hide(kept, lambda at: at >= 400))[400:]]
    assert np.mean(stated) == pytest.approx(np.mean([f.label.loan for f in kept][400:]), abs=0.06)


def test_known_loans_alone_find_others_but_give_no_probability(invent, hide):
    words = invent(size=400)
    partial = hide(words, lambda at: at % 12)
    detector = StackedDetector().fit(partial)
    predictions = detector.predict(partial)
    assert f1(words, predictions) > 0.75
    assert {prediction.probability for prediction in predictions} == {None}
    assert "--labels complete" in detector.notices_[0]


def test_too_few_labels_are_refused_with_the_number_needed(words, hide):
    with pytest.raises(SaborError, match=r"5 loans and 15 inherited .* at least 10 loans and 10"):
        StackedDetector().fit(hide(words, lambda at: at >= 20))


def test_a_language_without_labels_is_passed_over(words, invent, hide):
    both = Wordlist((*words, *hide(invent("Riverine"), lambda _: True)))
    detector = StackedDetector().fit(both)
    last = detector.predict(both)[-1]
    assert (last.detected, last.probability) == (False, None)
    assert last.reason.startswith("Riverine is not judged")
    assert len(detector.notices_) == 1


def test_a_threshold_decides(words):
    noisy = relabel(words, [f.label.loan != (at % 7 == 0) for at, f in enumerate(words)])
    predictions = judge(noisy, threshold=0.7)
    assert all(p.detected == (p.probability >= 0.7) for p in predictions)
    assert 0 < sum(p.detected for p in predictions) < sum(p.detected for p in judge(noisy))


@pytest.mark.parametrize("threads_up_to", [0, 10**6])
def test_neither_row_order_nor_jobs_change_anything(words, invent, monkeypatch, threads_up_to):
    monkeypatch.setattr(StackedDetector, "threads_up_to", threads_up_to)
    both = [*words, *invent("Riverine")]
    shuffled = Wordlist(tuple(random.Random(0).sample(both, len(both))))
    expected = {prediction.id: prediction for prediction in judge(Wordlist(tuple(both)))}
    assert {prediction.id: prediction for prediction in judge(shuffled, jobs=2)} == expected

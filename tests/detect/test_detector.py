"""The detector as a library: labels, lexicons, back ends, and real languages."""

import random
from dataclasses import replace

import joblib
import numpy as np
import pytest

from sabor._util.files import cache_dir
from sabor.detect import build_detector
from sabor.detect.claims import Claim, major_donors
from sabor.evaluation.folds import without_labels
from sabor.evaluation.loans import score_loans
from sabor.lexicons import builtin
from sabor.lexicons.names import USUAL, built_in, covers
from sabor.wordlist import Label, Wordlist


def judge(wordlist, *donors, **options):
    return build_detector(wordlist, donors, **options).fit(wordlist).analyse(wordlist)


def relabelled(wordlist, label_of):
    return Wordlist(tuple(replace(form, label=label_of(form)) for form in wordlist))


def language(wold, name):
    return wold.where(lambda form: form.language == name)


def f1(wordlist, analysis, donor):
    return score_loans(zip(wordlist, analysis.predictions, strict=True), [donor]).f1


def test_a_words_own_label_has_no_part_in_its_prediction(invented):
    place, word = next((i, f) for i, f in enumerate(invented) if f.label and f.label.loan)
    flipped = relabelled(invented, lambda form: Label(False) if form is word else form.label)
    before, after = (judge(wordlist, "Lendish").predictions for wordlist in (invented, flipped))
    assert before[place].probability == after[place].probability
    assert [p.probability for p in before] != [p.probability for p in after]


def test_labels_given_only_to_predict_are_not_used(invented):
    detector = build_detector(invented, ["Lendish"])
    assert detector.predict(invented) == detector.predict(without_labels(invented))


def test_labels_on_loans_alone_do_not_make_every_word_a_loan(invented):
    natives = [form for form in invented if form.label and not form.label.loan][:6]
    some = relabelled(
        invented, lambda f: f.label if f in natives or (f.label and f.label.loan) else None
    )
    assert f1(invented, judge(some, "Lendish"), "Lendish") > 0.9


def test_row_order_changes_nothing(invented):
    shuffled = Wordlist(tuple(random.Random(0).sample(invented.forms, len(invented))))
    first, second = (judge(wordlist, "Lendish") for wordlist in (invented, shuffled))
    assert {p.id: p for p in first.predictions} == {p.id: p for p in second.predictions}
    assert first.substitutions == second.substitutions


def test_a_language_of_the_list_is_found_as_donor_and_only_one_way(invented):
    contacts = build_detector(without_labels(invented)).contacts
    assert contacts == {"Riverine": ["Lendish"], "Upland": ["Lendish"]}


@pytest.mark.parametrize(("loans", "listed", "kept"), [(2, [], 0), (2, ["A"], 1), (4, [], 1)])
def test_a_donor_is_not_guessed_from_two_words(loans, listed, kept):
    lent = np.arange(30) < loans
    claim = Claim("A", np.where(lent, 20.0, -5.0), lent * 0.99, np.zeros(30), 0)
    assert len(major_donors([claim], listed)) == kept


def test_substitutions_come_with_counts_and_examples(invented):
    rows = judge(invented, "Lendish").substitutions
    best = max(
        (r for r in rows if (r.language, r.donor_sound) == ("Upland", "e")), key=lambda r: r.count
    )
    assert best.sound == "i"
    assert best.count >= 5
    assert all("e" in source and "i" in loan for source, loan in best.examples)


@pytest.mark.parametrize("backend", ["threading", "loky"])
def test_jobs_change_nothing(invented, backend):
    for wordlist, donors in ((invented, ["Lendish"]), (without_labels(invented), [])):
        alone = judge(wordlist, *donors, jobs=1)
        with joblib.parallel_config(backend=backend):
            assert judge(wordlist, *donors, jobs=2) == alone


def test_a_dask_cluster_gives_the_same(invented):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        with joblib.parallel_config(backend="dask"):
            remote = judge(invented, "Lendish").predictions
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    assert remote == judge(invented, "Lendish", jobs=1).predictions


@pytest.mark.parametrize("name", [*USUAL, "Turkish"])
def test_built_in_lexicons_have_a_word_for_water(name):
    entries = built_in(name, glosses_only=True).entries
    assert len(entries) > 500
    assert any("948" in entry.glosses and entry.spoken for entry in entries)


def test_a_damaged_lexicon_in_the_cache_is_made_again():
    made = builtin.built_in_entries.__wrapped__("it", "it", "")
    for path in cache_dir("lexicons").glob("it-*"):
        path.write_bytes(path.read_bytes()[:100])
    assert builtin.built_in_entries.__wrapped__("it", "it", "") == made
    assert all(path.stat().st_size > 100 for path in cache_dir("lexicons").glob("it-it--*"))


@pytest.mark.parametrize(
    ("label", "expected"),
    [("French", True), ("Old French", True), ("French (Anglo-Norman)", True), ("fra", True),
     ("Frisian", False), ("", False)],
)  # fmt: skip
def test_a_donor_covers_its_stages_and_varieties(label, expected):
    assert covers("French", label) is expected


def test_pruning_changes_next_to_no_verdict(wold):
    words = without_labels(language(wold, "Mapudungun"))
    detector = build_detector(words, ["Spanish"])
    pruned = detector.predict(words)
    detector.floor = detector.floor - np.inf
    pairs = list(zip(pruned, detector.predict(words), strict=True))
    assert sum(a.detected for a, _ in pairs) > 200
    assert sum((a.detected, a.source) != (b.detected, b.source) for a, b in pairs) <= 0.005 * len(
        pairs
    )
    assert any(a.probability != b.probability for a, b in pairs)


def test_cognates_of_a_relative_are_left_alone(wold):
    dutch = language(wold, "Dutch")
    # Without its family, kinship has to show in the words.
    unknown = Wordlist(tuple(replace(form, family="", label=None) for form in dutch))
    analysis = judge(unknown, "German")
    pairs = zip(dutch, analysis.predictions, strict=True)
    inherited = [found for form, found in pairs if form.label and not form.label.loan]
    assert sum(found.detected for found in inherited) < 0.05 * len(inherited)
    assert sum("inherited" in found.reason for found in inherited) > 400
    assert "look related" in " ".join(analysis.notices)


def test_a_stranger_is_neither_chosen_nor_blamed(wold):
    words = without_labels(language(wold, "Gurindji"))
    assert not any(found.detected for found in judge(words, "Spanish").predictions)
    assert build_detector(words).contacts == {}


def test_with_labels_a_loan_from_an_unlisted_donor_has_no_source(wold):
    swahili = language(wold, "Swahili")
    pairs = list(zip(swahili, judge(swahili, "English").predictions, strict=True))
    # The scorer must not hold these against English.
    assert score_loans(pairs, ["English"]).precision > 0.7
    arabic = [found for form, found in pairs if form.label and form.label.donor == "Arabic"]
    assert sum(found.detected and found.source is None for found in arabic) > 0.4 * len(arabic)
    assert sum(found.source is not None for found in arabic) < 0.05 * len(arabic)


def test_a_sister_of_the_true_donor_is_not_blamed_for_its_loans(wold):
    words = without_labels(language(wold, "Mapudungun"))
    analysis = judge(words, "Portuguese")
    assert sum(found.detected for found in analysis.predictions) < 25
    others = [found.alternative.language for found in analysis.predictions if found.alternative]
    assert others.count("Spanish") > 150
    assert "add --donor Spanish" in " ".join(analysis.notices)


def test_a_neighbour_is_not_credited_with_its_own_loans(wold):
    pair = wold.where(lambda form: form.language in ("Imbabura Quechua", "Yaqui"))
    analysis = judge(without_labels(pair), "Imbabura Quechua")
    found = list(zip(pair, analysis.predictions, strict=True))
    assert sum(p.detected for form, p in found if form.language == "Yaqui") < 10
    assert all(p.probability is None for form, p in found if form.language != "Yaqui")
    assert "words of Yaqui that fit Spanish" in " ".join(analysis.notices)

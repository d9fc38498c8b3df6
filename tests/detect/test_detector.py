"""The detector as a library: labels, lexicons, back ends, and real languages."""

import random
from dataclasses import replace

import joblib
import pytest

from sabor import find_sources
from sabor.detect import build_detector
from sabor.errors import SaborError
from sabor.evaluation.folds import without_labels
from sabor.evaluation.loans import score_loans
from sabor.prediction import Finding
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


def test_every_language_is_judged_and_loans_are_tied_to_their_sources(invented):
    pairs = list(zip(invented, judge(without_labels(invented)).predictions, strict=True))
    assert all(found.probability is not None for _, found in pairs)
    sets = {form.form: found.loan_set for form, found in pairs if form.concept == "HORSE"}
    assert sets["larlade"] == sets["larlatita"] == sets["rarradeta"] is not None
    assert sets["goderbes"] is None


def test_two_languages_never_each_borrow_a_word_from_the_other(invented):
    hidden = without_labels(invented)
    found = build_detector(hidden, ["Lendish", "Upland"]).predict(hidden)
    source = {p.id: p.source.id for p in found if p.source and p.source.id}
    assert not [word for word, lender in source.items() if source.get(lender) == word]
    assert len(source) > 20


def test_the_users_cognate_sets_count(invented):
    pair = without_labels(invented).where(lambda form: form.language != "Lendish")
    kin = Wordlist(tuple(replace(form, family="", cognate_set=form.concept) for form in pair))
    apart = Wordlist(tuple(replace(form, family="", cognate_set=form.id) for form in pair))
    inherited = [
        sum(p.finding == Finding.INHERITED for p in judge(w).predictions) for w in (kin, apart)
    ]
    assert inherited[0] > 0.9 * len(pair)
    assert inherited[1] == 0


def test_forms_alone_are_enough(wold):
    bare = (replace(form, concept="", concepticon_id="") for form in language(wold, "Mapudungun"))
    words = Wordlist(tuple(bare))
    assert f1(words, judge(without_labels(words)), "Spanish") > 0.6


def test_one_word_in_python():
    best = find_sources("kawallu", "Quechua", "horse")[0]
    assert (best.source.language, best.source.form) == ("Spanish", "caballo")
    with pytest.raises(SaborError, match="cannot be read"):
        find_sources("???")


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


def test_cognates_of_a_relative_are_left_alone(wold):
    dutch = language(wold, "Dutch")
    # Without its family, kinship has to show in the words.
    unknown = Wordlist(
        tuple(replace(form, language="X", glottocode="", family="", label=None) for form in dutch)
    )
    analysis = judge(unknown, "German")
    pairs = zip(dutch, analysis.predictions, strict=True)
    inherited = [found for form, found in pairs if form.label and not form.label.loan]
    assert sum(found.detected for found in inherited) < 0.05 * len(inherited)
    assert sum("inherited" in found.reason for found in inherited) > 400
    assert "look related" in " ".join(analysis.notices)


def test_a_stranger_is_not_blamed(wold):
    words = without_labels(language(wold, "Gurindji"))
    assert sum(found.detected for found in judge(words, "Spanish").predictions) <= 2


def test_with_labels_a_loan_whose_source_is_lacking_is_found(wold):
    iraqw = language(wold, "Iraqw")
    pairs = zip(iraqw, judge(iraqw).predictions, strict=True)
    swahili = [found for form, found in pairs if form.label and form.label.donor == "Swahili"]
    assert sum(found.detected and not found.source for found in swahili) > 0.3 * len(swahili)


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
    assert "add --donor Spanish" in " ".join(analysis.notices)

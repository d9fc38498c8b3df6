"""The papers' methods, and the donor's part in them."""

import shutil
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from sabor.errors import SaborError
from sabor.evaluation.folds import without_labels
from sabor.evaluation.scores import count
from sabor.monolingual import published
from sabor.monolingual.donor import Donor, translate
from sabor.monolingual.folds import Folds
from sabor.monolingual.guessing import guess, guess_all
from sabor.monolingual.lookalikes import Lookalike
from sabor.monolingual.methods import METHODS, make_detector
from sabor.prediction import Source
from sabor.wordlist import Form, Label, Wordlist

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs the neural extra")
NEURAL = ["inherited-recurrent", "competing-recurrent", "competing-transformer", "direct"]
PLAIN = [name for name in METHODS if name.endswith(("markov", "sounds")) or "features" in name]


@pytest.fixture(scope="module")
def new(invent):
    return Wordlist(tuple(replace(f, id=f"new{f.id}") for f in invent(size=120, seed=1)))


@pytest.fixture(scope="module")
def lendish(new):
    sources = [form.label.source for form in new if form.label.loan]
    return Donor("Lendish", dict.fromkeys(sources, 4.0), [(word, tuple(word)) for word in sources])


def f1(detector, words, new):
    predictions = detector.fit(words).predict(without_labels(new))
    assert all(prediction.reason for prediction in predictions if prediction.detected)
    return count([form.label.loan for form in new], [p.detected for p in predictions]).f1


def pairs(words):
    return [(form.tokens, tuple(form.label.source)) for form in words if form.label.loan]


@pytest.mark.parametrize("method", PLAIN + [pytest.param(m, marks=needs_torch) for m in NEURAL])
def test_each_method_finds_plain_loans(method, words, new):
    # The inherited-only methods let a fifth of the loans go, by design.
    assert f1(make_detector(method), words, new) > (0.7 if "inherited" in method else 0.9)


@pytest.mark.parametrize("method", ["bag-of-sounds", "competing-markov", "features-logistic"])
def test_a_word_is_judged_without_its_own_label(method, words):
    flipped = Wordlist((replace(words.forms[0], label=Label(False)), *words.forms[1:]))
    before, after = (make_detector(method).fit(one).predict(one) for one in (words, flipped))
    assert before[0] == after[0]
    assert before != after


def test_the_inherited_only_model_needs_no_loans(words, new):
    inherited = words.where(lambda form: not form.label.loan)
    assert f1(make_detector("inherited-markov"), inherited, new) > 0.7


def test_large_donors_are_named_and_small_ones_pooled(words, monkeypatch):
    monkeypatch.setattr(published, "LEAST_DONOR_LOANS", 30)
    clicks = [tuple(f"ǃ{a}ǂ{b}") for a in "aiu" for b in "aiu"] * 2
    rare = [
        Form(f"c{at}", "Upland", "", "", word, word, label=Label(True, "Clickish"))
        for at, word in enumerate(clicks)
    ]
    mixed = Wordlist((*words, *rare))
    predictions = make_detector("per-donor", model="markov").fit(mixed).predict(mixed)
    assert {p.source for p in predictions[:240:4] if p.detected} == {Source("Lendish")}
    assert {(p.detected, p.source) for p in predictions[240:]} == {(True, None)}


@pytest.mark.parametrize("augment", ["list", "translated"])
def test_the_donors_words_make_its_loans_likelier(augment, words, new, lendish):
    loans = without_labels(new.where(lambda form: form.label.loan))

    def score(**parameters):
        predictions = make_detector("competing-markov", **parameters).fit(words).predict(loans)
        return np.median([prediction.score for prediction in predictions])

    assert score(donor=lendish, augment=augment) > score()


def test_translating_puts_the_donors_words_into_the_recipients_sounds(words, new, lendish):
    assert translate(pairs(words), lendish) == [form.tokens for form in new if form.label.loan]


def test_a_lookalike_corrects_a_guess(words):
    donor, loan = Donor("Lendish", {"travocill": 4.0}), tuple("trabukil")
    [found] = guess(pairs(words), [loan], donor, {loan: [Lookalike("Travocill", "", 8.0)]})
    assert (found.raw, found.word) == ("travocil", "travocill")


def test_a_source_is_guessed_in_the_script_of_the_known_ones(words):
    donor, loan = Donor("Lendish", {"travocill": 4.0}), tuple("trabukil")
    [found] = guess(pairs(words), [loan], donor, {loan: [Lookalike("травокилл", "travocill", 8.0)]})
    assert found.word == "travocill"


def guess_with_lookalikes(words, right, score):
    """For a loan with a distant lookalike, where those of the known loans are right or wrong."""
    loan, known = tuple("trabukil"), pairs(words)
    alike = {
        word: [Lookalike("".join(source) if right else "x", "", 8.0)] for word, source in known
    }
    alike[loan] = [Lookalike("estrafogal", "", score)]
    return guess(known, [loan], Donor("Lendish", {"estrafogal": 4.0}), alike)[0]


@pytest.mark.parametrize(("right", "source"), [(True, "estrafogal"), (False, "travocil")])
def test_lookalikes_are_trusted_as_far_as_they_find_the_known_sources(words, right, source):
    assert guess_with_lookalikes(words, right, 8.0).word == source


@pytest.mark.parametrize(("score", "sure"), [(8.0, True), (-8.0, False)])
def test_a_far_fetched_lookalike_is_never_sure(words, score, sure):
    assert guess_with_lookalikes(words, True, score)[1:] == ("estrafogal", sure)


def test_pairs_that_cannot_be_aligned_leave_the_word_as_it_is():
    [found] = guess([(("a",), tuple("unrelated"))], [tuple("kasa")], Donor("Lendish"), {})
    assert found.word == "kasa"


def test_a_source_is_named_only_where_the_lexicon_has_it(words, new, lendish):
    loans = new.where(lambda form: form.label.loan)
    sources = [form.label.source for form in loans]
    detector = make_detector(donor=replace(lendish, frequencies=dict.fromkeys(sources[:15], 4.0)))
    predictions = detector.fit(words).predict(without_labels(loans))
    named = {at: p.source for at, p in enumerate(predictions) if p.source}
    assert len(named) >= 12
    assert named.items() <= {at: Source("Lendish", sources[at]) for at in range(15)}.items()
    assert all(prediction.details["SOURCE_GUESS"] for prediction in predictions)


def test_a_loans_own_source_is_not_its_answer(words):
    first = replace(words.forms[0], label=Label(True, "Lendish", "zzzz"))
    marked = Wordlist((first, *words.forms[1:]))
    found = make_detector(donor=Donor("Lendish")).fit(marked).predict(marked)[0]
    assert found.details["SOURCE_GUESS"] == words.forms[0].label.source


def test_a_classifier_learns_from_guesses_that_did_not_know_their_answers(words):
    first = replace(words.forms[0], label=Label(True, "Lendish", "zzzz"))
    language = Folds.of([first, *words.forms[1:]], np.zeros(len(words), int))
    guesses = guess_all(language, Donor("Lendish"), np.arange(len(words)))
    assert guesses[0].word == words.forms[0].label.source


@needs_torch
@pytest.mark.parametrize("kind", ["recurrent", "transformer"])
def test_networks_in_a_stack_learn_apart_and_repeatably(kind, words):
    from sabor.monolingual.training import cross_entropies

    asked = [form.tokens for form in words.forms[:48]]
    loans, inherited = asked[::4], asked[1::4]
    one = cross_entropies(kind, [loans, inherited], asked)
    assert cross_entropies(kind, [loans, inherited], asked).tolist() == one.tolist()
    assert (one[::4, 0] < one[::4, 1]).all()
    assert (one[1::4, 0] > one[1::4, 1]).all()


@needs_torch
@pytest.mark.parametrize("name", ["Recurrent", "Transformer"])
def test_a_network_sees_neither_later_sounds_nor_the_other_networks(name):
    import torch

    from sabor.monolingual import networks

    stack = getattr(networks, name)(2, 6).eval()
    symbols = torch.tensor([[[1, 3, 4, 5]], [[1, 3, 4, 5]]])
    changed = torch.tensor([[[1, 3, 5, 3]], [[1, 3, 4, 5]]])
    same = torch.isclose(stack(symbols), stack(changed)).all(-1)
    assert same.tolist() == [[[True, True, False, False]], [[True] * 4]]


@pytest.fixture(scope="module")
def tiny_canine(tmp_path_factory):
    pytest.importorskip("torch", reason="needs the neural extra")
    transformers = pytest.importorskip("transformers", reason="needs the neural extra")
    from sabor.monolingual.training import repeatable

    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.CanineConfig(**sizes, num_hidden_layers=1, num_hash_buckets=256)
    folder = tmp_path_factory.mktemp("canine")
    with repeatable():
        transformers.CanineModel(config).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("method", ["canine", "canine-guess"])
def test_a_tiny_random_canine_is_tuned(method, tiny_canine, words, new, lendish, monkeypatch):
    monkeypatch.setattr("sabor.monolingual.canine.RATE", 0.005)
    detector = make_detector(method, checkpoint=tiny_canine, epochs=12, donor=lendish)
    assert f1(detector, words, new) > 0.8


def test_a_folder_without_canine_is_refused(tiny_canine, words, tmp_path):
    with pytest.raises(SaborError, match="cannot load CANINE from"):
        make_detector("canine", checkpoint=str(tmp_path)).fit(words).predict(words)


def test_another_models_weights_are_refused(tiny_canine, words, tmp_path):
    import torch
    from safetensors.torch import save_file

    shutil.copy(Path(tiny_canine, "config.json"), tmp_path)
    save_file({"other.weight": torch.zeros(1)}, tmp_path / "model.safetensors")
    with pytest.raises(SaborError, match="another model's weights"):
        make_detector("canine", checkpoint=str(tmp_path)).fit(words).predict(words)

from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sabor.monolingual.alignment import align
from sabor.monolingual.contexts import ContextModel
from sabor.monolingual.grams import Text, regress
from sabor.monolingual.spelling import Orthography, soundex
from sabor.monolingual.transducer import Transducer

WORDS = st.lists(st.text("abc", max_size=30), min_size=1, max_size=12)
STEMS = ["".join(parts) for parts in product("bxmt", "aio", "bxmt", "aio")]


@settings(max_examples=30)
@given(WORDS)
def test_equal_ids_are_equal_ngrams(words):
    grams = Text.of(words).grams(3)
    spelt = [
        f"^^^{word}$"[end - size : end]
        for word in words
        for end in range(3, len(word) + 5)
        for size in (1, 2, 3)
    ]
    assert len(set(zip(spelt, grams.ravel(), strict=True))) == len(set(spelt))
    assert len(set(spelt)) == len(set(grams.ravel()))


@settings(max_examples=20)
@given(WORDS, st.integers(0, 99))
def test_models_trained_together_equal_those_trained_alone(words, seed):
    text, order = Text.of(words), np.arange(len(words))
    loans, inherited = np.random.default_rng(seed).random((2, len(words), 19)).round().astype("f4")
    learner = partial(regress, text.grams(3), text.starts, order)
    alone = learner(loans[:, [7]].copy(), inherited[:, [7]].copy())
    assert learner(loans, inherited)[:, [7]] == pytest.approx(alone, abs=1e-3)
    assert np.isfinite(alone).all()


@pytest.mark.parametrize(
    ("word", "code"),
    [
        ("Robert", "R163"),
        ("Ashcraft", "A261"),
        ("Tymczak", "T522"),
        ("Pfister", "P236"),
        ("Honeyman", "H555"),
        ("açúcar", "A226"),
        ("", "000"),
    ],
)
def test_soundex(word, code):
    assert soundex(word) == code


def test_an_orthography_is_learnt_from_the_labels():
    inherited = [tuple(word) for word in ("okhala", "okhuma", "waala", "ommala")]
    learnt = Orthography.learn([tuple("brasa"), tuple("aula")], inherited)

    def marks(word):
        return {name for name, has in learnt.features(tuple(word)).items() if has}

    assert marks("okhaala") == {"native cluster", "native prefix", "native suffix"}
    assert marks("blau") == {"foreign letter", "foreign consonant cluster", "foreign vowel cluster"}


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.text("ab", min_size=3, max_size=6), st.text("xy", max_size=6)), min_size=1
    )
)
def test_an_alignment_keeps_both_words(pairs):
    pairs = [(tuple(word), tuple(result)) for word, result in pairs]
    kept = [
        (tuple(symbol for symbol, _ in units), sum((chunk for _, chunk in units), ()))
        for units in align(pairs)
    ]
    assert kept == sorted({(word, result) for word, result in pairs if result})


def test_the_transducer_learns_substitutions_and_affixes():
    pairs = [
        (tuple(f"e{stem}"), tuple(stem.replace("x", "ch").replace("b", "v"))) for stem in STEMS
    ]
    model = Transducer().fit(align(pairs[::2]))
    assert "".join(model.rewrite(tuple("exabimo"))[0]) == "chavimo"
    assert "".join(model.rewrite(tuple("emaqo"))[0]) == "maqo"  # an unseen letter stays


def test_the_transducer_can_keep_to_the_whole_words_of_a_lexicon():
    pairs = [(tuple(stem), tuple(stem)) for stem in STEMS] + [(tuple("bama"), tuple("vama"))]
    model, loan = Transducer().fit(align(pairs)), tuple("bito")
    assert model.rewrite(loan)[0] == loan
    assert model.rewrite(loan, among=["bitola", "mato", "vito"]) == [tuple("vito")]
    assert model.rewrite(loan, among=[]) == []


@pytest.mark.parametrize(("loan", "source"), [("etamibo", "tamibo"), ("itamibo", "tamibos")])
def test_the_context_model_ties_an_ending_to_a_distant_prefix(loan, source):
    pairs = [(f"e{stem}", stem) for stem in STEMS] + [(f"i{stem}", f"{stem}s") for stem in STEMS]
    model = ContextModel().fit(align([(tuple(word), tuple(result)) for word, result in pairs]))
    results = ["tamibo", "tamibos", "z" * 30]
    scores = model.scores(tuple(loan), [tuple(result) for result in results])
    assert results[np.argmax(scores)] == source
    assert np.isfinite(scores).all()

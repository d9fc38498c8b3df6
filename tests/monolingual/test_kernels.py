from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sabor.monolingual.grams import Text, regress
from sabor.monolingual.spelling import Orthography, soundex
from sabor.monolingual.transducer import Transducer, align

WORDS = st.lists(st.text("abc", max_size=30), min_size=1, max_size=12)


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
    for (word, result), units in zip(pairs, align(pairs), strict=True):
        assert tuple(symbol for symbol, _ in units) == word
        assert sum((chunk for _, chunk in units), ()) == result


def test_the_transducer_learns_substitutions_and_affixes():
    stems = ["".join(parts) for parts in product("bxmt", "aio", "bxmt", "aio")]
    pairs = [
        (tuple(f"e{stem}"), tuple(stem.replace("x", "ch").replace("b", "v"))) for stem in stems
    ]
    model = Transducer().fit(pairs[::2])
    assert "".join(next(iter(model.rewrite(tuple("exabimo"))))) == "chavimo"
    assert "".join(next(iter(model.rewrite(tuple("emaqo"))))) == "maqo"  # an unseen letter stays

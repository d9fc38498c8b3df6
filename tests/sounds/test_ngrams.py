"""The language model against NLTK itself."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.lm import KneserNeyInterpolated, Vocabulary
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

from sabor.errors import SaborError
from sabor.sounds.ngrams import KneserNey, shared_vocabulary

words = st.lists(st.lists(st.sampled_from(["a", "i", "k", "tʃ", "m", "ɾ"]), max_size=6), min_size=1)


@pytest.mark.parametrize("order", [2, 3, 4])
@settings(max_examples=40)
@given(training=words, others=words, discount=st.sampled_from([0.1, 0.9, 1.0]))
def test_equals_nltk(order, training, others, discount):
    known = shared_vocabulary(training + others)
    theirs = KneserNeyInterpolated(
        order, discount=discount, vocabulary=Vocabulary([*known, "<s>", "</s>"])
    )
    theirs.fit(padded_everygram_pipeline(order, training)[0])
    ours = KneserNey(order, discount, known).fit(training)

    judged = [*others, training[0], ["ʘ", "a"]]
    expected = [
        [-theirs.logscore(gram[-1], gram[:-1]) for gram in ngrams(pad_both_ends(w, order), order)]
        for w in judged
    ]
    for found, bits in zip(ours.surprisals(judged), expected, strict=True):
        assert found.tolist() == pytest.approx(bits)
    assert ours.cross_entropies(judged).tolist() == pytest.approx(
        [sum(bits) / (len(word) + 1) for word, bits in zip(judged, expected, strict=True)]
    )


def test_a_rare_sound_is_not_a_word_edge():
    model = KneserNey().fit(["kaka", "aka", "kak"])
    assert model.cross_entropies(["kaʘ"])[0] == math.inf


def test_no_words():
    assert KneserNey().fit([]).cross_entropies(["ka"]).tolist() == [math.inf]
    model = KneserNey().fit(["kaka"])
    assert (model.surprisals([]), model.cross_entropies([]).tolist()) == ([], [])


def test_smoothing_out_of_range_is_refused():
    with pytest.raises(SaborError, match="between 0 and 1"):
        KneserNey(discount=1.5).fit(["kaka"])


def test_held_out_words_get_what_a_model_of_the_others_gives_them():
    words = ["kata", "taki", "mata", "", "kami", "tak"]
    asked, vocabulary = np.arange(6) % 3 == 0, tuple("katm")
    (found,) = KneserNey(vocabulary=vocabulary).held_out(words, [(~asked, asked)])
    others = KneserNey(vocabulary=vocabulary).fit(["taki", "mata", "kami", "tak"])
    assert found.tolist() == others.cross_entropies(["kata", ""]).tolist()

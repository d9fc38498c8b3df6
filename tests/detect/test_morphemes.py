"""Chinese, morpheme by morpheme. The words are model-written."""

import numpy as np

from sabor.detect.donor_index import DonorIndex
from sabor.detect.semantics import NEAR, SAME, Meanings
from sabor.lexicons.index import Index
from sabor.lexicons.lexicon import LISTED, Entry

SOUNDS = {"眼鏡": "ŋ a n k j a ŋ", "鏡": "k j a ŋ", "鏡子": "k j a ŋ ts i", "馬": "m a"}


def candidates(spellings):
    entries = [
        Entry(word, tuple(sounds.split()), glosses={"eyeglasses": LISTED} if not i else {}, zipf=4)
        for i, (word, sounds) in enumerate(zip(spellings, SOUNDS.values(), strict=True))
    ]
    donor = DonorIndex([Index.of(entries)], np.arange(len(entries)))
    found = donor.candidates(Meanings(["eyeglasses"]), 0.004)
    return {spellings[r]: (tier, prior) for r, prior, tier in zip(*found[1:], strict=True)}


def test_a_character_has_the_meanings_of_its_compounds():
    found = candidates(list(SOUNDS))
    assert {word: tier for word, (tier, _) in found.items()} == {
        "眼鏡": SAME,
        "鏡": NEAR,
        "鏡子": NEAR,
    }
    assert found["眼鏡"][1] > found["鏡"][1] > found["鏡子"][1]


def test_letters_are_no_morphemes():
    assert list(candidates(["ab", "b", "bc", "d"])) == ["ab"]

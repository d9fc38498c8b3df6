import pytest

from sabor.sounds.features import describe, phones
from sabor.sounds.segments import VOWELS


@pytest.mark.parametrize(
    ("segment", "expected"),
    [("kp", "kp"), ("ⁿgb", "m gb"), ("ɚ", "ə r"), ("ü", "y"), ("öː", "ø"), ("ŋǀ", "ŋ ǀ")],
)
def test_phones(segment, expected):
    assert phones(segment) == tuple(expected.split())


@pytest.mark.parametrize(
    ("segment", "expected"),
    [("ntʃ", "n tʃ"), ("tʃw", "tʃ w"), ("ndzj", "n dz j"), ("ŋmgb", "ŋm gb"), ("tts", "t ts")],
)
def test_two_letters_are_one_phone_wherever_they_stand_in_a_segment(segment, expected):
    assert phones(segment) == tuple(expected.split())


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ("kʰw", "kʰ w"),
        ("kwʰ", "kʰ w"),
        ("kʷʰ", "kʰ w"),
        ("tʃʼw", "tʃʼ w"),
        ("pʰr", "pʰ r"),
        ("tʰs", "tsʰ"),
        ("ntʰ", "n tʰ"),
        ("ⁿtʰj", "n tʰ j"),
        ("sˤtʼ", "sˤ tʼ"),
        ("ˀmb", "mʼ b"),
        ("wʼ", "wʼ"),
    ],
)
def test_a_mark_stays_with_its_own_consonant(segment, expected):
    assert phones(segment) == tuple(expected.split())


def test_every_vowel_letter_is_a_vowel():
    assert [letter for letter in VOWELS if not describe(letter).vowel] == []


@pytest.mark.parametrize(
    ("phone", "like"), [("ç", "x"), ("đ", "ð"), ("ǁ", "t"), ("ƙ", "k"), ("gb", "b"), ("ɓ", "b")]
)
def test_rare_letters_have_the_manner_and_voice_of_their_like(phone, like):
    ours, theirs = describe(phone), describe(like)
    assert (ours.manner, ours.voiced) == (theirs.manner, theirs.voiced)

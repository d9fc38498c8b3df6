import pytest

from sabor.sounds.scripts import romanised


@pytest.mark.parametrize(
    ("word", "latin"),
    [("машина", "mashina"), ("кровать", "krovat'"), ("कमल", "kamala"), ("किताब", "kitaaba")],
)
def test_only_an_abugidas_consonants_carry_a_vowel(word, latin):
    assert romanised(word) == latin

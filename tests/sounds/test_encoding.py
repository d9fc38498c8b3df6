"""Words as arrays, against the plain splitting of one word."""

from hypothesis import given
from hypothesis import strategies as st

from sabor.sounds.contrasts import CONTRASTS, contrast_table
from sabor.sounds.encoding import encode
from sabor.sounds.features import split_phones
from sabor.sounds.segments import clean

tokens = st.sampled_from(["a", "aː", "ai", "õ", "á", "k", "k", "ⁿd", "kʷ", "tʃ", "+", "⁵⁵", "ta³"])


@given(st.lists(st.lists(tokens, max_size=7).map(tuple), min_size=1, max_size=5))
def test_the_phones_are_those_of_each_word_alone(words):
    found = encode(words)
    for word, start, end in zip(words, found.starts, found.starts[1:], strict=False):
        assert [found.phones[p] for p in found.phone[start:end]] == split_phones(clean(word))[0]


def test_length_tone_and_boundaries_stand_beside_the_phones():
    found = encode([("m", "aː", "⁵⁵", "+", "l", "l", "i"), ("p", "a", "n", "³")])
    assert [found.marks[m] for m in found.mark] == ["C", "Vː⁵⁵", "Cː", "V", "C", "V³", "C"]
    assert found.joint.tolist() == [False, False, True, False, False, False, False]


def test_contrasts_name_how_two_sounds_differ():
    def differences(heard, said):
        row = contrast_table([heard], [said])[0, 0]
        return {name for name, value in zip(CONTRASTS, row, strict=True) if value}

    assert differences("b", "p") == {"devoicing"}
    assert differences("s", "t") == differences("t", "s") == {"stop and sibilant"}
    assert differences("k", "kʰ") == {"same letter", "added mark"}
    assert differences("w", "u") == {"vowel and consonant", "glide and its vowel"}

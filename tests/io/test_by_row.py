import pytest

from sabor.io import read_wordlist


@pytest.mark.parametrize("corner", ["", "Language"])
@pytest.mark.parametrize("names", [("Quechua", "Aymara"), ("Upper village", "Lower village")])
def test_one_row_a_language(read, corner, names):
    wordlist = read(
        [
            [corner, "Family", "horse", "water", "dog"],
            [names[0], "Andean", "kawallu", "yaku", ""],
            [names[1], "Andean", "kawallu", "uma"],
        ]
    )
    assert [(f.line, f.language, f.concept, f.form, f.family) for f in wordlist] == [
        (2, names[0], "horse", "kawallu", "Andean"),
        (2, names[0], "water", "yaku", "Andean"),
        (3, names[1], "horse", "kawallu", "Andean"),
        (3, names[1], "water", "uma", "Andean"),
    ]


def test_one_word_for_each_language_is_still_one_row_a_word(read):
    wordlist = read("Language | Concept | Form\nQuechua | dog | allqu\nAymara | dog | anu\n")
    assert [form.form for form in wordlist] == ["allqu", "anu"]


def test_a_definition_is_a_gloss_and_the_first_clear_sense_counts(read):
    (form,) = read("Headword | Definition\numa | water; what one drinks; river\n")
    assert (form.concept, form.concepticon_id) == ("water; what one drinks; river", "948")


def test_the_column_of_languages_may_stand_anywhere(read):
    wordlist = read(",dog,Language,Remarks\n,allqu,Quechua,checked\n,anu,Aymara,\n")
    assert [(f.language, f.concept, f.form) for f in wordlist] == [
        ("Quechua", "dog", "allqu"),
        ("Aymara", "dog", "anu"),
    ]


@pytest.mark.parametrize("margin", ["", ","])
def test_the_glosses_of_two_languages_need_no_heading(tmp_path, margin):
    lines = (",Aymara,Quechua", "dog,anu,allqu", "water,uma,yaku")
    (path := tmp_path / "list.csv").write_text("".join(f"{margin}{line}\n" for line in lines))
    words = [(form.language, form.concept, form.form) for form in read_wordlist(path)]
    assert words[:2] == [("Aymara", "dog", "anu"), ("Quechua", "dog", "allqu")]

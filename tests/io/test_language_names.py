import pytest

from sabor.catalogs.languages import lookup, same_language
from sabor.io.language_names import about_unknown


def keys(read, *names, **columns):
    rows = [["DOCULECT", "CONCEPT", "TOKENS", *columns]]
    rows += [[name, "MOON", "p a", *columns.values()] for name in names]
    return [(form.glottocode, form.family) for form in read(rows)]


def test_any_language_of_glottolog_gets_its_code_and_family(read, mirror):
    assert keys(read, "Wolaytta", "Palula", "kunz1244") == [
        ("wola1242", "Ta-Ne-Omotic"),
        ("phal1254", "Indo-European"),
        ("kunz1244", "Kunza"),
    ]
    assert keys(read, "My village", GLOTTOCODE="phal1254") == [("phal1254", "Indo-European")]


@pytest.mark.parametrize("name", ["Village 1", "Toba", "Maria", "Kuna", "Bario", "old", "Mono"])
def test_names_that_may_mean_something_else_get_none(read, mirror, name):
    assert keys(read, name) == [("", "")]


def test_a_language_with_no_code_and_no_family_is_named(read):
    rows = "Te Reo Māori | ika | \nUpland | isda | Austronesian\nLowland | ikan | \n"
    wordlist = read("Language | Word | Family\n" + rows, needs=["DOCULECT"])
    (notice,) = about_unknown(wordlist)
    assert notice.startswith('sabor does not know "Lowland", and')
    assert about_unknown(wordlist.where(lambda form: form.language != "Lowland")) == []


def test_a_village_named_like_a_language(read, mirror):
    assert lookup("Kola", obscure=True)
    assert set(keys(read, "Upper Falls", "Kola", "San Isidro")) == {("", "")}


def test_the_family_given_can_rule_a_language_out(read, mirror):
    assert keys(read, "Bari", LANGUAGE_FAMILY="Chibchan") == [("", "Chibchan")]


def test_everyday_words_are_not_taken_for_languages_unasked(mirror):
    assert (lookup("Bench"), lookup("Bench", obscure=True).iso) == (None, "bcq")


def test_bari_and_bari_with_an_accent_are_two(read, mirror):
    assert keys(read, "Bari", "Barí") == [("bari1284", "Nilotic"), ("bari1297", "Chibchan")]
    assert not same_language("Bari", "Barí")


@pytest.mark.parametrize(("second", "languages"), [("MOON", 2), ("SUN", 1)])
def test_unknown_names_are_two_where_they_answer_the_same_concepts(read, second, languages):
    words = read(f"DOCULECT | CONCEPT | TOKENS\nZuxa | MOON | p a\nZuxá | {second} | t i\n")
    assert len(words.languages) == languages

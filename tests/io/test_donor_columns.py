import pytest

from sabor.errors import SaborError
from sabor.io import read_wordlist, translations
from sabor.io.gloss_headings import language_of

HEADINGS = {
    "Spanish": ["Spanish", "Español", "Glosa en español", "gloss_es", "g_Span", "Gloss (spa)"],
    "Indonesian": ["Gloss (Indonesian)", "g_id", "Indonesian translation"],
    "Urdu": ["g_Urd"],
    "Tok Pisin": ["Tok Pisin gloss", "Tok Pisin"],
    "": ["Gloss ID", "Gloss (pl)", "Gloss (lit)", "es", "Male", "Gloss (Same)", "Spanish loan"],
}


@pytest.mark.parametrize(("language", "heading"), [(k, h) for k in HEADINGS for h in HEADINGS[k]])
def test_the_language_in_a_heading(language, heading):
    assert language_of(heading) == language


def found(wordlist, **columns):
    return [(w.language, w.form, w.concept) for w in translations(wordlist, columns)[0]]


def test_each_word_is_tied_to_its_row(read):
    wordlist = read(
        "Language | Gloss | Word | Spanish\n"
        "Aymara | key | llawi | la llave (de puerta), clave\nQuechua | key | llawi | llave\n"
        "Aymara | thing | kuna | una cosa que no se sabe nombrar\nAymara | sun | inti | ?\n"
    )
    (key, other), notices = translations(wordlist)
    assert (key.id, key.language, key.form, key.concept) == ("", "Spanish", "llave", "key")
    assert key.concepticon_id == wordlist.forms[0].concepticon_id != ""
    assert (other.form, other.sounds[:3]) == ("clave", ("k", "l", "a"))
    assert notices == ['the column "Spanish" gave 2 words of Spanish to compare with']


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Word | Gloss (Indonesian)\nkusi | kunci", ("Indonesian", "kunci", "kunci")),
        (
            "Word | Gloss (Indonesian) | English gloss\nki | kunci | key",
            ("Indonesian", "kunci", "key"),
        ),
        ("Word | Tok Pisin | English\nkii | ki | key", ("Tok Pisin", "ki", "key")),
        ("Español | Quechua | Aymara\nllave | llawi | llawi", ("Spanish", "llave", "llave")),
        ("Gloss | g_Ind | Abui\nkey | kunci | kusi", ("Indonesian", "kunci", "key")),
        ("Glosa | Palabra\nla llave | llawi", ("Spanish", "llave", "la llave")),
    ],
)
def test_columns_are_found_unasked(read, text, expected):
    assert found(read(text)) == [expected]


def test_english_concepts_and_the_languages_of_a_wide_table_are_no_translations(read):
    wordlist = read("English | Spanish | Aymara\nkey | llave | llawi")
    assert wordlist.languages == ("Aymara", "Spanish")
    assert found(wordlist) == found(wordlist, Spanish="Spanish") == []
    assert found(wordlist, English="English") == [("English", "key", "key")]


def test_a_column_by_name(read):
    wordlist = read("Gloss | Word | Asked as\nkey | llawi | llave")
    assert found(wordlist, **{"asked as": "es"}) == [("Spanish", "llave", "key")]
    with pytest.raises(SaborError, match='no column "Prompt"'):
        found(wordlist, Prompt="Spanish")


def test_a_transliteration_is_no_translation(read):
    words = [f"{c}a{d}a" for c in "ptkmn" for d in "lrsmn"]
    wordlist = read([["Gloss", "Word", "Latin"], *([w[::-1], w, w] for w in words)])
    assert not [word for word in found(wordlist) if word[0] == "Latin"]
    assert len([word for word in found(wordlist, Latin="Latin") if word[0] == "Latin"]) == 25


def test_detect_finds_a_source_that_only_the_column_has(sabor, save):
    rows = "gadget | tiralinyas | tiralíneas\nwater | uma | agua\nsun | inti | sol\n"
    path = save(f"Gloss | Word | Asked\n{rows}horse | kawallu | caballo\ncow | waka | vaca\n")
    flags = ("--language", "Aymara", "--donor", "Spanish", "--donor-column", "Asked=Spanish")
    assert sabor("detect", path, *flags, "--output", "loans.tsv").status == 0
    first = read_wordlist("loans.tsv", keep_output=True).forms[0]
    assert (first.language, first.cells["SOURCE_FORM"]) == ("Aymara", "tiralíneas")


def test_a_hidden_column_is_not_read_unasked(workbook):
    rows = [["Gloss", "Word", "Spanish"], ["key", "llawi", "llave"]]
    path = workbook({"Aymara": rows}, lambda sheet: sheet.set_column(2, 2, options={"hidden": 1}))
    assert found(read_wordlist(path)) == []
    assert found(read_wordlist(path), Spanish="Spanish") == [("Spanish", "llave", "key")]

"""A list as people save and type it is read as the clean one is, or refused by line."""

import unicodedata

import pytest

from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.io.cells import split_forms
from sabor.wordlist import Skipped

CLEAN = """\
ID\tDOCULECT\tCONCEPT\tFORM\tTOKENS
1\tSpanish\tKEY\tllave\tʎ a b e
2\tAymara\tKEY\tllawi\tʎ a w i
3\tWichí\tKEY\tyawe\tj a w e
4\tSpanish\tSOAP\tjabón\tx a b o n
5\tAymara\tSOAP\tjawuna\tx a w u n a
6\tWichí\tSOAP\thãwõ\th ã w õ
"""
WIDE = "CONCEPT\tSpanish\tAymara\tWichí\nKEY\tʎabe\tʎawi\tjawe\nSOAP\txabon\txawuna\thãwõ\n"


def without(column, text=CLEAN):
    rows = (line.split("\t") for line in text.splitlines())
    return "".join("\t".join(row[:column] + row[column + 1 :]) + "\n" for row in rows)


def words(wordlist):
    return [(form.language, form.concepticon_id, form.sounds) for form in wordlist]


COMMAS = CLEAN.replace("\t", ",")
NOTED = CLEAN.replace("TOKENS", "TOKENS\tNOTE")
SAME = {
    "byte order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "UTF-16": CLEAN.encode("utf-16"),
    "commas": COMMAS,
    "commas and spaces": CLEAN.replace("\t", ", "),
    "semicolons": "sep=;\n" + CLEAN.replace("\t", ";"),
    "blank rows": "\n" + CLEAN.replace("\n4", "\n\n\t\t\t\t\n4"),
    "comments": "# A list\n@date: 1:2\n" + CLEAN.replace("\n4", "\n#\n4") + "#@sort=ID\n",
    "title rows": "Word list\t\t\t\t\nLanguage:\tseveral\n\n" + CLEAN,
    "title with commas": "Concepts, words, and more\n" + CLEAN,
    "empty last columns": CLEAN.replace("\n", "\t\t\n"),
    "empty first column": "".join(f"\t{line}\n" for line in CLEAN.splitlines()),
    "trimmed tabs": NOTED,
    "header again": CLEAN.replace("\n4", "\n" + CLEAN.splitlines()[0] + "\n4"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "half decomposed": CLEAN.replace("í", "i\u0301", 1),
    "stray spaces": CLEAN.replace("Aymara", " Aymara\xa0", 1).replace("ʎ a", "ʎ \xa0a\u200b"),
    "name in other case": CLEAN.replace("5\tAymara", "5\tAYMARA").replace("6\tWichí", "6\twichi"),
    "slashes": CLEAN.replace("x a b o n", "j/x a b ó/o n"),
    "boundaries": CLEAN.replace("x a w u n a", "+ x a + + w u _ n a +"),
    "tones": CLEAN.replace("ʎ a w i", "ʎ a⁵⁵ 21 w í ³"),
    "stress": CLEAN.replace("x a b o n", "ˈ x a . ˈb o n"),
    "unsegmented tokens": CLEAN.replace("x a b o n", "xaˈbon"),
    "lone quotes": CLEAN.replace("llawi", '"llawi').replace("jawuna", 'jawuna"'),
    "quoted cells": CLEAN.replace("2\tAymara", '2\t"Aymara"').replace("llawi", '"lla""wi"'),
    "line break in a note": NOTED.replace("ʎ a w i", 'ʎ a w i\t"heard\ntwice"'),
    "other headings": CLEAN.replace("ID\tDOCULECT\tCONCEPT", "#\tlanguage\tEnglish gloss"),
    "Spanish headings": CLEAN.replace("DOCULECT\tCONCEPT\tFORM", "Lengua\tSignificado\tPalabra"),
    "glosses under English": CLEAN.replace("CONCEPT", "English"),
    "CLDF headings": COMMAS.replace("DOCULECT,CONCEPT", "Language_ID,Parameter_ID"),
    "no ID": without(0),
    "ID zero": CLEAN.replace("1\t", "0\t"),
    "no FORM": without(3),
    "IPA beside the spelling": CLEAN.replace("TOKENS", "IPA").replace(" ", ""),
    "IPA alone": without(3).replace("TOKENS", "FORM").replace(" ", ""),
    "wide": WIDE,
    "full stop after a language": CLEAN.replace("5\tAymara", "5\tAymara."),
    "full-width language": CLEAN.replace("5\tAymara", "5\tＡｙｍａｒａ"),
    "failed formulas as numbers": "Nº\t"
    + WIDE.replace("KEY", "#N/A\tKEY").replace("SOAP", "#¡REF!\tSOAP"),
    "wide under English": WIDE.replace("CONCEPT", "English"),
    "wide after an empty column": "\t" + WIDE.replace("CONCEPT", "English").replace("\n", "\n\t"),
    "full stop after a gloss": CLEAN.replace("KEY", "Key."),
    "total row": CLEAN.replace("TOKENS", "TOKENS\tBORROWED_SCORE") + "Total\t\t\t\t\t4\n",
    "wide with no first heading": WIDE.replace("CONCEPT", ""),
    "wide with other columns": "Nº\tWord class\t"
    + WIDE.replace("KEY", "1\tnoun\tKEY").replace("SOAP", "2\tnoun\tSOAP"),
}
REFUSED = {
    "lines 3 and 6: repeated ID": CLEAN.replace("5\t", "2\t"),
    "line 3: more cells than the header": CLEAN.replace("llawi", "lla\twi"),
    "line 4: more cells than the header": CLEAN.replace("\n", "\t\n")
    .replace("TOKENS\t", "TOKENS\tNOTE")
    .replace("yawe", "ya\twe"),
    "line 3: too few cells": CLEAN.replace("2\tAymara", "2"),
    "line 3: empty concept": CLEAN.replace("Aymara\tKEY", "Aymara\t"),
    "line 3: empty language": CLEAN.replace("2\tAymara", "2\t"),
    'line 3: no recognisable sound in "% ¶"': CLEAN.replace("ʎ a w i", "% ¶"),
    "line 1: a column CONCEPT": without(2),
    "line 1: a column DOCULECT": without(1),
    "line 2: a column FORM": "A list\n" + without(3, without(4)),
    'line 1: repeated column "FORM"': CLEAN.replace("TOKENS", "Form"),
    "nothing after line 1": CLEAN.splitlines()[0],
    "the file is empty": "",
    "line 3: a cell that opens with a quotation mark": COMMAS.replace("llawi", '"llawi'),
    "not text": b"%PDF-1.4\n\x00\x01\x81\xff",
    "not a report of sabor's": "<!DOCTYPE html><p>words",
    "2 problems in all": CLEAN.replace("\tAymara", "\t"),
    "no usable word": "DOCULECT\tCONCEPT\tFORM\nAymara\tKEY\t?\n",
}


@pytest.mark.parametrize("kind", SAME)
def test_read_as_the_clean_list(read, kind):
    assert words(read(SAME[kind])) == words(read(CLEAN))


@pytest.mark.parametrize("cause", REFUSED)
def test_refused_with_line_and_cause(read, cause):
    with pytest.raises(SaborError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize(
    "rows",
    [
        CLEAN.partition("\n")[2],
        "Spanish | key | llave\nQuechua | key | llawi\n",
        "Spanish | key | llave\nSpanish | sun | sol\nSpanish | sea | mar\nXa | key | yawi\n",
        "Quechua | key | llawi | Spanish\nQuechua | sun | inti\n",
        "llave | llawi | llawi\nsol | inti | inti\n",
        "llawi\ninti\n",
    ],
)
def test_a_list_with_no_header(read, rows):
    with pytest.raises(SaborError, match="line 1: a header row is missing"):
        read(rows)


def test_a_failed_formula_is_no_word(read):
    wordlist = read("Concept | Aymara\nKEY | llawi\nPLURAL | #¿NOMBRE?\n")
    assert [form.form for form in wordlist] == ["llawi"]


def test_a_language_may_be_among_the_concepts(read):
    wordlist = read("English | Quechua\nkey | llawi\nEnglish | inlis\nsun | inti\n")
    assert [form.concept for form in wordlist] == ["key", "English", "sun"]


def test_the_clean_list(read):
    wordlist = read(CLEAN)
    form = wordlist.forms[3]
    assert (form.id, form.language, form.concept, form.form) == ("4", "Spanish", "SOAP", "jabón")
    assert (form.sounds, form.line, form.label) == (tuple("xabon"), 5, None)
    assert (form.glottocode, form.family) == ("stan1288", "Indo-European")
    assert wordlist.columns == tuple(form.cells) == ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS")
    assert wordlist.notices == ()


def test_forms_with_segments_stay_as_written(read):
    for written in ('"llawi', "=llawi", "llawi, yawi (old)", "@lla#wi"):
        assert read(CLEAN.replace("llawi", written)).forms[1].form == written


def test_tokens_keep_their_boundaries(read):
    assert read(CLEAN.replace("ʎ a w i", "ll/ʎ a + w i")).forms[1].tokens == tuple("ʎa+wi")


def test_other_columns_survive_and_lines_count_from_the_file(read):
    text = CLEAN.replace("TOKENS", "TOKENS\tGloss\tScore\tNotes")
    wordlist = read(text.replace("ʎ a w i", 'ʎ a w i\tkey\t7\t" a\n#b "'))
    assert wordlist.columns[5:] == ("Gloss", "USER_Score", "NOTE")
    assert list(wordlist.forms[1].cells.values())[5:] == ["key", "7", " a\n#b "]
    assert wordlist.forms[2].line == 5


def test_gaps_are_skipped_rows(read):
    wordlist = read(
        CLEAN + "7\tAymara\tSUN\t?\t\n8\tWichí\tSUN\t-\t-\n9\tSpanish\tSUN\t\t\nTotal\n"
    )
    assert [row.line for row in wordlist.rows if isinstance(row, Skipped)] == [8, 9, 10, 11]
    assert wordlist.notices == ("lines 8, 9, 10 and 11: skipped: no word",)


def test_a_symbol_that_is_no_sound(read):
    wordlist = read(CLEAN.replace("ʎ a w i", "ʎ a w i %"))
    assert words(wordlist) == words(read(CLEAN))
    assert wordlist.notices == ('line 3: "%" is no sound, and was left out',)


def test_missing_segments_come_from_the_form(read):
    wordlist = read(CLEAN.replace("ʎ a w i", ""))
    assert words(wordlist) == words(read(CLEAN))
    assert wordlist.forms[1].cells["TOKENS"] == "ʎ a w i"
    assert wordlist.notices[0].startswith("line 3: no segments")


def test_ipa_lost_to_a_legacy_encoding(read):
    wordlist = read(COMMAS.encode("cp1252", "replace"))
    assert words(wordlist)[1:] == words(read(CLEAN))[1:]
    assert "Windows-1252" in wordlist.notices[0]
    assert wordlist.notices[1].startswith('lines 2 and 3: "?"')


@pytest.mark.parametrize(
    ("cell", "forms"),
    [
        ("ʎawi, jawi", ["ʎawi", "jawi"]),
        ("ʎawi; jawi ~ jabi / ʎabi", ["ʎawi", "jawi", "jabi", "ʎabi"]),
        ("ʎawi (rare, old)", ["ʎawi"]),
        ("ʎawi(rare), jawi [n.]", ["ʎawi", "jawi"]),
        ("ʎa(w)i", ["ʎa(w)i"]),
        ("(ʎawi)", ["ʎawi"]),
        ("/ʎawi/, ?", ["/ʎawi/"]),
        ("ʎawi ‘door key’", ["ʎawi"]),
        ("ʎa 'awi'", ["ʎa 'awi'"]),
        ("na", ["na"]),
        ("ʎawi、jawi，jabi；ʎabi", ["ʎawi", "jawi", "jabi", "ʎabi"]),
        ("کتاب، دفتر", ["کتاب", "دفتر"]),
        ("沙发（口）", ["沙发"]),
        ("ʎawi f., jawi m. pl.", ["ʎawi", "jawi"]),
    ],
)
def test_forms_in_a_cell(read, cell, forms):
    wordlist = read(f"ID\tDOCULECT\tCONCEPT\tFORM\n4\tAymara\tKEY\t{cell}\n")
    assert [form.form for form in wordlist] == forms
    assert [form.id for form in wordlist] == [str(4 + n) for n in range(len(forms))]
    assert {form.cells.get("FORM_AS_GIVEN", form.form) for form in wordlist} == {cell}


def test_a_bar_parts_forms_unless_it_is_a_click():
    assert split_forms("|gam | !ui") == ["|gam", "!ui"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yoruba | English\nomi | water", [("Yoruba", "water", "omi")]),
        ("Tamil | English\nநீர் | water", [("Tamil", "water", "நீர்")]),
        ("Russian | English\nвода | water", [("Russian", "water", "вода")]),
        ("Wolof | French\nndox | eau", [("Wolof", "eau", "ndox")]),
        ("Korean | Romanization | English\n물 | mul | water", [("Korean", "water", "물")]),
        (
            "Español | Aymara | English\nagua | uma | water",
            [("Aymara", "agua", "uma"), ("English", "agua", "water")],
        ),
        ("Язык | Значение | Слово\nKazakh | вода | су", [("Kazakh", "вода", "су")]),
        ("语言 | 词义 | 词\nKazakh | 水 | су", [("Kazakh", "水", "су")]),
        ("اللغة | المعنى | الكلمة\nKazakh | ماء | су", [("Kazakh", "ماء", "су")]),
    ],
)
def test_which_column_holds_the_glosses(read, text, expected):
    assert [(form.language, form.concept, form.form) for form in read(text)] == expected


def test_one_language_is_named_after_its_file(save):
    wordlist = read_wordlist(save("Palabra | Español\nllawi | llave\numa | agua\n", "Aymara.txt"))
    assert [(form.language, form.concept) for form in wordlist] == [
        ("Aymara", "llave"),
        ("Aymara", "agua"),
    ]


def test_without_the_need_for_sounds_spellings_stay_letters(read):
    wordlist = read("DOCULECT | FORM\nSpanish | Ch’á-ll q\n", needs=["DOCULECT"])
    assert wordlist.forms[0].sounds == tuple("ch’á-llq")
    assert wordlist.columns == ("ID", "DOCULECT", "FORM")


def test_given_keys_win(read):
    wordlist = read(
        "DOCULECT | CONCEPT | FORM | Glottocode | Family | Concepticon_ID\n"
        "Quechua | head | uma | HUAL1241 | Andean | 1277.0\n"
        "Quechua | head | piqa |  |  | \n"
        "Spanish | moon | luna | Spain |  | tomorrow?\n"
    )
    assert [(form.glottocode, form.family, form.concepticon_id) for form in wordlist] == [
        ("hual1241", "Andean", "1277"),
        ("hual1241", "Andean", "1277"),
        ("stan1288", "Indo-European", "1313"),
    ]
    assert sum(notice.startswith("line 4:") for notice in wordlist.notices) == 2


def test_a_damaged_letter_does_not_turn_utf_8_into_a_code_page(read):
    text = "Language\tConcept\tForm\nAymara\tkey\tʎawi\nAymara\teye\tñayra\n".encode()
    with pytest.raises(SaborError, match="line 4: a byte that is no letter"):
        read(text + b"Aymara\tdog\ta\xf1u\n")

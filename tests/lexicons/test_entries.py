from functools import cache

import pytest

from sabor.catalogs.meanings import id_of
from sabor.lexicons import chinese, dictionaries
from sabor.lexicons.donors import named
from sabor.lexicons.entries import entries
from sabor.lexicons.pronunciation import READINGS, WikiPron, by_rules
from sabor.lexicons.senses import plausible
from sabor.sounds.segments import unknown_symbols


@cache
def real(name, dictionaries):
    return entries(named(name)[0], dictionaries=dictionaries)


def spoken(found, word):
    return [" ".join(entry.spoken) for entry in found if entry.word == word]


def test_a_dictionary_gives_words_and_leaves_the_rest(own_dictionary):
    donor = own_dictionary(
        "Cebuano",
        [
            ("-an", {"suffix": ["place"]}, []),
            ("Sugbo", {"name": ["Cebu"]}, []),
            ("bangka", {"noun": ["boat &amp; oars", "canoe"]}, []),
            ("banka", {"noun": ["Alternative spelling of bangka"]}, []),
            ("mga bangka", {"noun": ["plural of bangka"]}, []),
            ("usa ka gamay nga bangka", {"phrase": ["a small boat"]}, []),
        ],
    )
    word, variant = entries(donor, dictionaries=True)
    assert (word.word, word.spoken) == ("bangka", ("b", "a", "ŋ", "k", "a"))
    assert word.gloss == variant.gloss == "boat & oars; canoe"
    assert word.glosses[id_of("CANOE")] > variant.glosses[id_of("CANOE")]
    assert entries(donor, dictionaries=False) == []


def test_the_lemma_s_romanisation_is_picked_from_its_forms(own_dictionary):
    plain = {"ат": "at", "ата": "ata", "тал": "tal", "ала": "ala", "тар": "tar", "ара": "ara"}
    donor = own_dictionary(
        "Kyrgyz",
        [
            *((word, {"noun": ["thing"]}, [form]) for word, form in plain.items()),
            ("арал", {"noun": ["island"]}, ["ar", "aral", "aralda", "araldar", "аралдар"]),
        ],
    )
    found = {entry.word: entry.romanised for entry in entries(donor, dictionaries=True)}
    assert found == {**plain, "арал": "aral"}


def test_a_verb_has_its_stem_as_a_second_reading(own_dictionary):
    donor = own_dictionary("Azerbaijani", [("yazmaq", {"verb": ["to write"]}, [])])
    assert entries(donor, dictionaries=True)[0].spelt == ("j", "a", "z")


def test_buckwalter_s_lemmas_are_vowelled(tmp_path):
    path = tmp_path / "dictStems"
    path.write_text(
        ";; SAbuwn_1\nSAbwn\tSAbuwn\tN\tsoap\n;; fat~a$_1\nft$\tfat~a$\tPV\tsearch;seek\n"
    )
    assert [(a.word, a.forms, a.senses) for a in dictionaries.buckwalter(path)] == [
        ("صابون", ["ṣābūn"], [("nominal", "soap")]),
        ("فتش", ["fattaša"], [("verb", "search, seek")]),
    ]


def test_of_wikipron_s_variants_the_nearest_to_the_spelling_is_taken(tmp_path):
    path = tmp_path / "words.tsv"
    path.write_text("nān\tn u m u\nnān\tn̪ ɑ́ː n̪ ˥˩\nnān\t* n a n\nvia\tu̯ i a\n", "utf-8")
    wikipron = WikiPron(path)
    assert wikipron.nearest("nan", ("n", "ɑː", "n")) == ("n", "ɑː", "n", "⁵¹")
    assert wikipron.variants("via") == [("w", "i", "a")]
    assert wikipron.nearest("other", ()) == ()


@pytest.mark.parametrize(
    ("table", "text", "sounds"),
    [
        ("arabic", "sukkar", "s u kː a r"),
        ("arabic", "ṣābūn", "sˤ aː b uː n"),
        ("hindustani", "kamrā", "k ə m r aː"),
        ("caucasian", "c̣q̇ali", "tsʼ qʼ a l i"),
        ("thai", "sà-bùu", "s a ²¹ b uː ²¹"),
        ("vietnamese", "điện thoại", "ɗ i ə n ²² + tʰ w aː j ²²"),
        ("pinyin", "xue2", "ɕ ɥ e ³⁵"),
        ("middle-chinese", "見合一登入", "k w ə k ⁴"),
        ("italian", "scimmia", "ʃ i mː j a"),
        ("quechua", "ch'arki", "tʃʼ a r k i"),
        ("nahuatl", "xochitl", "ʃ o tʃ i tɬ"),
        ("plain", "वन", ""),
    ],
)
def test_readings(table, text, sounds):
    assert " ".join(by_rules(text, table)) == sounds


def test_every_table_gives_only_sounds():
    for path in READINGS.glob("*.tsv"):
        tokens = by_rules("bána-tikū losem", path.stem)
        assert len(tokens) > 8, path.stem
        assert not any(map(unknown_symbols, tokens)), path.stem


def test_middle_chinese_takes_the_reading_that_mandarin_continues(tmp_path):
    path = tmp_path / "rimes.csv"
    path.write_text("字頭,音韻地位\n長,知開三陽上\n長,澄開三陽平\n", "utf-8")
    say = chinese.speaker("middle-chinese", [path])
    assert say(chinese.Word("長", "长", ["chang2"], []))[1] == "ɖjaŋ¹"
    assert say(chinese.Word("長", "长", ["zhang3"], []))[1] == "ʈjaŋ²"
    assert say(chinese.Word("長江", "长江", ["chang2", "jiang1"], []))[2] == ()


def test_a_basic_concept_is_not_guessed_for_a_word_unlike_its_own():
    five, lemon = id_of("FIVE"), id_of("LEMON")
    guessed = {
        "lima": {five: 0.9, lemon: 0.6},
        "limon": {lemon: 0.9, five: 0.5},
        "cincos": {five: 0.9},
    }
    assert dict(plausible(guessed, {"cinco": {five: 6.0}})) == {
        "lima": {},
        "limon": {lemon: 0.9},
        "cincos": {five: 0.9},
    }


def test_mandarin_needs_no_download():
    found = real("Mandarin", False)
    assert spoken(found, "电话") == ["t j ɛ n ⁵¹ + x w a ⁵¹"]
    assert next(entry for entry in found if entry.word == "茶").romanised == "chá"


def test_words_with_vowel_signs_are_kept():
    assert spoken(real("Hindi", False), "किताब")


def test_kanji_are_read():
    assert spoken(real("Japanese", False), "学校") == ["g a kː oː"]


@pytest.mark.parametrize(
    ("name", "concept", "word", "sounds"),
    [
        ("Arabic", "BOOK", "كتاب", "k i t aː b"),
        ("Hindi", "HORSE", "घोड़ा", "gʱ oː ɽ aː"),
        ("Swahili", "SOAP", "sabuni", "s a b u n i"),
        ("Cantonese", "HORSE", "馬", "m aː ¹³"),
        ("Nepali", "BUY", "किन्नु", "k i nː u"),
    ],
)
def test_the_usual_word_weighs_most(dictionaries, name, concept, word, sounds):
    best = max(real(name, True), key=lambda entry: entry.glosses.get(id_of(concept), 0))
    assert (best.word, " ".join(best.spoken)) == (word, sounds)

import csv

import pytest
import wordfreq
from pysem.data import get_concepticon

from sabor.catalogs.languages import known_languages, lookup
from sabor.catalogs.meanings import gloss_of, map_glosses, semantic_field
from sabor.sounds.espeak import voices


@pytest.mark.parametrize(
    "name", ["Spanish", "ESPAÑOL", "espanol", "Castellano", "espanhol", "es", "SPA", "stan1288"]
)
def test_lookup(name):
    spanish = lookup(name)
    assert (spanish.name, spanish.glottocode, spanish.voice) == ("Spanish", "stan1288", "es-419")


def test_names_are_not_taken_for_codes():
    assert [lookup(name) for name in ("Ga", "Unheard", "", "?")] == [None] * 4
    assert lookup("Hup").iso == "jup"
    assert lookup("Qeqchi") == lookup("Q’eqchi’") == lookup("kek")


def test_the_table_names_only_what_the_libraries_have_and_all_that_they_have():
    known = known_languages()
    assert {language.voice for language in known} - {""} <= voices()
    assert {language.wordfreq for language in known} - {""} == set(wordfreq.available_languages())
    assert {language.pysem for language in known} - {""} == {
        code for code, glosses in get_concepticon().items() if len(glosses) > 100
    }


def test_the_table_agrees_with_public_datasets(mirror):
    compared = 0
    for dataset in ("wold", "keypano"):
        with (mirror / dataset / "cldf/languages.csv").open(encoding="utf-8") as table:
            for row in csv.DictReader(table):
                if (language := lookup(row["Name"], obscure=True)) and language.glottocode:
                    assert (language.glottocode, language.family) == (
                        row["Glottocode"],
                        row["Family"],
                    )
                    compared += 1
    assert compared > 50


@pytest.mark.parametrize(
    ("glosses", "concepts"),
    [
        ("HORSE|FLY (INSECT)|the moon", "HORSE|FLY (INSECT)|MOON"),
        ("615|1313|x", "HORSE|MOON|"),
        ("1|2|3", "||"),
        ("to fly|the fly|bark (v.)|Horse", "FLY (MOVE THROUGH AIR)|FLY (INSECT)|BARKING|HORSE"),
        ("fly|light|to horse|leg (of table)|moon|sun", "||||MOON|SUN"),
        ("el caballo|azucar|la luna|chancho|cerdo, puerco", "HORSE|SUGAR|MOON|PIG|PIG"),
        ("PAN|PIE|CABALLO|CABEZA|LUNA", "BREAD|FOOT|HORSE|HEAD|MOON"),
        ("o cavalo|lua|cabeça", "HORSE|MOON|HEAD"),
        ("лошадь|луна", "HORSE|MOON"),
        ("air|kuda|sapi|gula|bulan|kepala", "|||||"),
    ],
)
def test_glosses(glosses, concepts):
    ids = map_glosses(glosses.split("|")).ids
    assert "|".join(gloss_of(ids.get(gloss, "")) for gloss in glosses.split("|")) == concepts


def test_an_ambiguous_gloss_is_listed_with_its_candidates(read):
    wordlist = read("DOCULECT | CONCEPT | TOKENS\nAymara | fly | t a\nAymara | moon | p a\n")
    assert wordlist.notices[0].endswith('"fly" [1441 FLY (MOVE THROUGH AIR) or 1504 FLY (INSECT)?]')


def test_semantic_field():
    assert (semantic_field("615"), semantic_field("")) == ("Animals", "")

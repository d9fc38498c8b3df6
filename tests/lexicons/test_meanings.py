import pytest

from sabor.catalogs.meanings import gloss_of
from sabor.lexicons.meanings import MAIN, content_words, understand


def concepts(*senses):
    return {gloss_of(number): weight for number, weight in understand(senses).concepts.items()}


@pytest.mark.parametrize(
    ("kind", "sense", "concept"),
    [
        ("verb", "to buy, purchase", "BUY"),
        ("verb", "(transitive) I buy.", "BUY"),
        ("noun", "horse (animal)", "HORSE"),
        ("", "a cow", "COW"),
        ("noun", "fly", "FLY (INSECT)"),
        ("", "to fly", "FLY (MOVE THROUGH AIR)"),
        ("noun", "lime (fruit)", "LIME (FRUIT)"),
        ("verb", "to be heavy", "HEAVY"),
        ("noun", "horses", "HORSE"),
        ("noun", "馬: horse", "HORSE"),
        ("name", "Monday", "MONDAY"),
    ],
)
def test_a_main_sense_is_found(kind, sense, concept):
    found = concepts((kind, sense))
    assert max(found, key=found.get) == concept
    assert found[concept] == MAIN


@pytest.mark.parametrize(
    ("plural", "singular"),
    [("toes", "toe"), ("axes", "axe"), ("headaches", "headache"), ("moustaches", "moustache"),
     ("magpies", "magpie"), ("mangoes", "mango"), ("buffaloes", "buffalo"), ("buses", "bus"),
     ("potatoes", "potato"), ("canoes", "canoe"), ("beaches", "beach"), ("flies", "fly"),
     ("skies", "sky"), ("pies", "pie")],
)  # fmt: skip
def test_a_plural_is_the_same_content_word_as_its_singular(plural, singular):
    assert content_words(plural) == content_words(singular) == [singular]


def test_late_marginal_and_partial_senses_weigh_less():
    found = concepts(
        ("noun", "(slang) money"), ("noun", "bread"), ("noun", "food"), ("noun", "a war horse")
    )
    assert MAIN == found["BREAD"] > found["FOOD"] > found["MONEY"] > found["HORSE"] > 0


def test_a_synonym_takes_nothing_from_the_word_before_it():
    found = concepts(("noun", "ship, boat"))
    assert MAIN == found["SHIP"] > found["BOAT"] > MAIN / 2


def test_words_inside_a_definition_are_hardly_senses():
    assert concepts(("noun", "the front part of a head, with eyes, nose, mouth"))["NOSE"] < MAIN / 4


@pytest.mark.parametrize(
    ("kind", "sense"),
    [
        ("noun", "plural of casa"),
        ("verb", "(archaic) third-person singular present indicative of ir"),
        ("name", "a city in Peru"),
        ("suffix", "water"),
        ("noun", "The first letter of the alphabet"),
    ],
)
def test_inflections_names_affixes_and_letters_say_nothing(kind, sense):
    assert understand([(kind, sense)]).gloss == ""


def test_a_variant_points_to_its_word():
    assert understand([("noun", "Alternative form of kasa")]).same_as == "kasa"
    assert understand([("noun", "Synonym of kasa (“house”)")]).gloss == "house"
    assert understand([("noun", "a form of address")]).gloss == "a form of address"


@pytest.mark.parametrize(
    ("gloss", "words"),
    [
        ("to buy (something)", ["buy"]),
        ("A kind of Berries; berry", ["berry"]),
        ("women’s knives", ["woman", "knife"]),
        ("grass, glasses", ["grass", "glass"]),
        ("colour", ["color"]),
        ("12 (?)", []),
    ],
)
def test_content_words(gloss, words):
    assert content_words(gloss) == words

"""The donor's words as a clue."""

import random
from dataclasses import replace

import pytest

from sabor.monolingual.donor import Donor
from sabor.monolingual.lookalikes import find_lookalikes
from sabor.monolingual.methods import make_detector
from sabor.sounds.segments import letters
from sabor.wordlist import Form, Label, Wordlist


def form(language, word, label=None):
    return Form(f"{language}-{word}", language, "", word, tuple(word), tuple(word), label=label)


@pytest.fixture(scope="module")
def alike():
    """Loans that sound just like the inherited words, and the donor that has them."""
    rng = random.Random(0)
    syllables = [c + v for c in "ptkmnslrw" for v in "aeiou"]
    words = list(dict.fromkeys("".join(rng.choices(syllables, k=4)) for _ in range(300)))
    forms = [form("Upland", word, Label(at % 4 == 0)) for at, word in enumerate(words)]
    return Wordlist(tuple(forms)), Donor.named("Lendish", [form("Lendish", w) for w in words[::4]])


def test_the_donors_words_find_loans_that_sounds_cannot(alike):
    words, donor = alike

    def wrong(detector):
        pairs = zip(words, detector.fit(words).predict(words), strict=True)
        return sum(word.label.loan != found.detected for word, found in pairs)

    assert wrong(make_detector(donor=donor)) <= 5
    assert wrong(make_detector()) > 50


def test_the_reason_names_the_lookalike(alike):
    words, donor = alike
    first = make_detector(donor=donor).fit(words).predict(words)[0]
    assert f"it resembles the donor's “{words.forms[0].form}”" in first.reason


def test_a_word_with_no_sounds_has_no_lookalike(alike):
    words, donor = alike
    odd = Wordlist((*words, replace(form("Upland", "12"), label=Label(False))))
    assert "resembles the donor" not in make_detector(donor=donor).fit(odd).predict(odd)[-1].reason
    assert find_lookalikes([("1", "2")], [""], donor.lexicons) == {}


def test_letters_of_another_script_are_read_first(alike):
    words, donor = alike
    cyrillic = str.maketrans("ptkmnslrwaeiou", "пткмнслрваэиоу")
    written = [letters(word.form.translate(cyrillic)) for word in words]
    found = find_lookalikes(written, [""] * len(written), donor.lexicons)
    assert found[written[0]][0].spelling == words.forms[0].form


def test_a_known_donor_brings_its_frequent_words_and_says_what_it_lacks():
    donor = Donor.named("por")
    assert donor.name == "Portuguese"
    assert donor.frequencies["de"] > donor.frequencies["janela"] > 3
    assert "dictionaries of Portuguese could not be had" in donor.notices[0]


def test_a_known_donor_brings_its_dictionary_and_credits(dictionaries):
    donor = Donor.named("Swahili")
    assert "kitabu" in donor.frequencies
    assert len(donor.lexicons[0]) > 3000
    assert "Wiktionary" in donor.credits[0]

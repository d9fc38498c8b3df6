"""An invented language with open syllables, which borrows from one with clusters."""

import random
from dataclasses import replace

import pytest

from sabor.wordlist import Form, Label, Wordlist

ADAPTED = str.maketrans({"c": "k", "o": "u", "v": "b"})


def native_word(rng):
    return "".join(rng.choice("ptkmnsw") + rng.choice("aiu") for _ in range(rng.randint(2, 4)))


def donor_word(rng):
    onsets = ["v", "d", "c", "f", "tr", "pl", "m", "s", "gr"]
    syllables = (rng.choice(onsets) + rng.choice("aeio") for _ in range(rng.randint(2, 3)))
    return "".join(syllables) + rng.choice(["", "r", "l"])


def invent(language="Upland", size=240, seed=0):
    """Every fourth word is a loan from Lendish, and every word is labelled."""
    rng, forms = random.Random(f"{language}{seed}"), []
    for number in range(size):
        if number % 4:
            word, label = native_word(rng), Label(False)
        else:
            source = donor_word(rng)
            word, label = source.translate(ADAPTED), Label(True, "Lendish", source)
        sounds = tuple(word)
        forms.append(Form(f"{language}{number}", language, "", word, sounds, sounds, label=label))
    return Wordlist(tuple(forms))


def hide(wordlist, hidden):
    """Take the label from the words whose place `hidden` accepts."""
    forms = (replace(f, label=None) if hidden(at) else f for at, f in enumerate(wordlist))
    return Wordlist(tuple(forms))


@pytest.fixture(scope="session", name="invent")
def _invent():
    return invent


@pytest.fixture(scope="session", name="hide")
def _hide():
    return hide


@pytest.fixture(scope="session")
def words():
    return invent()

"""How foreign a word sounds, going by the labelled words of its own language."""

import unicodedata
from functools import cache, partial
from itertools import groupby

import numpy as np

from sabor.learn.codes import joint, side_by_side
from sabor.learn.ngrams import NgramModel, histories
from sabor.monolingual.combine import Clues
from sabor.monolingual.folds import Vocabulary
from sabor.monolingual.grams import Text, regress
from sabor.sounds.classes import VOWEL, sonority, sound_class
from sabor.wordlist import Segments

BOUNDARIES = frozenset("+_-")
DISCOUNT = 0.8  # of the Kneser-Ney models


@cache
def _letter(sound: str) -> str:
    return unicodedata.normalize("NFD", sound)[:1]


def _outline(word: Segments) -> list[str]:
    """Without accents, length and doubling, in which the spellings of one loan often differ."""
    return [letter for letter, _ in groupby(map(_letter, word)) if letter.isalpha()]


def _compete(vocabulary: Vocabulary, text: Text, order: int) -> tuple[np.ndarray, np.ndarray]:
    """How much likelier each form is as a loan, and how likely it is as an inherited word."""
    symbols, starts = text.unmarked()
    model = NgramModel(symbols, starts, histories(symbols, starts, order), discount=DISCOUNT)
    sides = np.hstack([vocabulary.loans, vocabulary.inherited])
    foreign, native = np.hsplit(model.log_likelihoods(sides), 2)
    return foreign - native, native


def _regression(vocabulary: Vocabulary, text: Text, grams: np.ndarray) -> np.ndarray:
    """On n-grams, n-grams with gaps, and sounds with their place and the word's edges."""
    firsts, lasts = text.starts[text.owners] + 1, text.starts[text.owners + 1] - 2
    places = np.arange(len(grams))
    settings = text.symbols[firsts], text.symbols[lasts], places - firsts + 1, lasts + 1 - places
    features = side_by_side(
        [grams, text.gapped(2), text.gapped(3), text.gapped(2, 4)]
        + [joint(text.symbols, setting)[:, None] for setting in settings]
    )
    order = np.random.default_rng(0).permutation(len(vocabulary.words))
    order = order[vocabulary.taught[order].any(axis=1)]
    return vocabulary.unseen(partial(regress, features, text.starts, order))


def sound_clues(vocabulary: Vocabulary) -> Clues:
    """Competing n-gram models of several views of a word, a regression, and the word's shape."""
    words = vocabulary.words
    text = Text.of(words)
    grams, steps = text.grams(5), np.diff(text.starts)[:, None] - 1
    views = {
        "outline": (Text.of(map(_outline, words)), 5),
        "classes": (Text.of(map(sound_class, word) for word in words), 4),
        "contours": (Text.of(map(sonority, word) for word in words), 5),
        "consonants": (Text.of((s for s in word if sonority(s) < VOWEL) for word in words), 4),
    }
    fivegrams, native = _compete(vocabulary, text, 5)
    return {
        "regression": _regression(vocabulary, text, grams),
        "bigrams": _compete(vocabulary, text, 2)[0],
        "trigrams": _compete(vocabulary, text, 3)[0],
        "fivegrams": fivegrams,
        **{name: _compete(vocabulary, *view)[0] for name, view in views.items()},
        "surprise": -native / steps,
        "length": np.log(steps),
        "parts": np.array([[not BOUNDARIES.isdisjoint(word)] for word in words], float),
    }

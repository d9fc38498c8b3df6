"""How foreign a word sounds, going by the labelled words of its own language."""

import unicodedata
from collections.abc import Sequence
from functools import cache, partial
from itertools import groupby

import numpy as np

from sabor.learn.codes import joint, side_by_side
from sabor.learn.folds import hold_out
from sabor.learn.ngrams import NgramModel, histories
from sabor.monolingual.combine import Clues, combine, shipped
from sabor.monolingual.folds import Folds, Vocabulary
from sabor.monolingual.grams import Text, regress
from sabor.sounds.classes import VOWEL, sonority, sound_class
from sabor.wordlist import Label, Segments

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


def foreign_log_odds(
    words: Sequence[Segments], labels: Sequence[bool | None], folds: int = 5
) -> np.ndarray:
    """For each word of one language, the log-odds that it is a loan, from its sounds alone.

    A label is True for a loan, False for an inherited word and None if unknown. A labelled word
    is judged without its own label and those of equal forms. The odds include the share of loans
    among the labelled words; they are all 0 unless there are labels of both kinds.
    """
    if not {True, False} <= set(labels):
        return np.zeros(len(words))
    known = [None if loan is None else Label(bool(loan)) for loan in labels]
    dealt = Folds(words, known, hold_out(words, [loan is not None for loan in labels], folds))
    vocabulary = Vocabulary.of(dealt)
    parts = combine(sound_clues(vocabulary), vocabulary, shipped()["sounds"])
    return dealt.own(np.sum(list(parts.values()), axis=0)[vocabulary.places])

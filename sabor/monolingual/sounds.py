"""How foreign a word sounds, going by the labelled words of its own language."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sabor.monolingual.combine import Clues, combine, shipped
from sabor.monolingual.folds import Folds, Vocabulary, hold_out
from sabor.monolingual.grams import Text, log_likelihoods, regress, side_by_side
from sabor.sounds.classes import sonority, sound_class
from sabor.wordlist import Label, Segments

BOUNDARIES = frozenset("+_-")


def sound_clues(vocabulary: Vocabulary) -> Clues:
    """Competing n-gram models at three grains, a regression on n-grams, and the word's shape."""
    words = vocabulary.words
    sounds = Text.of(words)
    classes = Text.of(map(sound_class, word) for word in words)
    contours = Text.of(map(sonority, word) for word in words)
    grams, starts = sounds.grams(5), sounds.starts
    steps = np.diff(starts)[:, None] - 1

    def compete(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        likelihoods = partial(log_likelihoods, np.ascontiguousarray(table), starts)
        foreign = vocabulary.unseen(lambda loans, _: likelihoods(loans))
        native = vocabulary.unseen(lambda _, inherited: likelihoods(inherited))
        return foreign - native, native

    features = side_by_side([grams, sounds.gapped(2), sounds.gapped(3), sounds.gapped(2, 4)])
    order = np.random.default_rng(0).permutation(len(words))
    order = order[vocabulary.taught.any(axis=1)[order]]
    fivegrams, native = compete(grams)
    return {
        "regression": vocabulary.unseen(lambda *sides: regress(features, starts, *sides, order)),
        "bigrams": compete(grams[:, :2])[0],
        "trigrams": compete(grams[:, :3])[0],
        "fivegrams": fivegrams,
        "classes": compete(classes.grams(4))[0],
        "contours": compete(contours.grams(5))[0],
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

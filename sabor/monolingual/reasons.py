"""Why a word was taken for a loan, in terms that a linguist can check against the list."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import logit

from sabor.monolingual.folds import Folds, Vocabulary
from sabor.monolingual.grams import Text
from sabor.monolingual.lookalikes import Lookalike

LONGEST = 3  # sounds in a sequence that is shown
DOUBT = 6.0  # words at the usual rate that are added to each sequence's, so that few prove little
LEAST_LOANS = 3  # with a sequence, for it to be shown
TELLING = 0.7  # log-odds: about twice the odds
EDGE = "#"
_BOUNDARIES = {"_": "(space)", "+": "(boundary)"}

# The clues behind each remark.
REMARKS = {
    "the same form is labelled as a loan": ("equal form",),
    "its meaning is often borrowed": ("meaning elsewhere", "field"),
    "it resembles loans in other languages of the list": (
        "twin elsewhere",
        "loan elsewhere",
        "word elsewhere",
    ),
    "it resembles labelled loans": ("similar forms", "closest forms"),
}


class Mark(NamedTuple):
    """A sequence of sounds, and the list's other labelled words that have it."""

    sounds: tuple[str, ...]
    loans: int
    labelled: int

    def describe(self, presumed: bool) -> str:
        """As in `7 of the 9 other labelled words that begin with “d r” are loans`."""
        inner = " ".join(_BOUNDARIES.get(sound, sound) for sound in self.sounds if sound != EDGE)
        first, last = self.sounds[0], self.sounds[-1]
        verb = "begin with" if first == EDGE else "end in" if last == EDGE else "contain"
        which = f"that {verb} “{inner}”"
        if presumed:  # nobody has labelled the other words
            return f"{self.loans} of the {self.labelled} other words {which} are marked as loans"
        return f"{self.loans} of the {self.labelled} other labelled words {which} are loans"


class _Sequences:
    """How much each short sequence of sounds favours a loan, under each model."""

    def __init__(self, language: Folds, vocabulary: Vocabulary) -> None:
        self.words, text = vocabulary.words, Text.of(vocabulary.words)
        self.grams, self.starts = text.grams(LONGEST), text.starts
        cells = self.grams.ravel(), np.repeat(text.owners, LONGEST)
        found_in = (sparse.csr_array((np.ones(self.grams.size), cells)) > 0).astype(float)
        loans, others = found_in @ vocabulary.loans, found_in @ vocabulary.inherited
        rate = vocabulary.rate
        odds = (loans + DOUBT * rate) / (others + DOUBT * (1 - rate))
        self.leaning = (np.log(odds) - logit(rate)) * (loans >= LEAST_LOANS)
        # A model has seen only some folds, but the counts that are shown are the whole list's.
        kinds = (language.loan, language.labelled)
        self.by_form = np.array([np.bincount(vocabulary.places, kind) for kind in kinds]).T
        self.in_list = found_in @ self.by_form

    def marks(self, form: int, model: int) -> list[Mark]:
        """The two most telling sequences of a form that do not overlap."""
        grams = self.grams[self.starts[form] : self.starts[form + 1]]
        leaning, edged = self.leaning[grams.ravel(), model], (EDGE, *self.words[form], EDGE)
        marks: list[Mark] = []
        taken: set[int] = set()
        for at in np.argsort(-leaning, kind="stable").tolist():
            if leaning[at] < TELLING or len(marks) == 2:
                break
            last, more = divmod(at, LONGEST)
            if more <= last and taken.isdisjoint(places := range(last - more, last + 1)):
                taken.update(places)
                counts = self.in_list[grams[last, more]] - self.by_form[form]
                marks.append(Mark(edged[last - more : last + 1], *map(round, counts)))
        return marks


def _resembles(word: Lookalike) -> str:
    return f"it resembles the donor's “{word.spelling}”" + f" ({word.romanised})" * bool(
        word.romanised
    )


def explain(
    language: Folds,
    vocabulary: Vocabulary,
    detected: np.ndarray,
    probabilities: np.ndarray | None,
    parts: Mapping[str, np.ndarray],
) -> tuple[list[str], list[str]]:
    """For each detected word its foreign sounds and a reason, given each clue's log-odds."""
    sequences, models = _Sequences(language, vocabulary), language.asked.argmax(axis=1)
    said = {remark: np.sum([parts[c] for c in clues], axis=0) for remark, clues in REMARKS.items()}
    sounds, reasons = [""] * len(detected), [""] * len(detected)
    for at in np.flatnonzero(detected).tolist():
        marks = sequences.marks(vocabulary.places[at], models[at])
        remarks = [mark.describe(language.presumed) for mark in marks]
        remarks += [remark for remark, odds in said.items() if odds[at] >= TELLING]
        if "lookalike" in parts and parts["lookalike"][at] >= TELLING:
            remarks += map(_resembles, language.lookalikes.get(language.words[at], ())[:1])
        verdict = (
            "Probably" if probabilities is not None and probabilities[at] >= 0.5 else "Possibly"
        )
        sounds[at] = ", ".join(" ".join(mark.sounds) for mark in marks)
        reasons[at] = f"{verdict} a loan: {'; '.join(remarks) or 'many weak clues add up'}."
    return sounds, reasons

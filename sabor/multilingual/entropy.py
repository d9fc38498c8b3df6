"""Competing sound models of one language, which never score a word that they were fitted on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from sabor.learn.folds import deal
from sabor.multilingual.words import labelled_donor
from sabor.sounds.classes import sound_class
from sabor.sounds.ngrams import KneserNey, shared_vocabulary
from sabor.wordlist import Form, Segments

NATIVE, BORROWED = "", "borrowed"
CAP = 10.0  # bits; stands in for a probability of zero
FOLDS = 5


class Example(NamedTuple):
    kind: str  # NATIVE, BORROWED or a donor
    concept: str
    word: Segments


def examples(forms: Iterable[Form], approach: str, donors: Sequence[str]) -> list[Example]:
    """The labelled words, each in the class that the approach gives it."""
    found = []
    for form in forms:
        if form.label is None:
            continue
        if not form.label.loan or approach == "all":
            kind = NATIVE
        elif approach == "dominant":
            kind = labelled_donor(form, donors)
        elif approach == "each":
            kind = labelled_donor(form, donors) or form.label.donor or BORROWED
        else:
            kind = BORROWED
        found.append(Example(kind, form.concept, form.tokens))
    return found


@dataclass
class CompetingModels:
    """A Kneser-Ney trigram model for each class of words.

    A model finds its own training words far too likely. So a training word is scored by models
    fitted without its concept, just as a test word of the published folds would be.
    """

    direction: str = "forward"
    encoding: str = "ipa"
    smoothing: float = 0.9

    def fit(self, training: Sequence[Example]) -> Self:
        self.examples_ = training
        self.kinds_ = sorted({NATIVE} | {example.kind for example in training})
        self._words = self._encoded([example.word for example in training])
        self._vocabulary = shared_vocabulary(self._words)
        self._kinds = np.array([self.kinds_.index(example.kind) for example in training])
        self._folds = deal([example.concept for example in training], FOLDS)
        self._seen = {
            (example.concept, example.word): fold
            for example, fold in zip(training, self._folds.tolist(), strict=True)
        }
        return self

    def cross_entropies(self, forms: Sequence[Form]) -> dict[str, np.ndarray]:
        """For each class, the bits a sound that its model needs for each word."""
        words = [*self._words, *self._encoded([form.tokens for form in forms])]
        folds = np.array([self._seen.get((form.concept, form.tokens), -1) for form in forms])
        cells = list(product(np.unique(folds), range(len(self.kinds_))))
        no_example, no_form = np.zeros(len(self._words), bool), np.zeros(len(forms), bool)
        splits = (
            (
                np.append((self._kinds == kind) & (self._folds != fold), no_form),
                np.append(no_example, folds == fold),
            )
            for fold, kind in cells
        )
        model = KneserNey(3, self.smoothing, self._vocabulary)
        table = np.empty((len(self.kinds_), len(forms)))
        for (fold, kind), bits in zip(cells, model.held_out(words, splits), strict=True):
            table[kind, folds == fold] = bits
        return dict(zip(self.kinds_, table.clip(max=CAP), strict=True))

    def _encoded(self, words: list[Segments]) -> list[Segments]:
        if self.encoding == "sca":
            words = [tuple(map(sound_class, word)) for word in words]
        return [word[::-1] for word in words] if self.direction == "backward" else words

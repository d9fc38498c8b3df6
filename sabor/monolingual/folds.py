"""Which model learns from which labels, and which model judges which word."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sabor.learn.folds import deal
from sabor.lexicons.lexicon import meaning
from sabor.monolingual.lookalikes import Lookalikes
from sabor.wordlist import Form, Label, Segments

NOT_JUDGED = -1
INNER_FOLDS = 5


@dataclass(frozen=True)
class Folds:
    """One language's words in folds. A fold is judged by a model taught by all other labels."""

    words: Sequence[Segments]
    labels: Sequence[Label | None]
    numbers: np.ndarray  # the fold of each word; NOT_JUDGED for one that only teaches
    concepts: Sequence[str] = ()  # Concepticon ids where known, else glosses
    presumed: bool = False  # the inherited words are merely those that nobody marked as loans
    lookalikes: Lookalikes = field(default_factory=dict)  # in the donor, if one is named

    @classmethod
    def of(cls, forms: Sequence[Form], numbers: np.ndarray, presumed: bool = False) -> "Folds":
        concepts = list(map(meaning, forms))
        return cls([f.tokens for f in forms], [f.label for f in forms], numbers, concepts, presumed)

    @cached_property
    def loan(self) -> np.ndarray:
        return np.array([bool(label and label.loan) for label in self.labels])

    @cached_property
    def labelled(self) -> np.ndarray:
        return np.array([label is not None for label in self.labels])

    @cached_property
    def asked(self) -> np.ndarray:
        """Words by models: whether the model judges the word."""
        return self.numbers[:, None] == np.setdiff1d(self.numbers, [NOT_JUDGED])

    @cached_property
    def taught(self) -> np.ndarray:
        """Words by models: whether the model learns from the word's label."""
        return self.labelled[:, None] & ~self.asked

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each model, the words that teach it and the words that it judges."""
        for taught, asked in zip(self.taught.T, self.asked.T, strict=True):
            yield np.flatnonzero(taught), np.flatnonzero(asked)

    def own(self, table: np.ndarray) -> np.ndarray:
        """From a table of words by models, what the model that judges each word says."""
        return table[np.arange(len(table)), self.asked.argmax(axis=1)]


@dataclass(frozen=True)
class Vocabulary:
    """A language's distinct forms, and how far each model knows each as a loan or inherited."""

    words: Sequence[Segments]
    places: np.ndarray  # of the language's words among these
    loans: np.ndarray  # forms by models; with `inherited` it adds up to 1, or to 0 if untaught
    inherited: np.ndarray

    @classmethod
    def of(cls, folds: Folds) -> "Vocabulary":
        words = sorted(set(folds.words))
        place = {word: at for at, word in enumerate(words)}
        places = np.array([place[word] for word in folds.words])
        loans, taught = np.zeros((2, len(words), folds.taught.shape[1]), np.float32)
        np.add.at(loans, places, folds.taught & folds.loan[:, None])
        np.add.at(taught, places, folds.taught)
        rows = np.maximum(taught, 1)
        return cls(words, places, loans / rows, (taught - loans) / rows)

    @cached_property
    def taught(self) -> np.ndarray:
        return self.loans + self.inherited > 0

    @cached_property
    def rate(self) -> np.ndarray:
        """The share of loans among each model's forms; never quite 0 or 1."""
        return (self.loans.sum(axis=0) + 0.5) / (self.taught.sum(axis=0) + 1)

    def unseen(self, learner: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
        """What a learner says of each form, for each model, without having been taught that form.

        The learner gets the loans and the inherited forms, a column for each model to train.
        """
        size, models = self.loans.shape
        kept = self._inner[:, None, None] != np.arange(INNER_FOLDS + 1)  # the last keeps all
        said = learner(
            *((side[:, :, None] * kept).reshape(size, -1) for side in (self.loans, self.inherited))
        )
        pick = np.where(self.taught, self._inner[:, None], INNER_FOLDS)
        return np.take_along_axis(said.reshape(size, models, -1), pick[:, :, None], 2)[:, :, 0]

    @cached_property
    def _inner(self) -> np.ndarray:
        return deal(self.words, INNER_FOLDS, seed=1)

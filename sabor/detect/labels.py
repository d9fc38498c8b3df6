"""One language's labels as arrays by word: 1 for yes, 0 for no, NaN for unknown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from sabor.detect.recipient import Recipient
from sabor.lexicons.names import covers
from sabor.wordlist import Form

INNER_FOLDS = 3
ALL_LABELS = -1


@dataclass(frozen=True)
class Labels:
    words: Recipient
    given: np.ndarray  # by form
    donors: Sequence[str]  # by form; empty where the label names none

    @classmethod
    def of(cls, forms: Sequence[Form], words: Recipient) -> "Labels":
        given = np.array([form.label.loan if form.label else np.nan for form in forms], float)
        return cls(words, given, [form.label.donor if form.label else "" for form in forms])

    def any(self) -> bool:
        return not np.isnan(self.given).all()

    @property
    def _folds(self) -> np.ndarray:
        return self.words.fold[self.words.word_of_form] % INNER_FOLDS

    def rounds(self) -> np.ndarray:
        """By form, the fold whose labels must be hidden when it is judged."""
        return np.where(np.isnan(self.given), ALL_LABELS, self._folds)

    def without(self, fold: int) -> "Labels":
        return replace(self, given=np.where(self._folds == fold, np.nan, self.given))

    def _by_word(self, values: np.ndarray) -> np.ndarray:
        """Repeated rows that disagree leave their word unknown."""
        word, known = self.words.word_of_form, ~np.isnan(values)
        yes, no = (np.bincount(word, known & (values == v), len(self.words)) > 0 for v in (1, 0))
        return np.where(yes != no, yes, np.nan)

    @property
    def loan(self) -> np.ndarray:
        return self._by_word(self.given)

    def lent_by(self, donors: Collection[str], total: np.ndarray) -> np.ndarray:
        """A loan from an unnamed donor counts as theirs or not as far as `total` says it fits."""
        theirs = {label: any(covers(name, label) for name in donors) for label in set(self.donors)}
        fits = expit(total[self.words.word_of_form])
        unnamed = np.where(fits > 0.5, 1, np.where(fits < 0.1, 0, np.nan))
        named = np.array([theirs[label] if label else np.nan for label in self.donors], float)
        whose = np.where(np.isnan(named), unnamed, named)
        return self._by_word(np.where(self.given == 1, whose, self.given))

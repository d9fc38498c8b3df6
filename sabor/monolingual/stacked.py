"""The default method: all the clues stacked into one calibrated probability, with reasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
from scipy.special import expit, logit

from sabor._util.parallel import LARGE
from sabor.errors import SaborError
from sabor.learn.logistic import fit_logistic
from sabor.learn.shift import prior_shift
from sabor.monolingual.combine import Clues, combine, shipped
from sabor.monolingual.detector import Judge, MonolingualDetector, Verdicts
from sabor.monolingual.elsewhere import clues_from_elsewhere
from sabor.monolingual.folds import Folds, Vocabulary
from sabor.monolingual.lookalikes import Lookalikes, best_scores
from sabor.monolingual.neighbours import form_clues, meaning_clues
from sabor.monolingual.reasons import explain
from sabor.monolingual.sounds import sound_clues

LOWEST_THRESHOLD = 0.25
EQUAL_FORM = 3.0  # log-odds that a labelled equal form adds, until the list shows otherwise
SHIFT_SPREAD = 1.0  # how far, in log-odds, the loan rate of unlabelled words may plausibly differ
LIKE_THE_FINDS = 1.5  # times the average word's chance; about balances precision and recall
CLEAR = 6.0  # nats for or against a lookalike, past which more tell nothing new
# A starting weight that suits WOLD's Spanish loans, and a spread that lets labels soon overrule it.
DONOR_WEIGHTS = {"lookalike": [0.45, 1.5]}


@dataclass(kw_only=True)
class StackedDetector(MonolingualDetector):
    """Sounds, similar words, meanings and the list's other languages, weighed per language.

    Without a `threshold`, each language gets the one that promises the best F1.
    """

    threshold: float | None = None

    threads_up_to: ClassVar[int] = LARGE

    def judges(self, languages: Sequence[Folds]) -> Sequence[Judge]:
        if self.threshold is not None and not 0 < self.threshold < 1:
            raise SaborError(f"the threshold must lie between 0 and 1, not {self.threshold}")
        shared = clues_from_elsewhere(languages)
        return [partial(_judge, elsewhere=clues, threshold=self.threshold) for clues in shared]


def all_clues(language: Folds, vocabulary: Vocabulary, elsewhere: Clues) -> Clues:
    """The clues by form; a form with several meanings gets the mean of theirs."""
    places = vocabulary.places
    return {
        **sound_clues(vocabulary),
        **form_clues(vocabulary),
        **meaning_clues(vocabulary, language.concepts),
        **{
            name: (np.bincount(places, clue) / np.bincount(places))[:, None]
            for name, clue in elsewhere.items()
        },
    }


def donor_clues(vocabulary: Vocabulary, lookalikes: Lookalikes) -> Clues:
    """How well the donor's likest word explains each form."""
    scores = best_scores(vocabulary.words, lookalikes)[:, None]
    return {"lookalike": scores.clip(-CLEAR, CLEAR)}


def _judge(language: Folds, elsewhere: Clues, threshold: float | None) -> Verdicts:
    vocabulary = Vocabulary.of(language)
    clues = all_clues(language, vocabulary, elsewhere)
    if language.lookalikes:
        clues |= donor_clues(vocabulary, language.lookalikes)
    parts = combine(clues, vocabulary, shipped()["all"] | DONOR_WEIGHTS)
    odds = np.sum(list(parts.values()), axis=0)
    parts["equal form"] = _equal_forms(odds, vocabulary, language)

    def own(table: np.ndarray) -> np.ndarray:
        return language.own(table[vocabulary.places])

    details: dict[str, list] = {}
    if language.presumed:
        # The odds are those of being a known loan, so only their ratio to the rate tells.
        ratio = own(expit(odds) / vocabulary.rate)
        scores, probabilities = np.log(ratio), None
        detected = own(expit(odds) > np.minimum(LIKE_THE_FINDS * vocabulary.rate, 0.5))
    else:
        odds += _shifts(odds, vocabulary, language)
        cuts = threshold or np.array([_best_threshold(p) for p in expit(odds).T])
        every = expit(odds + parts["equal form"]).clip(0.001, 0.999)
        scores, probabilities, detected = None, own(every), own(every >= cuts)
        details["THRESHOLD"] = own(np.broadcast_to(cuts, every.shape)).round(4).tolist()
    weighed = {name: own(part) for name, part in parts.items()}
    sounds, reasons = explain(language, vocabulary, detected, probabilities, weighed)
    steps = np.array([len(word) + 1 for word in language.words])
    bits = (own(clues["trigrams"]) / steps / np.log(2)).round(3).tolist()
    details |= {"FOREIGN_SOUNDS": sounds, "ENTROPY_DIFFERENCE": bits}
    return Verdicts(detected, reasons, scores, probabilities, details=details)


def _equal_forms(odds: np.ndarray, vocabulary: Vocabulary, language: Folds) -> np.ndarray:
    """What the label of an equal form adds: much in a list where such labels tend to agree."""
    weights = []
    for model, (taught, _) in enumerate(language):
        forms, signs = vocabulary.places[taught], 2.0 * language.loan[taught] - 1
        others = np.bincount(forms)[forms] - 1
        votes = (np.bincount(forms, signs)[forms] - signs) / np.maximum(others, 1)
        votes, loans, offset = (a[others > 0] for a in (votes, signs > 0, odds[forms, model]))
        weights += [*fit_logistic(votes[:, None], loans, offset=offset, mean=EQUAL_FORM)]
    return (vocabulary.loans - vocabulary.inherited) * weights


def _shifts(odds: np.ndarray, vocabulary: Vocabulary, language: Folds) -> np.ndarray:
    """Correct the unlabelled forms' log-odds for a loan rate unlike that of the labelled ones.

    People label the loans that they know, so the rest tends to hold fewer.
    """
    unlabelled = np.bincount(vocabulary.places, language.labelled) == 0
    shifts = np.zeros_like(odds)
    for model, rate in enumerate(logit(vocabulary.rate)):
        shifts[unlabelled, model] = prior_shift(odds[unlabelled, model], rate, spread=SHIFT_SPREAD)
    return shifts


def _best_threshold(probabilities: np.ndarray) -> float:
    """Half the highest F1 that calibrated probabilities promise (Lipton et al. 2014)."""
    hits = np.cumsum(np.sort(probabilities)[::-1])
    promised = 2 * hits / (np.arange(1, len(hits) + 1) + hits[-1])
    return max(promised.max() / 2, LOWEST_THRESHOLD)

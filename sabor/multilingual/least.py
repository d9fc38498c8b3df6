"""Least cross-entropy: a word is a loan if a model of loans finds its sounds more likely."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from sabor._util.progress import progress
from sabor.evaluation.folds import without_labels
from sabor.evaluation.scores import Counts, count
from sabor.multilingual.closest import ClosestMatch
from sabor.multilingual.entropy import BORROWED, NATIVE, CompetingModels, examples
from sabor.multilingual.matches import best_threshold, threshold_without_labels
from sabor.multilingual.words import labelled_donor
from sabor.prediction import Prediction, Source
from sabor.wordlist import Form, Label, Wordlist

THRESHOLDS = tuple(step / 5 for step in range(-5, 6))
ONE_MODEL = ("all", "inherited")
USUAL = 0.8  # with one model, a word is measured against this quantile of the model's own words
# What fitting chooses on the published list; `python benchmarks/published_thresholds.py`.
DEFAULTS = {"dominant": -0.4, "borrowed": -0.4, "each": -0.2, "inherited": -0.6, "all": 0.2}


class Language(NamedTuple):
    models: CompetingModels
    usual: float  # the cross-entropy that most of its native words stay below


class Evidence(NamedTuple):
    """What a language's models say of some of its words."""

    entropies: dict[str, np.ndarray]
    margins: np.ndarray  # in bits; above 0 the word looks more foreign than native
    rivals: np.ndarray  # the class of loans that fits best


@dataclass
class LeastCrossEntropy:
    """Model the sounds of each recipient's words (Miller et al. 2020; Miller 2024).

    Native words compete with the loans from each of the donors (`dominant`), from each donor
    that the labels name (`each`), or from anywhere (`borrowed`). `inherited` and `all` have one
    model, of those words, and look for words that it finds unlikely. The threshold is a
    handicap in bits for the native side.

    A language without labels is first labelled by closest match, and its models learn from that.
    """

    donors: Sequence[str] = ("Spanish",)
    approach: str = "dominant"
    thresholds: Sequence[float] | None = None
    direction: str = "forward"
    encoding: str = "ipa"
    smoothing: float = 0.9

    def fit(self, wordlist: Wordlist) -> Self:
        self._languages: dict[str, Language] = {}
        labelled: list[Form] = []
        evidence = []
        for name, forms in progress(wordlist.by_language.items(), "Modelling sounds"):
            if name not in self.donors and (known := [form for form in forms if form.label]):
                self._languages[name], found = self._learn(known)
                evidence.append(found)
                labelled += known
        self.scores_ = self._scores(labelled, evidence)
        if self.scores_:
            self.threshold_ = best_threshold(self.scores_)
        else:
            self._languages = {}
            self.threshold_ = threshold_without_labels(self.thresholds, DEFAULTS[self.approach])
        return self

    @property
    def languages_(self) -> tuple[str, ...]:
        """The languages whose models were learnt from labels."""
        return tuple(self._languages)

    def predict(self, wordlist: Wordlist) -> list[Prediction]:
        recipients = [name for name in wordlist.languages if name not in self.donors]
        unlabelled = set(recipients) - set(self._languages)
        guessed = self._guess_labels(wordlist).by_language if unlabelled else {}
        found: dict[str, Prediction] = {}
        for name in progress(recipients, "Judging sounds"):
            forms = wordlist.by_language[name]
            if name in unlabelled:
                evidence = self._learn(guessed[name])[1]
            else:
                models, usual = self._languages[name]
                evidence = self._weigh(models.cross_entropies(forms), usual)
            found |= {form.id: self._verdict(form, evidence, i) for i, form in enumerate(forms)}
        return [found.get(form.id) or Prediction(form.id, False) for form in wordlist]

    def _guess_labels(self, wordlist: Wordlist) -> Wordlist:
        unlabelled = without_labels(wordlist)
        sources: list[Source | None] = [None] * len(wordlist)
        if self.approach != "all":
            closest = ClosestMatch(self.donors).fit(unlabelled)
            sources = [prediction.source for prediction in closest.predict(unlabelled)]
        return Wordlist(
            tuple(
                replace(form, label=Label(True, source.language) if source else Label(False))
                for form, source in zip(unlabelled, sources, strict=True)
            )
        )

    def _learn(self, forms: Sequence[Form]) -> tuple[Language, Evidence]:
        """The models of a language's labelled words, and what they say of those words."""
        training = examples(forms, self.approach, self.donors)
        native = [example.kind == NATIVE for example in training]
        if self.approach in ONE_MODEL:
            training = list(compress(training, native))
        models = CompetingModels(self.direction, self.encoding, self.smoothing).fit(training)
        entropies = models.cross_entropies(forms)
        usual = float(np.quantile(entropies[NATIVE][native], USUAL)) if any(native) else 0.0
        return Language(models, usual), self._weigh(entropies, usual)

    def _weigh(self, entropies: dict[str, np.ndarray], usual: float) -> Evidence:
        native = entropies[NATIVE]
        foreign = {kind: bits for kind, bits in entropies.items() if kind != NATIVE}
        if not foreign:
            # With one model the rival is its usual entropy; with no loans to model there is none.
            rival = usual if self.approach in ONE_MODEL else np.inf
            foreign = {BORROWED: np.full(len(native), rival)}
        table = np.array(list(foreign.values()))
        rivals = np.array(list(foreign), object)[table.argmin(axis=0)]
        return Evidence(entropies, native - table.min(axis=0), rivals)

    def _scores(self, forms: list[Form], evidence: list[Evidence]) -> dict[float, Counts]:
        """Each threshold's score for the donors' loans or, if no label names them, any loans."""
        truth = np.array([labelled_donor(form, self.donors) for form in forms], object)
        loans = np.array([bool(form.label and form.label.loan) for form in forms])
        by_donor = bool((truth != "").any())
        if loans.all() or not (by_donor or (loans.any() and self.approach != "dominant")):
            return {}
        margins = np.concatenate([part.margins for part in evidence])
        rivals = np.concatenate([part.rivals for part in evidence])
        if not by_donor:
            return {t: count(loans, margins > -t) for t in self.thresholds or THRESHOLDS}
        asked = np.isin(rivals, [*self.donors, BORROWED])
        right = (rivals == truth) | (rivals == BORROWED)
        return {
            t: count(truth != "", asked & (margins > -t), right)
            for t in self.thresholds or THRESHOLDS
        }

    def _verdict(self, form: Form, evidence: Evidence, index: int) -> Prediction:
        margin, rival = float(evidence.margins[index]), evidence.rivals[index]
        details = {
            f"CE_{'_'.join(kind.upper().split())}": round(float(bits[index]), 3)
            for kind, bits in evidence.entropies.items()
        }
        score = round(margin + self.threshold_, 6) if np.isfinite(margin) else None
        if margin <= -self.threshold_:
            return Prediction(form.id, False, score=score, details=details)
        source = None if rival == BORROWED else Source(rival)
        reason = f"Its sounds are like those of {f'{rival} ' if source else ''}loans."
        if self.approach in ONE_MODEL:
            reason = "Its sounds are unusual for the language."
        return Prediction(form.id, True, score=score, source=source, reason=reason, details=details)

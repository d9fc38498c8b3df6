"""Cognate-based detection: a word is a loan if it clusters with a donor word across families."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sabor.evaluation.scores import Counts
from sabor.multilingual.clusters import Clusters
from sabor.multilingual.matches import Matches, best_threshold, threshold_without_labels
from sabor.multilingual.words import Words, can_teach, require_donors
from sabor.prediction import Prediction
from sabor.wordlist import Wordlist

THRESHOLDS = tuple(step / 10 for step in range(1, 10))
_POINTS, _STEPS = 4, 16  # a cubic needs four points; its top is sought in steps, as published
# As published, or else fitted on the published list; `python benchmarks/published_thresholds.py`.
DEFAULTS = {"sca": 0.46, "sca_ov": 0.42, "sca_lo": 0.42, "ned": 0.66}


@dataclass
class CognateBased:
    """Cluster each concept's words over all languages (Hantgan, Babiker & List 2022).

    Without labels the threshold is the one given, or else the published one.
    """

    donors: Sequence[str] = ("Spanish",)
    function: str = "sca"
    thresholds: Sequence[float] | None = None

    def fit(self, wordlist: Wordlist) -> Self:
        require_donors(wordlist, self.donors)
        self._fitted = Clusters(Words(wordlist, self.donors), self.function)
        self.scores_: dict[float, Counts] = {}
        if can_teach(wordlist, self.donors):
            matches = _match(self._fitted)
            self.scores_ = {t: matches.score(_including(t)) for t in self.thresholds or THRESHOLDS}
            self.threshold_ = _peak(self.scores_)
        else:
            self.threshold_ = threshold_without_labels(self.thresholds, DEFAULTS[self.function])
        return self

    def predict(self, wordlist: Wordlist) -> list[Prediction]:
        clusters = self._fitted
        if wordlist is not clusters.words.wordlist:
            clusters = Clusters(Words(wordlist, self.donors), self.function)
        matches, sets = _match(clusters), self._borrowing_sets(clusters)

        def reason(pair: int) -> str:
            donor = clusters.words.languages[matches.pairs.donor[pair]]
            return f"It clusters with a {donor} word at a distance of {matches.costs[pair]:.2f}."

        return [
            replace(found, details={"BOR_ID": sets[found.id]})
            for found in matches.predictions(
                _including(self.threshold_), top_score=1, reason=reason
            )
        ]

    def _borrowing_sets(self, clusters: Clusters) -> dict[str, str]:
        """By word ID: a number for each cluster that holds a donor word and two families, or 0."""
        first = clusters.at(self.threshold_)
        lending = clusters.words.is_donor & (clusters.crossing() <= self.threshold_)
        numbers = {cluster: n for n, cluster in enumerate(np.unique(first[lending]).tolist(), 1)}
        return {
            form.id: str(numbers.get(cluster, 0))
            for form, cluster in zip(clusters.words.forms, first.tolist(), strict=True)
        }


def _match(clusters: Clusters) -> Matches:
    words = clusters.words
    pairs = words.same_concept()
    costs = np.maximum(clusters.joining(pairs), clusters.crossing()[pairs.word])
    # All donor words of a cluster cost the same, and the nearest is the source.
    ties = words.distances(*pairs, clusters.function) + words.distances(*pairs, "ned")
    return Matches(words, pairs, costs, ties)


def _including(threshold: float) -> float:
    """Clusters merge at the threshold as well as below it."""
    return float(np.nextafter(threshold, np.inf))


def _peak(scores: Mapping[float, Counts]) -> float:
    """The top of a cubic through the four best thresholds, as published."""
    best = sorted(scores, key=lambda threshold: -round(scores[threshold].f1, 3))[:_POINTS]
    f1 = [round(scores[threshold].f1, 3) for threshold in best]
    if len(best) < _POINTS or f1[0] == f1[-1]:
        return best_threshold(scores)
    steps = np.linspace(min(best), max(best), _STEPS)
    curve = np.polynomial.Polynomial.fit(best, f1, 3)
    return round(float(steps[curve(steps).argmax()]), 3)

"""From a cost for each pair of donor word and recipient word to thresholds and verdicts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sabor.errors import SaborError
from sabor.evaluation.scores import Counts, count
from sabor.multilingual.words import Pairs, Words
from sabor.prediction import Prediction, Source
from sabor.sounds.distances import sca_alignment
from sabor.wordlist import Form

CLOSE = 0.1  # a cost this near the best one, or the limit, is worth showing as an alternative


def best_threshold(scores: Mapping[float, Counts]) -> float:
    """The first threshold with the highest F1, to three places."""
    return max(scores, key=lambda threshold: round(scores[threshold].f1, 3))


def threshold_without_labels(given: Sequence[float] | None, published: float) -> float:
    if given and len(set(given)) > 1:
        raise SaborError("no labelled loans to choose a threshold by; give one threshold, or none")
    return given[0] if given else published


@dataclass(frozen=True)
class Matches:
    """A word is a loan if its cheapest pair costs less than a limit; that pair is its source."""

    words: Words
    pairs: Pairs
    costs: np.ndarray
    ties: np.ndarray  # the lower decides between pairs of equal cost

    @cached_property
    def _ranked(self) -> np.ndarray:
        """Pair indices by word, and within a word from best to worst."""
        return np.lexsort((self.pairs.donor, self.ties, self.costs, self.pairs.word))

    @cached_property
    def _starts(self) -> np.ndarray:
        """Where each word's pairs begin in `_ranked`."""
        return np.flatnonzero(np.diff(self.pairs.word[self._ranked], prepend=-1))

    @cached_property
    def _best(self) -> tuple[np.ndarray, np.ndarray]:
        """For every word, its lowest cost and that donor's language."""
        best, size = self._ranked[self._starts], len(self.words.forms)
        costs, donors = np.full(size, np.inf), np.full(size, "", object)
        costs[self.pairs.word[best]] = self.costs[best]
        donors[self.pairs.word[best]] = self.words.languages[self.pairs.donor[best]]
        return costs, donors

    def score(self, limit: float) -> Counts:
        """The verdicts at this limit against the labels."""
        (costs, donors), truth, kept = self._best, self.words.true_donors, self.words.teaches
        return count(truth[kept] != "", costs[kept] < limit, donors[kept] == truth[kept])

    def predictions(
        self, limit: float, *, top_score: float, reason: Callable[[int], str]
    ) -> list[Prediction]:
        """A verdict for each word in the list's order, scored `top_score` less its cost.

        `reason` puts the index of a word's best pair into words.
        """
        found = {}
        for ranked in np.split(self._ranked, self._starts)[1:]:
            best = ranked[0]
            word, donor = self.words.forms[self.pairs.word[best]], self._donor(best)
            cost = float(self.costs[best])
            score = round(top_score - cost, 6) if np.isfinite(cost) else None
            if cost >= limit:
                near = _source(donor) if cost < limit + CLOSE else None
                found[word.id] = Prediction(word.id, False, score=score, alternative=near)
                continue
            source_aligned, form_aligned = sca_alignment(donor.sounds, word.sounds)
            found[word.id] = Prediction(
                word.id,
                True,
                score=score,
                source=_source(donor),
                alternative=self._runner_up(ranked, limit),
                form_aligned=form_aligned,
                source_aligned=source_aligned,
                reason=reason(best),
            )
        return [found.get(form.id) or Prediction(form.id, False) for form in self.words.wordlist]

    def _donor(self, pair: int) -> Form:
        return self.words.forms[self.pairs.donor[pair]]

    def _runner_up(self, ranked: np.ndarray, limit: float) -> Source | None:
        """Another donor's word that would pass too, or else another word nearly as good."""
        best, close = self._donor(ranked[0]), self.costs[ranked[0]] + CLOSE
        others = [(self._donor(pair), self.costs[pair]) for pair in ranked[1:]]
        rivals = [
            w for w, cost in others if w.language != best.language and cost < max(limit, close)
        ]
        rivals += [w for w, cost in others if w.form != best.form and cost < close]
        return _source(rivals[0]) if rivals else None


def _source(form: Form) -> Source:
    return Source(form.language, form.form or " ".join(form.tokens), form.concept, form.id)

"""Closest match: a word is a loan if a donor word lies nearer than a threshold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from sabor._util.progress import progress
from sabor.evaluation.scores import Counts
from sabor.multilingual.matches import CLOSE, Matches, best_threshold, threshold_without_labels
from sabor.multilingual.words import Pairs, Words, can_teach, require_donors
from sabor.prediction import Prediction
from sabor.wordlist import Wordlist

THRESHOLDS = tuple(step / 20 for step in range(1, 20))
# What fitting chooses on the published list; `python benchmarks/published_thresholds.py`.
DEFAULTS = {
    "target": {"sca": 0.40, "sca_ov": 0.40, "sca_lo": 0.40, "ned": 0.65},
    "central": {"sca": 0.30, "sca_ov": 0.30, "sca_lo": 0.30, "ned": 0.55},
    "nested": {"sca": 0.40, "sca_ov": 0.40, "sca_lo": 0.40, "ned": 0.65},
    "none": {"sca": 0.15, "sca_ov": 0.15, "sca_lo": 0.15, "ned": 0.40},
}
OTHER_CONCEPT = 0.25  # under `nested`, how much nearer a word of another concept must be
BATCH = 500_000  # pairs held in memory at once


@dataclass
class ClosestMatch:
    """Compare each word with the donor words that `restrict` allows.

    `target` allows those of the same concept and `none` all. `central` allows those whose concept
    has the same entry in the mapping `central`; `nested` too, but favours the same concept.
    Without labels the threshold is the one given, or else the published one.
    """

    donors: Sequence[str] = ("Spanish",)
    function: str = "sca"
    thresholds: Sequence[float] | None = None
    restrict: str = "target"
    central: Mapping[str, str] = field(default_factory=dict, repr=False)

    def fit(self, wordlist: Wordlist) -> Self:
        require_donors(wordlist, self.donors)
        self._fitted = self._match(wordlist)
        self.scores_: dict[float, Counts] = {}
        if can_teach(wordlist, self.donors):
            self.scores_ = {t: self._fitted.score(t) for t in self.thresholds or THRESHOLDS}
            self.threshold_ = best_threshold(self.scores_)
        else:
            published = DEFAULTS[self.restrict][self.function]
            self.threshold_ = threshold_without_labels(self.thresholds, published)
        return self

    def predict(self, wordlist: Wordlist) -> list[Prediction]:
        same = wordlist is self._fitted.words.wordlist
        matches = self._fitted if same else self._match(wordlist)
        forms, (donors, words) = matches.words.forms, matches.pairs
        distances: dict[str, float] = {}

        def reason(pair: int) -> str:
            donor, word = forms[donors[pair]], forms[words[pair]]
            shifted = self.restrict == "nested" and donor.concept != word.concept
            distances[word.id] = distance = round(matches.costs[pair] - OTHER_CONCEPT * shifted, 3)
            return f"The nearest {donor.language} word is at a distance of {distance:.2f}."

        return [
            replace(found, details={"DISTANCE": float(distances[found.id])})
            if found.detected
            else found
            for found in matches.predictions(self.threshold_, top_score=1, reason=reason)
        ]

    def _match(self, wordlist: Wordlist) -> Matches:
        words = Words(wordlist, self.donors)
        concepts = np.unique([form.concept for form in words.forms], return_inverse=True)[1]
        lenders = np.searchsorted(np.array(sorted(self.donors), object), words.languages)
        kept = []
        for donor, word in self._candidates(words):
            costs = words.distances(donor, word, self.function)
            if self.restrict == "nested":
                costs += OTHER_CONCEPT * (concepts[donor] != concepts[word])
            # Only each donor's best words can be a source or an alternative.
            contest = word * len(self.donors) + lenders[donor]
            lowest = np.full(len(words.forms) * len(self.donors), np.inf)
            np.minimum.at(lowest, contest, costs)
            near = costs <= lowest[contest] + CLOSE
            kept.append((donor[near], word[near], costs[near]))
        donor, word, costs = map(np.concatenate, zip(*kept, strict=True))
        # Sound classes make many donor words equally near; the sounds themselves then decide.
        return Matches(words, Pairs(donor, word), costs, words.distances(donor, word, "ned"))

    def _candidates(self, words: Words) -> Iterator[Pairs]:
        """The pairs to compare, in batches that each hold all the pairs of their words."""
        if self.restrict == "target":
            yield words.same_concept()
            return
        batch: list[Pairs] = [Pairs(np.empty(0, np.int64), np.empty(0, np.int64))]
        size = 0
        for donors, recipients in self._groups(words):
            step = max(1, BATCH // len(donors))
            starts = range(0, len(recipients), step)
            for start in progress(starts, "Comparing") if len(starts) > 1 else starts:
                part = recipients[start : start + step]
                batch.append(Pairs(np.tile(donors, len(part)), np.repeat(part, len(donors))))
                size += len(part) * len(donors)
                if size >= BATCH // 2:
                    yield Pairs(*map(np.concatenate, zip(*batch, strict=True)))
                    batch, size = batch[:1], 0
        yield Pairs(*map(np.concatenate, zip(*batch, strict=True)))

    def _groups(self, words: Words) -> Iterator[tuple[list[int], list[int]]]:
        """Donor words and recipient words that may be compared with each other."""
        groups: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for concept, members in words.concepts.items():
            # As published, a concept that the donor lacks leads to no neighbours either.
            if self.restrict == "none" or words.is_donor[members].any():
                group = "" if self.restrict == "none" else self.central.get(concept, concept)
                for member in members:
                    groups[group][0 if words.is_donor[member] else 1].append(member)
        return (group for group in groups.values() if all(group))

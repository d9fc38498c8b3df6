"""The classifier: distances, cross-entropies and clusters weighed together for each word pair."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from sabor._util.progress import progress
from sabor.errors import SaborError
from sabor.multilingual.boundary import Boundary, learn_boundary
from sabor.multilingual.clusters import Clusters
from sabor.multilingual.entropy import BORROWED, CAP, NATIVE, CompetingModels, Example, examples
from sabor.multilingual.matches import Matches
from sabor.multilingual.words import Pairs, Words, require_donors
from sabor.prediction import Prediction
from sabor.wordlist import Wordlist

CLUSTER_THRESHOLDS = (0.3, 0.4, 0.5, 0.6)


@dataclass
class Classifier:
    """Judge each pair of a word and a donor word of its concept; the best pair gives the source.

    The language indicator (`by_language`) and the cross-entropies (`least`: `dominant`,
    `borrowed`) belong to the recipients and donors of the training list. Other languages are
    judged by a second boundary that is learnt without them, so `donors` may change after `fit`.
    """

    donors: Sequence[str] = ("Spanish",)
    functions: Sequence[str] = ("sca", "ned")
    least: Sequence[str] = ()
    cognate: bool = False
    learner: str = "linear"
    balanced: bool = False
    by_language: bool = True

    def fit(self, wordlist: Wordlist) -> Self:
        require_donors(wordlist, self.donors)
        words = Words(wordlist, self.donors)
        donor, word = words.same_concept()
        pairs = Pairs(donor[words.teaches[word]], word[words.teaches[word]])
        loans = words.true_donors[pairs.word] == words.languages[pairs.donor]
        if loans.all() or not loans.any():
            raise SaborError(
                f"the classifier needs labelled loans from {', '.join(self.donors)}, and other "
                "words, in concepts for which the list has a donor word"
            )
        self.languages_ = sorted(set(words.languages[pairs.word]))
        self.donors_ = list(self.donors)
        self._models = {
            approach: {
                language: CompetingModels().fit(
                    examples(wordlist.by_language[language], approach, self.donors)
                )
                for language in self.languages_
            }
            for approach in self.least
        }
        general, own = self._general(words, pairs), self._own(words, pairs)
        self._boundary = self._learn(np.hstack([general, own]), loans)
        self._general_boundary = self._learn(general, loans) if general.size else None
        return self

    def predict(self, wordlist: Wordlist) -> list[Prediction]:
        words = Words(wordlist, self.donors)
        pairs = donor, word = words.same_concept()
        known = np.isin(words.languages, self.languages_)[word]
        known &= np.isin(words.languages, self.donors_)[donor]
        general, margins = self._general(words, pairs), np.empty(len(word))
        own = self._own(words, Pairs(donor[known], word[known]))
        margins[known] = self._boundary.margins(np.hstack([general[known], own]))
        likeness = np.full(len(word), -np.inf)
        if self._general_boundary:
            likeness = self._general_boundary.margins(general)
        elif not known.all():
            strangers = ", ".join(sorted(set(words.languages[word[~known]])))
            raise SaborError(f"cross-entropies alone cannot judge {strangers}: no labels")
        margins[~known] = likeness[~known]

        def reason(pair: int) -> str:
            language = words.languages[donor[pair]]
            if self.least and likeness[pair] <= 0:
                return f"It sounds like a {language} loan, but the source word is doubtful."
            return f"It is like a {language} word of the same concept."

        matches = Matches(words, pairs, -margins.round(9), words.distances(*pairs, "ned"))
        return matches.predictions(0, top_score=0, reason=reason)

    def _learn(self, rows: np.ndarray, loans: np.ndarray) -> Boundary:
        return learn_boundary(rows, loans, self.learner, self.balanced)

    def _general(self, words: Words, pairs: Pairs) -> np.ndarray:
        """The features that mean the same in any language, a row for each pair."""
        columns = [words.distances(*pairs, function) for function in self.functions]
        if self.cognate:
            heights = Clusters(words, "sca_ov").joining(pairs)
            columns += [heights <= threshold for threshold in CLUSTER_THRESHOLDS]
        return np.array(columns, float).reshape(len(columns), len(pairs.word)).T

    def _own(self, words: Words, pairs: Pairs) -> np.ndarray:
        """The features that only the training languages have."""
        recipients, donors = words.languages[pairs.word], words.languages[pairs.donor]
        indicators = len(self.languages_) if self.by_language else 0
        rows = np.zeros((len(recipients), indicators + 2 * len(self.least)))
        for place, language in enumerate(progress(self.languages_, "Describing words")):
            here = np.flatnonzero(recipients == language)
            if self.by_language:
                rows[here, place] = 1
            members, spread = np.unique(pairs.word[here], return_inverse=True)
            forms = [words.forms[member] for member in members]
            for number, approach in enumerate(self.least):
                entropies = self._models[approach][language].cross_entropies(forms)
                kinds = donors[here] if approach == "dominant" else np.full(len(here), BORROWED)
                column = indicators + 2 * number
                rows[here, column], rows[here, column + 1] = entropies[NATIVE][spread], CAP
                for kind, bits in entropies.items():
                    rows[here[kinds == kind], column + 1] = bits[spread[kinds == kind]]
        return rows

    def state(self) -> dict[str, Any]:
        """All that was learnt, as JSON can hold it. With `least` it holds the training words."""
        return {
            "parameters": asdict(self),
            "languages": self.languages_,
            "donors": self.donors_,
            "boundary": asdict(self._boundary),
            "general_boundary": self._general_boundary and asdict(self._general_boundary),
            "examples": {
                approach: {language: models[language].examples_ for language in models}
                for approach, models in self._models.items()
            },
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        self = cls(**state["parameters"])
        self.languages_, self.donors_ = state["languages"], state["donors"]
        self._boundary = Boundary(**state["boundary"])
        general = state["general_boundary"]
        self._general_boundary = Boundary(**general) if general else None
        self._models = {
            approach: {
                language: CompetingModels().fit(
                    [Example(kind, concept, tuple(word)) for kind, concept, word in rows]
                )
                for language, rows in languages.items()
            }
            for approach, languages in state["examples"].items()
        }
        return self

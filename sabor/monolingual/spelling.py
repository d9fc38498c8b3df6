"""The feature classifiers of Ali, Lopes Cardoso & Sousa-Silva (2024), for any language.

The paper takes Emakhuwa's letters, clusters and affixes from its grammar. Here they are learnt
from the labelled words.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, Literal

import numpy as np
from rapidfuzz.distance import Levenshtein

from sabor.learn.network import fit_whole
from sabor.monolingual.detector import MonolingualDetector, Verdicts
from sabor.monolingual.folds import Folds
from sabor.monolingual.guessing import Guess, guess_all
from sabor.sounds.classes import VOWEL, sonority
from sabor.wordlist import Segments

AFFIXES = 96  # of each kind, as many as the paper lists
TYPICAL = 0.004  # the least share of the inherited words that a native cluster or affix is in
_SOUNDEX = str.maketrans("bfpvcgjkqsxzdtlmnraeiouy", "111122222222334556000000", "hw")


def _clusters(word: Segments, vowels: bool) -> set[Segments]:
    """The pairs of neighbouring vowels, or of consonants."""
    return {p for p in pairwise(word) if all((sonority(s) == VOWEL) == vowels for s in p)}


def _prefixes(word: Segments) -> set[Segments]:
    return {word[:size] for size in range(2, min(len(word), 5))}


def _suffixes(word: Segments) -> set[Segments]:
    return {word[-size:] for size in range(2, min(len(word), 5))}


def _native(
    parts: Callable[[Segments], Iterable[Any]],
    loans: Sequence[Segments],
    inherited: Sequence[Segments],
    ratio: float,
    most: int | None = None,
) -> set[Any]:
    """The commonest parts that inherited words have at least `ratio` times as often as loans."""
    ours, theirs = (Counter(p for w in side for p in set(parts(w))) for side in (inherited, loans))
    typical = [
        part
        for part, count in sorted(ours.items(), key=lambda item: (-item[1], item[0]))
        if count / len(inherited) >= max(TYPICAL, ratio * theirs[part] / len(loans))
    ]
    return set(typical[:most])


@dataclass(frozen=True)
class Orthography:
    """What the inherited words of a language are made of."""

    letters: set[str]
    consonant_pairs: set[Segments]
    vowel_pairs: set[Segments]
    prefixes: set[Segments]
    suffixes: set[Segments]

    @classmethod
    def learn(cls, loans: Sequence[Segments], inherited: Sequence[Segments]) -> "Orthography":
        return cls(
            _native(set, loans, inherited, 1 / 3),
            _native(lambda word: _clusters(word, False), loans, inherited, 1),
            _native(lambda word: _clusters(word, True), loans, inherited, 1 / 2),
            _native(_prefixes, loans, inherited, 3, AFFIXES),
            _native(_suffixes, loans, inherited, 3, AFFIXES),
        )

    def features(self, word: Segments) -> dict[str, bool]:
        consonants, vowels = _clusters(word, False), _clusters(word, True)
        return {
            "foreign letter": not self.letters.issuperset(word),
            "foreign consonant cluster": not consonants <= self.consonant_pairs,
            "foreign vowel cluster": not vowels <= self.vowel_pairs,
            "native cluster": not consonants.isdisjoint(self.consonant_pairs),
            "native prefix": not _prefixes(word).isdisjoint(self.prefixes),
            "native suffix": not _suffixes(word).isdisjoint(self.suffixes),
        }


def soundex(word: str) -> str:
    """Russell's code: the first letter and three digits for the consonants after it."""
    plain = "".join(c for c in unicodedata.normalize("NFD", word.lower()) if "a" <= c <= "z")
    digits = [digit for digit, _ in groupby(plain.translate(_SOUNDEX))]
    after_first = digits if plain[:1] in "hw" else digits[1:]
    return (plain[:1].upper() + "".join(after_first).replace("0", "") + "000")[:4]


def similarity(word: str, source: Guess) -> list[float]:
    """The distances from a word to its guessed source, by letter and by Soundex code."""
    pairs = [(word, source.word), *((soundex(word), soundex(g)) for g in (source.raw, source.word))]
    return [Levenshtein.normalized_distance(*pair) for pair in pairs]


@dataclass(kw_only=True)
class SpellingFeatures(MonolingualDetector):
    """A classifier over a few features of the spelling and, with a donor, of the guessed source."""

    classifier: Literal["logistic", "svm", "forest", "mlp"] = "logistic"

    def judge(self, language: Folds) -> Verdicts:
        words, loan = language.words, language.loan
        scores, reasons = np.zeros(len(words)), [""] * len(words)
        for taught, asked in language:
            sides = taught[loan[taught]], taught[~loan[taught]]
            orthography = Orthography.learn(*([words[at] for at in side] for side in sides))
            features = [orthography.features(word) for word in words]
            table = np.array([list(found.values()) for found in features], float)
            if self.donor and self.donor.can_guess(language):
                guesses = guess_all(language, self.donor, taught)
                table = np.c_[table, list(map(similarity, map("".join, words), guesses))]
            scores[asked] = self._scores(table[taught], loan[taught], table[asked])
            for at in asked:
                shown = ", ".join(name for name, has in features[at].items() if has)
                reasons[at] = f"Marks in its spelling: {shown or 'nothing typically native'}."
        return Verdicts(scores > 0, reasons, scores)

    def _scores(self, table: np.ndarray, loan: np.ndarray, asked: np.ndarray) -> np.ndarray:
        from sklearn import ensemble, linear_model, neural_network, pipeline, preprocessing, svm

        classifier = {
            "logistic": linear_model.LogisticRegression(),
            "svm": svm.LinearSVC(random_state=0),
            "forest": ensemble.RandomForestClassifier(1000, max_depth=5, random_state=0),
            "mlp": neural_network.MLPClassifier(
                (512, 256, 128), early_stopping=True, validation_fraction=0.2, random_state=0
            ),
        }[self.classifier]
        model = pipeline.make_pipeline(preprocessing.StandardScaler(), classifier)
        fit_whole(model, table, loan)
        if hasattr(model, "decision_function"):
            return model.decision_function(asked)
        return model.predict_proba(asked)[:, 1] - 0.5

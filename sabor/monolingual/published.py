"""The methods of Miller et al. (2020) and of Miller's thesis (2024, chapter 2)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import ClassVar, Literal

import numpy as np

from sabor.errors import SaborError, require
from sabor.monolingual.detector import LEAST_LOANS, MonolingualDetector, Verdicts
from sabor.monolingual.donor import LEAST_PAIRS, translate
from sabor.monolingual.folds import Folds
from sabor.prediction import Source
from sabor.sounds.ngrams import KneserNey
from sabor.wordlist import Segments

Model = Literal["markov", "recurrent", "transformer"]
Corpus = Sequence[Segments]

MOST_BITS = 20.0  # a sound; stands in for the infinite surprise at an unseen one
LEAST_DONOR_LOANS = 75  # for a model of its own


def cross_entropies(model: Model, corpora: Sequence[Corpus], words: Corpus) -> np.ndarray:
    """Words by corpora: bits a sound under a language model of each corpus."""
    if model == "markov":
        fitted = (KneserNey(discount=0.5).fit(corpus) for corpus in corpora)
        return np.stack([one.cross_entropies(words) for one in fitted], 1).clip(max=MOST_BITS)
    require("neural", "torch")
    from sabor.monolingual import training

    return training.cross_entropies(model, corpora, words)


def _corpora(language: Folds, members: np.ndarray) -> list[list[Segments]]:
    return [list(compress(language.words, column)) for column in members.T]


@dataclass(kw_only=True)
class BagOfSounds(MonolingualDetector):
    """A linear support vector machine over the set of a word's sounds."""

    def judge(self, language: Folds) -> Verdicts:
        from sklearn.preprocessing import MultiLabelBinarizer
        from sklearn.svm import LinearSVC

        bags = MultiLabelBinarizer(sparse_output=True).fit_transform(language.words)
        scores = np.zeros(len(language.words))
        for taught, asked in language:
            machine = LinearSVC(loss="hinge", tol=0.1, max_iter=100_000, random_state=0)
            machine.fit(bags[taught], language.loan[taught])
            scores[asked] = machine.decision_function(bags[asked])
        return Verdicts(scores > 0, "Its set of sounds is like those of the loans.", scores)


@dataclass(kw_only=True)
class InheritedOnly(MonolingualDetector):
    """A loan is a word that surprises a model of the inherited words.

    The limit is the one that four in five known loans pass. With too few of them, it is the one
    that only one in a hundred of the model's own words passes.
    """

    model: Model = "markov"

    least_loans: ClassVar[int] = 0

    def judge(self, language: Folds) -> Verdicts:
        inherited = language.taught & ~language.loan[:, None]
        bits = cross_entropies(self.model, _corpora(language, inherited), language.words)
        limits = np.zeros(bits.shape[1])
        for model, (taught, _) in enumerate(language):
            loans, seen = language.loan[taught], bits[taught, model]
            enough = loans.sum() >= LEAST_LOANS
            limits[model] = np.percentile(*((seen[loans], 20) if enough else (seen[~loans], 99)))
        scores = language.own(bits - limits)
        reason = "Its sounds are unusual for an inherited word."
        return Verdicts(
            scores >= 0, reason, scores, details={"ENTROPY": _rounded(language.own(bits))}
        )


@dataclass(kw_only=True)
class CompetingEntropies(MonolingualDetector):
    """A model of the inherited words and one of the loans compete for each word.

    With `per_donor`, each large donor has a model of its own and names the loans that it wins.
    `augment` adds the `donor`'s word list to the loans, as it is or as the recipient would say it.
    """

    model: Model = "markov"
    per_donor: bool = False
    augment: Literal["list", "translated"] | None = None

    def judge(self, language: Folds) -> Verdicts:
        inherited = _corpora(language, language.taught & ~language.loan[:, None])
        native = language.own(cross_entropies(self.model, inherited, language.words))
        lenders = self._lenders(language)
        names = sorted({name for corpora in lenders for name in corpora})
        foreign = np.stack([self._bits(language, lenders, name) for name in names])
        difference = native - foreign.min(axis=0)
        return Verdicts(
            difference > 0,
            "A model of the loans predicts its sounds better than one of the inherited words.",
            difference,
            sources=[Source(names[at]) if names[at] else None for at in foreign.argmin(axis=0)],
            details={"ENTROPY_DIFFERENCE": _rounded(difference)},
        )

    def _bits(self, language: Folds, lenders: list[dict[str, Corpus]], name: str) -> np.ndarray:
        bits = np.full(language.taught.shape, np.inf)
        models = [model for model, corpora in enumerate(lenders) if name in corpora]
        corpora = [lenders[model][name] for model in models]
        bits[:, models] = cross_entropies(self.model, corpora, language.words)
        return language.own(bits)

    def _lenders(self, language: Folds) -> list[dict[str, Corpus]]:
        """For each fold, the loans by donor; under the empty name, all that are not set apart."""
        donors = [label.donor if label and self.per_donor else "" for label in language.labels]
        lenders = []
        for taught, _ in language:
            loans = taught[language.loan[taught]]
            sizes = Counter(donors[at] for at in loans)
            corpora: dict[str, list[Segments]] = {}
            for at in loans:
                name = donors[at] if sizes[donors[at]] >= LEAST_DONOR_LOANS else ""
                corpora.setdefault(name, []).append(language.words[at])
            if self.augment:
                real, more = corpora.get("", []), self._more_loans(language, taught)
                # The real loans are repeated up to a third of the corpus, or they would drown.
                corpora[""] = [*real * max(len(more) // (2 * len(loans)), 1), *more]
            lenders.append(dict[str, Corpus](corpora))
        return lenders

    def _more_loans(self, language: Folds, taught: np.ndarray) -> Corpus:
        if not self.donor or not self.donor.words:
            raise SaborError(
                "augmenting needs the donor's word list: name with --donor a language of the "
                "list, or add its words with --lexicon"
            )
        if self.augment == "list":
            return [tokens for _, tokens in self.donor.words]
        if not self.donor.can_guess(language):
            raise SaborError(
                f"translating needs, in each language, at least {LEAST_PAIRS} loans from "
                f"{self.donor.name} with their source word under DONOR_VALUE"
            )
        return translate(self.donor.pairs(language, taught), self.donor)


@dataclass(kw_only=True)
class DirectClassifier(MonolingualDetector):
    """A small Transformer that reads a word and says whether it is a loan."""

    def judge(self, language: Folds) -> Verdicts:
        require("neural", "torch")
        from sabor.monolingual.training import classify

        scores = language.own(classify(language.words, language.loan, language.taught))
        return Verdicts(
            scores > 0, "A network trained on the labelled words takes it for a loan.", scores
        )


def _rounded(bits: np.ndarray) -> list[float]:
    return bits.round(3).tolist()

"""What all monolingual methods share: enough labels, honest folds, one language at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import ClassVar, NamedTuple, Self

import numpy as np

from sabor._util.parallel import Workers
from sabor._util.wording import counted
from sabor.errors import SaborError
from sabor.learn.folds import hold_out
from sabor.monolingual.donor import LEAST_PAIRS, Donor
from sabor.monolingual.folds import NOT_JUDGED, Folds
from sabor.monolingual.guessing import guess_sources
from sabor.monolingual.lookalikes import find_lookalikes
from sabor.prediction import Prediction, Source, in_order, with_taught
from sabor.wordlist import Form, Label, Wordlist

LEAST_LOANS = LEAST_INHERITED = 10  # different forms
MOST_FOLDS = 20


@dataclass(frozen=True)
class Verdicts:
    """What a method says of each word of one language."""

    detected: np.ndarray
    reasons: Sequence[str] | str  # for each word, or one for all that are detected
    scores: np.ndarray | None = None
    probabilities: np.ndarray | None = None
    sources: Sequence[Source | None] | None = None
    details: Mapping[str, Sequence[str] | Sequence[float]] = field(default_factory=dict)

    def prediction(self, at: int, form: Form) -> Prediction:
        def number(values: np.ndarray | None) -> float | None:
            return None if values is None else round(float(values[at]), 4)

        detected = bool(self.detected[at])
        reason = self.reasons if isinstance(self.reasons, str) else self.reasons[at]
        return Prediction(
            form.id,
            detected,
            probability=number(self.probabilities),
            score=number(self.scores),
            source=self.sources[at] if detected and self.sources else None,
            reason=reason if detected else "",
            details={name: column[at] for name, column in self.details.items()},
        )


Judge = Callable[[Folds], Verdicts]


class _Group(NamedTuple):
    """One language's words, sorted, so that the order of rows changes nothing."""

    forms: Sequence[Form]
    order: np.ndarray  # the place that each had before
    asked: int  # how many came first then, as the words to be judged

    @classmethod
    def of(cls, forms: Sequence[Form], asked: int) -> "_Group":
        order = sorted(range(len(forms)), key=lambda at: forms[at].identity)
        return cls([forms[at] for at in order], np.array(order), asked)


@dataclass(kw_only=True)
class MonolingualDetector:
    """Learns each language's loans from that language's labelled words.

    A word that taught is judged by a model that saw neither its label nor that of an equal form.
    Which models are needed thus depends on the words asked about, so `fit` checks and keeps the
    labels, and `predict` trains.
    """

    folds: int = 5  # into which the labelled words are parted, to be judged themselves
    donor: Donor | None = None  # the main donor, whose words then name the loans' sources
    jobs: int = 1

    least_loans: ClassVar[int] = LEAST_LOANS
    threads_up_to: ClassVar[int] = 0  # words; for more, it is worth starting processes

    def judge(self, language: Folds) -> Verdicts:
        raise NotImplementedError

    def judges(self, languages: Sequence[Folds]) -> Sequence[Judge]:
        """For a method whose languages learn from one another: what judges each of them."""
        return [self.judge] * len(languages)

    def fit(self, wordlist: Wordlist) -> Self:
        if not 2 <= self.folds <= MOST_FOLDS:
            raise SaborError(f"choose at least 2 folds and at most {MOST_FOLDS}, not {self.folds}")
        self.teachers_: dict[str, Sequence[Form]] = {}
        self.presumed_: set[str] = set()
        self.passed_over_: dict[str, str] = {}
        self.notices_: list[str] = []
        for language, forms in wordlist.by_language.items():
            if self.donor and self.donor.is_called(language):
                self.passed_over_[language] = "it is the donor"
            else:
                self._admit(language, forms)
        if self.donor:
            self.notices_ += [*self.donor.notices, *self._unguessable(self.donor)]
        if not self.teachers_:
            raise SaborError(
                f"no language has enough labels ({(self.notices_ or ['no words to judge'])[0]}); "
                "label words with 1 or 0 under BORROWED_SCORE, or use `sabor detect`, "
                "which needs no labels"
            )
        return self

    def predict(self, wordlist: Wordlist) -> list[Prediction]:
        groups = {}
        for language, teachers in self.teachers_.items():
            asked = wordlist.by_language.get(language, ())
            group = _Group.of(with_taught(asked, teachers), len(asked))
            labelled = [form.label is not None for form in group.forms]
            numbers = hold_out([form.sounds for form in group.forms], labelled, self.folds)
            numbers[group.order >= len(asked)] = NOT_JUDGED
            groups[language] = group, numbers
        return self._predict(wordlist, groups)

    def cross_validate(self, wordlist: Wordlist, numbers: Sequence[int]) -> list[Prediction]:
        """Judge each word by a model of the other folds, given a fold number for each word."""
        fold = {form.identity: n for form, n in zip(wordlist, numbers, strict=True)}
        groups = {}
        for language, teachers in self.fit(wordlist).teachers_.items():
            group = _Group.of(teachers, len(teachers))
            groups[language] = group, np.array([fold[form.identity] for form in group.forms])
        return self._predict(wordlist, groups)

    def _admit(self, language: str, forms: Sequence[Form]) -> None:
        """Take a language's labels as they are, make do with its loans, or pass it over."""
        loans = len({form.sounds for form in forms if form.label and form.label.loan})
        inherited = len({form.sounds for form in forms if form.label and not form.label.loan})
        unknown = len({form.sounds for form in forms if not form.label})
        # Labels that are nearly all loans are a list of finds, not a sample of the language.
        finds = loans >= LEAST_LOANS and inherited < max(LEAST_INHERITED, loans / 3)
        if finds and unknown >= loans:
            self.presumed_.add(language)
            self.teachers_[language] = [replace(f, label=f.label or Label(False)) for f in forms]
            self.notices_.append(
                f"{language}: the labels are {loans} loans and "
                f"{counted(inherited, 'inherited word')}, so the loans are set against all other "
                "words; for probabilities, label a fair sample, or say with --labels complete "
                "that the rest is inherited"
            )
        elif loans >= self.least_loans and inherited >= LEAST_INHERITED:
            self.teachers_[language] = forms
        else:
            needed = f"{self.least_loans} loans and " if self.least_loans else ""
            self.passed_over_[language] = cause = (
                f"{counted(loans, 'loan')} and {counted(inherited, 'inherited word')} are "
                f"labelled, and at least {needed}{LEAST_INHERITED} inherited words are needed"
            )
            self.notices_.append(f"{language} is not judged: {cause}")

    def _unguessable(self, donor: Donor) -> Iterator[str]:
        for language, forms in self.teachers_.items():
            if not donor.can_guess(Folds.of(forms, np.zeros(len(forms), int))):
                yield (
                    f"{language}: no sources are guessed; that needs at least {LEAST_PAIRS} loans "
                    f"from {donor.name} with their source word under DONOR_VALUE"
                )

    def _predict(
        self, wordlist: Wordlist, groups: Mapping[str, tuple[_Group, np.ndarray]]
    ) -> list[Prediction]:
        languages = {
            name: self._folds(name, group.forms, numbers)
            for name, (group, numbers) in groups.items()
        }
        found: dict[str, Iterable[Prediction]] = {
            name: map(self._not_judged, forms) for name, forms in wordlist.by_language.items()
        }
        for name, verdicts in self._run(languages):
            group, numbers = groups[name]
            found[name] = [
                self._not_judged(group.forms[at])
                if numbers[at] == NOT_JUDGED
                else verdicts.prediction(at, group.forms[at])
                for at in np.argsort(group.order)[: group.asked].tolist()
            ]
        return in_order(wordlist, found)

    def _folds(self, language: str, forms: Sequence[Form], numbers: np.ndarray) -> Folds:
        folds = Folds.of(forms, numbers, presumed=language in self.presumed_)
        kinds = [~folds.loan, folds.loan] if self.least_loans else [~folds.loan]
        if not all(folds.taught[kind].any(axis=0).all() for kind in kinds):
            raise SaborError(f"{language}: too few labels for {self.folds} folds; use more folds")
        return folds

    def _run(self, languages: Mapping[str, Folds]) -> Iterator[tuple[str, Verdicts]]:
        @cache  # not before the workers are starting
        def judges() -> dict[str, Judge]:
            return dict(zip(languages, self.judges(list(languages.values())), strict=True))

        asked = [name for name, folds in languages.items() if folds.asked.any()]
        words = sum(len(languages[name].words) for name in asked)
        return Workers(self.jobs, words > self.threads_up_to).map(
            _judge_and_name,
            asked,
            lambda name: (judges()[name], languages[name], self.donor),
            "Judging languages",
        )

    def _not_judged(self, form: Form) -> Prediction:
        cause = self.passed_over_.get(form.language, "it has no labels")
        return Prediction(form.id, False, reason=f"{form.language} is not judged: {cause}.")


def _judge_and_name(judge: Judge, language: Folds, donor: Donor | None) -> Verdicts:
    """Judge the words, and give those detected the donor's word that they seem to come from."""
    if donor:
        found = find_lookalikes(language.words, language.concepts, donor.lexicons)
        language = replace(language, lookalikes=found)
    verdicts = judge(language)
    if donor is None or not donor.can_guess(language):
        return verdicts
    guesses = guess_sources(language, donor, verdicts.detected)
    others = verdicts.sources or [None] * len(guesses)
    return replace(
        verdicts,
        sources=[
            Source(donor.name, guess.word) if guess.sure else other
            for guess, other in zip(guesses, others, strict=True)
        ],
        details={**verdicts.details, "SOURCE_GUESS": [guess.word for guess in guesses]},
    )

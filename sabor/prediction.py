"""What detectors say, and the one interface that they share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol, Self

from sabor.wordlist import Form, Segments, Wordlist

if TYPE_CHECKING:
    from pandas import DataFrame


class Finding(StrEnum):
    """What was found of a word, in words to filter by."""

    LOAN = "a loan"
    SOURCE_UNKNOWN = "a loan, source unknown"
    CONTAINS_LOAN = "contains a loan"
    DIRECTION_UNKNOWN = "shared, direction unknown"
    INHERITED = "shared with relatives"
    NO_SIGN = "no sign of borrowing"


@dataclass(frozen=True, slots=True)
class Source:
    """A donor's word. Methods that know only the donor leave the rest empty."""

    language: str
    form: str = ""
    concept: str = ""
    id: str = ""  # the donor's row, where the word is in the list
    romanised: str = ""  # where `form` is in another script


@dataclass(frozen=True, slots=True)
class Prediction:
    """What a method says of one word."""

    id: str
    detected: bool
    probability: float | None = None  # calibrated; None where the method has only a score
    score: float | None = None  # to sort by: higher is more like a loan
    source: Source | None = None  # only where detected
    alternative: Source | None = None  # a close runner-up, or the near miss of an undetected word
    # Of equal length, with `-` for a gap and `(` ... `)` around native affixes, as in EDICTOR.
    form_aligned: Segments = ()
    source_aligned: Segments = ()
    reason: str = ""  # in plain words
    details: Mapping[str, str | float] = field(default_factory=dict)  # the method's own columns
    finding: Finding | None = None  # None where the method does not tell these apart
    earlier: Source | None = None  # where the donor itself got the word
    loan_set: int | None = None  # the same for the words of a concept that borrowing ties together

    @property
    def judged(self) -> bool:
        return self.detected or self.probability is not None or self.score is not None


@dataclass(frozen=True, slots=True)
class Substitution:
    """How a recipient renders a donor's sound. `-` stands for no sound."""

    language: str
    donor: str
    donor_sound: str
    sound: str
    count: int
    examples: tuple[tuple[str, str], ...] = ()  # (donor's word, loan)


@dataclass(frozen=True)
class Analysis:
    """A word list with all that a detector found in it: what reports are made from."""

    wordlist: Wordlist
    predictions: Sequence[Prediction]  # one for each of `wordlist.forms`, in order
    substitutions: Sequence[Substitution] = ()
    settings: Mapping[str, str] = field(default_factory=dict)  # method, model, lexicons, options
    notices: Sequence[str] = ()

    def to_dataframe(self) -> "DataFrame":
        """One row a word, with the columns of a report. `read_wordlist` takes it back."""
        from sabor.report.notebook import as_frame

        return as_frame(self)

    def _repr_html_(self) -> str:
        """What Jupyter shows."""
        from sabor.report.notebook import as_html

        return as_html(self)

    def __repr__(self) -> str:
        detected = sum(prediction.detected for prediction in self.predictions)
        return f"<Analysis: {detected:,} of {len(self.predictions):,} words detected as loans>"


class Detector(Protocol):
    """The constructor stores parameters, `fit` learns, `predict` judges every word in order."""

    def fit(self, wordlist: Wordlist) -> Self: ...

    def predict(self, wordlist: Wordlist) -> list[Prediction]: ...


def with_taught(asked: Sequence[Form], taught: Sequence[Form]) -> Sequence[Form]:
    """The words asked about and then the other taught ones, with the taught labels and no more."""
    if asked is taught:
        return asked
    known = {form.identity: form for form in taught}
    forms = [known.get(f.identity) or (replace(f, label=None) if f.label else f) for f in asked]
    for form in asked:
        known.pop(form.identity, None)
    return [*forms, *known.values()]


def in_order(wordlist: Wordlist, found: Mapping[str, Iterable[Prediction]]) -> list[Prediction]:
    """From predictions in the order of `wordlist.by_language` to the order of the rows."""
    remaining = {language: iter(predictions) for language, predictions in found.items()}
    return [next(remaining[form.language]) for form in wordlist]

"""Verdicts against labels: loans from given donors, loans from anywhere, and source words.

Words without a label, and the donors' own words, are left out of every count.
"""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from sabor.evaluation.scores import Counts, count
from sabor.prediction import Prediction
from sabor.wordlist import Form, Label

Verdict = tuple[Form, Prediction]


class SourceCounts(NamedTuple):
    loans: int  # whose label gives a source word
    found: int  # of those, detected with the right donor
    right: int  # of those, with the right word


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A name or word without case, accents, spaces and punctuation: `Q'eqchi'` is `qeqchi`."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(filter(str.isalnum, letters)) or text


def outcome(verdict: Verdict, donors: Collection[str]) -> str:
    """`tp`, `tn`, `fp` or `fn` for the question whether a word comes from one of the donors.

    A loan from elsewhere is a negative. Naming the wrong one of the donors is a false positive.
    A verdict that names no donor stands for whichever is asked about. Empty for a word left out.
    """
    (form, prediction), names = verdict, {plain(donor) for donor in donors}
    if form.label is None or plain(form.language) in names:
        return ""
    true = plain(form.label.donor) if form.label.loan else ""
    named = plain(prediction.source.language) if prediction.source else ""
    if prediction.detected and (not named or named in names):
        return "tp" if true in names and named in ("", true) else "fp"
    return "fn" if true in names else "tn"


def score_loans(verdicts: Iterable[Verdict], donors: Collection[str]) -> Counts:
    """How well the loans from `donors` were found."""
    tally = Counter(outcome(verdict, donors) for verdict in verdicts)
    return Counts(tally["tp"], tally["tn"], tally["fp"], tally["fn"])


def score_any_donor(verdicts: Iterable[Verdict], donors: Collection[str] = ()) -> Counts:
    """How well loans were told from other words, whatever their donor."""
    judged = _recipients(verdicts, donors)
    return count([label.loan for label, _ in judged], [found.detected for _, found in judged])


def score_sources(verdicts: Iterable[Verdict], donors: Collection[str]) -> SourceCounts:
    """How often the very word was named from which a loan comes."""
    names = {plain(donor) for donor in donors}
    loans = [
        (label, prediction.source if prediction.detected else None)
        for label, prediction in _recipients(verdicts, donors)
        if label.loan and label.source and plain(label.donor) in names
    ]
    found = [
        plain(source.form) == plain(label.source)
        for label, source in loans
        if source and plain(source.language) == plain(label.donor)
    ]
    return SourceCounts(len(loans), len(found), sum(found))


def _recipients(
    verdicts: Iterable[Verdict], donors: Collection[str]
) -> list[tuple[Label, Prediction]]:
    names = {plain(donor) for donor in donors}
    return [
        (form.label, prediction)
        for form, prediction in verdicts
        if form.label and plain(form.language) not in names
    ]

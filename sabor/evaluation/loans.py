"""Verdicts against labels: loans from given donors, loans from anywhere, and source words.

Words without a label, and the donors' own words, are left out of every count.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sabor.catalogs.languages import fold, language_key
from sabor.evaluation.scores import Counts
from sabor.prediction import Prediction
from sabor.wordlist import Form

Verdict = tuple[Form, Prediction]


class SourceCounts(NamedTuple):
    loans: int  # whose label gives a source word
    found: int  # of those, detected with the right donor
    right: int  # of those, with the right word


def outcomes(verdicts: Iterable[Verdict], donors: Collection[str]) -> list[str]:
    """For each verdict `tp`, `tn`, `fp` or `fn`, on whether it comes from one of the donors.

    A loan from elsewhere is a negative. Naming the wrong one of the donors is a false positive.
    A method that never names a donor is taken to mean whichever is asked about. With no `donors`
    the question is whether it is a loan at all. Empty for a word that is left out.
    """
    verdicts, names = list(verdicts), {language_key(donor) for donor in donors}
    anonymous = not any(found.source and found.source.language for _, found in verdicts)
    return [_outcome(form, found, names, anonymous) for form, found in verdicts]


def _outcome(form: Form, prediction: Prediction, names: set[str], anonymous: bool) -> str:
    if form.label is None or language_key(form.language) in names:
        return ""
    if not names:
        return (("tn", "fp"), ("fn", "tp"))[form.label.loan][prediction.detected]
    true = language_key(form.label.donor) if form.label.loan else ""
    named = language_key(prediction.source.language) if prediction.source else ""
    if prediction.detected and (anonymous or named in names):
        return "tp" if true in names and named in ("", true) else "fp"
    return "fn" if true in names else "tn"


def score_loans(verdicts: Iterable[Verdict], donors: Collection[str] = ()) -> Counts:
    """How well the loans from `donors` were found or, given none, loans from anywhere."""
    tally = Counter(outcomes(verdicts, donors))
    return Counts(tally["tp"], tally["tn"], tally["fp"], tally["fn"])


def score_sources(verdicts: Iterable[Verdict], donors: Collection[str]) -> SourceCounts:
    """How often the very word was named from which a loan comes."""
    names = {language_key(donor) for donor in donors}
    loans = [
        (label, prediction.source if prediction.detected else None)
        for form, prediction in verdicts
        if (label := form.label) and label.loan and label.source
        if language_key(label.donor) in names and language_key(form.language) not in names
    ]
    found = [
        fold(source.form) == fold(label.source)
        for label, source in loans
        if source and language_key(source.language) == language_key(label.donor)
    ]
    return SourceCounts(len(loans), len(found), sum(found))

"""The loans that count as evidence of adaptation, each aligned with its source."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sabor.prediction import Analysis, Prediction, Source
from sabor.report.review import aligned_source, settled_source
from sabor.wordlist import Form

GAP = "-"

Column = tuple[str, str]  # the donor's sound and the recipient's; either may be a gap


@dataclass(frozen=True, eq=False)
class Loan:
    """One borrowed stem. It is counted once, in however many of the list's words it stands."""

    source: Source
    columns: tuple[Column, ...]  # without the native affixes
    forms: tuple[Form, ...]  # the shortest first

    def __str__(self) -> str:
        return f"{self.source.romanised or self.source.form} → {self.spelling}"

    @property
    def spelling(self) -> str:
        return self.forms[0].form or "".join(self.forms[0].sounds)


def aligned_loans(analysis: Analysis) -> dict[tuple[str, str], list[Loan]]:
    """The loans of each (language, donor), in an order that the order of rows does not change.

    A word that the reviewer rejected is left out. So is one whose source the reviewer replaced,
    since its alignment is with the wrong word.
    """
    words = defaultdict(list)
    for form, prediction in zip(analysis.wordlist, analysis.predictions, strict=True):
        source = settled_source(form, prediction)
        if source and source.language and source == aligned_source(prediction):
            stem = (form.language, source.language, source.form, tuple(_stem(prediction)))
            words[stem].append((form, source))
    loans = defaultdict(list)
    for (language, donor, _, columns), found in sorted(words.items()):
        found.sort(key=lambda pair: (len(pair[0].sounds), pair[0].identity))
        forms = tuple(form for form, _ in found)
        loans[language, donor].append(Loan(found[0][1], columns, forms))
    return loans


def _stem(prediction: Prediction) -> Iterator[Column]:
    in_affix = False
    for column in zip(prediction.source_aligned, prediction.form_aligned, strict=True):
        if "(" in column or ")" in column:
            in_affix = "(" in column
        elif not in_affix and column != (GAP, GAP):
            yield column

"""The loans that go into a dataset or a dictionary, the reviewer having the last word."""

from collections.abc import Iterator
from dataclasses import dataclass

from sabor.prediction import Analysis, Prediction, Source
from sabor.report.review import is_reviewed, settled_route, settled_source
from sabor.wordlist import Form


@dataclass(frozen=True)
class Loan:
    form: Form
    prediction: Prediction
    source: Source

    @property
    def reviewed(self) -> bool:
        return is_reviewed(self.form)

    @property
    def has_source(self) -> bool:
        return bool(self.source.language or self.source.form)

    @property
    def source_reviewed(self) -> bool:
        """A bare `loan` vouches for no source: the one shown may have changed since that round."""
        label = self.form.label
        return bool(
            label and label.reviewed and (label.source or (label.donor and not self.source.form))
        )

    @property
    def earlier(self) -> tuple[str, ...]:
        return settled_route(self.form, self.prediction)


def loans_of(analysis: Analysis) -> Iterator[Loan]:
    for form, prediction in zip(analysis.wordlist, analysis.predictions, strict=True):
        if source := settled_source(form, prediction):
            yield Loan(form, prediction, source)

"""How each language adapted the words of each donor: its sound laws, and its layers of loans.

    for pair in adaptations(analysis):
        for law in pair.laws:
            print(pair.language, pair.donor, law, len(law.examples), "of", len(law.sites))

All of it is read off the alignments in an analysis, and a reviewer's verdict has the last word.
"""

from dataclasses import dataclass

from sabor.prediction import Analysis
from sabor.report.adaptation.laws import Law, find_laws
from sabor.report.adaptation.layers import Layering, find_layers
from sabor.report.adaptation.loans import Loan, aligned_loans

__all__ = ["Adaptation", "adaptations"]


@dataclass(frozen=True)
class Adaptation:
    """The loans of one language from one donor, and what they show."""

    language: str
    donor: str
    loans: list[Loan]
    laws: list[Law]
    layering: Layering | None  # None where no layers stand out from chance


def adaptations(analysis: Analysis) -> list[Adaptation]:
    """By language, and within a language the donor with most loans first."""
    found = []
    for (language, donor), loans in aligned_loans(analysis).items():
        laws = find_laws(loans)
        found.append(Adaptation(language, donor, loans, laws, find_layers(loans, laws)))
    return sorted(found, key=lambda pair: (pair.language, -len(pair.loans), pair.donor))

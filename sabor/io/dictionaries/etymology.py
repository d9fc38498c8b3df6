"""An entry's etymology, and the mark that tells sabor's from the author's.

The mark is a comment that repeats the etymology:

    Automatic, not reviewed (sabor): Urdu mahr ‘dowry’. Probability 0.93.

Once the author changes the etymology or the comment, the two no longer agree, and it is theirs.
"""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from sabor.io.cells import tidy

_PROBABILITY = re.compile(r" Probability \d\.\d\d\.$")


class Status(StrEnum):
    AUTOMATIC = "Automatic, not reviewed (sabor)"
    AUTOMATIC_PART = "Automatic, not reviewed, for a part of the word (sabor)"
    LOAN_REVIEWED = "Reviewed as a loan; the source is automatic (sabor)"


@dataclass(frozen=True)
class Etymology:
    origin: str = ""  # a language, or a route such as `Urdu < Arabic`
    form: str = ""
    gloss: str = ""
    comment: str = ""
    romanised: str = ""
    loan: bool | None = None  # where the dictionary's own structure says so

    @property
    def word(self) -> str:
        return f"{self.form} ({self.romanised})" if self.romanised else self.form

    @property
    def status(self) -> Status | None:
        """None for an etymology that a person wrote, changed or vouched for."""
        comment = _PROBABILITY.sub("", tidy(self.comment))
        return next((s for s in Status if comment and comment == self._mark(s)), None)

    def marked(self, status: Status, probability: float | None = None) -> "Etymology":
        chance = "" if probability is None else f" Probability {probability:.2f}."
        return replace(self, comment=self._mark(status) + chance)

    def _mark(self, status: Status) -> str:
        return tidy(f"{status}: {self.origin} {self.word} {self.gloss and f'‘{self.gloss}’'}") + "."

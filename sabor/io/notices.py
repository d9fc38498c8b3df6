"""What reading a file brings to light besides its words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NoReturn

from sabor._util.wording import SOME, listed
from sabor.errors import SaborError
from sabor.wordlist import Original


@dataclass(frozen=True)
class Finding:
    text: str
    lines: tuple[int, ...] = ()
    items: tuple[str, ...] = ()  # what the text ends by listing

    def describe(self, most: int | None = SOME) -> str:
        text = f"{self.text}: {listed(self.items, most)}" if self.items else self.text
        if not self.lines:
            return text
        return f"line{'s' * (len(self.lines) > 1)} {listed(self.lines, most)}: {text}"


@dataclass
class Findings:
    """Problems stop every command but `check`. Notices are said; facts are shown by `check`."""

    name: str  # of the file
    problems: list[Finding] = field(default_factory=list)
    notices: list[Finding] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    original: Original | None = None
    is_csv: bool = False
    is_tsv: bool = False
    lost_letters: bool = False  # saved in an encoding that turns IPA into question marks
    sounds_from: dict[str, str] = field(default_factory=dict)  # for each language
    hidden_columns: set[str] = field(default_factory=set)  # their names, in capitals
    # What a workbook or report holds that the word list does not: `comments on cells`.
    left_behind: list[str] = field(default_factory=list)

    def note(self, text: str, items: Iterable[str] = ()) -> None:
        self.notices.append(Finding(text, items=tuple(items)))

    def note_lines(self, lines: Iterable[int], text: str) -> None:
        """A notice about some lines, if there are any."""
        if found := tuple(sorted(set(lines))):
            self.notices.append(Finding(text, found))

    def problem(self, cause: str, *lines: int) -> None:
        self.problems.append(Finding(cause, lines))

    def refuse(self, cause: str, *lines: int) -> NoReturn:
        """Give up on a problem that leaves nothing more to read."""
        raise SaborError(self.message(Finding(cause, lines)))

    def message(self, finding: Finding) -> str:
        return f"{self.name}{',' if finding.lines else ':'} {finding.describe()}"

    def problems_by_line(self) -> list[Finding]:
        return sorted(dict.fromkeys(self.problems), key=lambda problem: problem.lines)

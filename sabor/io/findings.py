"""What reading a file brings to light besides its words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from sabor.errors import SaborError


def listed(items: Sequence[object], most: int | None = None) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    words = [str(item) for item in items[:most]]
    if len(items) > len(words):
        words.append(f"{len(items) - len(words):,} more")
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def quoted(text: str) -> str:
    """A user's cell for a message: on one line, short, and with no control characters."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


@dataclass(frozen=True)
class Finding:
    text: str
    lines: tuple[int, ...] = ()
    items: tuple[str, ...] = ()  # what the text ends by listing

    def describe(self, most: int | None = 10) -> str:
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
    is_csv: bool = False
    lost_letters: bool = False  # saved in an encoding that turns IPA into question marks
    sounds_from: dict[str, str] = field(default_factory=dict)  # for each language

    def note(self, text: str, items: Iterable[str] = ()) -> None:
        self.notices.append(Finding(text, items=tuple(items)))

    def note_lines(self, lines: Iterable[int], text: str, items: Iterable[str] = ()) -> None:
        """A notice about some lines, if there are any."""
        if found := tuple(sorted(set(lines))):
            self.notices.append(Finding(text, found, tuple(items)))

    def problem(self, cause: str, *lines: int) -> None:
        self.problems.append(Finding(cause, lines))

    def refuse(self, cause: str, *lines: int) -> NoReturn:
        """Give up on a problem that leaves nothing more to read."""
        raise SaborError(self.message(Finding(cause, lines)))

    def message(self, finding: Finding) -> str:
        return f"{self.name}{',' if finding.lines else ':'} {finding.describe()}"

    def problems_by_line(self) -> list[Finding]:
        return sorted(dict.fromkeys(self.problems), key=lambda problem: problem.lines)

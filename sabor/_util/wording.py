"""Lists, counts and users' text inside a message."""

from collections.abc import Sequence

SOME = 10  # of the lines, names or cells that a message could list
_QUOTED = 40  # characters


def listed(items: Sequence[object], most: int | None = None) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    words = [str(item) for item in items[:most]]
    if len(items) > len(words):
        words.append(f"{len(items) - len(words):,} more")
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def quoted(text: str) -> str:
    """A user's cell for a message: on one line, short, and with no control characters."""
    shown = "".join(c if c.isprintable() else " " for c in text[:_QUOTED])
    return f'"{shown}…"' if len(text) > _QUOTED else f'"{shown}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1):.1f} MB"

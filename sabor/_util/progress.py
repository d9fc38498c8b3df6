"""Progress bars that commands turn on. As a library, sabor prints nothing."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
_shown = ContextVar("shown", default=False)


@contextmanager
def showing_progress() -> Iterator[None]:
    token = _shown.set(True)
    try:
        yield
    finally:
        _shown.reset(token)


def announce(line: str) -> None:
    """Say why a command is about to take long."""
    if _shown.get():
        print(line, file=sys.stderr)


def progress(items: Iterable[T], what: str, total: int | None = None) -> Iterable[T]:
    """Pass `items` through, with a bar where a command runs on a terminal."""
    if not (_shown.get() and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=what, total=total, leave=False, delay=0.5)

"""Keeping Python's garbage collector from searching word lists over and over."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS = 4_000_000  # made between two searches for cycles; Python's own number is 700 to 2,000


@contextmanager
def rare_collections(*, final: bool = False) -> Iterator[None]:
    """Lists are millions of objects with no cycles; the usual searches would double their cost.

    With `final`, the process ends after the block, and what is left is never searched at all.
    """
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS)
    try:
        yield
    finally:
        if final:
            gc.freeze()
        if before[0] != _OBJECTS:  # else an outer block, or another thread's, puts it back
            gc.set_threshold(*before)

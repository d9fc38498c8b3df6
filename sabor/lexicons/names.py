"""What a label means when it names a donor."""

import re
from functools import lru_cache

from sabor.catalogs.languages import fold, same_language
from sabor.lexicons.donors import Donor, named


@lru_cache(maxsize=1 << 12)
def donors_in(label: str) -> tuple[Donor, ...]:
    """The donors behind `Arabic`, `Arabic (Moroccan)` or `Late Latin`; the main variety first."""
    words = re.sub(r"\(.*", "", label).split()
    # What comes first in a name narrows it down, but Proto-Slavic is no kind of Slavic.
    for start in range(len(words)):
        if found := named(" ".join(words[start:])):
            return tuple(found)
    return ()


@lru_cache(maxsize=1 << 16)
def covers(donor: str, label: str) -> bool:
    """Whether a label names this donor, or a stage or variety of it such as `Old French`."""
    words = f" {' '.join(fold(word) for word in label.split())} "
    return bool(label) and (
        same_language(donor, label)
        or f" {fold(donor)} " in words
        or not set(named(donor)).isdisjoint(donors_in(label)[:1])
    )

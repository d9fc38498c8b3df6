"""What a label means when it names a donor."""

import re
from functools import lru_cache
from itertools import accumulate

from sabor.catalogs.languages import fold, same_language
from sabor.lexicons.donors import Donor, named

_REMARKS = re.compile(r"^\s*\(.*?\)|\(.*")
_NO_KIND_OF = ("proto", "pre")  # Proto Quechua is no kind of Quechua, as Late Latin is of Latin
_CODE_LETTERS = 3  # at most, in ISO 639


@lru_cache(maxsize=1 << 12)
def donors_in(label: str) -> tuple[Donor, ...]:
    """The donors behind `Arabic`, `Arabic (Moroccan)` or `Late Latin`; the main variety first."""
    words = _REMARKS.sub("", label).split()
    # What comes first in a name only narrows it down, so it is dropped word by word.
    for start, word in enumerate(words):
        rest = " ".join(words[start:])
        found = named(rest)
        if found and not (start and _is_code(rest, found[0])):
            return tuple(found)
        if fold(word) in _NO_KIND_OF:
            break
    return ()


def _is_code(text: str, donor: Donor) -> bool:
    """Many a short word is some language's code: `is` is that of Icelandic."""
    return len(text) <= _CODE_LETTERS and fold(text) not in map(fold, (donor.name, *donor.covers))


def _has_name(label: str, name: str) -> bool:
    """Whether some words in a row of the label are this name."""
    words = [word for word in map(fold, label.split()) if word]
    return any(fold(name) in accumulate(words[start:]) for start in range(len(words)))


@lru_cache(maxsize=1 << 16)
def covers(donor: str, label: str) -> bool:
    """Whether a label names this donor, or a stage or variety of it such as `Old French`."""
    return bool(label) and (
        same_language(donor, label)
        or _has_name(label, donor)
        or not set(named(donor)).isdisjoint(donors_in(label)[:1])
    )

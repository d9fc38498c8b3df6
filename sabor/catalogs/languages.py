"""Languages by name or code."""

import re
from functools import lru_cache

from sabor.catalogs.well_known import Language, fold, known_languages, well_known

__all__ = [
    "GLOTTOCODE",
    "Language",
    "fold",
    "known_languages",
    "language_key",
    "lookup",
    "same_language",
    "well_known",
]

GLOTTOCODE = re.compile(r"[a-z]{4}\d{4}")


def lookup(name_or_code: str) -> Language | None:
    return well_known(name_or_code)


@lru_cache(maxsize=1 << 12)
def language_key(name: str) -> str:
    """What all names of one language share: `Castellano`, `spanish` and `es` give the same."""
    language = lookup(name)
    return f"iso:{language.iso}" if language and language.iso else fold(name)


def same_language(name: str, other: str) -> bool:
    return fold(name) == fold(other) or language_key(name) == language_key(other)

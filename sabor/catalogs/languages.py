"""Languages by name or code: the well-known ones first, then all of Glottolog."""

import re
import unicodedata
from functools import lru_cache

from sabor.catalogs import glottolog
from sabor.catalogs.well_known import Language, fold, known_languages, well_known

__all__ = [
    "GLOTTOCODE",
    "Language",
    "fold",
    "known_languages",
    "language_key",
    "lookup",
    "same_language",
]

GLOTTOCODE = re.compile(r"(?:[a-z]{4}|ww2p|b10b|3adt)\d{4}")  # three have digits in front


def lookup(name_or_code: str, *, obscure: bool = False) -> Language | None:
    """A well-known language by any of its names and codes, or any languoid by its Glottocode.

    With `obscure`, also any of Glottolog's languages by its name or ISO code. That is for text
    which is sure to name a language: there are languages called Male, Even and Bench.
    """
    text = name_or_code.strip()
    if known := well_known(text):
        return known
    if GLOTTOCODE.fullmatch(text.lower()):
        found = glottolog.languoid(text)
    else:
        found = glottolog.language_named(text) if obscure else None
    if not found:
        return None
    family = glottolog.top_family(found)
    return well_known(found.glottocode) or Language(found.name, found.glottocode, found.iso, family)


@lru_cache(maxsize=1 << 12)
def language_key(name: str) -> str:
    """What all names of one language share: `Castellano`, `spanish` and `es` give the same."""
    if language := well_known(name):
        return f"iso:{language.iso}" if language.iso else fold(name)
    # Accents are all that tells Barí in Colombia from Bari in South Sudan.
    if not name.isascii() and glottolog.needs_its_accents(name):
        return unicodedata.normalize("NFC", name.strip().casefold())
    return fold(name)


def same_language(name: str, other: str) -> bool:
    return language_key(name) == language_key(other)

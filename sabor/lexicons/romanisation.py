"""A headword's own romanisation, which the dictionaries leave among those of its inflections."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import regex
from anyascii import anyascii
from rapidfuzz.distance import Indel

_MOST_HOMOGRAPHS = 3
_PARADIGM = 10  # more forms than this are a paradigm, in which a near miss is an inflection
_ABJADS = ("ARABIC", "HEBREW", "SYRIAC")
_IS_ROMANISATION = regex.compile(r"[\p{Latin}\p{M}\p{Lm}θχγβ'’‘°₁₂¹² .:-]+")
_NO_CONSONANT = re.compile(r"[^b-df-hj-np-tvxz]")
_DOUBLED = re.compile(r"(.)\1")
_DIGRAPH = re.compile(r"(?<=[^aeiou])h")


@lru_cache(maxsize=1 << 12)
def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").partition(" ")[0]


def script_of(word: str) -> str:
    """As Unicode's name of its first letter begins: LATIN, ARABIC, CJK."""
    for letter in word:
        if letter.isalpha() and (script := _script(letter)) != "MODIFIER":
            return script
    return ""


def transliterated(word: str) -> str:
    """Letter for letter, for a word that no dictionary romanises."""
    return anyascii(word).lower()


def _skeleton(plain: str) -> str:
    return _DOUBLED.sub(r"\1", _NO_CONSONANT.sub("", _DIGRAPH.sub("", plain)))


def romanisations(word: str, forms: Sequence[str]) -> list[str]:
    """The form that is nearest to the word's own letters.

    In a script without vowels, several words may share those letters, and each is given.
    """
    forms = [form for form in forms if _IS_ROMANISATION.fullmatch(form)]
    if len(forms) < 2:
        return forms
    letters = transliterated(word)
    consonants, gaps = _skeleton(letters), word.count(" ")

    def distance(form: str) -> tuple[bool, int, int, str]:
        plain = transliterated(form)
        # The headings of inflection tables are among the forms.
        heading = form.count(" ") > gaps + 1 or form[0].isupper()
        return (
            heading,
            Indel.distance(_skeleton(plain), consonants),
            Indel.distance(plain, letters),
            form,
        )

    ranked = sorted(map(distance, forms))
    if script_of(word) not in _ABJADS or len(forms) > _PARADIGM:
        return [ranked[0][-1]]
    found: list[str] = []
    for *far, _, form in ranked:
        if tuple(far) == ranked[0][:2] and not form.startswith(tuple(found)):
            found.append(form)
    return found[:_MOST_HOMOGRAPHS]


@cache
def _kakasi() -> Any:
    import pykakasi

    return pykakasi.kakasi()


def hepburn(word: str) -> str:
    """Japanese in any of its scripts, by each word's most usual reading; empty if unknown."""
    parts = [part["hepburn"] for part in _kakasi().convert(word)]
    return "".join(parts) if all(parts) else ""

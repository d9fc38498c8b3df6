"""The languages that sabor knows by name, from the table in languages.tsv.

A name that covers several of Glottolog's languages, such as Otomi, has no Glottocode there.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

GLOTTOCODE = re.compile(r"[a-z]{4}\d{4}")


@dataclass(frozen=True, slots=True)
class Language:
    """What is not known of a language is empty."""

    name: str
    glottocode: str
    iso: str  # ISO 639-3
    family: str  # Glottolog's top-level family
    voice: str  # of espeak-ng
    scripts: tuple[str, ...]  # that the voice reads, as Unicode's character names begin
    pysem: str  # the code of its glosses
    wordfreq: str  # the code of its word frequencies

    @property
    def has_lexicon(self) -> bool:
        return bool(self.voice and (self.pysem or self.wordfreq))


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """A name without case, accents, spaces and punctuation: Q'eqchi' is `qeqchi`."""
    return "".join(
        character
        for character in unicodedata.normalize("NFKD", name.casefold())
        if character.isalnum() and unicodedata.category(character) != "Lm"
    )


@cache
def _table() -> tuple[dict[str, Language], dict[str, Language]]:
    """The languages by folded name and by code. Of two with one code, the first has it."""
    by_name: dict[str, Language] = {}
    by_code: dict[str, Language] = {}
    for line in (
        files("sabor.catalogs").joinpath("languages.tsv").read_text("utf-8").splitlines()[1:]
    ):
        name, glottocode, iso, family, voice, scripts, pysem, wordfreq, codes, names = line.split(
            "\t"
        )
        language = Language(
            name, glottocode, iso, family, voice, tuple(scripts.upper().split()), pysem, wordfreq
        )
        for other in filter(None, (name, *names.split(";"))):
            by_name.setdefault(fold(other), language)
        for code in filter(None, (glottocode, iso, *codes.split())):
            by_code.setdefault(code, language)
    return by_name, by_code


def known_languages() -> list[Language]:
    return list(dict.fromkeys(_table()[0].values()))


def lookup(name_or_code: str) -> Language | None:
    """By English, own, Spanish or Portuguese name, by Glottocode, or by ISO 639-1 or 639-3."""
    by_name, by_code = _table()
    text = name_or_code.strip()
    if language := by_name.get(fold(text)):
        return language
    # Ga and Mon are languages' names, not the codes of Irish and Mongolian.
    if text.isalpha() and text.istitle():
        return None
    return by_code.get(text.lower().replace("_", "-"))


@lru_cache(maxsize=1 << 12)
def language_key(name: str) -> str:
    """What all names of one language share: `Castellano`, `spanish` and `es` give the same."""
    language = lookup(name)
    return f"iso:{language.iso}" if language and language.iso else fold(name)


def same_language(name: str, other: str) -> bool:
    return fold(name) == fold(other) or language_key(name) == language_key(other)

"""The languages and families that sabor knows without Glottolog, from two tables.

languages.tsv gives what Glottolog does not: names in other languages, two-letter codes, and the
codes of voices and word lists. A name that covers several of Glottolog's languages, such as Otomi,
has no Glottocode there. families.tsv gives other names for families; a group that Glottolog does
not accept, such as Finno-Ugric, stands with the smallest one that holds most of it.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files


@dataclass(frozen=True, slots=True)
class Language:
    """What is not known of a language is empty."""

    name: str
    glottocode: str
    iso: str  # ISO 639-3
    family: str  # Glottolog's top-level family
    voice: str = ""  # of espeak-ng
    scripts: tuple[str, ...] = ()  # that the voice reads, as Unicode's character names begin
    pysem: str = ""  # the code of its glosses
    wordfreq: str = ""  # the code of its word frequencies

    @property
    def has_lexicon(self) -> bool:
        return bool(self.voice and (self.pysem or self.wordfreq))


@dataclass(frozen=True, slots=True)
class Family:
    name: str
    glottocode: str
    top: str  # the Glottocode of the top-level family, unless this is one


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """A name without case, accents, spaces and punctuation: Q'eqchi' is `qeqchi`."""
    return "".join(
        character
        for character in unicodedata.normalize("NFKD", name.casefold())
        if character.isalnum() and unicodedata.category(character) != "Lm"
    )


def _rows(table: str) -> list[list[str]]:
    lines = files("sabor.catalogs").joinpath(table).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]


@cache
def _languages() -> tuple[dict[str, Language], dict[str, Language]]:
    """The languages by folded name and by code. Of two with one code, the first has it."""
    by_name: dict[str, Language] = {}
    by_code: dict[str, Language] = {}
    for row in _rows("languages.tsv"):
        name, glottocode, iso, family, voice, scripts, pysem, wordfreq, codes, names = row
        language = Language(
            name, glottocode, iso, family, voice, tuple(scripts.upper().split()), pysem, wordfreq
        )
        for other in filter(None, (name, *names.split(";"))):
            by_name.setdefault(fold(other), language)
        for code in filter(None, (glottocode, iso, *codes.split())):
            by_code.setdefault(code, language)
    return by_name, by_code


@cache
def _families() -> dict[str, Family]:
    return {
        fold(other): Family(name, glottocode, top)
        for name, glottocode, top, names in _rows("families.tsv")
        for other in filter(None, (name, glottocode, *names.split(";")))
    }


def known_languages() -> list[Language]:
    return list(dict.fromkeys(_languages()[0].values()))


def well_known(name_or_code: str) -> Language | None:
    """By English, own, Spanish or Portuguese name, by Glottocode, or by ISO 639-1 or 639-3.

    This is the one to ask whether some text is a language's name at all: Glottolog also has
    languages called Male, Even and Bench.
    """
    by_name, by_code = _languages()
    text = name_or_code.strip()
    if language := by_name.get(fold(text)):
        return language
    # Ga and Mon are languages' names, not the codes of Irish and Mongolian.
    if text.isalpha() and text.istitle():
        return None
    return by_code.get(text.lower().replace("_", "-"))


def well_known_family(name_or_code: str) -> Family | None:
    return _families().get(fold(name_or_code))

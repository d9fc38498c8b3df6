"""Headings that name the language of a column of glosses: `Gloss (Indonesian)`, `g_Urd`."""

import re
from functools import lru_cache

from sabor.catalogs.languages import fold, known_languages, well_known
from sabor.io.language_names import CODE_LENGTH
from sabor.io.routes import glottolog_name

ENGLISH = "English"
_GLOSS = re.compile(
    "gloss|glosses|glosa|glose|meaning|significado|sentido|sens|bedeutung|translation|traduccion"
    "|traducao|traduction|equivalent|definition|definicion|definicao|prompt"
)
_MARKERS = ("g", "ge", "gl", "d", "de", "def")  # of Toolbox, before a language's code
_IN = ("in", "en", "em", "auf", "al", "into")
# The languages that glosses are mostly in. Any other code in a heading is more likely to be a word:
# `Gloss ID`, `Gloss (pl)`, `Gloss (lit)`.
USUAL_CODES = ("en", "es", "fr", "pt", "de", "ru", "zh")


@lru_cache(maxsize=1 << 12)
def language_of(heading: str) -> str:
    """The language that the heading names, alone or beside a word for gloss; else nothing."""
    words = re.findall(r"[^\s_/().,:\[\]\\]+", heading)
    if len(words) == 2 and words[0] in _MARKERS and "_" in heading:
        return language_by_suffix(words[1])
    rest = [word for word in words if not _GLOSS.fullmatch(fold(word))]
    is_gloss = rest != words
    name = " ".join(rest[1:] if is_gloss and rest[1:] and fold(rest[0]) in _IN else rest)
    if known := well_known(name.lower()):
        is_name = len(name) > CODE_LENGTH or fold(name) == fold(known.name)
        return known.name if is_name or (is_gloss and known.pysem in USUAL_CODES) else ""
    return glottolog_name(name) if is_gloss else ""


def language_by_suffix(suffix: str) -> str:
    """By its code, or by the start of its name: `tpi`, `Eng`, `Span`."""
    if known := well_known(suffix.lower()):
        return known.name
    starts = [one.name for one in known_languages() if fold(one.name).startswith(fold(suffix))]
    return starts[0] if len(starts) == 1 and len(suffix) > 2 else ""


def is_gloss_heading(heading: str) -> bool:
    """Whether it says more than a language's name, which may also head that language's words."""
    return bool(language_of(heading)) and not well_known(heading)

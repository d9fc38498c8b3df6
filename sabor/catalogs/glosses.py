"""Glosses as word lists write them: taking off articles and remarks, and parting synonyms."""

import re
import unicodedata
from collections.abc import Iterator

# What stands before a gloss and tells its part of speech.
_ARTICLES = {
    "en": "the |an? ",
    "es": "el |la |los |las |una? ",
    "pt": "[oa]s? |uma? ",
    "fr": "les? |la |une? |l'",
    "de": "der |die |das |eine? ",
    "nl": "de |het |een ",
    "it": "il |l[oae] |gli |una? |l'",
}
_MARKERS = (
    (r"^to |, to$| ?[(\[](?:to|v[bti]?|verbo?|verbe)\.?[)\]]$| v[bti]?$", "verb"),
    (r" ?[(\[](?:n|s|noun|sust|subst|sustantivo|substantivo)\.?[)\]]$| n$", "noun"),
    (r" ?[(\[](?:adj|adjective|adjetivo)\.?[)\]]$| adj$", "adjective"),
)
# Copulas and reflexive pronouns, which are part of a gloss but not of the word that it names.
_PARTICLES = {
    "en": "be ",
    "es": "estar |ser ",
    "pt": "estar |ser ",
    "fr": "se |être |s'",
    "de": "sich ",
    "nl": "zich ",
}
SEPARATOR = re.compile(r" ?[,;/=] ?(?![^(]*\))| (?:or|o|ou|oder|или) (?![^(]*\))")
_REMARK = re.compile(r" ?(?:\(.*?\)|\[.*?\]|\(.*)|[!?¡¿*\u0301\xad]")


def tidy(gloss: str) -> str:
    text = unicodedata.normalize("NFKC", gloss).lower().replace("_", " ").replace("’", "'")
    return " ".join(text.split()).strip("¿?¡!*.")


def bare(gloss: str, language: str) -> tuple[str, str]:
    """A tidy gloss without what marks its part of speech, and that part of speech."""
    if " " in gloss or "(" in gloss or "'" in gloss:
        article = [(f"^(?:{_ARTICLES[language]})", "noun")] if language in _ARTICLES else []
        for marker, kind in (*_MARKERS, *article):
            if re.search(marker, gloss):
                return re.sub(marker, "", gloss), kind
    return gloss, ""


def phrases(gloss: str, language: str) -> Iterator[str]:
    """Each synonym of a gloss, bare and without remarks: `the ox, bull (old)` has ox and bull."""
    for part in SEPARATOR.split(_REMARK.sub("", tidy(gloss))):
        if phrase := bare(part.strip(".-: "), language)[0]:
            yield phrase


def without_particles(phrase: str, language: str) -> str:
    return re.sub(f"^(?:{_PARTICLES.get(language, '$')})+", "", phrase)

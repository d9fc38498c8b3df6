"""A language's words for Concepticon's concepts, out of the glosses that pysem collects."""

import re
import unicodedata
from collections import Counter, defaultdict

_REMARK = re.compile(r"\(.*?\)|\[.*?\]|\(.*|[!?¡¿*\u0301\xad]|\d")
_SEPARATOR = re.compile(r"[,;/=]| (?:or|o|ou|oder|или) ")
# Articles, and marks of the infinitive and the reflexive.
_PARTICLES = {
    "en": "the |to |an? |be ",
    "es": "el |la |los |las |una? |estar |ser ",
    "pt": "[oa]s? |uma? |estar |ser ",
    "fr": "les? |la |une? |se |être |[ls]['’]",
    "de": "der |die |das |sich ",
    "nl": "de |het |zich ",
    "it": "il |l[oae] |l['’]",
}
_MOST_PARTS = 2  # longer phrases explain a concept rather than name it


def _script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]


def glosses(code: str) -> dict[str, Counter[str]]:
    """For each word of pysem's language `code`, how many lists give it for each Concepticon id."""
    from pysem.data import get_concepticon

    particle = re.compile(f"^(?:{_PARTICLES.get(code, '$')})+")
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for gloss, concepts in get_concepticon()[code].items():
        text = _REMARK.sub("", unicodedata.normalize("NFC", gloss).lower())
        for part in _SEPARATOR.split(text):
            word = particle.sub("", " ".join(part.split())).strip(".-: ")
            if re.fullmatch(r"[^\W_]+(?:[ '’-][^\W_]+)*", word) and word.count(" ") < _MOST_PARTS:
                for concept, _, lists, *_ in concepts:
                    words[word][concept] = max(words[word][concept], lists)
    # Some lists gloss in transliteration, which the language's voice cannot read.
    script = Counter(map(_script, words)).most_common(1)[0][0]
    keep = sorted(word for word in words if script == "LATIN" or _script(word) != "LATIN")
    return {word: words[word] for word in keep}

"""Spanish spelling to the Latin American sounds of the bundled list."""

import re

from sabor.errors import SaborError
from sabor.sounds.rules import TABLES, reading
from sabor.wordlist import Segments

PROFILE = TABLES / "spanish-narrow.tsv"


def segment_spanish(word: str) -> Segments:
    """The sounds of a word in NFC, with `_` between words: hielo gives ɟ ʝ e l o."""
    if not re.fullmatch("[a-záéíóúüñ_]+", word.lower()):
        raise SaborError(f"{PROFILE.name} does not cover the letters of {word!r}")
    return reading(PROFILE)(word)

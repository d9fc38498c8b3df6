"""Spanish spelling to Latin American sounds, by the profile and rules beside this file."""

from functools import cache
from pathlib import Path

from segments import Profile, Tokenizer

from sabor.errors import SaborError
from sabor.wordlist import Segments

PROFILE = Path(__file__).with_name("Spanish.tsv")


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer(Profile.from_file(PROFILE, form="NFC"))


def segment_spanish(word: str) -> Segments:
    """The sounds of a word in NFC, with `_` between words: hielo gives ɟ ʝ e l o."""
    try:
        return tuple(_tokenizer()(word.lower(), column="IPA", errors="strict").split())
    except ValueError as error:
        raise SaborError(f"{PROFILE.name} does not cover the letters of {word!r}") from error

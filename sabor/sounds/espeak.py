"""Spelling to broad IPA, through the voices of espeak-ng.

The synthesiser writes narrow detail that word lists leave out, and a few symbols of its own;
tables/voices.tsv says what stands for them here.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from sabor.sounds.rules import TABLES, Rule, Step, read_rows
from sabor.sounds.scripts import script_of
from sabor.sounds.segments import VOWELS
from sabor.wordlist import Segments

_OTHER_LANGUAGE = re.compile(r"\([a-z-]+\)")  # a flag such as `(en)`
_MARKS = re.compile(f'{_OTHER_LANGUAGE.pattern}|[ˈˌ\\d"^.\\-ᵝ]')  # stress, tone and liaison
# Letters that are no sounds in these voices: a third tone comes out as ɜ, and Danish stød as ʔ.
_NO_SOUND = {**dict.fromkeys(("cmn", "hak", "my", "shn", "th", "vi", "yue"), "ɜ"), "da": "ʔ"}
_JYUTPING = str.maketrans("ɜɡ", "3g", "ˈˌ_")
# A plain syllable in each script, to say a lone letter with.
_MA = {"Latin": "ma", "Cyrillic": "ма", "Greek": "μα"}


@cache
def _synthesiser() -> Any:
    import espeakng_loader
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    return EspeakWrapper()


def voices() -> frozenset[str]:
    """The codes that `transcribe` takes, such as `es-419`."""
    return frozenset(voice.language for voice in _synthesiser().available_voices())


@cache
def _broadening(*voices: str) -> tuple[dict[str, str], Step]:
    """What stands for single segments, and the sequences of those that are one sound."""
    rows = read_rows(TABLES / "voices.tsv")
    written: dict[str, str] = {}
    for voice in voices:
        for row in rows:
            if voice in row["voice"].split():
                written.setdefault(row["written"], row["sounds"].replace("NULL", ""))
    rules = (Rule(each, sounds, "^| ", " |$") for each, sounds in written.items() if " " in each)
    return written, Step(rules)


def _letter(letter: str, ma: str) -> str:
    """A word of one letter. Alone, the voice would say the letter's name."""
    say = _synthesiser().text_to_phonemes
    in_phrase = say(f"{letter} {ma}").partition(" ")[0]
    if any(vowel in in_phrase for vowel in VOWELS):
        return in_phrase
    # A consonant is least changed by its neighbours where it opens a syllable.
    return say(letter + ma[1:] + ma).strip("_").partition("_")[0]


def _sounds(word: str, language: str) -> str:
    script = script_of(word)
    is_letter = len(word) == 1 and script in _MA
    spoken = _letter(word, _MA[script]) if is_letter else _synthesiser().text_to_phonemes(word)
    # A voice turns to English for a loan that it knows, and to name a letter that it does not.
    is_foreign = bool(_OTHER_LANGUAGE.search(spoken))
    if is_foreign and script != "Latin":
        return ""
    spoken = _MARKS.sub("", spoken).replace(_NO_SOUND.get(language, ""), "")
    segments = unicodedata.normalize("NFC", spoken.replace("_", " ")).split()
    single, sequences = _broadening(*["loan"] * is_foreign, language, "*")
    return sequences(" ".join(filter(None, map(single.get, segments, segments))))


def _words_of(text: str) -> list[str]:
    """A sign that stands alone is neither a word nor a letter."""
    return [word for word in text.lower().split() if len(word) > 1 or word.isalnum()]


def transcribe(words: Iterable[str], voice: str) -> list[Segments]:
    """The sounds of each word, with `_` between the parts of a phrase; none if it is unreadable."""
    _synthesiser().set_voice(voice)
    language = voice.split("-")[0]
    # Word by word, since the synthesiser blends neighbours and spells out capitals.
    phrases = ([_sounds(word, language) for word in _words_of(text)] for text in words)
    return [tuple(" _ ".join(parts).split()) if all(parts) else () for parts in phrases]


def jyutping(word: str) -> str:
    """Cantonese characters in Jyutping, which is what their voice writes in place of IPA."""
    _synthesiser().set_voice("yue")
    spoken = _synthesiser().text_to_phonemes(word)
    # The voice puts the tone after the vowel, and not at the end of the syllable.
    syllables = re.sub(r"(\d)(\S*)", r"\2\1", spoken.translate(_JYUTPING))
    return "" if _OTHER_LANGUAGE.search(spoken) else syllables.replace(" ", "")

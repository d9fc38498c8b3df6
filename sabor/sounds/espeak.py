"""Spelling to broad IPA, through espeak-ng.

The synthesiser writes narrow detail that word lists leave out, and a few symbols of its own.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from sabor.wordlist import Segments

# Stress, tone numbers, liaison marks, and flags such as `(en)` around a foreign word.
_MARKS = re.compile(r"\([a-z-]+\)|[ˈˌ\d\"^.\-ᵝ]")
_EVERY_VOICE = "ɡ>g ɫ>l ɚ>ə,r ɝ>ə,r ᵻ>ɪ ä>a əl>ə,l"
# Pairs of `espeak's segment>ours`, with commas where ours is several.
_BROAD = {
    "es": "β>b ð>d ɣ>g ɛ>e ɔ>o ŋ>n ɟ>ʝ eɪ>e,i aɪ>a,i oɪ>o,i aʊ>a,u eʊ>e,u ɪ>i ʊ>u",
    "pt": "y>i ʊ>u æ>a ɐ>a ɑ>a ə> x>r ɹ>r eɪ>e,i aɪ>a,i oɪ>o,i aʊ>a,u eʊ>e,u ɪ>i ɐ̃>ã ɐ̃ʊ̃>ã,u",
    "en": "ɹ>r ɐ>ə ɜː>əː",
    "de": "ɜ>ə,r ɾ>r ɔø>ɔ,i ɑː>aː ɑ>a",
    "fr": "ʁ>r",
    "it": "ɾ>r ɪ>i ʊ>u",
    "ru": "ɭ>l ɭʲ>lʲ ʌ>a ɑ>a ɵ>o y>ɨ ɪ>i ja>j,a ju>j,u ɛ>e",
    "gn": "y>ɨ yː>ɨ ỹ>ɨ̃ β>v ʝ>j",
    "qu": "q`>q",
}
# Sequences that espeak writes for one sound.
_JOINED = {
    "es": {"j j": "ʎ"},
    "pt": {"l j": "ʎ", **{f"{vowel} ŋ": vowel for vowel in "ãẽĩõũ"}},
    "qu": {f"{stop} {mark}": stop + sign for stop in ("tʃ", "p", "t", "k", "q")
           for mark, sign in (("h", "ʰ"), ("ʔ", "ʼ"))},
}  # fmt: skip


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


def transcribe(words: Iterable[str], voice: str) -> list[Segments]:
    """The sounds of each word, with `_` between the parts of a phrase."""
    synthesiser = _synthesiser()
    synthesiser.set_voice(voice)
    language = voice.split("-")[0]
    pairs = (pair.split(">") for pair in f"{_EVERY_VOICE} {_BROAD.get(language, '')}".split())
    broad = {unicodedata.normalize("NFC", narrow): ours.replace(",", " ") for narrow, ours in pairs}

    def sounds(word: str) -> str:
        spoken = unicodedata.normalize("NFC", _MARKS.sub("", synthesiser.text_to_phonemes(word)))
        text = " ".join(broad.get(sound, sound) for sound in spoken.replace("_", " ").split())
        for sequence, sound in _JOINED.get(language, {}).items():
            text = text.replace(sequence, sound)
        return text

    # Word by word, since the synthesiser blends neighbours and spells out capitals.
    return [tuple(" _ ".join(map(sounds, word.lower().split())).split()) for word in words]

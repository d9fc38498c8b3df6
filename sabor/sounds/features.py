"""Sounds reduced to what survives borrowing, and the features by which they resemble each other.

Word lists differ in what they write as one segment (`ai` or `a i`, `ⁿd` or `n d`), so words are
compared as *phones*: no length, no tone, and one articulation each.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

NASALITY = "ⁿ"  # of a nasal vowel, which many languages hear as a consonant after the vowel
# Two letters that are one phone, where a source gives them as one segment.
_PAIRS = {
    "ts", "dz", "tʃ", "dʒ", "tɕ", "dʑ", "ʈʂ", "ɖʐ", "tʂ", "dʐ", "tɬ", "dɮ", "kp", "gb", "ŋm",
}  # fmt: skip
_PHONE = re.compile("|".join([*sorted(_PAIRS), "."]))
# Letters that CLTS lacks or takes in another sense, each with the IPA letter that it is most like:
# older IPA, and the letters of Sinologists, Uralicists and dialectologists.
_LIKE = {
    "ᵻ": "ɨ", "ᵿ": "ʉ", "ɷ": "ʊ", "ɩ": "ɪ", "α": "ɑ", "ω": "ʊ", "ι": "ɪ", "υ": "ʊ", "đ": "ð",
    "ƀ": "β", "ǥ": "ɣ", "þ": "θ", "ϑ": "θ", "ŧ": "θ", "ß": "s", "ɼ": "r", "ƞ": "n", "η": "ŋ",
    "ᴅ": "t", "ᴢ": "s", "ᴍ": "m", "ƥ": "p", "ƭ": "t", "ƙ": "k", "ƈ": "c", "ɧ": "x", "ǁ": "ǃ",
}  # fmt: skip
_NAMES = {
    "ç": "voiceless palatal fricative",
    "kp": "voiceless labio-velar stop",
    "gb": "voiced labio-velar stop",
    "ŋm": "voiced labio-velar nasal",
}
# Outside narrow IPA, two dots make another vowel, as in German and in Turkology.
_RESPELT = {"c\u0327": "ç", "o\u0308": "ø", "u\u0308": "y", "i\u0308": "ɨ", "ɚ": "ə˞", "ɝ": "ɜ˞"}
_KEPT_MARKS = {"ʰ": "ʰ", "ʱ": "ʰ", "ʼ": "ʼ", "’": "ʼ", "ˀ": "ʼ", "ʲ": "ʲ", "ˤ": "ˤ"}
_HEIGHTS = ("open", "near-open", "open-mid", "mid", "close-mid", "near-close", "close")
_BACKNESS = ("front", "near-front", "central", "near-back", "back")
# Chosen, not measured: places that languages readily take for one another lie close together.
_PLACES = {
    "bilabial": 0.0, "labial": 0.0, "labio-dental": 0.3, "labio-velar": 0.2, "labio-palatal": 0.4,
    "dental": 1.8, "alveolar": 2.0, "post-alveolar": 2.7, "retroflex": 2.6, "alveolo-palatal": 2.8,
    "palatal": 3.2, "velar": 4.5, "uvular": 4.8, "pharyngeal": 5.2, "epiglottal": 5.2,
    "glottal": 5.4,
}  # fmt: skip
LABIAL = 1  # the places below this are at the lips
_OPEN_BACKNESS = 0.4  # of `a`, which word lists write for any open vowel
MANNERS = ("stop", "affricate", "sibilant", "fricative", "nasal", "lateral", "rhotic", "glide")
_MANNER_NAMES = {
    "lateral": "lateral", "nasal": "nasal", "affricate": "affricate", "sibilant": "sibilant",
    "trill": "rhotic", "tap": "rhotic", "fricative": "fricative", "approximant": "glide",
}  # fmt: skip
# A glide is its vowel, said quickly.
_GLIDES = {"j": "i", "ʝ": "i", "w": "u", "ʍ": "u", "ʋ": "u", "ɥ": "y", "ɰ": "ɯ"}


@dataclass(frozen=True, slots=True)
class Phone:
    letter: str
    marks: frozenset[str] = frozenset()
    manner: str = ""  # empty for a vowel
    place: float = 0.0  # from the lips back
    voiced: bool = True
    quality: tuple[float, float, float] | None = None  # height, backness, rounding; each 0 to 1

    @property
    def vowel(self) -> bool:
        return not self.manner


@cache
def _clts_names() -> dict[str, str]:
    from linse.util import get_CLTS

    return get_CLTS()[1]


def _on_scale(scale: Sequence[str], name: Sequence[str]) -> float:
    """Where a sound's name puts it, from 0 to 1; in the middle if it does not say."""
    return next((i / (len(scale) - 1) for i, word in enumerate(scale) if word in name), 0.5)


@cache
def describe(phone: str) -> Phone:
    """The features of a phone, from its name in CLTS. An unknown letter counts as a stop."""
    letter = "".join(char for char in phone if char not in _KEPT_MARKS) or phone
    marks = frozenset(phone) - frozenset(letter)
    if letter == NASALITY:
        return Phone(letter, manner="nasal", place=_PLACES["alveolar"])
    name = (_NAMES.get(letter) or _clts_names().get(_LIKE.get(letter, letter), "")).split()
    if "vowel" in name:
        backness = _OPEN_BACKNESS if letter == "a" else _on_scale(_BACKNESS, name)
        return Phone(letter, quality=(_on_scale(_HEIGHTS, name), backness, "rounded" in name))
    manner = next((ours for word, ours in _MANNER_NAMES.items() if word in name), "stop")
    return Phone(
        letter,
        marks,
        manner="rhotic" if letter in "ɹɻ" else manner,
        place=next((_PLACES[word] for word in name if word in _PLACES), _PLACES["alveolar"]),
        voiced="voiced" in name,
        quality=describe(_GLIDES[letter]).quality if letter in _GLIDES else None,
    )


@cache
def phones(segment: str) -> tuple[str, ...]:
    """The phones of one segment.

    >>> phones("aːi̯"), phones("ⁿdʒ"), phones("kʷʰ"), phones("õ")
    (('a', 'i'), ('n', 'dʒ'), ('kʰ', 'w'), ('o', 'ⁿ'))
    """
    chars = unicodedata.normalize("NFD", segment)
    for written, meant in _RESPELT.items():
        chars = chars.replace(written, meant)
    parts = _PHONE.findall("".join(filter(_is_letter, chars)))
    if not parts:
        return ()
    if describe(parts[-1]).vowel:
        return (*parts, *(NASALITY * ("\u0303" in chars)), *("r" * ("˞" in chars)))
    parts = [part + marks for part, marks in zip(parts, _marks(chars, parts), strict=True)]
    if chars[0] in "ⁿᵐᵑ":
        parts.insert(0, "m" if describe(parts[0]).place < LABIAL else "n")
    return (*parts, *("w" * ("ʷ" in chars)))


def _is_letter(char: str) -> bool:
    return unicodedata.category(char) in ("Ll", "Lo", "Lu")


def _marks(chars: str, parts: Sequence[str]) -> list[str]:
    """The kept marks of each phone of a segment: those written after it, or before the first.

    A glide leaves its marks to the consonant before it, so `kwʼ` and `kʼw` are both `kʷʼ`.
    """
    bearers: list[int] = []  # for each letter, the phone that takes a mark written after it
    for place, part in enumerate(parts):
        bearers += [bearers[-1] if bearers and part in _GLIDES else place] * len(part)
    found: list[set[str]] = [set() for _ in parts]
    remaining, bearer = iter(bearers), 0
    for char in chars:
        if _is_letter(char):
            bearer = next(remaining)
        elif char in _KEPT_MARKS:
            found[bearer].add(_KEPT_MARKS[char])
    return ["".join(sorted(marks)) for marks in found]


def split_phones(sounds: Sequence[str]) -> tuple[list[str], list[int]]:
    """A word's phones, a doubled one counted once, and the place of each one's segment."""
    found: list[str] = []
    places = []
    for place, segment in enumerate(sounds):
        for phone in phones(segment):
            if not found or found[-1] != phone:
                found.append(phone)
                places.append(place)
    return found, places

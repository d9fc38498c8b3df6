"""Words as sequences of segments: cutting IPA or letters, and making sources comparable.

*Tokens* are segments as a source gives them, with boundaries and tones. *Sounds* are what
`clean` leaves of them, each written one way.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from sabor.wordlist import Segments

VOWELS = "aeiouyæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶɷɩʉʊʌʏɿʅʮʯᵻᵿᴀᴇ"
PUNCTUATION = re.compile('[!¡?¿"“”«»„…*()@]|\\.+$')

# Other ways to write an IPA symbol: ligatures, Americanist letters, twins from other scripts.
_LOOK_ALIKES = (
    "ʦ>ts ʣ>dz ʧ>tʃ ʤ>dʒ ʨ>tɕ ʥ>dʑ ƛ>tɬ č>tʃ ǰ>dʒ ǯ>dʒ š>ʃ ž>ʒ ñ>ɲ ɡ>g :>ː ꞉>ː ∶>ː ’>ʼ ʻ>ʼ ꞌ>ʼ "
    "ś>ɕ ź>ʑ ć>tɕ ǝ>ə ә>ə ε>ɛ ɩ>ɪ ɷ>ʊ φ>ɸ γ>ɣ ∫>ʃ "
    "ɂ>ʔ ˁ>ˤ ʸ>ʲ ʹ>ʲ ᵐ>ⁿ ᵑ>ⁿ ᶮ>ⁿ ᶬ>ⁿ ᶯ>ⁿ \u035c>\u0361 \u0342>\u0303"
)
_SAME = str.maketrans(dict(pair.split(">") for pair in _LOOK_ALIKES.split()))
_LOOKS_ALIKE = frozenset(map(chr, _SAME))

_MODIFIERS = "ʰ-ʸʼˀˁːˑ˞ˠ-ˤᴬ-ᵪᵸᶛ-ᶿⁿⁱ"
_MARK = "[\u0300-\u0360\u1ab0-\u1aff\u1dc0-\u1dff]"
_TIE = "\u0361"
_LETTER = f"[^\\W\\d_ʰ-˿{_MODIFIERS}⁰-₎¹²³]"
_VOWEL = f"[{VOWELS}]"
_CONSONANT = f"(?!{_VOWEL}){_LETTER}"
_TONE = "[\\d⁰¹²³⁴-⁹₀-₉˥-˩]"
_AFFRICATE = f"[tʈ]{_MARK}*[sʃɕʂɬ]|[dɖ]{_MARK}*[zʒʑʐ]"
# Before a consonant, these belong to it and not to the sound before: aⁿda is a ⁿd a.
_AFTER_CONSONANT = f"(?:{_MARK}|(?!ⁿ{_CONSONANT})[{_MODIFIERS}])*"
_AFTER_VOWEL = f"(?:{_MARK}|(?![ⁿˀʰ]{_CONSONANT})[{_MODIFIERS}])*"
_GLIDE = f"{_VOWEL}{_MARK}{{0,2}}\u032f"
_SEGMENT = re.compile(
    f"[ⁿˀʰ]?(?:{_VOWEL}{_AFTER_VOWEL}(?:(?:{_TIE}{_VOWEL}|{_GLIDE}){_AFTER_VOWEL})*"
    f"|(?:{_AFFRICATE}|{_LETTER}){_AFTER_CONSONANT}(?:{_TIE}{_LETTER}{_AFTER_CONSONANT})*)"
    f"|{_TONE}+|\\s+|."
)
_IS_SOUND = re.compile(f"[ⁿˀʰ]?{_LETTER}")
_IS_VOWEL = re.compile(f"[ⁿˀʰ]?{_VOWEL}")
_IS_DIACRITIC = re.compile(f"(?:{_MARK}|[{_MODIFIERS}])+")
# Marks of the word's structure and melody, and of gaps in an alignment.
_IS_SILENT = re.compile(f"{_TONE}+|\\s+|[-‐‑–=+_#◦·.ˈˌ'‿|‖*()\\[\\]/↗↘↑↓ꜛꜜ∅∼⁻{_TIE}]")
_TONE_ACCENT = re.compile("[\u0300\u0301\u0302\u0304\u030b\u030c\u030f\u1dc4-\u1dc9]")
# A typewriter apostrophe is stress where it opens a syllable, as in ka'baʎo.
_STRESS = re.compile(f"(?<!\\S)'|'(?={_CONSONANT})|[ˈˌ]")
_GLOTTAL_STOP = re.compile(f"((?:^|\\s|{_VOWEL}){_MARK}*ː?)ʼ")
_BOUNDARY = {"-": "+", "‐": "+", "‑": "+", "=": "+", "+": "+", "_": "_", "#": "_", "": "_"}


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _cut(text: str) -> list[str]:
    """Decomposed pieces of IPA, look-alikes resolved."""
    text = _nfc(text.lower())
    if not _LOOKS_ALIKE.isdisjoint(text):  # seldom, and translating is slow
        text = text.translate(_SAME)
    text = unicodedata.normalize("NFD", text)
    if "'" in text or "ˈ" in text or "ˌ" in text:
        text = _STRESS.sub("", text).replace("'", "ʼ")
    return _SEGMENT.findall(_GLOTTAL_STOP.sub(r"\1ʔ", text) if "ʼ" in text else text)


@lru_cache(maxsize=1 << 14)
def _token(piece: str) -> str:
    return "" if piece in ".[]()/*" else _BOUNDARY.get(piece.strip()) or _nfc(piece.strip())


def segment_ipa(text: str) -> Segments:
    """Cut IPA into tokens: `ˈtʃaːka-ⁿda` gives `tʃ aː k a + ⁿd a`.

    Vowels in a row stay apart unless a tie bar or the non-syllabic mark joins them. A symbol
    that is no sound becomes a token of its own, for `unknown_symbols` to find.
    """
    return tuple(filter(None, map(_token, _cut(text.strip()))))


def letters(text: str) -> Segments:
    """A spelling as it stands, in lower case: each letter with its accents, `_` between words."""
    found: list[str] = []
    for character in "_".join(_nfc(text.lower()).split()):
        if found and unicodedata.category(character).startswith("M"):
            found[-1] += character
        else:
            found.append(character)
    return tuple(found)


def split_tokens(text: str) -> Segments:
    """Space-separated tokens, with `a/b` (written a, read b) as `b`."""
    if "/" not in text:
        return tuple(text.split())
    return tuple(filter(None, map(_as_read, text.split())))


def _as_read(token: str) -> str:
    """EDICTOR groups segments with dots, each with a slash of its own: `th/t.á/a` is `t.a`."""
    if "/" not in token:
        return token
    return ".".join(filter(None, (part.rpartition("/")[2] for part in token.split("."))))


@lru_cache(maxsize=1 << 16)
def _sounds(token: str) -> Segments:
    """The sounds of one token: none for a boundary, several for a whole syllable."""
    pieces = _cut(_as_read(token))
    sounds = [
        _TONE_ACCENT.sub("", piece).replace(_TIE, "") for piece in pieces if _IS_SOUND.match(piece)
    ]
    # What the source gives as one vowel or one consonant (ai, kp, mb) stays one.
    if len({bool(_IS_VOWEL.match(sound)) for sound in sounds}) == 1 and "." not in token:
        sounds = ["".join(sounds)]
    return tuple(map(_nfc, sounds))


def clean(tokens: Iterable[str]) -> Segments:
    """Only the sounds: `ˈʦ a³ + ɡ o:` gives `ts a g oː`."""
    tokens = tuple(tokens)
    groups = list(map(_sounds, tokens))
    if all(groups):
        return tuple(chain.from_iterable(groups))
    sounds: list[str] = []
    for token, group in zip(tokens, groups, strict=True):
        if group:
            sounds += group
        elif sounds and _IS_DIACRITIC.fullmatch(token.translate(_SAME)):
            sounds[-1:] = _sounds(sounds[-1] + token)  # a length mark typed apart from its vowel
    return tuple(sounds)


@lru_cache(maxsize=1 << 16)
def unknown_symbols(token: str) -> str:
    """What in a token is neither sound nor boundary, tone or stress. `clean` drops it."""
    return "".join(
        piece
        for piece in _cut(token)
        if not (
            _IS_SOUND.match(piece) or _IS_SILENT.fullmatch(piece) or _IS_DIACRITIC.fullmatch(piece)
        )
    )

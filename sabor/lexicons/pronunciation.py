"""How a donor's words sound: by rules from their spelling, from WikiPron, or by a voice."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from sabor.lexicons.donors import Donor
from sabor.sounds import espeak
from sabor.sounds.rules import TABLES, Reading, reading
from sabor.sounds.scripts import script_of
from sabor.sounds.segments import VOWELS, clean, segment_ipa
from sabor.sounds.spelling import is_plausible
from sabor.wordlist import Segments

READINGS = Path(__file__).with_name("readings")

_TONES = str.maketrans("˩˨˧˦˥", "¹²³⁴⁵")
_IS_TONE = re.compile("[⁰¹²³⁴-⁹]+")
# What word lists seldom write: dental, lowered, unreleased, non-syllabic, pitch accents and so on.
_NARROW = re.compile("[\u0300-\u0302\u0304-\u0326\u032a-\u0360ˑᵝ˞˕˔]|(?<=.)ˀ")
_UNMARKED = str.maketrans("āēīōūȳ", "aeiouy")
_ONSET = re.compile(f"([iu])\u032f(?= [{VOWELS}])")
_IS_STOP = re.compile("[pbtdʈɖkg][sʃɕzʒʑ]?")
_PROSODY = re.compile("[⁰¹²³⁴-⁹ː+]")
_BROADER = str.maketrans("ɡɫɹäɴ", "glraŋ")


@lru_cache(maxsize=1 << 14)
def _broad(token: str) -> str:
    if token in ("_", "+"):
        return "+"
    if tone := _IS_TONE.match(token.translate(_TONES)):
        return tone[0]
    plain = _NARROW.sub("", unicodedata.normalize("NFD", token)).translate(_BROADER)
    return "".join(clean([plain.replace("ːː", "ː")]))


def _lengthens(last: str, token: str) -> bool:
    """Whether two tokens are one long sound, as `l l` and `t tʃ` are."""
    if token == last:
        return token != "+" and not _IS_TONE.match(token)
    return token.startswith(last) and bool(_IS_STOP.fullmatch(last))


def broad(tokens: Iterable[str]) -> Segments:
    """Tokens as every lexicon has them: no fine detail, and a doubled sound as one long one."""
    found: list[str] = []
    last = "+"
    for token in map(_broad, tokens):
        if last in token and _lengthens(last, token):
            found[-1] = last = token.removesuffix("ː") + "ː"
        elif token and token != last:
            found.append(last := token)
    return tuple(found[:-1] if last == "+" else found)


@cache
def _reader(folder: Path, name: str) -> Reading:
    return reading(folder / f"{name}.tsv")


def by_rules(text: str, table: str) -> Segments:
    """A spelling or romanisation, read by one of the tables in readings/."""
    return broad(_reader(READINGS, table)(text)) if table and text else ()


def by_script(word: str, table: str) -> Segments:
    """A word in its own script, read by one of the general tables in sounds/."""
    return broad(_reader(TABLES, table)(word))


def by_voice(words: Sequence[str], voice: str) -> list[Segments]:
    """No sounds where the voice gives nonsense."""
    spoken = zip(words, map(broad, espeak.transcribe(words, voice)), strict=True)
    return [
        sounds if is_plausible(word, script_of(word), sounds) else () for word, sounds in spoken
    ]


@cache
def _stem_rules(table: str) -> list[tuple[str, re.Pattern[str], re.Pattern[str], str]]:
    lines = READINGS.with_name("stems.tsv").read_text("utf-8").splitlines()[1:]
    return [
        (kind, re.compile(word), re.compile(ending), stem)
        for name, kind, word, ending, stem, _ in (line.split("\t") for line in lines)
        if name == table
    ]


def stem(word: str, text: str, kind: str, donor: Donor) -> str:
    """What is really borrowed of a word cited as `text`; empty where that is the whole."""
    for their_kind, spelling, ending, rest in _stem_rules(donor.reading):
        if their_kind in ("", kind) and spelling.search(word) and ending.search(text):
            return ending.sub(rest, text, count=1)
    return ""


def _tokens(segments: str) -> Segments:
    text = _ONSET.sub(lambda glide: "j" if glide[1] == "i" else "w", segments)
    return broad(segment_ipa(text.replace(" ", "").replace("\u032f", "")))


def differ(one: Segments, other: Segments) -> bool:
    """Whether two readings differ in more than length and tone."""
    return one != other and _plain(one) != _plain(other)


def _plain(tokens: Segments) -> str:
    return _PROSODY.sub("", "".join(tokens))


class WikiPron:
    """One of WikiPron's files, which mix dialects and periods."""

    def __init__(self, path: Path) -> None:
        self._said: dict[str, list[str]] = {}
        unmarked: dict[str, list[str]] = {}
        for line in path.read_text("utf-8").splitlines():
            word, _, sounds = line.lower().partition("\t")
            if not sounds.startswith("*"):  # a reconstruction
                self._said.setdefault(word, []).append(sounds)
                # Its headwords may have the macrons that a dictionary's leave out.
                if (plain := word.translate(_UNMARKED)) != word:
                    unmarked.setdefault(plain, []).append(sounds)
        self._said = unmarked | self._said

    def variants(self, word: str) -> list[Segments]:
        return [_tokens(sounds) for sounds in self._said.get(word.lower(), ())]

    def nearest(self, word: str, expected: Segments) -> Segments:
        """Of a word's pronunciations, that which its spelling suggests; empty if it has none."""
        variants = self.variants(word)
        return min(variants, key=lambda said: Levenshtein.distance(said, expected), default=())

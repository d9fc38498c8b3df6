"""From spelling to sounds: by a language's own voice, or by a table of rules.

readings.tsv says which it is, from the script, from the language's descent and place, and from
what its words look like.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import regex

from sabor.catalogs import glottolog
from sabor.catalogs.languages import Language
from sabor.catalogs.well_known import well_known
from sabor.sounds import espeak, scripts
from sabor.sounds.rules import TABLES, holds, read_rows, reading, share
from sabor.sounds.segments import clean
from sabor.wordlist import Segments

IPA = "IPA"
UNREAD = "a script that sabor cannot read"
_MANY = 100  # words: enough to tell that a spelling lacks a letter
_SAMPLE = 2000  # words, at most, that a language's spelling is judged by
_STRAY = 0.02  # of a list's words: what typing errors and foreign names account for
# The most sounds to a letter. With more, the voice has spelt the word out, letter by letter.
_MOST_IN_ALPHABETS, _MOST_ELSEWHERE = 1.5, 3

_VOWEL = "[aeiouæøœɐɑɒɔəɛɜɤɨɪɯɵʉʊʌáàâãāäéèêẽēëíìîĩīïóòôõōöúùûũūü]"
# Only IPA has the first kind of letter. Many orthographies have taken over the second.
_ONLY_IPA = "[ʃʒʎɲɾɹɻʁχβθɸɬɮʝɟʂʐɕʑʈɳɭɽɰɦɢʕɪʊɐɑɒʌɤɯɜɘɵʏʦʧʤʣɡʰʷʲˠˤⁿːˈˌ˥-˩\u0361\u032f]|^[/[].*[]/]$"
_ALSO_SPELLING = "[ɨʉŋɛɔəɓɗɖɣʔ]"
_ONLY_SPELLING = f"[cs]h|ll|qu[ei]|c[aoueilr]|ck|[ñčšž]|(?<!\\w)y{_VOWEL}|{_VOWEL}y"
# Transcriptions that have ʷ or χ, as IPA does, but š for its ʃ: the Americanist and the Uralicist.
_OTHER_TRANSCRIPTION = "[čšƛśń] ![ʃʧɕ]"
# espeak-ng spells these out by name.
_UNSPEAKABLE = regex.compile(f"(?![βθχ]){_ONLY_IPA}|[ɨʉŋɛɔɓɗɣʔ\\d]")
# The tables that read another script only once it has been turned into their own.
_TRANSLITERATIONS = {
    "pinyin": scripts.pinyin,
    "jyutping": espeak.jyutping,
    "kanji": scripts.kana,
    "romanised": scripts.romanised,
}


@dataclass(frozen=True)
class Setting:
    """What is known of a language besides its words."""

    language: Language | None = None
    family: str = ""  # as the user gives it
    # The ISO 639-1 codes of the list's other languages and of its glosses.
    surroundings: Collection[str] = ()
    own: Path | None = None  # the table that reads its dictionary, if that is in Latin letters

    def _languoid(self) -> glottolog.Languoid | None:
        known = self.language
        return glottolog.languoid(known.glottocode or known.name) if known else None

    def traits(self) -> set[str]:
        """What the column `for` of readings.tsv can ask about."""
        found = self._languoid()
        family = glottolog.family_named(self.language.family if self.language else self.family)
        return {
            *((*found.lineage, found.macroarea.replace(" ", "")) if found else ()),
            *(family.lineage if family else ()),
            *(f"among:{code}" for code in self.surroundings),
        }

    def with_voice(self) -> Language | None:
        """The language whose voice reads this one: itself, or the one that it is a dialect of."""
        found = None if self.language and self.language.voice else self._languoid()
        is_dialect = found and found.level == "dialect" and len(found.lineage) > 1
        speaker = well_known(found.lineage[-2]) if found and is_dialect else self.language
        return speaker if speaker and speaker.voice else None


def _sample(words: Sequence[str]) -> list[str]:
    """Enough words to judge by, the same in whatever order they come."""
    return sorted(words)[:: len(words) // _SAMPLE + 1]


def is_ipa(words: Sequence[str]) -> bool | None:
    """Whether one language's words are IPA or spelling; None where they would pass for either."""
    sample = [word.lower() for word in _sample(words) if scripts.script_of(word) == "Latin"]
    if not sample or holds(_OTHER_TRANSCRIPTION, sample):
        return False
    ipa, either, spelt = (
        share(kind, sample) for kind in (_ONLY_IPA, _ALSO_SPELLING, _ONLY_SPELLING)
    )
    if ipa > spelt or (either > _STRAY >= spelt):
        return True
    return False if spelt or share("[áéíóú]", sample) else None


@cache
def _readings() -> list[dict[str, str]]:
    return read_rows(Path(__file__).with_name("readings.tsv"))


def table_for(script: str, setting: Setting, sample: Sequence[str]) -> tuple[Path | None, bool]:
    """The table for a language's words in one script, and whether to ask its voice first."""
    traits = setting.traits() | ({"many"} if len(sample) >= _MANY else set())
    # Capitals inside a word tell of ASJPcode or of a Caucasian stick; a first one tells nothing.
    words = [word.lower() if word.isupper() else word[:1].lower() + word[1:] for word in sample]
    passed = set()
    for row in _readings():
        is_for = not row["for"] or not traits.isdisjoint(row["for"].split())
        if not ({script, "Any"} & set(row["script"].split()) and is_for):
            continue
        if (name := row["reading"]) in ("voice", "no-voice") or (name == "own" and not setting.own):
            passed.add(name)
        elif name == "none" and holds(row["when"], words):
            break
        elif holds(row["when"], words):
            table = setting.own if name == "own" else TABLES / f"{name}.tsv"
            return table, "voice" in passed and "no-voice" not in passed
    return None, False


def transcribe(
    words: Sequence[str], written: Sequence[str], setting: Setting, *, ipa: bool = False
) -> tuple[str, list[Segments]]:
    """How most words of one language were read, and the tokens of each; none if it cannot be read.

    `written` is all that the list has in that language. With `ipa`, its Latin letters are IPA.
    """
    sample = list(map(scripts.plain, _sample(written)))
    by_script = defaultdict(list)
    for word in sorted(set(map(scripts.plain, words))):
        by_script[scripts.script_of(word)].append(word)
    how = ""
    tokens: dict[str, Segments] = {}
    for script, some in sorted(by_script.items(), key=lambda group: len(group[1])):
        if ipa and script == "Latin":
            how, read = IPA, by_table(some, script, TABLES / "ipa.tsv", sample)
        else:
            how, read = _read(some, script, sample, setting)
        tokens |= read
    return how, [tokens[scripts.plain(word)] for word in words]


def _read(
    words: list[str], script: str, sample: list[str], setting: Setting
) -> tuple[str, dict[str, Segments]]:
    table, voice_first = table_for(script, setting, sample)
    if not table:
        return UNREAD, dict.fromkeys(words, ())
    speaker = setting.with_voice() if voice_first else None
    spoken = by_voice(words, script, speaker) if speaker else {}
    # Where the voice reads few words, they are in a transliteration or another orthography.
    if speaker and len(spoken) >= len(words) / 2:
        rest = [word for word in words if word not in spoken]
        by_rules = by_table(rest, script, table, sample) if rest else {}
        return f"spelling, by the rules of {speaker.name}", spoken | by_rules
    note = reading(table).note
    how = f"spelling, by the rules in {table.name}" + f" ({note})" * bool(note)
    return how, by_table(words, script, table, sample)


def by_table(words: list[str], script: str, table: Path, sample: list[str]) -> dict[str, Segments]:
    """The tokens of each word; none where the table lacks one of its letters."""
    first = _TRANSLITERATIONS.get(table.stem) if script != "Latin" else None
    read = reading(table, [word.lower() for word in sample])
    return {word: read(first(word) if first else word) for word in words}


def by_voice(words: list[str], script: str, language: Language) -> dict[str, Segments]:
    """What the language's voice makes of those words that it can read."""
    if script.upper() not in language.scripts:
        return {}
    readable = [
        w for w in words if scripts.scripts_of(w) == {script} and not _UNSPEAKABLE.search(w)
    ]
    spoken = espeak.transcribe(map(_only_letters, readable), language.voice) if readable else []
    pairs = zip(readable, spoken, strict=True)
    return {word: tokens for word, tokens in pairs if is_plausible(word, script, clean(tokens))}


def is_plausible(word: str, script: str, sounds: Segments) -> bool:
    """Whether a voice has really read a word."""
    # The Arabic voices give no vowels to a word that their dictionaries lack.
    if script == "Arabic" and not regex.search(_VOWEL, "".join(sounds[:2])):
        return False
    most = _MOST_IN_ALPHABETS if script in ("Latin", "Cyrillic", "Greek") else _MOST_ELSEWHERE
    return 0 < len(sounds) <= most * len(word) + (len(word) > 1)


def _only_letters(word: str) -> str:
    """Signs such as = and @ would be read aloud."""
    kept = (c if unicodedata.category(c)[0] in "LM" or c in "'’()" else " " for c in word)
    return "".join(kept).replace("(", "").replace(")", "")

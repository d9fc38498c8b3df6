"""From spelling to sounds: by a profile, by a language's own rules, or by a guess.

The guess follows spelling.tsv, which has a column for each tradition that practical
orthographies are built on.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from sabor.languages import Language
from sabor.sounds import espeak
from sabor.sounds.segments import VOWELS, segment_ipa, split_tokens
from sabor.wordlist import Segments

_VOWEL = f"[{VOWELS.replace('y', '')}áàâãāäéèêẽēëíìîĩīïóòôõōöúùûũūü]"
_FRONT_VOWEL = "[eiéíèìêẽĩ]"
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼʻꞌ`´", "'"))
_CYRILLIC = str.maketrans(
    dict(
        pair.split(">")
        for pair in [
            "а>a",
            "б>b",
            "в>v",
            "г>g",
            "д>d",
            "е>e",
            "ё>jo",
            "ж>ʒ",
            "з>z",
            "и>i",
            "й>j",
            "к>k",
            "л>l",
            "м>m",
            "н>n",
            "о>o",
            "п>p",
            "р>r",
            "с>s",
            "т>t",
            "у>u",
            "ф>f",
            "х>x",
            "ц>ts",
            "ч>tʃ",
            "ш>ʃ",
            "щ>ʃ",
            "ъ>",
            "ы>ɨ",
            "ь>ʲ",
            "э>e",
            "ю>ju",
            "я>ja",
            "і>i",
            "ј>j",
            "ө>ø",
            "ү>y",
            "ә>ə",
            "ң>ŋ",
            "ҥ>ŋ",
            "ӈ>ŋ",
            "һ>h",
            "ғ>ɣ",
            "ҕ>ɣ",
            "қ>q",
            "ӄ>q",
            "ӧ>ø",
            "ӱ>y",
            "ӓ>æ",
            "ӏ>ˤ",
        ]
    )
)

# Only IPA has the first kind of letter. Many orthographies have taken over the second.
_ONLY_IPA = re.compile(
    "[ʃʒʎɲɾɹɻʁχβθɸɬɮʝɟʂʐɕʑʈɳɭɽɰɦɢʕɪʊɐɑɒʌɤɯɜɘɵʏʦʧʤʣɡʰʷʲˠˤⁿːˈˌ˥-˩\u0361\u032f]|^[/[].*[]/]$"
)
_ALSO_SPELLING = re.compile("[ɨʉŋɛɔəɓɗɖɣʔ]")
_ONLY_SPELLING = re.compile(
    f"[cs]h|ll|qu[ei]|c[aoueilr]|ck|[ñčšž]|(?<!\\w)y{_VOWEL}|{_VOWEL}y|[\u0400-\u1cff\u3000-\ud7ff]"
    "|[α-ω]{2}"
)
# espeak-ng spells these out by name.
_UNSPEAKABLE = re.compile(f"{_ONLY_IPA.pattern}|[ɨʉŋɛɔɓɗɣʔ\\d]")
_PUNCTUATION = re.compile('[!¡?¿"“”«»„…*()@]|\\.+$')


def _share(pattern: re.Pattern[str], words: Sequence[str]) -> float:
    return sum(1 for word in words if pattern.search(word)) / len(words)


def is_ipa(words: Sequence[str]) -> bool | None:
    """Whether one language's words are IPA or spelling; None where they would pass for either."""
    sample = [word.lower() for word in sorted(words)[:: len(words) // 2000 + 1]]
    ipa, either, spelt = (
        _share(kind, sample) for kind in (_ONLY_IPA, _ALSO_SPELLING, _ONLY_SPELLING)
    )
    if ipa > spelt or (either > 0.02 >= spelt):
        return True
    return False if spelt or any(re.search("[áéíóú]", word) for word in sample) else None


class Profile:
    """An orthography profile (Moran & Cysouw 2018): the longest grapheme that fits wins.

    It cuts words as the segments package does, but in linear time: that package tries every way
    to cut a word, and does not finish on a long one under a profile with both `a` and `aa`.
    """

    def __init__(self, rules: Mapping[str, str]) -> None:
        self._rules = {
            unicodedata.normalize("NFC", grapheme): () if ipa == "NULL" else split_tokens(ipa)
            for grapheme, ipa in rules.items()
        }
        longest_first = sorted(self._rules, key=len, reverse=True)
        self._grapheme = re.compile("|".join([*map(re.escape, longest_first), "."]))
        self._cased = any(grapheme != grapheme.lower() for grapheme in self._rules)

    def _cut(self, word: str) -> list[str]:
        """Lexibank's profiles write ^ and $ for the edges of a word."""
        pieces = self._grapheme.findall(f"^{word}$") if self._cased else []
        if not pieces or any(piece.isupper() and piece not in self._rules for piece in pieces):
            pieces = self._grapheme.findall(f"^{word.lower()}$")
        return [piece for piece in pieces if piece in self._rules or piece not in "^$"]

    def uncovered(self, word: str) -> str:
        """The letters of a word that the profile has no line for."""
        return "".join(p for p in self._cut(word) if p not in self._rules and p.isalpha())

    def __call__(self, word: str) -> Segments:
        tokens: list[str] = []
        for piece in self._cut(word):
            if piece in self._rules:
                tokens += self._rules[piece]
            else:
                tokens += segment_ipa(_PUNCTUATION.sub("", piece).replace(" ", "_"))
        return tuple(tokens)


@cache
def _conventions() -> dict[str, list[tuple[str, str]]]:
    lines = files("sabor.sounds").joinpath("spelling.tsv").read_text("utf-8").splitlines()
    (_, *traditions), *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {
        tradition: [(row[0], row[n]) for row in rows if row[n:] and row[n]]
        for n, tradition in enumerate(traditions, 1)
    }


@cache
def _guesser(tradition: str) -> Callable[[str], Segments]:
    patterns, sounds = zip(*_conventions()[tradition], strict=True)
    groups = (f"({p.replace('V', _VOWEL).replace('E', _FRONT_VOWEL)})" for p in patterns)
    rules = re.compile("|".join(groups))

    def guess(word: str) -> Segments:
        text = _PUNCTUATION.sub("", word.lower().translate(_APOSTROPHES))
        text = rules.sub(lambda match: sounds[(match.lastindex or 0) - 1], text).translate(
            _CYRILLIC
        )
        readable = _scripts(text) <= {"LATIN", "GREEK", "MODIFIER"} and not re.search(
            "[α-ω]{3}", text
        )
        return (segment_ipa(text) or tuple(word.split())) if readable else ()

    return guess


@lru_cache(maxsize=1 << 14)
def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0] if character.isalpha() else ""


def _scripts(word: str) -> set[str]:
    return set(map(_script, word)) - {"", "MODIFIER", "FEMININE", "MASCULINE"}


def _tradition(words: Sequence[str], surroundings: Collection[str]) -> str:
    """Whose habits an orthography follows: told by its letters, or else by the languages near."""
    sample = [word.lower() for word in sorted(words)[:: len(words) // 2000 + 1]]

    def share(pattern: str) -> float:
        return _share(re.compile(pattern), sample)

    if share(f"j{_VOWEL}") > 0.02 and share(f"(?<!\\w)y{_VOWEL}|{_VOWEL}y{_VOWEL}|ch|ñ") < 0.005:
        return "Continental" if len(sample) >= 100 or "es" not in surroundings else "Spanish"
    if share("ñ|qu[ei]") > 0.005 or "es" in surroundings:
        return "Spanish"
    return "Portuguese" if "pt" in surroundings else "English"


def transcribe(
    words: Sequence[str],
    sample: Sequence[str],
    language: Language | None,
    surroundings: Collection[str] = (),
) -> tuple[str, list[Segments]]:
    """How the words of one language were read, and their tokens; none for an unknown script.

    `sample` is all that is written in that language. `surroundings` are the ISO 639-1 codes of
    the list's other languages and of its glosses.
    """
    # Our table knows the ejectives of Quechua and the glottal stop of Guaraní; espeak-ng does not.
    own = {"qu": "Quechua", "gn": "Guaraní"}.get(language.voice if language else "")
    tradition = own or _tradition(sample, surroundings)
    tokens = {} if own or not language else _spoken(set(words), language)
    by_rule = language and (own or len(tokens) > len(set(words)) / 2)
    guess = _guesser(tradition)
    tokens = {word: (tokens.get(word) if by_rule else ()) or guess(word) for word in set(words)}
    how = f"the rules of {language.name}" if language and by_rule else f"{tradition} habits"
    return f"spelling, by {how}", [tokens[word] for word in words]


def _spoken(words: Collection[str], language: Language) -> dict[str, Segments]:
    """What the language's voice makes of those words that it can read."""
    readable = sorted(
        word
        for word in words
        if _scripts(word)
        and _scripts(word) <= set(language.scripts)
        and not _UNSPEAKABLE.search(word)
    )
    # Signs such as = and @ would be read aloud.
    plain = (
        "".join(
            c if unicodedata.category(c)[0] in "LM" or c in "'’" else " " * (c not in "()")
            for c in word
        )
        for word in readable
    )
    return (
        dict(zip(readable, espeak.transcribe(plain, language.voice), strict=True))
        if readable
        else {}
    )

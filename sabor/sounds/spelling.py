"""From spelling to sounds: by a profile, by a language's own rules, or by a guess.

The guess follows spelling.tsv, which has a column for each tradition that practical
orthographies are built on.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from sabor.catalogs.languages import Language
from sabor.sounds import espeak
from sabor.sounds.segments import VOWELS, segment_ipa
from sabor.wordlist import Segments

_VOWEL = f"[{VOWELS.replace('y', '')}áàâãāäéèêẽēëíìîĩīïóòôõōöúùûũūü]"
_FRONT_VOWEL = "[eiéíèìêẽĩ]"
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼʻꞌ`´", "'"))
_CYRILLIC_VALUES = (
    "а>a б>b в>v г>g д>d е>e ё>jo ж>ʒ з>z и>i й>j к>k л>l м>m н>n о>o п>p р>r с>s т>t у>u ф>f х>x "
    "ц>ts ч>tʃ ш>ʃ щ>ʃ ъ> ы>ɨ ь>ʲ э>e ю>ju я>ja і>i ј>j ө>ø ү>y ә>ə ң>ŋ ҥ>ŋ ӈ>ŋ һ>h ғ>ɣ ҕ>ɣ қ>q "
    "ӄ>q ӧ>ø ӱ>y ӓ>æ ӏ>ˤ"
)
_CYRILLIC = str.maketrans(dict(pair.split(">") for pair in _CYRILLIC_VALUES.split()))
# Families whose orthographies were mostly made by writers of Spanish.
_HISPANIC = re.compile(
    "Araucanian|Aymaran|Boran|Chicham|Mataguayan|Mayan|Mixe-Zoque|Otomanguean|Pano-Tacanan|Peba-Yagua"
    "|Quechuan|Tarascan|Uto-Aztecan"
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
# Our table knows the ejectives and glottal stops of these languages; their voices do not.
_OWN_RULES = {"qu": "Quechua", "gn": "Guaraní", "haw": "English"}
_STRESS = f"'(?!{_VOWEL})(?=\\w)"
_PUNCTUATION = re.compile('[!¡?¿"“”«»„…*()@]|\\.+$')


def _sample(words: Sequence[str]) -> list[str]:
    """Enough words to judge by, the same in whatever order they come."""
    return [word.lower() for word in sorted(words)[:: len(words) // 2000 + 1]]


def _share(pattern: str | re.Pattern[str], words: Sequence[str]) -> float:
    return sum(1 for word in words if re.search(pattern, word)) / len(words)


def is_ipa(words: Sequence[str]) -> bool | None:
    """Whether one language's words are IPA or spelling; None where they would pass for either."""
    sample = _sample(words)
    ipa, either, spelt = (
        _share(kind, sample) for kind in (_ONLY_IPA, _ALSO_SPELLING, _ONLY_SPELLING)
    )
    if ipa > spelt or (either > 0.02 >= spelt):
        return True
    return False if spelt or any(re.search("[áéíóú]", word) for word in sample) else None


@cache
def _conventions() -> list[dict[str, str]]:
    lines = files("sabor.sounds").joinpath("spelling.tsv").read_text("utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [defaultdict(str, zip(header, row, strict=False)) for row in rows]


def _guesser(tradition: str, sample: Sequence[str]) -> Callable[[str], Segments]:
    rows = [
        row
        for row in _conventions()
        if row[tradition] and not (row["unless"] and _share(row["unless"], sample) > 0.02)
    ]
    patterns, sounds = [row["letters"] for row in rows], [row[tradition] for row in rows]
    # Only stress is marked on nearly every word; elsewhere the apostrophe is a glottal sound.
    dropped = f"{_PUNCTUATION.pattern}|{_STRESS if _share(_STRESS, sample) > 0.5 else '$^'}"
    groups = (f"({p.replace('V', _VOWEL).replace('E', _FRONT_VOWEL)})" for p in patterns)
    rules = re.compile("|".join(groups))

    def guess(word: str) -> Segments:
        text = re.sub(dropped, "", word.lower().translate(_APOSTROPHES))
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


def _tradition(
    sample: Sequence[str], language: Language | None, surroundings: Collection[str]
) -> str:
    """Whose habits an orthography follows: told by its letters, or else by the languages near."""
    semitist = min(_share("[ʿʾ]", sample), _share("[ḥḫṣṭ]|kh", sample)) > 0.02
    if semitist or (language and language.voice == "ar"):
        return "Arabic"
    spanish = "es" in surroundings or (language and _HISPANIC.fullmatch(language.family))
    # Where j is common and nothing else spells the glide, j is the glide.
    glide = f"(?<!\\w)y{_VOWEL}|{_VOWEL}y{_VOWEL}|ñ"
    if _share(f"j{_VOWEL}", sample) > 0.02 and _share(glide, sample) < 0.005:
        return "Spanish" if spanish and len(sample) < 100 else "Continental"
    if spanish or _share("ñ|qu[ei]", sample) > 0.005:
        return "Spanish"
    return "Portuguese" if "pt" in surroundings else "English"


def transcribe(
    words: Sequence[str],
    written: Sequence[str],
    language: Language | None,
    surroundings: Collection[str] = (),
) -> tuple[str, list[Segments]]:
    """How some words of one language were read, and their tokens; none for an unknown script.

    `written` is all that the list has in that language. `surroundings` are the ISO 639-1 codes of
    the list's other languages and of its glosses.
    """
    sample, distinct = _sample(written), set(words)
    own = language.voice in _OWN_RULES if language else False
    spoken = _spoken(distinct, language) if language and language.voice and not own else {}
    if len(spoken) <= sum(_scripts(word) == {"LATIN"} for word in distinct - spoken.keys()):
        spoken = {}  # the list is in a transliteration, or in another orthography than the voice's
    if language and own:
        tradition = _OWN_RULES[language.voice]
    else:
        tradition = _tradition(sample, language, surroundings)
    guess = _guesser(tradition, sample)
    tokens = {word: spoken.get(word) or guess(word) for word in distinct}
    how = f"the rules of {language.name}" if language and (own or spoken) else f"{tradition} habits"
    return f"spelling, by {how}", [tokens[word] for word in words]


def _spoken(words: Collection[str], language: Language) -> dict[str, Segments]:
    """What the language's voice makes of those words that it can read."""
    readable = sorted(
        word
        for word in words
        if set() < _scripts(word) <= set(language.scripts) and not _UNSPEAKABLE.search(word)
    )
    spoken = espeak.transcribe(map(_only_letters, readable), language.voice) if readable else []
    alphabet = language.scripts[0] in ("LATIN", "CYRILLIC")
    # Far more sounds than letters: the voice has spelt the word out, letter by letter.
    return {
        word: tokens
        for word, tokens in zip(readable, spoken, strict=True)
        if not alphabet or len(tokens) <= 1.5 * len(word) + 1
    }


def _only_letters(word: str) -> str:
    """Signs such as = and @ would be read aloud."""
    kept = (c if unicodedata.category(c)[0] in "LM" or c in "'’()" else " " for c in word)
    return "".join(kept).replace("(", "").replace(")", "")

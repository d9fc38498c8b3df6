"""Which script a word is in, and Latin letters for the scripts that no table reads directly."""

import unicodedata
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import Any

import regex

# Unicode's names of letters begin with their script, but for these.
_SCRIPT = {
    "CJK": "Han", "IDEOGRAPHIC": "Han", "HIRAGANA": "Kana", "KATAKANA": "Kana",
    "KATAKANA-HIRAGANA": "Kana", "MODIFIER": "", "FEMININE": "", "MASCULINE": "", "SUPERSCRIPT": "",
    "CARON": "",
}  # fmt: skip
# Letters that look the same in Latin and in Cyrillic, and get typed in place of each other.
_TO_CYRILLIC = str.maketrans("aeopcxyAEOPCX", "аеорсхуАЕОРСХ")
_TO_LATIN = str.maketrans("аеорсхуіјАЕОРСХьъ", "aeopcxyijAEOPCXɪʊ")
_OF_AN_ABUGIDA = regex.compile(r"\P{Indic_Syllabic_Category=Other}")
_VIRAMA = 9  # the combining class of the signs that take a vowel away


@cache
def _script(character: str) -> str:
    if not character.isalpha():
        return ""
    first = unicodedata.name(character, "").partition(" ")[0]
    return _SCRIPT.get(first, first.title())


def scripts_of(word: str) -> set[str]:
    return set(map(_script, word)) - {""}


def script_of(word: str) -> str:
    """That of most of a word's letters, such as Cyrillic, Han or Kana; Latin if it has none."""
    if word.isascii():
        return "Latin"
    if len(found := scripts_of(word)) == 1:
        return found.pop()
    letters = Counter(filter(None, map(_script, word)))
    if "Han" in letters:  # with Japanese endings, perhaps
        return "Han"
    if "Latin" in letters:  # transcriptions borrow letters from Greek
        letters["Latin"] += letters.pop("Greek", 0)
    return max(letters, key=lambda script: (letters[script], script != "Latin"), default="Latin")


def plain(word: str) -> str:
    """Without invisible joiners, half-width and ligature forms, and letters of the wrong script."""
    if word.isascii():
        return word
    kept = (c for c in word if unicodedata.category(c) != "Cf")
    letters = (unicodedata.normalize("NFKC", c) if "\ufb00" <= c <= "\uffef" else c for c in kept)
    text = unicodedata.normalize("NFC", "".join(letters))
    if scripts_of(text) >= {"Latin", "Cyrillic"}:
        return text.translate(_TO_LATIN if script_of(text) == "Latin" else _TO_CYRILLIC)
    return text


def pinyin(word: str) -> str:
    """Chinese characters as Mandarin reads them, with a number for each tone."""
    from pypinyin import Style, lazy_pinyin

    return "".join(lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True))


@cache
def _kakasi() -> Any:
    import pykakasi

    return pykakasi.kakasi()


def kana(word: str, written_in: str = "hira") -> str:
    """Japanese in hiragana, or in `hepburn`, by each word's usual reading; empty if unknown."""
    parts = [part[written_in] for part in _kakasi().convert(word)]
    return "".join(parts) if all(parts) else ""


@cache
def _in_latin(letter: str) -> tuple[str, bool, bool]:
    """Its Latin letters, whether it has the vowel a, and whether it takes away an a before it."""
    from anyascii import anyascii

    latin, name = anyascii(letter).lower(), unicodedata.name(letter, "")
    is_sign = (
        unicodedata.combining(letter) == _VIRAMA or "VOWEL" in name or "CONSONANT SIGN" in name
    )
    # The letters of alphabets have such names too, as the Cyrillic KA does.
    has_a = bool(_OF_AN_ABUGIDA.match(letter)) and f"{latin}a".upper() in name.split()[2:]
    return latin, has_a, is_sign


def romanised(word: str) -> str:
    """A word of any script in Latin letters, letter for letter."""
    # A consonant that Unicode calls KA has the vowel a, unless a sign gives it another or none.
    pairs = pairwise(map(_in_latin, word + " "))
    return "".join(
        [latin + "a" * (has_a and not sign) for (latin, has_a, _), (_, _, sign) in pairs]
    )

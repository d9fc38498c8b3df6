"""Running text to tokens that know where they stand."""

from typing import NamedTuple

import regex

# Scripts that leave no space before or after a foreign word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}ー"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_WORD = rf"{_LETTER}[{_LETTER}\p{{M}}\u00ad\u200c\u200d]*+"


def _pattern(joiners: str) -> regex.Pattern[str]:
    return regex.compile(
        rf"""
          (?:https?://|www\.)[^\s"<>]*[^\s"<>'’”».,;:!?)\]]  # a link
        | [\#@]\w++                                          # a hashtag or a mention
        | \p{{L}}{{1,4}}['’](?=(?i:[aeiouhéè])\p{{L}})       # an elided word: l'email
        | (?<=\p{{L}})['’]{_WORD}                            # an ending: selfie'yi, women's
        | {_WORD}(?:(?:[{joiners}]|\.(?!\p{{Lu}}\p{{Ll}})|(?<=\d)[,:](?=\d)){_WORD})*+
        | [{_UNSPACED}]++
        | \.{{2,}}+
        | [^\s\p{{Cc}}\p{{Cf}}]
        """,
        regex.VERBOSE | regex.VERSION1,
    )


_TOKEN = _pattern("-‐‑&+@_")
_PART = _pattern("&+@_")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokenize(text: str, *, split_hyphens: bool = False) -> list[Token]:
    """Words, numbers, links and punctuation marks; `text[start:end]` is always the token.

    >>> [token.text for token in tokenize("¿Un 'e-book' por 2,5 €?")]
    ['¿', 'Un', "'", 'e-book', "'", 'por', '2,5', '€', '?']
    """
    pattern = _PART if split_hyphens else _TOKEN
    return [Token(match[0], *match.span()) for match in pattern.finditer(text)]

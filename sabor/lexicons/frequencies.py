"""How usual words are: from wordfreq, or else estimated from what a dictionary says of them."""

from functools import cache
from math import log2
from operator import mul

from sabor.lexicons.meanings import Meaning

RAREST = 1.5  # zipf; rarer words are taken to be this rare, which keeps the tables small
_WEIGHTS = (4.78, 0.35, 0.17, -0.5, 0.01, -0.125)  # of `clues`, from scripts/fit_usualness.py
_LOWEST, _HIGHEST = 1.0, 7.0  # zipf, of an estimate
_FEWEST_SENSES = 0.25  # keeps the logarithm finite for a word that has none
_SMALLEST_DICTIONARY = 2000  # words; a smaller one is taken to have words no commoner


def frequencies(code: str) -> dict[str, float]:
    """The words of wordfreq's language `code` with their zipf, the commonest first."""
    import wordfreq

    # Not through wordfreq's own cache, which would hold on to every language. Its bands of words
    # go down from zipf 9 in steps of a hundredth.
    bands = wordfreq.read_cBpack(wordfreq.available_languages()[code])
    return {
        word: zipf
        for band, words in enumerate(bands)
        if (zipf := round(9 - band / 100, 2)) >= RAREST
        for word in words
        if word.isalpha() or not wordfreq.has_digit_sequence(word)
    }


@cache
def english() -> dict[str, float]:
    return frequencies("en")


def clues(meaning: Meaning, letters: int, size: int) -> tuple[float, ...]:
    """What tells how usual a word is. A small dictionary has mostly common words."""
    return (
        1.0,
        english().get(meaning.phrase, RAREST),
        log2(max(meaning.senses, _FEWEST_SENSES)),
        log2(letters),
        max(meaning.concepts.values(), default=0.0),
        log2(max(size, _SMALLEST_DICTIONARY)),
    )


def estimate(meaning: Meaning, letters: int, size: int) -> float:
    """The zipf of a word with so many letters, in a dictionary of `size` words."""
    guess = sum(map(mul, _WEIGHTS, clues(meaning, letters, size)))
    return min(_HIGHEST, max(_LOWEST, guess))

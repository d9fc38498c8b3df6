"""What is known of a language: how common a word is in it, and how typical its spelling."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice
from math import log10

import numpy as np
import wordfreq
from wordfreq.preprocess import preprocess_text

from sabor.catalogs.languages import lookup
from sabor.errors import SaborError
from sabor.sounds.ngrams import KneserNey

_SPELLING_WORDS = 20_000
_SPELLING_ORDER = 4
_MOST_BITS = 16.0  # for a letter that the language lacks
_BILLION = 9  # as a power of ten: a Zipf frequency counts the uses in a billion words
_OWN_WORD = 0.5  # Zipf units: a word is the language's own if three times as common as in English


def language_code(name: str) -> str:
    """wordfreq's code for a language given by name or code; else the name, in lower case."""
    language = lookup(name) or lookup(name.replace("_", "-").partition("-")[0].lower())
    return (language and (language.wordfreq or language.iso)) or name.strip().lower()


def language_name(code: str) -> str:
    language = lookup(code)
    return language.name if language else code


@cache
def has_frequencies(code: str) -> bool:
    return code in wordfreq.available_languages()


class Lexicon:
    """Words with their Zipf frequency, the log10 of their uses in a billion words.

    Words are looked up in the form that `key` gives them. `floor` is where the list ends.
    """

    def __init__(self, code: str, frequencies: Mapping[str, float]) -> None:
        self.code = code
        self.frequencies = frequencies  # the commonest first
        self.floor = min(frequencies.values(), default=1.0)
        self._conventions = code if has_frequencies(code) else "en"

    @classmethod
    def of_text(cls, code: str, words: Iterable[str]) -> "Lexicon":
        """The lexicon of a language that wordfreq lacks.

        Words seen once are left out, so that this text has unknown words as new text will.
        """
        counts = Counter(map(cls(code, {}).key, words))
        total = counts.total()
        common = ((word, n) for word, n in counts.most_common() if n > 1)
        return cls(code, {word: round(_BILLION + log10(n / total), 2) for word, n in common})

    def key(self, word: str) -> str:
        bare = word.replace("\u00ad", "")  # soft hyphens
        return preprocess_text(bare, self._conventions)  # type: ignore[arg-type]

    def zipf(self, key: str) -> float:
        """0 for a word that is not in the list."""
        return self.frequencies.get(key, 0.0)

    def level(self, key: str) -> float:
        """The Zipf frequency, or a guess below the list's end for a word that is not in it."""
        return self.frequencies.get(key) or max(self.floor - 1, 1.0)

    def surprisals(self, keys: Sequence[str]) -> list[np.ndarray]:
        """For each word, how many bits each of its letters and its end cost in this language."""
        return [
            np.minimum(bits[: len(key) + 1], _MOST_BITS)
            for key, bits in zip(keys, self._spelling.surprisals(keys), strict=True)
        ]

    @cached_property
    def _spelling(self) -> KneserNey:
        # Every list is full of English, which would make English spelling look native.
        english = lexicon("en")
        own = (
            word
            for word, zipf in self.frequencies.items()
            if self.code == "en" or zipf > english.zipf(word) + _OWN_WORD
        )
        return KneserNey(_SPELLING_ORDER).fit(list(islice(own, _SPELLING_WORDS)))


@cache
def lexicon(code: str, floor: float = 1.0) -> Lexicon:
    """wordfreq's list for a language, down to the Zipf frequency `floor`."""
    if not has_frequencies(code):
        known = " ".join(sorted(wordfreq.available_languages()))
        raise SaborError(f"no word frequencies for {language_name(code)!r}; there are for: {known}")
    # Read past wordfreq's own cache, which would keep the rare words too.
    bands = wordfreq.read_cBpack(wordfreq.available_languages()[code])
    frequencies: dict[str, float] = {}
    for centibels, words in enumerate(bands[: round((_BILLION - floor) * 100)]):
        frequencies.update(dict.fromkeys(words, _BILLION - centibels / 100))
    return Lexicon(code, frequencies)

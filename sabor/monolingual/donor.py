"""A language's main donor: its words, its known loans, and how to make up more of those."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log10

from sabor.catalogs.languages import lookup, same_language
from sabor.lexicons.names import covers
from sabor.monolingual.folds import Folds
from sabor.monolingual.transducer import Pair, Transducer
from sabor.wordlist import Form, Segments

LEAST_PAIRS = 20
FREQUENT_WORDS = 100_000
LISTED = 4.0  # the Zipf frequency of a word that only the user's list vouches for


@dataclass(frozen=True)
class Donor:
    name: str
    frequencies: Mapping[str, float] = field(default_factory=dict)  # Zipf values, by spelling
    words: Sequence[tuple[str, Segments]] = ()  # its word list: spelling and tokens

    @classmethod
    def named(cls, name: str, forms: Iterable[Form] = ()) -> "Donor":
        """A donor with these words of its own, and with wordfreq's where it has the language."""
        words = sorted({(_spelt(form.form), form.tokens) for form in forms})
        frequencies = dict.fromkeys((spelling for spelling, _ in words), LISTED)
        language = lookup(name)
        if language and language.wordfreq:
            import wordfreq

            shares = wordfreq.get_frequency_dict(language.wordfreq)
            frequent = filter(str.isalpha, wordfreq.top_n_list(language.wordfreq, FREQUENT_WORDS))
            frequencies |= {word: log10(shares[word]) + 9 for word in frequent}
        return cls(language.name if language else name, frequencies, words)

    def is_called(self, name: str) -> bool:
        return same_language(name, self.name)

    def pairs(self, language: Folds, among: Iterable[int]) -> list[Pair]:
        """The loans whose word in this donor is given, each with that word's letters."""
        return [
            (language.words[at], tuple(_spelt(label.source)))
            for at in among
            if (label := language.labels[at])
            and label.loan
            and label.source
            and (not label.donor or covers(self.name, label.donor))
        ]

    def can_guess(self, language: Folds) -> bool:
        return len(set(self.pairs(language, range(len(language.words))))) >= LEAST_PAIRS


def _spelt(word: str) -> str:
    return unicodedata.normalize("NFC", word.lower()).strip()


def translate(pairs: Sequence[Pair], donor: Donor) -> list[Segments]:
    """The donor's word list as the recipient would say it, going by its known loans."""
    model = Transducer().fit([(source, loan) for loan, source in pairs])
    made = (next(iter(model.rewrite(tuple(spelling)))) for spelling, _ in donor.words)
    return [word for word in made if word]

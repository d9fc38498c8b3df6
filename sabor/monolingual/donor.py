"""A language's main donor: its words, its known loans, and how to make up more of those."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sabor.catalogs.languages import lookup, same_language
from sabor.lexicons.index import Index
from sabor.lexicons.names import covers
from sabor.monolingual.alignment import Pair, align
from sabor.monolingual.folds import Folds
from sabor.monolingual.transducer import Transducer
from sabor.wordlist import Form, Segments

LEAST_PAIRS = 20
LISTED = 4.0  # the Zipf frequency of a word that only the user's list vouches for


@dataclass(frozen=True)
class Donor:
    name: str
    frequencies: Mapping[str, float] = field(default_factory=dict)  # Zipf values, by spelling
    words: Sequence[tuple[str, Segments]] = ()  # its word list: spelling and tokens
    lexicons: Sequence[Index] = ()  # to search by sound: its dictionary, then its word list
    credits: Sequence[str] = ()
    notices: Sequence[str] = ()

    @classmethod
    def named(cls, name: str, forms: Iterable[Form] = ()) -> "Donor":
        """A donor with these words of its own, and with its dictionary where sabor has one."""
        from sabor.detect.world import Vocabulary
        from sabor.lexicons.donors import named
        from sabor.lexicons.frequencies import frequencies
        from sabor.lexicons.library import Library

        forms = list(forms)
        words = sorted({(spelt(form.form), form.tokens) for form in forms})
        zipfs = dict.fromkeys((spelling for spelling, _ in words), LISTED)
        lexicons, credits, notices = [], [], []
        for known in named(name)[:1]:
            library = Library.of(named=[known])
            notices = library.notices()
            if known in library.donors:
                number = library.donors.index(known)
                lexicons.append(library.lexicon(number))
                credits = known.credits(dictionaries=library.sources[number][1])
                zipfs |= _spellings(lexicons[0])
                zipfs |= frequencies(known.wordfreq) if known.wordfreq else {}  # inflections too
        if (own := Vocabulary(forms)).words:
            lexicons.append(own.index())
        language = lookup(name)
        return cls(language.name if language else name, zipfs, words, lexicons, credits, notices)

    @cached_property
    def spellings(self) -> list[str]:
        """All the words that it is known to have, sorted."""
        return sorted(self.frequencies)

    def is_called(self, name: str) -> bool:
        return same_language(name, self.name)

    def pairs(self, language: Folds, among: Iterable[int]) -> list[Pair]:
        """The loans whose word in this donor is given, each with that word's letters."""
        return [
            (language.words[at], tuple(spelt(label.source)))
            for at in among
            if (label := language.labels[at])
            and label.loan
            and label.source
            and (not label.donor or covers(self.name, label.donor))
        ]

    def can_guess(self, language: Folds) -> bool:
        return len(set(self.pairs(language, range(len(language.words))))) >= LEAST_PAIRS


def spelt(word: str) -> str:
    return unicodedata.normalize("NFC", word.lower()).strip()


def _spellings(lexicon: Index) -> dict[str, float]:
    """Its words with their Zipf values, in their own script and romanised."""
    return {
        spelt(written): zipf
        for entry, zipf in enumerate(lexicon.zipf.tolist())
        for written in lexicon.word(entry)[:2]
        if written
    }


def translate(pairs: Sequence[Pair], donor: Donor) -> list[Segments]:
    """The donor's word list as the recipient would say it, going by its known loans."""
    model = Transducer().fit(align([(source, loan) for loan, source in pairs]))
    made = (model.rewrite(tuple(spelling))[0] for spelling, _ in donor.words)
    return [word for word in made if word]

"""A language's main donor: guessing the word behind a loan, and making up more loans."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log10
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.special import softmax

from sabor._util.progress import progress
from sabor.catalogs.languages import lookup, same_language
from sabor.lexicons.names import covers
from sabor.monolingual.folds import Folds
from sabor.monolingual.transducer import Pair, Transducer
from sabor.wordlist import Form, Segments

LEAST_PAIRS = 20
FREQUENT_WORDS = 100_000
MOST_CORRECTIONS = 30
BLOCK = 200  # words compared with the lexicon at a time
LISTED = 4.0  # the Zipf frequency of a word that only the user's list vouches for

# What makes a candidate the source, in log-odds; from held-out pairs of Emakhuwa's training file.
PER_NAT = 0.48  # of the character model
PER_LETTER = 0.66  # offsets that model's liking for short words
IN_LEXICON = 2.7
PER_ZIPF = 0.6
KNOWN_SOURCE = 1.2  # of another loan, or of another spelling of this one
CORRECTED = -17.5  # times the share of the letters that a spelling correction changed
SURE = 0.9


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


class Guess(NamedTuple):
    raw: str = ""  # the character model's own
    word: str = ""  # after checking against the lexicon
    sure: bool = False  # the lexicon has it, and nothing else comes close


def guess_sources(language: Folds, donor: Donor, wanted: np.ndarray) -> list[Guess]:
    """The donor's word behind each wanted word, from the pairs that its judge may learn from."""
    guesses = [Guess()] * len(language.words)
    for taught, asked in language:
        if places := asked[wanted[asked]].tolist():
            found = guess(donor.pairs(language, taught), [language.words[i] for i in places], donor)
            for at, one in zip(places, found, strict=True):
                guesses[at] = one
    return guesses


def guess(pairs: Sequence[Pair], words: Sequence[Segments], donor: Donor) -> list[Guess]:
    """Rewrite each word in the donor's spelling, and prefer the rewritings that are its words."""
    model, distinct = Transducer().fit(pairs), sorted(set(words))
    known = {"".join(source) for _, source in pairs}
    lexicon = {**dict.fromkeys(sorted(known), 0.0), **donor.frequencies}

    def merit(word: str) -> float:
        listed = IN_LEXICON + PER_ZIPF * lexicon[word] if word in lexicon else 0.0
        return listed + KNOWN_SOURCE * (word in known) + PER_LETTER * len(word)

    guesses, entries = {}, list(lexicon)
    for at in progress(range(0, len(distinct), BLOCK), "Guessing sources"):
        block = distinct[at : at + BLOCK]
        written = [
            {"".join(w): PER_NAT * p for w, p in model.rewrite(word).items()} for word in block
        ]
        raws = [next(iter(found)) for found in written]
        distances = cdist(
            raws, entries, scorer=Levenshtein.distance, score_cutoff=2, dtype=np.uint8
        )
        for word, raw, found, edits in zip(block, raws, written, distances, strict=True):
            for near in np.flatnonzero(edits <= 2)[:MOST_CORRECTIONS]:
                changed = int(edits[near]) / max(len(raw), 1)
                found.setdefault(entries[near], found[raw] + CORRECTED * changed)
            shares = softmax([score + merit(candidate) for candidate, score in found.items()])
            best = list(found)[shares.argmax()]
            guesses[word] = Guess(raw, best, bool(shares.max() >= SURE) and best in lexicon)
    return [guesses[word] for word in words]


def translate(pairs: Sequence[Pair], donor: Donor) -> list[Segments]:
    """The donor's word list as the recipient would say it, going by its known loans."""
    model = Transducer().fit([(source, loan) for loan, source in pairs])
    made = (next(iter(model.rewrite(tuple(spelling)))) for spelling, _ in donor.words)
    return [word for word in made if word]

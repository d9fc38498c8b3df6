"""A language's main donor: guessing the word behind a loan, and making up more loans."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.special import logsumexp

from sabor.languages import fold, lookup
from sabor.monolingual.folds import Folds
from sabor.monolingual.transducer import Pair, Transducer
from sabor.sounds.ngrams import KneserNey
from sabor.wordlist import Form, Segments

LEAST_PAIRS = 20
FREQUENT_WORDS = 100_000
LISTED = 4.0  # the Zipf frequency of a word that only the user's list vouches for

# What a candidate gains or loses, in nats.
IN_LEXICON = 2.0
PER_ZIPF = 0.8
PER_BIT = 0.15  # of surprise under a model of the donor's spelling
PER_EDIT = 5.0  # of a correction
SURE = 0.8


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
            frequencies |= {word: float(np.log10(shares[word])) + 9 for word in frequent}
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
            and (not label.donor or self.is_called(label.donor))
        ]

    def can_guess(self, language: Folds) -> bool:
        return len(set(self.pairs(language, range(len(language.words))))) >= LEAST_PAIRS

    @cached_property
    def spelling(self) -> KneserNey:
        return KneserNey(order=5).fit(list(self.frequencies)[:30_000])


def same_language(first: str, second: str) -> bool:
    return fold(first) == fold(second) or (lookup(first) or first) == (lookup(second) or second)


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
    model = Transducer().fit(pairs)
    candidates = [
        {"".join(letters): score for letters, score in model.rewrite(word).items()}
        for word in words
    ]
    raws = [next(iter(found)) for found in candidates]
    for raw, found, near in zip(raws, candidates, _corrections(raws, donor), strict=True):
        for word in near:
            corrected = found[raw] - PER_EDIT * Levenshtein.distance(raw, word)
            found[word] = max(corrected, found.get(word, corrected))
    bonus = _bonuses(sorted({word for found in candidates for word in found}), donor)
    guesses = []
    for raw, found in zip(raws, candidates, strict=True):
        scores = np.array([score + bonus[word] for word, score in found.items()])
        best, share = list(found)[scores.argmax()], np.exp(scores.max() - logsumexp(scores))
        guesses.append(Guess(raw, best, bool(share >= SURE) and best in donor.frequencies))
    return guesses


def _corrections(words: Sequence[str], donor: Donor) -> Iterable[list[str]]:
    """For each word, the lexicon's words within two edits."""
    lexicon = list(donor.frequencies)
    for at in range(0, len(words), 200):
        block = words[at : at + 200]
        for edits in cdist(block, lexicon, scorer=Levenshtein.distance, score_cutoff=2, dtype="u1"):
            yield [lexicon[place] for place in np.flatnonzero(edits <= 2)[:30]]


def _bonuses(words: Sequence[str], donor: Donor) -> dict[str, float]:
    if not donor.frequencies:
        return dict.fromkeys(words, 0.0)
    bits = donor.spelling.cross_entropies(words).clip(max=10) * [len(word) + 1 for word in words]
    zipf = np.array([donor.frequencies.get(word, 0.0) for word in words])
    return dict(zip(words, IN_LEXICON * (zipf > 0) + PER_ZIPF * zipf - PER_BIT * bits, strict=True))


def translate(pairs: Sequence[Pair], donor: Donor) -> list[Segments]:
    """The donor's word list as the recipient would say it, going by its known loans."""
    model = Transducer().fit([(source, loan) for loan, source in pairs])
    made = (next(iter(model.rewrite(tuple(spelling)))) for spelling, _ in donor.words)
    return [word for word in made if word]

"""Guessing the donor's word behind a loan, from loans whose source is known.

A character model rewrites the loan in the donor's spelling. Its rewritings, the loan's lookalikes
in the donor's dictionary, and the sources of similar loans then compete as candidates.
"""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.special import softmax

from sabor._util.progress import progress
from sabor.learn.folds import hold_out
from sabor.monolingual.alignment import Pair, align
from sabor.monolingual.contexts import ContextModel
from sabor.monolingual.donor import Donor, spelt
from sabor.monolingual.folds import INNER_FOLDS, Folds
from sabor.monolingual.known_loans import KnownLoans
from sabor.monolingual.lookalikes import Lookalikes
from sabor.monolingual.transducer import Transducer
from sabor.sounds.scripts import script_of
from sabor.wordlist import Segments

# What speaks for a candidate, in log-odds. The first weight holds where the best lookalike of a
# known loan is its source half the time or less, as with bare spellings. The second would hold if
# it always were, as it nearly is where words have meanings. A language gets a blend of the two.
# `python benchmarks/monolingual_sources.py weights` fits them.
WEIGHTS = {
    "nats behind the likeliest rewriting": (-0.32, -0.08),
    "edits for each letter of the loan": (-3.25, 1.15),
    "in the lexicon": (-8.44, -0.8),
    "log of its letters, if in the lexicon": (5.09, 0.67),  # short words are there by chance
    "Zipf frequency": (0.64, 1.01),
    "a lookalike": (0.88, 7.07),
    "its nats as a lookalike": (0.09, -0.16),
    "nats behind the best lookalike": (-0.11, -0.8),
    "likeness to a loan from it that begins alike": (1.81, 2.7),
    "likeness to a loan from its stem": (1.34, -3.35),
    "its ending goes with the loan's prefix": (0.41, 0.0),  # as -s with a plural prefix
}
SURE = 0.9  # the best candidate's probability, from which it is named as the source
REWRITINGS = 8  # free ones, and as many that are words of the lexicon
LOOKALIKES, SIMILAR_LOANS = 8, 5
FAR_BEHIND = 25.0  # nats, past which one candidate is no worse a rewriting than another
FAINT, PLAIN = -6.0, 15.0  # nats of a lookalike, beyond which fewer or more tell nothing new
COMMON = 4.5  # the Zipf frequency past which a word is no likelier to be borrowed


class Guess(NamedTuple):
    raw: str = ""  # the character model's own
    word: str = ""  # the best candidate
    sure: bool = False  # the lexicon has it, and nothing else comes close


class Candidates(NamedTuple):
    words: list[str]  # the best rewriting comes first
    clues: np.ndarray  # a row for each, and a column for each number in WEIGHTS


class Guesser:
    def __init__(self, pairs: Sequence[Pair], donor: Donor, lookalikes: Lookalikes) -> None:
        alignments = align(pairs)
        self._transducer = Transducer().fit(alignments)
        self._contexts = ContextModel().fit(alignments)
        self._known = KnownLoans(pairs)
        self._romanised = script_of("".join(self._known.sources)) == "Latin"
        self._donor, self._lookalikes = donor, lookalikes
        self._trust = self._trust_in_lookalikes(pairs)

    def guess(self, word: Segments) -> Guess:
        words, clues = self.candidates(word)
        shares = softmax(clues @ np.ravel(list(WEIGHTS.values())))
        # Where several share the chance, the one nearest to them all has the fewest wrong letters.
        errors = cdist(words, words, scorer=Levenshtein.distance) @ (shares / _letters(words))
        best = int(errors.argmin())
        # The shares presume that the source is a candidate, so a far-fetched one can win unopposed.
        plausible = self._is_word(words[best]) and self._alike(word).get(words[best], 0.0) >= 0
        sure = plausible and bool(shares[best] >= SURE)
        return Guess(words[0], words[best], sure)

    def candidates(self, word: Segments) -> Candidates:
        loan, alike = "".join(word), self._alike(word)
        free = self._transducer.rewrite(word)[:REWRITINGS]
        listed = self._transducer.rewrite(word, self._donor.spellings)[:REWRITINGS]
        similar = self._known.sources_of_similar(loan, SIMILAR_LOANS)
        words = list(dict.fromkeys([*map("".join, free + listed), *alike, *similar]))
        scores = self._contexts.scores(word, [tuple(w) for w in words])
        behind = np.minimum(max(scores) - np.array(scores), FAR_BEHIND)
        clues = np.c_[behind, [self._clues(w, loan, alike) for w in words]]
        return Candidates(words, np.kron(clues, [1 - self._trust, self._trust]))

    def _alike(self, word: Segments) -> dict[str, float]:
        """Its best lookalikes with their scores, in the script of the known sources."""
        alike: dict[str, float] = {}
        for spelling, romanised, score in self._lookalikes.get(word, ())[:LOOKALIKES]:
            alike.setdefault(spelt((self._romanised and romanised) or spelling), score)
        return alike

    def _trust_in_lookalikes(self, pairs: Sequence[Pair]) -> float:
        """From 0 to 1: by how much the best lookalike of a known loan is more often right than not.

        The search for lookalikes saw no label, so the known loans are a fair test of it.
        """
        votes = [
            1 if next(iter(alike)) == "".join(source) else -1
            for loan, source in set(pairs)
            if (alike := self._alike(loan))
        ]
        return max(sum(votes), 0) / (len(votes) + 2)  # Laplace's rule: one more vote each way

    def _is_word(self, word: str) -> bool:
        return word in self._donor.frequencies or bool(self._known.loans_from(word))

    def _clues(self, word: str, loan: str, alike: dict[str, float]) -> list[float]:
        """In the order of WEIGHTS, after the first."""
        return [
            Levenshtein.distance(anyascii(word), anyascii(loan)) / max(len(loan), 1),
            self._is_word(word),
            self._is_word(word) * log1p(len(word)),
            min(self._donor.frequencies.get(word, 0.0), COMMON),
            word in alike,
            min(max(alike.get(word, 0.0), FAINT), PLAIN),
            max(alike.values()) - alike[word] if word in alike else 0.0,
            _likeness(loan, [one for one in self._known.loans_from(word) if one[:1] == loan[:1]]),
            _likeness(loan, self._known.loans_from_stem(word)),
            self._known.agreement(loan, word),
        ]


def _likeness(loan: str, others: Sequence[str]) -> float:
    return max((Levenshtein.normalized_similarity(loan, one) for one in others), default=0)


def _letters(words: Sequence[str]) -> np.ndarray:
    return np.maximum(list(map(len, words)), 1)


def guess(
    pairs: Sequence[Pair], words: Sequence[Segments], donor: Donor, lookalikes: Lookalikes
) -> list[Guess]:
    guesser = Guesser(pairs, donor, lookalikes)
    found = {word: guesser.guess(word) for word in progress(sorted(set(words)), "Guessing sources")}
    return [found[word] for word in words]


def guess_all(language: Folds, donor: Donor, taught: np.ndarray) -> list[Guess]:
    """A guess for every word from the taught pairs, but never from the word's own.

    A classifier that learnt from guesses that know their answers would trust them too far.
    """
    with_pair = {loan for loan, _ in donor.pairs(language, taught)}
    folds = hold_out(language.words, [word in with_pair for word in language.words], INNER_FOLDS)
    guesses: dict[int, Guess] = {}
    for fold in np.unique(folds):
        places = np.flatnonzero(folds == fold).tolist()
        pairs = donor.pairs(language, taught[folds[taught] != fold])
        found = guess(pairs, [language.words[at] for at in places], donor, language.lookalikes)
        guesses |= zip(places, found, strict=True)
    return [guesses[at] for at in range(len(folds))]


def guess_sources(language: Folds, donor: Donor, wanted: np.ndarray) -> list[Guess]:
    """The donor's word behind each wanted word, from the pairs that its judge may learn from."""
    guesses = [Guess()] * len(language.words)
    for taught, asked in language:
        if places := asked[wanted[asked]].tolist():
            words = [language.words[at] for at in places]
            found = guess(donor.pairs(language, taught), words, donor, language.lookalikes)
            for at, one in zip(places, found, strict=True):
                guesses[at] = one
    return guesses

"""Guessing the donor's word behind a loan, from loans whose source is known.

A character model rewrites the loan in the donor's spelling. Its rewritings, the loan's lookalikes
in the donor's dictionary, and the sources of similar loans then compete as candidates.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist, extract
from scipy.special import softmax

from sabor._util.progress import progress
from sabor.learn.folds import hold_out
from sabor.monolingual.donor import Donor, spelt
from sabor.monolingual.folds import INNER_FOLDS, Folds
from sabor.monolingual.lookalikes import Lookalikes
from sabor.monolingual.transducer import Pair, Transducer
from sabor.sounds.scripts import script_of
from sabor.wordlist import Segments

# What speaks for a candidate, in log-odds. `python benchmarks/monolingual_emakhuwa.py weights`
# fits them on Emakhuwa's training words.
WEIGHTS = {
    "nats behind the best rewriting": -0.27,
    "letters": 0.83,  # offsets the liking of the other clues for short words
    "edits from the loan": -0.72,
    "in the lexicon": 3.06,
    "Zipf frequency": 0.56,
    "a lookalike": 1.06,
    "nats behind the best lookalike": -0.15,
    "source of a known loan": -1.25,
    "likeness to that loan": 3.75,
    "its last letter goes with the loan's first": 0.66,  # as a plural's -s with a plural prefix
}
SURE = 0.9  # the best candidate's probability, from which it is named as the source
REWRITINGS = 8  # that are candidates even if the lexicon lacks them
LOOKALIKES, SIMILAR_LOANS = 8, 5
FAR_BEHIND = 25.0  # nats, past which one candidate is no worse a rewriting than another
DOUBT = 10  # pairs with the usual last letters, added to those of each first letter


class Guess(NamedTuple):
    raw: str = ""  # the character model's own
    word: str = ""  # the best candidate
    sure: bool = False  # the lexicon has it, and nothing else comes close


class Candidates(NamedTuple):
    words: list[str]  # the best rewriting comes first
    clues: np.ndarray  # a row for each, and a column for each of WEIGHTS


class Guesser:
    def __init__(self, pairs: Sequence[Pair], donor: Donor, lookalikes: Lookalikes) -> None:
        known = sorted({("".join(loan), "".join(source)) for loan, source in pairs})
        self._loans, self._sources = [loan for loan, _ in known], [source for _, source in known]
        self._loans_from: dict[str, list[str]] = defaultdict(list)
        for loan, source in known:
            self._loans_from[source].append(loan)
        self._firsts = Counter(loan[:1] for loan in self._loans)
        self._lasts = Counter(source[-1:] for source in self._sources)
        self._edges = Counter((loan[:1], source[-1:]) for loan, source in known)
        self._romanised = script_of("".join(self._sources)) == "Latin"
        self._model = Transducer().fit(pairs)
        self._zipfs, self._lookalikes = donor.frequencies, lookalikes

    def guess(self, word: Segments) -> Guess:
        words, clues = self.candidates(word)
        shares = softmax(clues @ np.array(list(WEIGHTS.values())))
        # Where several share the chance, the one nearest to them all has the fewest wrong letters.
        errors = cdist(words, words, scorer=Levenshtein.distance) @ (shares / _letters(words))
        best = int(errors.argmin())
        sure = bool(shares[best] >= SURE) and self._is_word(words[best])
        return Guess(words[0], words[best], sure)

    def candidates(self, word: Segments) -> Candidates:
        loan = "".join(word)
        rewritings = {"".join(w): score for w, score in self._model.rewrite(word).items()}
        alike: dict[str, float] = {}
        for spelling, romanised, score in self._lookalikes.get(word, ())[:LOOKALIKES]:
            alike.setdefault(spelt((self._romanised and romanised) or spelling), score)
        similar = extract(
            loan, self._loans, scorer=Levenshtein.normalized_similarity, limit=SIMILAR_LOANS
        )
        words = [w for rank, w in enumerate(rewritings) if rank < REWRITINGS or self._is_word(w)]
        words = list(dict.fromkeys([*words, *alike, *(self._sources[at] for *_, at in similar)]))
        scores = [rewritings.get(w) or self._model.score(word, tuple(w)) for w in words]
        behind = np.minimum(scores[0] - np.array(scores), FAR_BEHIND)
        return Candidates(words, np.c_[behind, [self._clues(w, loan, alike) for w in words]])

    def _is_word(self, word: str) -> bool:
        return word in self._zipfs or word in self._loans_from

    def _clues(self, word: str, loan: str, alike: dict[str, float]) -> list[float]:
        """In the order of WEIGHTS, after the first."""
        known_loans = self._loans_from.get(word, [])
        return [
            len(word),
            Levenshtein.distance(anyascii(word), anyascii(loan)),
            self._is_word(word),
            self._zipfs.get(word, 0.0),
            word in alike,
            max(alike.values()) - alike[word] if word in alike else 0.0,
            bool(known_loans),
            max((Levenshtein.normalized_similarity(loan, one) for one in known_loans), default=0),
            self._agreement(loan[:1], word[-1:]),
        ]

    def _agreement(self, first: str, last: str) -> float:
        """How much likelier a source's last letter is, given the loan's first; as a log."""
        usual = (self._lasts[last] + 1) / (len(self._loans) + 1)
        return log((self._edges[first, last] / usual + DOUBT) / (self._firsts[first] + DOUBT))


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

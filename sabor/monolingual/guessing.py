"""Guessing the donor's word behind a loan, from loans whose source is known.

A character model rewrites the loan in the donor's spelling. Its rewritings, the donor's words that
are close to the best one, and the sources of similar loans then compete as candidates.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist, extract
from scipy.special import softmax

from sabor._util.progress import progress
from sabor.learn.folds import hold_out
from sabor.monolingual.donor import Donor
from sabor.monolingual.folds import INNER_FOLDS, Folds
from sabor.monolingual.transducer import Pair, Transducer
from sabor.wordlist import Segments

# What speaks for a candidate, in log-odds. `python benchmarks/monolingual_emakhuwa.py weights`
# fits them on Emakhuwa's training words.
WEIGHTS = {
    "nats behind the best rewriting": -0.28,
    "no rewriting": -2.44,
    "share of the best rewriting that is changed": -2.8,
    "letters": 0.72,  # offsets the liking of the other clues for short words
    "edits from the loan": -0.97,
    "in the lexicon": 2.53,
    "Zipf frequency": 0.66,
    "source of a known loan": -1.79,
    "likeness to that loan": 4.97,
}
SURE = 0.9  # the best candidate's probability, from which it is named as the source
REWRITINGS = 8  # that are candidates even if the lexicon lacks them
CORRECTIONS, MOST_EDITS = 20, 2  # words of the lexicon that are close to the best rewriting
SIMILAR_LOANS = 3
BLOCK = 200  # words compared with the lexicon at a time


class Guess(NamedTuple):
    raw: str = ""  # the character model's own
    word: str = ""  # the best candidate
    sure: bool = False  # the lexicon has it, and nothing else comes close


class Candidates(NamedTuple):
    words: list[str]  # the best rewriting comes first
    clues: np.ndarray  # a row for each, and a column for each of WEIGHTS


def _edits(words: Sequence[str], others: Sequence[str]) -> np.ndarray:
    """Words by others; any number above MOST_EDITS stands for all such."""
    distance = Levenshtein.distance
    return cdist(words, others, scorer=distance, score_cutoff=MOST_EDITS, dtype=np.uint8)


class Guesser:
    def __init__(self, pairs: Sequence[Pair], donor: Donor) -> None:
        spelt = sorted({("".join(loan), "".join(source)) for loan, source in pairs})
        self._loans, self._sources = [loan for loan, _ in spelt], [source for _, source in spelt]
        self._loans_from: dict[str, list[str]] = defaultdict(list)
        for loan, source in spelt:
            self._loans_from[source].append(loan)
        self._model = Transducer().fit(pairs)
        self._zipfs = {**dict.fromkeys(self._sources, 0.0), **donor.frequencies}
        self._lexicon = list(self._zipfs)
        self._plain = list(map(anyascii, self._lexicon))  # a wrong accent is no edit

    def guesses(self, words: Sequence[Segments]) -> list[Guess]:
        distinct, weights, found = sorted(set(words)), np.array(list(WEIGHTS.values())), {}
        for word, candidates in zip(distinct, self.candidates(distinct), strict=True):
            shares = softmax(candidates.clues @ weights)
            best = candidates.words[shares.argmax()]
            sure = bool(shares.max() >= SURE) and best in self._zipfs
            found[word] = Guess(candidates.words[0], best, sure)
        return [found[word] for word in words]

    def candidates(self, words: Sequence[Segments]) -> Iterator[Candidates]:
        for at in progress(range(0, len(words), BLOCK), "Guessing sources"):
            block = words[at : at + BLOCK]
            written = [{"".join(w): p for w, p in self._model.rewrite(x).items()} for x in block]
            best = [anyascii(next(iter(rewritings))) for rewritings in written]
            edits = _edits(best, self._plain)
            yield from map(self._gather, map("".join, block), written, edits)

    def _gather(self, loan: str, rewritings: dict[str, float], edits: np.ndarray) -> Candidates:
        close = np.flatnonzero(edits <= MOST_EDITS)
        close = close[np.argsort(edits[close], kind="stable")][:CORRECTIONS]
        similar = extract(
            loan, self._loans, scorer=Levenshtein.normalized_similarity, limit=SIMILAR_LOANS
        )
        words = [w for rank, w in enumerate(rewritings) if rank < REWRITINGS or w in self._zipfs]
        words += [self._lexicon[at] for at in close] + [self._sources[at] for *_, at in similar]
        words = list(dict.fromkeys(words))
        return Candidates(words, np.array([self._clues(w, loan, rewritings) for w in words], float))

    def _clues(self, word: str, loan: str, rewritings: dict[str, float]) -> list[float]:
        """In the order of WEIGHTS."""
        best, top = next(iter(rewritings.items()))
        corrected, known_loans = word not in rewritings, self._loans_from.get(word, [])
        return [
            top - rewritings.get(word, top),
            corrected,
            corrected * Levenshtein.distance(word, best) / max(len(best), 1),
            len(word),
            Levenshtein.distance(anyascii(word), anyascii(loan)),
            word in self._zipfs,
            self._zipfs.get(word, 0.0),
            bool(known_loans),
            max((Levenshtein.normalized_similarity(loan, one) for one in known_loans), default=0),
        ]


def guess(pairs: Sequence[Pair], words: Sequence[Segments], donor: Donor) -> list[Guess]:
    return Guesser(pairs, donor).guesses(words)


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
        found = guess(pairs, [language.words[at] for at in places], donor)
        guesses |= zip(places, found, strict=True)
    return [guesses[at] for at in range(len(folds))]


def guess_sources(language: Folds, donor: Donor, wanted: np.ndarray) -> list[Guess]:
    """The donor's word behind each wanted word, from the pairs that its judge may learn from."""
    guesses = [Guess()] * len(language.words)
    for taught, asked in language:
        if places := asked[wanted[asked]].tolist():
            found = guess(donor.pairs(language, taught), [language.words[i] for i in places], donor)
            for at, one in zip(places, found, strict=True):
                guesses[at] = one
    return guesses

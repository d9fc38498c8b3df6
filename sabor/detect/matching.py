"""One recipient against one donor: learn how it adapts words, and find each word's best source."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from sabor._util.compiled import kernel
from sabor.detect import alignment
from sabor.detect.adaptation import Alignments, Channel
from sabor.detect.borrower import Borrower
from sabor.detect.donor_index import Candidates, DonorIndex
from sabor.detect.semantics import ANY, OTHER, SAME, Meanings
from sabor.learn.shift import prior_shift
from sabor.lexicons.index import LONGEST
from sabor.lexicons.outlines import may_match

_ROUNDS = 3  # of learning a channel, at most
LIKELY = 0.01  # the prior from which a candidate takes part in learning the channel
_UNLIKELY = 1e-3  # and below which it is left to the search of all words
_OBVIOUS = 0.05  # the prior from which one is aligned even if its consonants are all different
_SHORTLIST = 7.0  # nats behind a word's best source at which a candidate is dropped
_UNLIKE = -2.0  # and the likelihood ratio, in nats, that no prior would make up for
_HOPELESS = -7.0  # the score below which a pair sits out the later rounds of learning
_SETTLED = 0.1  # another round follows if one has changed this share of the loans, and one more
_FEWEST_TEACHERS = 2  # loans; no word is judged by what it taught itself
_FROM_ANYWHERE = 4
_FEW = 100  # words
_HIGHEST_LEVEL = 1.0  # about that of a language with half its words from one donor
# The score that a partial match needs, by length, for the search to go on with it.
_FLOOR = np.minimum(-3.5 + 1.1 * np.arange(LONGEST + 1), 5.5)
_GLOSSED = 2.2  # and so much more where words have meanings, by which most sources are found
# In a short list a match counts for less, so it must do that much better by its fourth sound.
_RAMP, _LEAST_TRUST = np.minimum(np.arange(1, LONGEST + 2) / 4, 1), 0.1
_SPARE = 1e-12  # the prior of the pair that stands in where a word has no candidate
_UNALIGNED = -6.0  # the score below which a source is not worth aligning
NOTHING = -25.0  # the score of a word with no candidate
_USUAL_LEVEL, _LEVEL_SPREAD = -1.5, 1.5  # of one donor's loans, against the concepts' log-odds
_EITHER_READING = 3  # loans by each of the two, that a count starts from
_LARGEST = 200  # nats, whose odds can still be summed


@dataclass(frozen=True)
class Matches:
    """The state of a contact. Arrays are by word, but for `pairs` and the next two."""

    pairs: Candidates
    ratio: np.ndarray  # log-likelihood ratio of each pair
    score: np.ndarray  # the same with the pair's log-prior
    best: np.ndarray  # pair
    total: np.ndarray  # log-likelihood ratio of loan against native, over all sources
    loan: np.ndarray  # posterior, from this generative model alone
    alignments: Alignments

    @property
    def reading(self) -> np.ndarray:
        return self.pairs.reading[self.best]

    @property
    def can_teach(self) -> bool:
        return bool(self.loan.sum() >= _FEWEST_TEACHERS)

    def shortlist(self) -> "Matches":
        """Without the pairs that lie far behind their word's best."""
        behind = self.score[self.best][self.pairs.word] - self.score
        kept = (behind < _SHORTLIST) & (self.ratio > _UNLIKE) | (self.pairs.tier == SAME)
        kept[self.best] = True
        pairs, best = self.pairs.take(kept), np.cumsum(kept)[self.best] - 1
        return replace(self, pairs=pairs, ratio=self.ratio[kept], score=self.score[kept], best=best)

    def total_of(self, chosen: np.ndarray) -> np.ndarray:
        return log_total(self.pairs.word[chosen], self.score[chosen], len(self.best))


def log_total(word: np.ndarray, score: np.ndarray, words: int) -> np.ndarray:
    return np.log(np.bincount(word, np.exp(np.minimum(score, _LARGEST)), words) + np.exp(NOTHING))


@kernel(nogil=True)
def best_pairs(word: np.ndarray, score: np.ndarray) -> np.ndarray:
    """The first of each word's best pairs. Every word has a pair."""
    best = np.full(word[-1] + 1, -1)
    for pair, w in enumerate(word):
        if best[w] < 0 or score[pair] > score[best[w]]:
            best[w] = pair
    return best


@kernel(nogil=True)
def _alike(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    found = np.empty(len(ours), np.bool_)
    for pair in range(len(ours)):
        found[pair] = may_match(ours[pair], theirs[pair], 0.0)
    return found


def loan_level(total: np.ndarray, odds: np.ndarray, share: np.ndarray) -> float:
    """The most likely shift of the concepts' log-odds, under a weak prior."""
    level = prior_shift(odds + total, odds, weights=share, mean=_USUAL_LEVEL, spread=_LEVEL_SPREAD)
    return min(level, _HIGHEST_LEVEL)


class Lesson(NamedTuple):
    """What some matches teach: the native model with the affixes, and the channel."""

    words: alignment.Words
    costs: alignment.Costs
    spelt: float  # the share of the loans that follow their source's letters


class Contact:
    def __init__(self, borrower: Borrower, donor: DonorIndex) -> None:
        self._borrower, self.donor, self.channel = borrower, donor, Channel(borrower, donor)
        self.words, self.phonotactics = borrower.words, borrower.phonotactics

    def _with_fallback(self, *parts: Candidates) -> Candidates:
        """The parts merged, without repeats, and with a hopeless pair so that no word has none."""
        word = np.arange(len(self.words))
        spare = Candidates(word, 0 * word, np.full(len(word), _SPARE), np.full(len(word), ANY))
        pairs = Candidates(*map(np.concatenate, zip(*parts, spare, strict=True)))
        keys = pairs.word * len(self.donor.entry) + pairs.reading
        return pairs.take(np.unique(keys, return_index=True)[1])

    @cached_property
    def _untaught(self) -> Lesson:
        return Lesson(self._borrower.untaught, self.channel.untaught(), spelt=0.5)

    def _taught_by(self, matches: Matches, among: np.ndarray | float = 1.0) -> Lesson:
        """Each match teaches as far as it is a loan, and is `among` the teachers."""
        if not matches.can_teach:
            return self._untaught
        donor, reading = self.donor, matches.reading
        # A word that is a loan by its concept alone teaches nothing about sounds.
        believed = np.minimum(matches.loan * among, expit(matches.total + 1))
        # One source under many meanings, or in many derivatives, is one observation.
        believed /= np.maximum(np.bincount(reading, believed)[reading], 1)
        spelt = believed @ donor.spelt[reading] + _EITHER_READING
        spelt /= believed @ donor.twofold[reading] + 2 * _EITHER_READING
        native = self.phonotactics.without_loans(matches.loan)
        words = self.channel.affixes(matches.alignments, believed, native)
        return Lesson(words, self.channel.costs(matches.alignments, believed), spelt)

    def _style(self, spelt: float, readings: np.ndarray | slice) -> np.ndarray:
        """The log-share of each reading, among those of its entry."""
        return np.log([1, 1 - spelt, spelt])[self.donor.style[readings]]

    def _match(self, pairs: Candidates, lesson: Lesson) -> Matches:
        words, readings, (arrays, costs, spelt) = self.words, self.donor.readings, lesson
        ratio, real = np.zeros(len(pairs.word)), np.flatnonzero(pairs.prior > _SPARE)
        ratio[real] = alignment.score_pairs(
            arrays, readings, costs, pairs.word[real], pairs.reading[real]
        )
        score = (
            ratio
            - self.phonotactics.doubt
            + np.log(pairs.prior)
            + self._style(spelt, pairs.reading)
        )
        best = best_pairs(pairs.word, score)
        total = log_total(pairs.word, score, len(words))
        level = loan_level(total, self._borrower.odds, words.share)
        traced = np.flatnonzero(total > _UNALIGNED)
        steps = alignment.trace(arrays, readings, costs, traced, pairs.reading[best][traced])
        found = Alignments.of(steps, words, self.donor, pairs.reading[best])
        loan = expit(level + self._borrower.odds + total)
        return Matches(pairs, ratio, score, best, total, loan, found)

    def step(self, pairs: Candidates, matches: Matches) -> Matches:
        """One round of EM: learn from `matches`, and score `pairs` anew."""
        return self._match(pairs, self._taught_by(matches))

    def ratios(self, pairs: Candidates, matches: Matches, among: np.ndarray) -> np.ndarray:
        """The pairs' log-likelihood ratios, under a channel that only some matches have taught."""
        arrays, costs, _ = self._taught_by(matches, among)
        return alignment.score_pairs(arrays, self.donor.readings, costs, pairs.word, pairs.reading)

    def learn(self, pairs: Candidates, rounds: int = _ROUNDS) -> Matches:
        """Learn the channel from these pairs, starting from its prior."""
        pairs = self._with_fallback(pairs)
        matches = self._match(pairs, self._untaught)
        if rounds == 1 or not matches.can_teach:
            return matches
        some = self._with_fallback(pairs.take(matches.score > _HOPELESS))
        for _ in range(rounds - 1):
            before, matches = matches.loan, self.step(some, matches)
            if np.abs(matches.loan - before).sum() < _SETTLED * before.sum() + 1:
                break
        return matches

    def _from_anywhere(self, meanings: Meanings, lesson: Lesson) -> Candidates:
        """The words of the whole lexicon that fit best, whatever they mean."""
        donor, (arrays, costs, spelt) = self.donor, lesson
        logs = donor.log_any_prior + self._style(spelt, slice(None))
        # The larger the choice, the more a poor idea of what is native flatters the best of it.
        trust = (len(self.words) / (len(self.words) + _FEW)) ** 2
        floor = _FLOOR - np.log(max(trust, _LEAST_TRUST)) * _RAMP
        floor += _GLOSSED * meanings.glossed.mean()
        found = alignment.search(
            arrays, donor.readings, costs, donor.trie, logs, floor, _FROM_ANYWHERE
        )
        word, reading = np.nonzero(found >= 0)[0], found[found >= 0]
        # A loan with no known meaning can only come from "any word".
        prior = donor.any_prior[donor.owner[reading]]
        chance = trust * prior / np.where(meanings.glossed[word], 1, OTHER)
        return Candidates(word, reading, chance, np.full(len(word), ANY))

    def by_meaning(self, meanings: Meanings) -> Matches:
        """Learn the channel from words of like meaning, or from any where there are only forms."""
        likely = self._promising(self.donor.candidates(meanings, LIKELY))
        if meanings.glossed.mean() <= 0.5:
            likely = self._with_fallback(likely, self._from_anywhere(meanings, self._untaught))
        return self.learn(likely)

    def widened(self, matches: Matches, meanings: Meanings) -> Matches:
        """With the channel that `matches` teach, search the rest of the lexicon too."""
        lesson = self._taught_by(matches)
        alike = self._promising(self.donor.candidates(meanings, _UNLIKELY))
        pairs = self._with_fallback(alike, self._from_anywhere(meanings, lesson))
        return self._match(pairs, lesson)

    def _promising(self, pairs: Candidates) -> Candidates:
        """The likely pairs, and those of the others whose consonants have something in common."""
        theirs = self.donor.index.outline[self.donor.owner[pairs.reading]]
        return pairs.take(
            _alike(self.words.outline[pairs.word], theirs) | (pairs.prior >= _OBVIOUS)
        )

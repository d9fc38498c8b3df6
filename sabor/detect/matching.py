"""One recipient against one donor: learn how it adapts words, and find each word's best source."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from sabor.detect import alignment
from sabor.detect.adaptation import Alignments, Channel, no_alignments
from sabor.detect.borrowability import odds_of
from sabor.detect.donor_index import ANY, LONGEST, SAME, Candidates, Donor
from sabor.detect.phonotactics import Phonotactics
from sabor.detect.recipient import Recipient

ROUNDS = 5
_LIKELY = 0.004  # the prior from which a candidate takes part in learning the channel
_SHORTLIST = 7.0  # nats behind a word's best source at which a candidate is dropped
_FROM_ANYWHERE = 4
# The score that a partial match needs, by length, for the search to go on with it.
FLOOR = np.minimum(-3.5 + 1.1 * np.arange(LONGEST + 1), 5.5)
NOTHING = -25.0  # the score of a word with no candidate
_DOUBT = 0.7  # nats by which the best alignment flatters a chance match


@dataclass(frozen=True)
class Matches:
    """The state of a contact. Arrays are by word, but for `pairs` and the next two."""

    pairs: Candidates
    ratio: np.ndarray  # log-likelihood ratio of each pair
    score: np.ndarray  # the same with the pair's log-prior
    best: np.ndarray  # pair
    total: np.ndarray  # log-likelihood ratio of loan against native, over all sources
    loan: np.ndarray  # posterior, from this generative model alone
    level: float  # log-odds of a loan, beyond the odds of its concept
    alignments: Alignments

    @property
    def reading(self) -> np.ndarray:
        return self.pairs.reading[self.best]

    def total_of(self, chosen: np.ndarray) -> np.ndarray:
        return log_total(self.pairs.word[chosen], self.score[chosen], len(self.best))


def log_total(word: np.ndarray, score: np.ndarray, words: int) -> np.ndarray:
    return np.log(np.bincount(word, np.exp(np.minimum(score, 200)), words) + np.exp(NOTHING))


def best_pairs(word: np.ndarray, score: np.ndarray) -> np.ndarray:
    """The first of each word's best pairs. Every word has a pair."""
    firsts = np.flatnonzero(np.diff(word, prepend=-1))
    winners = np.flatnonzero(score == np.maximum.reduceat(score, firsts)[word])
    return winners[np.diff(word[winners], prepend=-1) > 0]


def loan_level(total: np.ndarray, odds: np.ndarray, share: np.ndarray) -> float:
    """The most likely shift of the concepts' log-odds, under a weak prior around no shift."""
    levels = np.linspace(-7, 3, 51)
    prior = levels[:, None] + odds
    fit = (np.logaddexp(0, prior + total - _DOUBT) - np.logaddexp(0, prior)) @ share
    return float(softmax(fit - 0.5 * ((levels + 1) / 2) ** 2) @ levels)


@dataclass(frozen=True)
class Contact:
    words: Recipient
    donor: Donor
    channel: Channel
    phonotactics: Phonotactics
    odds: np.ndarray  # by word: the log-odds that its concept is borrowed

    def _with_fallback(self, *parts: Candidates) -> Candidates:
        """The parts merged, without repeats, and with a hopeless pair so that no word has none."""
        word = np.arange(len(self.words))
        spare = Candidates(word, 0 * word, np.full(len(word), 1e-12), np.full(len(word), ANY))
        pairs = Candidates(*map(np.concatenate, zip(*parts, spare, strict=True)))
        keys = pairs.word * len(self.donor.entry) + pairs.reading
        return pairs.take(np.unique(keys, return_index=True)[1])

    def _adapt(
        self, matches: Matches | None, loans: np.ndarray
    ) -> tuple[alignment.Words, alignment.Costs, np.ndarray]:
        """Estimate the native model, the channel, and the log-share of each kind of reading."""
        words, donor = self.words, self.donor
        native = self.phonotactics.log_probabilities(1 - 0.97 * loans)
        found, believed, spelt = no_alignments(words), loans, 0.5
        if matches:
            # A labelled loan teaches nothing about sounds if its source has not been found.
            believed = np.minimum(loans, expit(matches.total + 1))
            # One source under many meanings, or in many derivatives, is one observation.
            reading = matches.reading
            believed = believed / np.maximum(np.bincount(reading, believed)[reading], 1)
            found = matches.alignments
            spelt = (believed @ donor.spelt[reading] + 3) / (believed @ donor.twofold[reading] + 6)
        begin, finish = self.channel.affixes(found, believed, native)
        arrays = alignment.Words(words.codes, native, begin, finish, words.starts, words.fold)
        style = np.log(np.where(donor.twofold, np.where(donor.spelt, spelt, 1 - spelt), 1))
        return arrays, self.channel.costs(found, believed), style

    def _match(
        self, pairs: Candidates, arrays: alignment.Words, costs: alignment.Costs, style: np.ndarray
    ) -> Matches:
        words, readings = self.words, self.donor.readings
        ratio = alignment.score_pairs(arrays, readings, costs, pairs.word, pairs.reading)
        score = ratio + np.log(pairs.prior) + style[pairs.reading]
        best = best_pairs(pairs.word, score)
        total = log_total(pairs.word, score, len(words))
        level = loan_level(total, self.odds, words.share)
        steps = alignment.trace(arrays, readings, costs, pairs.reading[best])
        found = Alignments.of(steps, words, self.donor, pairs.reading[best])
        loan = expit(level + self.odds + total - _DOUBT)
        return Matches(pairs, ratio, score, best, total, loan, level, found)

    def step(self, pairs: Candidates, matches: Matches, loans: np.ndarray) -> Matches:
        """One round of EM: learn from `matches`, weighted by `loans`, and score `pairs` anew."""
        return self._match(pairs, *self._adapt(matches, loans))

    def learn(self, rounds: int = ROUNDS) -> Matches:
        """Learn the channel from the donor's words for the same and the nearest meanings."""
        pairs = self._with_fallback(self.donor.candidates(self.words.meanings, _LIKELY))
        matches = self._match(pairs, *self._adapt(None, np.zeros(len(self.words))))
        for _ in range(rounds - 1):
            matches = self.step(pairs, matches, matches.loan)
        return matches

    def search(self, floor: np.ndarray = FLOOR) -> Matches:
        """Learn the channel, search the whole lexicon, and keep each word's likely sources."""
        donor, first = self.donor, self.learn()
        arrays, costs, style = self._adapt(first, first.loan)
        prior = donor.any_prior[donor.entry]
        found = alignment.search(
            arrays, donor.readings, costs, donor.trie, np.log(prior) + style, floor, _FROM_ANYWHERE
        )
        word, reading = np.nonzero(found >= 0)[0], found[found >= 0]
        anywhere = Candidates(word, reading, prior[reading], np.full(len(word), ANY))
        pairs = self._with_fallback(donor.candidates(self.words.meanings), anywhere)
        matches = self._match(pairs, arrays, costs, style)
        behind = matches.score[matches.best][pairs.word] - matches.score
        keep = (behind < _SHORTLIST) | (pairs.tier == SAME)
        return self.step(pairs.take(keep), matches, matches.loan)


def meet(
    words: Recipient, donors: Iterable[Donor], sounds: np.ndarray, concepts: Mapping[str, float]
) -> list[Contact]:
    """A contact with each donor. `sounds` and `concepts` are those of a model."""
    native, odds = Phonotactics(words), odds_of(words.meanings, concepts)
    return [Contact(words, donor, Channel(words, donor, sounds), native, odds) for donor in donors]

"""Donors that offer the same word: how each stands against the others, word by word and in all."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from sabor.detect.features import rival
from sabor.detect.lects import WORLD
from sabor.detect.semantics import SAME
from sabor.detect.spread import Features

NO_PAIR = -30.0  # every feature of the pair, for a word that has none
_ROUNDS = 8
_COMPANY = 6  # loans of its own that the list's other languages count as, in a language's donors
_TEMPER = 0.7  # differences in fit also come from how each lexicon was transcribed
_BEST_FIT = 25  # nats
_SWAY = 2.0  # nats in favour of the lender of the region, over a fellow borrower
_NAMED = 1.0  # nats in favour of a named donor, where one pair must stand for the word
_OUTCLASSED = 3.0  # nats behind, from which another donor's word is no longer the same word
_ORDINARY = 2  # loans of the usual kind that a donor's record starts from


class Rivalry(NamedTuple):
    """By pair of a word and a donor, but for `language`."""

    pairs: Features
    word: np.ndarray
    donor: np.ndarray
    origin: np.ndarray  # the same for a word's pairs with the stages and varieties of one language
    contact: np.ndarray  # and for one language's pairs with one donor
    language: np.ndarray  # by word

    def features(self) -> Features:
        pairs, word, total = self.pairs, self.word, self.pairs["total"]
        # A match is a loan if it is no accident, is not by descent, and did not go the other way.
        inward = pairs["borrowed share"] * expit(pairs["direction"])
        guess = (expit(pairs["posterior"]) * inward).astype(float).clip(1e-5, 1 - 1e-5)
        fit = np.logaddexp(np.minimum(total, _BEST_FIT) * _TEMPER, -1) + 2 * np.log(inward + 1e-3)
        fit += _NAMED * (pairs["named"] > 0) + _SWAY * (pairs["sway"] - pairs["lent to it"] / 2)
        weight = self._donor_weights(fit, guess)
        claim, best = fit + np.log(weight), np.full(len(self.language), NO_PAIR)
        np.maximum.at(best, word, total)
        plain, by_reach = np.exp(claim), np.exp(claim + pairs["reach"])
        lead = self._lead(total)
        return {
            "guess": logit(guess),
            "best fit": best[word],
            "share of claims": plain / np.bincount(word, plain)[word],
            "share of claims by reach": by_reach / np.bincount(word, by_reach)[word],
            "lead among contacts": self._lead(total, pairs["close look"] > 0),
            "lead among world donors": self._lead(total, pairs["reach"] == WORLD),
            "claim": claim,
            "donor's weight": weight,
            "lead in claim": self._lead(claim),
            "lead in fit": lead,
            "lead in wear": self._lead(-pairs["wear"], total > 0, nothing=-5),
            "lead in sound": self._lead(pairs["foreign"]),
            **self._record(guess, lead),
        }

    def _lead(
        self, values: np.ndarray, among: np.ndarray | bool = True, nothing: float = -10
    ) -> np.ndarray:
        """By pair, the lead over the best pair of the same word with another language."""
        values = np.where(among, values, nothing)
        best = np.full(self.origin.max(initial=0) + 1, float(nothing))
        np.maximum.at(best, self.origin, values)
        word = np.zeros(len(best), int)
        word[self.origin] = self.word
        return values - rival(word, best, nothing)[self.origin]

    def _record(self, guess: np.ndarray, lead: np.ndarray) -> Features:
        """What the donor's matches with the language's other words are like.

        A fellow borrower has many of the language's loans too, but seldom alone, and seldom in the
        likest shape. Each mean starts from the `usual` value.
        """
        pairs, contact = self.pairs, self.contact

        def mean(values: np.ndarray, usual: float, weights: np.ndarray = guess) -> np.ndarray:
            # A word has one pair with each donor, so the others are all but the pair itself.
            own = weights * (values - usual)
            total, count = (np.bincount(contact, each)[contact] - each for each in (own, weights))
            return usual + total / (count + _ORDINARY)

        return {
            "often alone": mean(lead > _OUTCLASSED, 0.25),
            "often ahead": mean(lead > 0, 0.5),
            "often lent to it": mean(pairs["lent to it"], 0.25),
            "often of the same meaning": mean(pairs["tier"] == SAME, 0.7),
            "usual wear": mean(pairs["wear"].clip(0, 3), 1),
            "usual fit": mean(pairs["total"].clip(0, 15), 6),
            "usual direction": mean(pairs["direction"].clip(-5, 5), 1, expit(pairs["posterior"])),
        }

    def _donor_weights(self, fit: np.ndarray, lent: np.ndarray) -> np.ndarray:
        """By pair, its donor's share of the language's loans.

        Spanish and Portuguese offer many of the same words. Those that only one of them offers
        decide, in this language and in the others of the list.
        """
        word, contact = self.word, self.contact
        first = np.unique(contact, return_index=True)[1]
        language, donor = self.language[word[first]], self.donor[first]
        prior, loan = np.exp(self.pairs["contact prior"][first]), np.zeros(len(self.language))
        np.maximum.at(loan, word, lent)
        # A loan that no donor's word explains tells nothing of the donors.
        odds, weight = np.exp(fit) * lent, prior
        for _ in range(_ROUNDS):
            claims = odds * weight[contact]
            count = np.bincount(contact, loan[word] * claims / np.bincount(word, claims)[word])
            share = count / (np.bincount(language, count)[language] + _COMPANY)
            elsewhere = (np.bincount(donor, share)[donor] - share) / max(self.language[-1], 1)
            count = count + prior + _COMPANY * elsewhere.clip(0)
            weight = count / (np.bincount(language, count)[language] + 1)
        return weight[contact]

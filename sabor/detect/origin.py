"""One posterior over each word's origins: the language's own, a donor's word, or one that we lack.

A first guess comes from the matches alone. Two sets of trees improve on it, each word in the
context of the guesses on all the others: one says whether it is a loan, and one shares a loan out
among the donors. What that leaves over is "source unknown".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from sabor.detect.contacts import RELATIVE
from sabor.detect.context import Context
from sabor.detect.creoles import from_its_parent
from sabor.detect.descent import Shared
from sabor.detect.direction import direction
from sabor.detect.evidence import Evidence
from sabor.detect.lects import RELATED
from sabor.detect.record import OwnRecord
from sabor.detect.rivalry import NO_PAIR, Rivalry
from sabor.detect.search import Sources
from sabor.detect.spread import NONE, Features, end_to_end
from sabor.detect.weighed import DONOR_FEATURES
from sabor.detect.world import World
from sabor.learn.codes import joint
from sabor.learn.trees import Trees, chances

# Raise this when a feature comes, goes or changes its meaning: stored trees then no longer apply.
FEATURES = 6
_NO_GUESS = -12.0
_GUESSES = (-6.0, 4.0)  # the log-odds beyond which one guess must not outweigh the others
# Nats against a loan: for a sure cognate with a relative of closeness 1, and for each nat by which
# a shared word seems to have gone the other way, up to so many.
_BY_DESCENT, _OUTWARD, _MOST_OUTWARD = 6.0, 0.5, 6.0
_LENT_ABROAD = 2.0  # and for one that strangers are known to have from here, if no donor has it
_BASIC = 0.6  # and for a basic word, each time that the relatives which have it grow e-fold
# Labels name the last donor of a word, but a named donor that has it may also lie on its way. So
# its odds are doubled; more than that would let a wrongly named sister take many of the loans.
_ON_ITS_WAY = 0.7
# Nats for what is on record of the word itself, and of its lender. About one entry in twelve is
# wrong, or is that of a homograph.
_ON_RECORD = 3.0
_COVERED = 0.8  # the share of a word from which a source accounts for all of it


@dataclass(frozen=True)
class Judge:
    loan: Trees
    whose: Trees

    def log_odds(self, by_word: Features) -> np.ndarray:
        """The trees correct the caution, which stands for kinds of word that they never met."""
        return by_word["caution"] + self.loan.log_odds(by_word)


class Origins(NamedTuple):
    log_odds: np.ndarray  # by word: of a loan from anywhere
    share: np.ndarray  # by pair: the chance, if it is a loan, that it is from that donor's language


class Weighing:
    """The evidence on all languages of a list as two tables: by word, and by pair with a donor."""

    def __init__(
        self, world: World, evidence: Sequence[Evidence], named: Sequence[Sequence[int]]
    ) -> None:
        self.context = context = Context(evidence)
        self.of_words = end_to_end([each.of_words for each in evidence])
        self.of_pairs = end_to_end([each.of_pairs for each in evidence])
        sources = Sources(*map(np.concatenate, zip(*(e.sources for e in evidence), strict=True)))
        first = np.repeat(context.starts[:-1], [len(each.sources.word) for each in evidence])
        self.sources = sources._replace(word=sources.word + first)
        self.size = len(context.language)
        self._as_donor = world.twin[world.languages][context.language]  # by word, its language
        word, language = self.sources.word, world.lects.language[sources.donor]
        # The same for a word's pairs with the stages and varieties of one language.
        self.origin = joint(word, language)
        self.contact = joint(context.language[word], sources.donor)
        listed = sources.entry - world.first_listed_entry
        self.source_word = np.where((listed >= 0) & (listed < self.size), listed, -1)
        is_named = np.isin(sources.donor, [number for group in named for number in group])
        self.of_pairs["named"] = np.where(is_named, 1, -1) * bool(named)
        # Without dictionaries, any word may well be from a donor that is missing.
        self.of_words["dictionaries"] = np.full(self.size, world.library.has_dictionaries)
        # Two words of the list must be measured alike, or each will seem the stranger of the two.
        strange, source = self.of_words["strange"], self.source_word
        theirs = np.where(source >= 0, strange[source], self.of_pairs["source strange"])
        self.of_pairs |= {"source strange": theirs, "stranger here": strange[word] - theirs}
        self.meanings = [meaning for each in evidence for meaning in each.words.meanings]
        headwords = np.concatenate([each.headword for each in evidence])
        self.record = OwnRecord(world, headwords, self.meanings)
        self.of_words["on record"] = _ON_RECORD * self.record.says
        self.shared = Shared.of(self.of_words, self.of_pairs, word)

    def make_guess(self, descent: np.ndarray) -> None:
        """The first guess, from the matches alone. `descent` has a model's weights."""
        word = self.sources.word
        self.of_pairs["borrowed share"][self.shared.pair] = self.shared.borrowed(descent)
        self.of_pairs["direction"] = direction(
            self.of_pairs, self.contact, self.of_words["concept"][word]
        )
        numbers = word, self.sources.donor, self.origin, self.contact, self.context.language
        self.of_pairs |= end_to_end([Rivalry(self.of_pairs, *numbers).features()])
        self.claimant = self.best_pairs(self.of_pairs["claim"])  # by word
        self.of_words["first guess"] = np.full(self.size, _NO_GUESS)
        np.maximum.at(self.of_words["first guess"], word, self.of_pairs["guess"])
        self.guess = expit(self.of_words["first guess"])
        self.of_words |= self._of_all_pairs() | self._of_misses()
        self._witnesses = self._without_borrowers(self.context.links)

    def _without_borrowers(self, links: sparse.csr_array) -> sparse.csr_array:
        """That a word is a loan from our language says nothing of where we got it."""
        lender = np.append(self.sources.donor, -1)[self.claimant]
        ours = np.repeat(self._as_donor, np.diff(links.indptr))
        lent = self.guess[links.indices] * (lender[links.indices] == ours)
        return sparse.csr_array((links.data * (1 - lent), links.indices, links.indptr), links.shape)

    def _of_all_pairs(self) -> Features:
        """What a word's pairs say that the one with the best claim may not."""
        pairs, words = self.of_pairs, self.of_words
        related = (pairs["closeness"] > RELATIVE) | (pairs["relation"] == RELATED)
        inward = pairs["posterior"] + np.minimum(pairs["direction"], 0)
        stranger = self.best_pairs(inward + pairs["sway"], ~related)
        by_descent = _BY_DESCENT * (1 - pairs["borrowed share"]) * pairs["closeness"]
        outward = _OUTWARD * np.clip(-pairs["direction"], 0, _MOST_OUTWARD) * ~related
        against = expit(pairs["posterior"]) * (by_descent + outward)
        against = np.append(against, 0)[self.claimant]
        against += from_its_parent(words, np.append(pairs["total"], NO_PAIR)[self.claimant])
        against += _LENT_ABROAD * words["lent abroad"] * (1 - self.guess)
        basic = _BASIC * words["basic"] * np.log1p(words["relatives found"])
        close = self.best_pairs(pairs["guess"], pairs["close look"] > 0)
        return {
            "guess from a close look": np.append(pairs["guess"], _NO_GUESS)[close],
            "with a stranger": np.append(inward, NO_PAIR)[stranger],
            "seems its own": against,
            "caution": words["on record"] - against - basic,
            "synonym's age": self.context.rival(words["age"], 0),
        }

    def _of_misses(self) -> Features:
        """That no source fits tells against a loan as far as the language's loans show theirs."""
        pairs, language, guess = self.of_pairs, self.context.language, self.guess
        missed = np.append(pairs["total"], NO_PAIR)[self.claimant] < 0
        offered = np.append(pairs["has gloss"] * pairs["donor's weight"], 0)[self.claimant]
        plain = (np.bincount(language, guess**2) + 0.5) / (np.bincount(language, guess) + 1)
        return {
            "unlike its donor's word": missed * offered,
            "unmatched among plain loans": missed * plain[language],
        }

    def best_pairs(self, score: np.ndarray, among: np.ndarray | None = None) -> np.ndarray:
        """By word, its pair with the highest score, or -1."""
        best = np.full(self.size, -1)
        order = np.argsort(score, kind="stable")
        order = order if among is None else order[among[order]]
        best[self.sources.word[order]] = order
        return best

    def _with_best_pair(self, of_words: Features, of_pairs: Features) -> Features:
        best = self.best_pairs(of_pairs["claim"])
        pair = {f"pair: {n}": np.append(c, np.float32(NO_PAIR))[best] for n, c in of_pairs.items()}
        # A compound is mostly the language's own work, but not if the donor has all of it.
        covered = (pair["pair: coverage"] > _COVERED) & (pair["pair: total"] > 0)
        whole = expit(pair["pair: posterior"]) * covered
        parts = {
            n: of_words[n] * (1 - whole) for n in ("boundaries", "share of parts", "marked parts")
        }
        parts["part borrowed"] = np.where(whole > 0.5, NONE, of_words["part borrowed"])
        return of_words | pair | parts

    def tables(self, loans: np.ndarray) -> tuple[Features, Features]:
        """By word and by pair, given a first belief in each word's being a loan."""
        word, source = self.sources.word, self.source_word
        of_words = self.of_words | self.context.features(loans)
        of_pairs = self.of_pairs | {"source borrowed": np.where(source >= 0, loans[source], NONE)}
        # A word's cognates share its history, and their chance matches are not the same as its own.
        links, own = self._witnesses, self.of_words["first guess"].clip(*_GUESSES)
        others = links @ logit(loans).clip(*_GUESSES)
        of_words["guess with its cognates"] = (own + others) / (1 + links.sum(1))
        about_word = {
            name: of_words[name[6:]][word] for name in DONOR_FEATURES if name[:6] == "word: "
        }
        return self._with_best_pair(of_words, of_pairs), of_pairs | about_word

    def shares(self, whose: np.ndarray) -> np.ndarray:
        """By pair, from its score. A language's stages have one share, and all at most 1."""
        word, pairs, named = self.sources.word, self.of_pairs, self.of_pairs["named"] > 0
        whose = whose + _ON_RECORD * self.record.agrees(word, self.sources.donor)
        chance = chances(whose + _ON_ITS_WAY * named * expit(pairs["posterior"]), word)
        # What no donor claims needs no unknown one, where a donor that the user named has the word;
        # or where that one's lexicon lacks the meaning, and the word sounds like its other loans.
        lacking = expit(pairs["foreign"]) * pairs["close look"] * (1 - pairs["has gloss"])
        real = np.zeros(self.size)
        np.maximum.at(real, word, np.maximum(expit(pairs["guess"]), lacking) * named)
        unclaimed = 1 - np.bincount(word, chance)[word]
        return np.bincount(self.origin, chance)[self.origin] / (1 - real[word] * unclaimed)

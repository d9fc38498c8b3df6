"""One language among all lexicons: who has its words, and whether by descent or by contact."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sabor.detect.borrower import Borrower
from sabor.detect.inheritance import (
    DOUBT,
    MOST_SHARED,
    contact_prior,
    kinship_prior,
    relate,
)
from sabor.detect.lects import LOCAL, RELATED
from sabor.detect.recipient import Recipient, Word
from sabor.detect.screen import UNASKED, Screen, screen
from sabor.detect.semantics import Keys, Meanings
from sabor.detect.world import SLACK, World
from sabor.sounds.encoding import starts_of

RELATIVE = 0.08  # closeness from which two languages count as related
_ITSELF = 0.9  # and from which loans between them cannot be told from their common words
_NEARER = 0.08  # by how much a relative must be closer than another to count as nearer
_AS_EXPECTED, _MOST_SUPPORT = 0.7, 1.5  # relatives that a count starts from, and the most it tells
_SISTERS = 0.4  # the closeness of sisters, in all, that counts as much as the language's own word
_BRANCH = 0.3  # closeness from which two relatives stand on one branch
_STILL_LENT = 0.3  # the share of the expected loans that no branch explains away
_NOISE = 0.2  # of a ratio between two measures of closeness, in logs
_NAMED = 0.8  # the chance of contact with a donor that the user names
_FEW = 20  # words, below which relatives are asked for neighbouring meanings too
_WITNESS = 4.0  # the score from which a relative's word for another meaning counts
_HEADWORD = 3.0  # and from which the language's own dictionary is taken to have the word
_OVERLAP = 100  # years
_STRONGEST = 14.0  # nats; beyond this, a better score shows only a liker transcription
_SUREST = 20_000.0  # the same as a likelihood ratio, in the choice between donors
CLOSEST = 0.7  # closeness
_SAME_SET = 8.0  # the score of two words that the user has put in one cognate set
FAINTEST = -1.0  # the score below which a match is not counted at all
_FAINT = 0.002  # the chance below which a link only takes up memory
_ANY_SWAY = 0.1  # that a lender of the region has, even far from its home
_WORTH_A_LOOK = 1.0  # the score from which a lone match with some other lexicon is weighed


class Links(NamedTuple):
    """Matches of a language's words with words of the list's other languages."""

    word: np.ndarray
    other: np.ndarray  # an entry of `World.listed`
    chance: np.ndarray  # that the two are one word, by descent or by borrowing


class Lookalikes(NamedTuple):
    word: np.ndarray
    lexicon: np.ndarray
    odds: np.ndarray  # that the word passed between the two languages


class LoneMatches(NamedTuple):
    """Single words that match a lexicon which gets no close look."""

    word: np.ndarray
    donor: np.ndarray
    entry: np.ndarray
    prior: np.ndarray  # of the entry, given the word's meaning


class Neighbourhood:
    """Tables are by word and lexicon, and a twin's words stand in the column of its donor."""

    def __init__(
        self,
        world: World,
        number: int,
        words: Sequence[Word],
        places: np.ndarray,
        odds: np.ndarray,
        sounds: np.ndarray,
        named: Collection[Sequence[int]] = (),
    ) -> None:
        """`places` says which of the language's words in `world` the first of `words` are."""
        self.world, self.number, self.lect = world, number, world.lects[number]
        self.words, self.odds = Recipient(words), odds
        self.borrower = Borrower(self.words, odds, sounds, world.indexes)
        self.meanings = Meanings(self.words.meanings)
        lects, first = world.lects, world.first_listed

        self.relation, self.distance = lects.relation(self.lect), lects.distance(self.lect)
        self.sway = world.sway[number]
        # What any stage of this language has lent, its neighbours cannot lend back to it.
        self.lead = self.sway - world.sway[:, lects.language == lects.language[number]].max(1)
        self.contact = contact_prior(lects, self.lect, world.is_listed, self.sway)
        self._named = [group[0] for group in named]
        self.contact[self._named] = np.maximum(self.contact[self._named], _NAMED)
        self.score, self.ratio, self.entry = self._screen(self.meanings.same)
        if len(words) < _FEW:
            self._widen()
        self.headword = self._headwords(places)
        self.score -= np.float32(self.borrower.phonotactics.doubt) * (self.score > UNASKED)
        self.entry[:, first:] += world.first_entry[first]
        self.apart = self._heed_cognate_sets(places)
        # The language's own dictionary is no witness, though its other stages and varieties are.
        self.score[:, world.twin == world.twin[number]] = UNASKED
        kinship = kinship_prior(self.relation, world.is_listed, len(words))
        listed = self.score[:, first:].copy(), self.entry[:, first:] - world.first_entry[first]
        self._merge_twins()
        self.asked = self.score > UNASKED
        self.relations = relate(self.score, self.words, self.odds, kinship, self.contact, self.sway)
        self.closeness = self.relations.closeness
        self.related = (self.closeness > RELATIVE) | (self.relation == RELATED)
        self._heed_the_branches()
        self._heed_the_tree()
        self.likelihood = np.exp(np.minimum(self.score, _STRONGEST) - DOUBT) * self.asked
        expected = np.minimum(self.relations.cognate + self.relations.loan, MOST_SHARED)
        self.match = posterior(expected, self.likelihood)
        self.links = self._links(*listed, expected[:, world.twin[first:]])

    def _screen(self, keys: Keys) -> Screen:
        return screen(self.borrower, keys, self.world.indexes, self.relation, self.contact)

    def _widen(self) -> None:
        """A few words have few witnesses, so relatives are asked for neighbouring meanings too."""
        wider = self._screen(self.meanings.keys)
        better = (wider.score > np.maximum(self.score, _WITNESS)) & (self.relation == RELATED)
        for table, found in zip((self.score, self.ratio, self.entry), wider, strict=True):
            table[better] = found[better]

    def _headwords(self, places: np.ndarray) -> np.ndarray:
        """By word, its entry in the language's own dictionary, or else that in the list."""
        world, twin = self.world, self.world.twin[self.number]
        found = (self.score[:, twin] > _HEADWORD) & (twin < world.first_listed)
        return np.where(found, self.entry[:, twin], world.first_entry[self.number] + places)

    def _heed_cognate_sets(self, places: np.ndarray) -> np.ndarray:
        """Let the user's sets overrule the screen. Returns where they keep two words apart."""
        world, apart = self.world, np.zeros(self.score.shape, bool)
        sets, first = world.cognate_set, world.first_listed_entry
        ours = sets[world.first_entry[self.number] - first + places]
        if not ours.any():
            return apart
        listed = slice(world.first_listed, None)
        apart[:, listed] = (ours > 0)[:, None] & (sets[self.entry[:, listed] - first] > 0)
        members, starts = np.argsort(sets, kind="stable"), starts_of(np.bincount(sets))
        for word in np.flatnonzero(ours):
            theirs = members[starts[ours[word]] : starts[ours[word] + 1]] + first
            columns = world.lexicon_of(theirs)
            # Some lists number their sets anew for each concept, so the meaning must agree too.
            agrees = np.isin(theirs - first, world.listed.entries_for(self.words.meanings[word]))
            cells = word, columns[agrees]
            self.entry[cells], apart[cells] = theirs[agrees], False
            self.score[cells] = np.maximum(self.score[cells], _SAME_SET)
        return apart

    def _merge_twins(self) -> None:
        twin = self.world.twin
        for column in np.flatnonzero(twin != np.arange(len(twin))):
            # Where the two fit about as well, the user's word is the one to cite.
            better = (self.score[:, column] > UNASKED) & (
                self.score[:, column] > self.score[:, twin[column]] - 1
            )
            for table in (self.score, self.ratio, self.entry, self.apart):
                table[better, twin[column]] = table[better, column]
            self.score[:, column] = UNASKED

    def _heed_the_branches(self) -> None:
        """A relative is as close as the rest of its branch, though it may have lent words too."""
        known = np.flatnonzero(self.related & self.asked.any(0))
        ours, between = self.closeness[known], self.world.closeness[np.ix_(known, known)]
        branch = between * (between > np.maximum(ours, _BRANCH) + _NEARER)  # [sister, relative]
        branch = (branch + _SISTERS * np.eye(len(known))).astype(np.float32)
        branch /= branch.sum(0)
        cognate, loan = self.relations.cognate[:, known], self.relations.loan[:, known]
        more = np.maximum(cognate @ branch - cognate, 0)
        self.relations.cognate[:, known] = cognate + more
        self.relations.loan[:, known] = np.maximum(loan - more, _STILL_LENT * loan)
        self.closeness[known] = np.maximum(ours, ours @ branch)

    def _heed_the_tree(self) -> None:
        """A language that shares more with a relative than its own sisters do has borrowed it."""
        table, known = self.world.closeness, self.related & self.asked.any(0)
        ours, between = table[self.number, known], table[np.ix_(known, known)]
        # [sister, relative]: a sister is nearer to this language than the relative is to either.
        sisters = ours[:, None] * (ours[:, None] > np.maximum(ours, between) + _NEARER)
        weight = sisters.sum(0)
        expected = ((sisters * between).sum(0) + _SISTERS * ours) / (weight + _SISTERS)
        lead = np.log((ours + SLACK) / (expected + SLACK))
        # A list that is well transcribed matches all its relatives better than they match.
        lead -= max(np.median(lead), 0) if len(lead) else 0
        moved = self.relations.cognate[:, known] * (1 - np.exp(-np.maximum(lead - _NOISE, 0)))
        self.relations.cognate[:, known] -= moved
        self.relations.loan[:, known] += moved

    def _links(self, score: np.ndarray, entry: np.ndarray, expected: np.ndarray) -> Links:
        word, column = np.nonzero(score[:, : len(self.world.languages)] > FAINTEST)
        score = score[word, column]
        chance = posterior(expected[word, column], np.exp(np.minimum(score, _STRONGEST) - DOUBT))
        kept = chance > _FAINT
        return Links(word[kept].astype(np.int32), entry[word, column][kept], chance[kept])

    @cached_property
    def cognates(self) -> np.ndarray:
        """The matches that may be by descent: with relatives, and not against the user's sets."""
        return self.match * self.related * ~self.apart

    @cached_property
    def lent_by_relatives(self) -> np.ndarray:
        """How far a lexicon may have the word from a relative that has it by common descent."""
        lenders = np.flatnonzero(self.related & self.world.sway.any(0))
        cognate, loan = self.relations.cognate[:, lenders], self.relations.loan[:, lenders]
        inherited = self.cognates[:, lenders] * cognate / (cognate + loan)
        return np.minimum(inherited @ self.world.sway[:, lenders].T, 1)

    @cached_property
    def expected_cognates(self) -> np.ndarray:
        return self.relations.cognate * (self.asked & self.related)

    @cached_property
    def _supports(self) -> tuple[np.ndarray, np.ndarray]:
        """[word, number of the nearest relatives], and by lexicon the number of nearer ones."""
        order = np.argsort(-self.closeness, kind="stable")
        order = order[self.related[order]]
        sums = np.zeros((2, len(self.words), len(order) + 1), np.float32)
        for each, table in zip(sums, (self.cognates, self.expected_cognates), strict=True):
            np.cumsum(table[:, order], axis=1, out=each[:, 1:])
        found, expected = sums + _AS_EXPECTED
        nearer = np.searchsorted(-self.closeness[order], -(self.closeness + _NEARER))
        return np.minimum(found / expected, _MOST_SUPPORT), nearer

    def support(self, word: np.ndarray, lexicon: np.ndarray) -> np.ndarray:
        """How far the relatives nearer than a lexicon have the word; 1 is as often as expected."""
        table, nearer = self._supports
        return table[word, nearer[lexicon]]

    @cached_property
    def parents(self) -> list[int]:
        """The living languages that this one arose from, unless the user names them as donors."""
        lects = self.world.lects
        living = lects.ancestors(self.lect) & np.isinf(lects.until)
        living &= lects.language != lects.language[self.number]
        return [number for number in np.flatnonzero(living).tolist() if number not in self._named]

    @cached_property
    def possible(self) -> np.ndarray:
        """By lexicon. None borrows from itself, its past, its descendants or a later language.

        An ancestor that went on being written, as Latin was, can still lend. What a creole has
        from the living language that it arose from is its own, unless the user names that donor.
        """
        lects = self.world.lects
        past = lects.ancestors(self.lect) & (lects.reach == LOCAL) & np.isfinite(lects.until)
        past[self.parents] = True
        # A donor's `since` is rough, so an old stage needs a century or two in common with it.
        in_time = lects.since <= self.lect.until - _OVERLAP
        in_time &= ~lects.descendants(self.lect)
        return in_time & ~past & (lects.language != lects.language[self.number])

    @cached_property
    def lookalikes(self) -> Lookalikes:
        """The matches with possible donors, with their odds against chance and descent."""
        word, lexicon = cells = np.nonzero(self.score > FAINTEST)
        cognate = self.relations.cognate[cells] * np.minimum(self.support(*cells), 1)
        loan, likelihood = self.relations.loan[cells], np.minimum(self.likelihood[cells], _SUREST)
        as_cognate, closeness = cognate * likelihood, self.closeness[lexicon]
        # The closest relatives share even the loans, and so do not show a word to be inherited.
        inherited = np.zeros(len(self.words), np.float32)
        np.maximum.at(inherited, word, as_cognate * (closeness < CLOSEST))
        odds = loan * likelihood / (1 - loan + np.maximum(inherited[word], as_cognate))
        kept = self.possible[lexicon] & (closeness < _ITSELF) & (odds > 0)
        return Lookalikes(word[kept], lexicon[kept], odds[kept])

    def lone_matches(self, chosen: Collection[int]) -> list[LoneMatches]:
        """Of the lexicons with no close look: among the lenders, the strangers and the relatives.

        A fellow borrower often has the liker word, which must not hide that of the lender.
        """
        others = ~np.isin(np.arange(len(self.related)), list(chosen))
        lenders = self.sway > _ANY_SWAY
        groups = lenders, ~lenders & ~self.related, ~lenders & self.related
        word, lexicon, odds = self.lookalikes
        worth = np.flatnonzero(others[lexicon] & (self.score[word, lexicon] > _WORTH_A_LOOK))
        order = worth[np.argsort(-odds[worth], kind="stable")]
        return [self._first_matches(order[group[lexicon[order]]]) for group in groups]

    def _first_matches(self, order: np.ndarray) -> LoneMatches:
        """Each word's first, of some of the `lookalikes`."""
        word, lexicon, _ = self.lookalikes
        best = order[np.unique(word[order], return_index=True)[1]]
        cells = word[best], lexicon[best]
        prior = np.exp(np.minimum(self.score[cells] - self.ratio[cells], 0))
        return LoneMatches(*cells, self.entry[cells], prior)


def posterior(prior: np.ndarray, likelihood: np.ndarray | float) -> np.ndarray:
    return prior * likelihood / (1 - prior + prior * likelihood)

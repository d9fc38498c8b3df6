"""What is on record of the list's words and of their likes: who borrowed them, from whom."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from sabor.catalogs.meanings import gloss_of
from sabor.detect.contacts import Neighbourhood, posterior
from sabor.detect.lects import RELATED, UNRELATED
from sabor.detect.spread import Features
from sabor.detect.world import World
from sabor.learn.codes import joint
from sabor.lexicons.etymologies import etymologies
from sabor.lexicons.meanings import content_words

_LIKELY, _PLAIN = 2.0, 7.0  # scores from which a match is asked, and counts half in any lexicon
# Closeness: of a language that shares no cognates, of a sister, and of a mere variety.
_NONE, _SISTER, _VARIETY = 0.05, 0.28, 0.6
# The record says "from" for descent too, as of the Arabic words of Maltese.
_PERHAPS_AN_ANCESTOR = 0.5  # closeness
_UNCONFIRMED = 0.6  # what a loan on record counts for, where its source is not seen to fit
_EXPECTED = 20  # times as likely is a match with a word that is known to have come from here
_FAINT = 0.05  # the chance below which a match is too doubtful to stand for a word on record
_FARTHER = 0.5  # a lender so much less close than its borrower stands outside our branch


def recorded_loans(world: World, entries: np.ndarray, meanings: Sequence[str]) -> np.ndarray:
    """By entry, its place in the `etymologies` or -1. `meanings` are those of the like words."""
    known = etymologies()
    loans = known.find(*world.record_keys(entries))
    lender = world.recorded_lenders[known.lender[loans]]
    closeness = world.closeness[world.twin[world.lexicon_of(entries)], lender]
    loans[(lender >= 0) & (closeness > _PERHAPS_AN_ANCESTOR)] = -1
    for i in np.flatnonzero(loans >= 0).tolist():
        if sense := known.senses.get(loans[i]):
            gloss = gloss_of(meanings[i]) or meanings[i].strip("'")
            if set(content_words(sense)).isdisjoint(content_words(gloss)):
                loans[i] = -1
    return loans


def recorded_source(world: World, loan: int, meaning: str) -> int:
    """The entry of a loan's source, if it has the meaning; or else -1.

    Without the meaning, the record may speak of a homograph: Latin malus is ‘bad’ or ‘apple tree’.
    """
    known, dictionaries = etymologies(), world.library.index()
    entries = dictionaries.entries_for(meaning)
    entries = entries[dictionaries.spelling[entries] == known.source[loan]]
    entries = entries[world.lexicon_of(entries) == world.recorded_lenders[known.lender[loan]]]
    return int(entries[0]) if len(entries) else -1


class OwnRecord:
    """Of the list's words themselves, in the few languages that the record has. By word."""

    def __init__(self, world: World, headwords: np.ndarray, meanings: Sequence[str]) -> None:
        """A word in IPA or in another spelling is found by its entry in its own dictionary."""
        self._world, known = world, etymologies()
        listed = world.first_listed_entry + np.arange(len(meanings))
        keys = world.record_keys(listed)
        entries = np.where((known.find(*keys) >= 0) | known.are_inherited(*keys), listed, headwords)
        loan = recorded_loans(world, entries, meanings)
        self.lender = np.where(loan >= 0, known.lender[loan], -1)  # one of `known.lenders`
        self.inherited = known.are_inherited(*world.record_keys(entries)) & (loan < 0)
        # From 1 for a loan to -1 for an ancestor's word.
        self.says = 1.0 * (loan >= 0) - self.inherited
        self._direct = np.zeros(len(loan), bool)  # whether the lender is the last on the word's way
        for word in np.flatnonzero(loan >= 0).tolist():
            self._direct[word] = bool(known.source[loan[word]])
            if self._direct[word] and recorded_source(world, loan[word], meanings[word]) < 0:
                self.says[word] = _UNCONFIRMED

    def agrees(self, word: np.ndarray, donor: np.ndarray) -> np.ndarray:
        """By pair: up to 1 with the recorded lender, and down to -1 with another one."""
        world = self._world
        language = np.append(world.lects.language, -1)
        same = language[world.recorded_lenders[self.lender[word]]] == language[donor]
        return np.where(same, 1, -1) * (self.says * self._direct)[word]


class Likes(NamedTuple):
    """Matches of a language's words with words that are known to be loans where they stand."""

    word: np.ndarray
    borrower: np.ndarray  # a lexicon
    loan: np.ndarray  # in the `etymologies`
    real: np.ndarray  # the chance that the match is no accident

    @classmethod
    def among(
        cls,
        world: World,
        meanings: Sequence[str],
        word: np.ndarray,
        entry: np.ndarray,
        real: np.ndarray,
    ) -> "Likes":
        """`meanings` is by word, and the rest by match."""
        loan = recorded_loans(world, entry, np.array(meanings, object)[word].tolist())
        borrower = world.twin[world.lexicon_of(entry)]
        return cls(*(column[loan >= 0] for column in (word, borrower, loan, real)))

    @classmethod
    def screened(cls, near: Neighbourhood) -> "Likes":
        word, _ = cells = np.nonzero(near.score > _LIKELY)
        real = np.maximum(near.match[cells], expit(near.score[cells] - _PLAIN))
        return cls.among(near.world, near.words.meanings, word, near.entry[cells], real)


class _Lenders(NamedTuple):
    """How each of `Etymologies.lenders` stands to one language."""

    closeness: np.ndarray  # 0 where it has no lexicon to measure that by, and 1 for an ancestor
    stranger: np.ndarray
    at_home: np.ndarray  # the language is of its group
    apart: np.ndarray  # yet it is known to be another language
    itself: np.ndarray  # it is the language, or a stage of it

    @classmethod
    def of(cls, world: World, number: int) -> "_Lenders":
        lects, lect, lenders = world.lects, world.lects[number], etymologies().lenders
        lexicon = world.recorded_lenders
        itself = lects.language == lects.language[number]
        closeness = np.where(itself, 1, world.closeness[number])
        apart = np.append(closeness < _VARIETY, False)[lexicon]
        closeness = np.append(np.where(lects.ancestors(lect), 1, closeness), 0)[lexicon]
        related = np.append(lects.relation(lect) == RELATED, False)[lexicon]
        related |= np.array([each.family in lect.lineage for each in lenders])
        # A language that Glottolog does not place stands where its closest variety does.
        nearest = int((world.closeness[number] * lects.is_placed).argmax())
        like_it = not lects.is_placed[number] and world.closeness[number, nearest] > _VARIETY
        lineage = lects[nearest if like_it else number].lineage
        at_home = np.array([each.home in lineage for each in lenders])
        stranger = ~related & (closeness < _NONE)
        return cls(closeness, stranger, at_home, apart, np.append(itself, False)[lexicon])


class Record:
    """For one language. Arrays are by match."""

    def __init__(self, world: World, number: int, likes: Likes, words: int) -> None:
        lects, known, lenders = world.lects, etymologies(), _Lenders.of(world, number)
        self._likes = likes
        lender, first = known.lender[likes.loan], known.first[likes.loan]
        closeness = world.closeness[number, likes.borrower]
        self._of_a_sister = closeness > _SISTER

        def is_outside(each: np.ndarray) -> np.ndarray:
            farther = (lenders.closeness[each] < _FARTHER * closeness) & ~lenders.at_home[each]
            return lenders.stranger[each] | farther

        # What an ancestor such as Latin has borrowed, its descendants may inherit.
        ancient = lects.ancestors(lects[number]) & (lects.language != lects.language[number])
        self._borrowed = likes.real * is_outside(lender) * ~ancient[likes.borrower]
        self._from_afar = is_outside(first)
        self._stranger = lects.relation(lects[number]) == UNRELATED  # by lexicon
        # Strangers of one family stand on one side, and each of our relatives on a side of its own.
        self._side = np.where(self._stranger, lects.stock, len(lects) + lects.language)
        abroad = self._stranger[likes.borrower]
        # A relative may have had a word from our group first, and have passed it on to us.
        lent = abroad & (lenders.at_home[lender] | lenders.at_home[first]) | lenders.itself[lender]
        self._lent = lent * posterior(likes.real, _EXPECTED)
        # A relative that lends abroad, as Persian does, lends to its own group too.
        our_own = lenders.at_home[first] & ~lenders.apart[first]
        self._began_here = _best(likes.word, self._lent * our_own, words)  # by word

    def of_words(self) -> Features:
        def loans(among: np.ndarray) -> np.ndarray:
            found = _best(self._likes.word, self._borrowed * among, len(self._began_here))
            return found * (1 - self._began_here)

        return {
            "lent abroad": self._began_here,
            "a sister's loan": loans(self._of_a_sister),
            "from afar": loans(self._from_afar),
        }

    def from_here(self, word: np.ndarray, donor: np.ndarray, real: np.ndarray) -> np.ndarray:
        """By pair, given that its match is real, which has the chance `real`.

        Where Portuguese has a word from our side, so has its relative Spanish. Where the word
        began here, so has any stranger.
        """
        likes = self._likes
        both = joint(np.append(word, likes.word), self._side[np.append(donor, likes.borrower)])
        lent = _best(both[len(word) :], self._lent, both.max(initial=0) + 1)[both[: len(word)]]
        lent = np.maximum(lent, self._began_here[word] * self._stranger[donor])
        return np.minimum(lent / np.maximum(real, _FAINT), 1).astype(np.float32)


def _best(group: np.ndarray, chances: np.ndarray, size: int) -> np.ndarray:
    found = np.zeros(size)
    np.maximum.at(found, group, chances)
    return found

"""What is on record of the like words in other languages: who borrowed them, and from whom.

The language's own dictionary is never asked, so no word's origin is simply looked up.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from sabor.catalogs.meanings import gloss_of
from sabor.detect.contacts import Neighbourhood
from sabor.detect.lects import RELATED, UNRELATED
from sabor.detect.spread import Features
from sabor.detect.world import World
from sabor.learn.codes import joint
from sabor.lexicons.etymologies import etymologies
from sabor.lexicons.meanings import content_words

_LIKELY, _PLAIN = 2.0, 7.0  # scores from which a match is asked, and counts half in any lexicon
# Closeness: of a language that shares no cognates, of a sister, and of a mere variety.
_NONE, _SISTER, _VARIETY = 0.05, 0.28, 0.6
_FARTHER = 0.5  # a lender so much less close than its borrower stands outside our branch


def recorded_loans(world: World, entries: np.ndarray, meanings: Sequence[str]) -> np.ndarray:
    """By entry, its place in the `etymologies` or -1. `meanings` are those of the like words."""
    known = etymologies()
    loans = known.find(world.donor_keys[world.lexicon_of(entries)], world.spellings(entries))
    for i in np.flatnonzero(np.isin(loans, list(known.senses))):
        gloss = gloss_of(meanings[i]) or meanings[i].strip("'")
        if set(content_words(known.senses[loans[i]])).isdisjoint(content_words(gloss)):
            loans[i] = -1
    return loans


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

    @classmethod
    def of(cls, world: World, number: int) -> "_Lenders":
        lects, lect, lenders = world.lects, world.lects[number], etymologies().lenders
        numbers = {donor.name: i for i, donor in enumerate(world.library.donors)}
        lexicon = np.array([numbers.get(each.name, -1) for each in lenders])
        itself = lects.language == lects.language[number]
        closeness = np.where(itself, 1, world.closeness[number])
        apart = np.append(closeness < _VARIETY, False)[lexicon]
        closeness = np.append(np.where(lects.ancestors(lect), 1, closeness), 0)[lexicon]
        related = np.append(lects.relation(lect) == RELATED, False)[lexicon]
        related |= np.array([each.family in lect.lineage for each in lenders])
        at_home = np.array([each.home in lect.lineage for each in lenders])
        return cls(closeness, ~related & (closeness < _NONE), at_home, apart)


class Record:
    """For one language. Arrays are by match."""

    def __init__(self, world: World, number: int, likes: Likes) -> None:
        lects, known, lenders = world.lects, etymologies(), _Lenders.of(world, number)
        self._likes, self._stock = likes, lects.stock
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
        abroad = lects.relation(lects[number])[likes.borrower] == UNRELATED
        self._lent = likes.real * abroad * (lenders.at_home[lender] | lenders.at_home[first])
        # A relative that lends abroad, as Persian does, lends to its own group too.
        self._our_own = lenders.at_home[first] & ~lenders.apart[first]

    def of_words(self, size: int) -> Features:
        return {
            name: _best(self._likes.word, chances, size)
            for name, chances in (
                ("lent abroad", self._lent * self._our_own),
                ("a sister's loan", self._borrowed * self._of_a_sister),
                ("from afar", self._borrowed * self._from_afar),
            )
        }

    def from_here(self, word: np.ndarray, donor: np.ndarray) -> np.ndarray:
        """By pair. Where Portuguese has a word from our side, so has its relative Spanish."""
        likes = self._likes
        both = joint(np.append(word, likes.word), self._stock[np.append(donor, likes.borrower)])
        return _best(both[len(word) :], self._lent, both.max(initial=0) + 1)[both[: len(word)]]


def _best(group: np.ndarray, chances: np.ndarray, size: int) -> np.ndarray:
    found = np.zeros(size)
    np.maximum.at(found, group, chances)
    return found

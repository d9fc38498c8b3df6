"""Where else a word is found: among the language's relatives, the donor's, and strangers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from sabor._util.compiled import kernel
from sabor.detect.age import CHANCES, CIRCLES, Circles, circle_of, oldness
from sabor.detect.contacts import FAINTEST, RELATIVE, Neighbourhood
from sabor.detect.inheritance import replacement_rates
from sabor.detect.lects import LOCAL, NOWHERE, RELATED
from sabor.detect.screen import UNASKED
from sabor.detect.spheres import SOME_SWAY

Features = dict[str, np.ndarray]

NONE = -1.0  # a share of nothing
_SIDE = 0.04  # by how much a language must be closer to one of two, to stand on its side
_OURS, _THEIRS, _BEYOND = range(3)
_CLEAR, _BEYOND_CHANCE = 3.5, 6.0  # scores at which a match is as likely real as not
_LIKEST = 1000.0  # the likelihood ratio beyond which one relative's word tells no more
_LARGEST = 1e200  # a product that 64 bits still hold after one more factor
# The share of old words that the sisters have lost, or keep under another meaning.
_LONE_SURVIVOR = 0.25
_LEAD = (-10.0, 2.0)  # nats by which one match can be trusted to be worse or better than another
_AHEAD = 0.45  # the lead in sway from which another language counts as a borrower
_FAR = 0.3  # closeness
_NEARBY = 1500  # kilometres


def end_to_end(tables: Sequence[Features]) -> Features:
    return {
        name: np.concatenate([table[name] for table in tables], dtype=np.float32, casting="unsafe")
        for name in tables[0]
    }


def _best_among(near: Neighbourhood, lexicons: np.ndarray) -> np.ndarray:
    """By word, its best score with these; 0 if they have no word to compare."""
    best = near.score[:, lexicons].max(1, initial=UNASKED)
    return np.where(best > UNASKED, best.clip(-3), 0)


def _share(found: np.ndarray, of: np.ndarray) -> np.ndarray:
    return np.where(of > 0, found / np.maximum(of, 1), NONE)


class _Witnesses(NamedTuple):
    """[word, lexicon]."""

    asked: np.ndarray
    likelihood: np.ndarray  # ratio, of having the word against chance
    apart: np.ndarray  # by the user's cognate sets
    found: np.ndarray


@kernel(nogil=True, fastmath=True)
def _testimony(
    witnesses: _Witnesses, word: np.ndarray, row: np.ndarray, group: np.ndarray, groups: int
) -> np.ndarray:
    """[pair, group, each of `Circles` and then the lexicons that have the word].

    `group[row]` is by lexicon, and has -1 for those left out.
    """
    sums = np.zeros((len(word), groups, len(CHANCES) + 2), np.float32)
    members = [np.flatnonzero(each >= 0) for each in group]
    # A log takes long, so the ratios are multiplied as far as they safely can be.
    products = np.ones((groups, len(CHANCES)))
    for pair, w in enumerate(word):
        for lexicon in members[row[pair]]:
            if not witnesses.asked[w, lexicon]:
                continue
            mine = group[row[pair], lexicon]
            ratio = 0 if witnesses.apart[w, lexicon] else witnesses.likelihood[w, lexicon]
            sums[pair, mine, 0] += 1
            sums[pair, mine, -1] += witnesses.found[w, lexicon]
            for k in range(len(CHANCES)):
                products[mine, k] *= 1 + CHANCES[k] * (min(ratio, _LIKEST) - 1)
                if not 1 / _LARGEST < products[mine, k] < _LARGEST:
                    sums[pair, mine, k + 1] += np.log(products[mine, k])
                    products[mine, k] = 1
        for mine in range(groups):
            for k in range(len(CHANCES) if sums[pair, mine, 0] else 0):
                sums[pair, mine, k + 1] += np.log(products[mine, k])
                products[mine, k] = 1
    return sums


class Spread:
    def __init__(self, near: Neighbourhood) -> None:
        self._near, self._rate = near, replacement_rates(near.words, near.odds)
        found = np.where(near.related, near.cognates > 0.5, near.score > _CLEAR)
        self._witnesses = _Witnesses(near.asked, near.likelihood, near.apart, found)
        self._circle, self._strangers = circle_of(near.closeness), self._among_strangers()
        self._concept = self._rate, near.odds, self._strangers["in families"]

    def _count(
        self, word: np.ndarray, row: np.ndarray, group: np.ndarray, sides: int
    ) -> np.ndarray:
        """[sum, side, pair, circle]."""
        sums = _testimony(self._witnesses, word, row, group, sides * len(CIRCLES))
        return sums.reshape(len(word), sides, len(CIRCLES), sums.shape[2]).transpose(3, 1, 0, 2)

    def of_words(self) -> Features:
        """Among the language's own relatives, and in the rest of the world."""
        near, word = self._near, np.arange(len(self._near.words))
        group = np.where(near.related, self._circle, -1)[None]
        *circles, found = self._count(word, 0 * word, group, 1)[:, 0]
        lects = near.world.lects
        lenders = (near.sway > SOME_SWAY) & (near.lead > 0) & ~near.related & near.possible
        return {
            "age": oldness(Circles(*circles), *self._concept),
            "relatives found": found.sum(1),
            "relatives asked": circles[0].sum(1),
            "against expectation": self._excess(near.related),
            # Cognates thin out with distance, but a word that has travelled does not.
            "in far relatives": self._excess(near.closeness < _FAR),
            "in old relatives": self._excess(np.isfinite(lects.until) & (lects.reach == LOCAL)),
            "in an ancestor": _best_among(near, lects.ancestors(near.lect)),
            "in its parent": near.match[:, near.parents].max(1, initial=0),
            "in a lender": _best_among(near, lenders),
            **self._strangers,
        }

    def _excess(self, lexicons: np.ndarray) -> np.ndarray:
        """By word, the log of how many of these relatives have it, over the number expected."""
        near, chosen = self._near, lexicons.astype(np.float32)
        return np.log((near.cognates @ chosen + 0.5) / (near.expected_cognates @ chosen + 0.5))

    def _among_strangers(self) -> Features:
        near, size = self._near, len(self._near.words)
        # That the language's own borrowers have a word says nothing of where it got it.
        others = ~near.related & (near.lead > -_AHEAD)
        word, lexicon = cells = np.nonzero((near.score > FAINTEST) & others)
        unexplained = 1 - near.lent_by_relatives[cells]
        anywhere = expit(near.score[cells] - _BEYOND_CHANCE)
        real, family = anywhere * unexplained, near.world.lects.stock
        by_family, by_any = np.zeros((2, size, family.max() + 2), np.float32)
        np.maximum.at(by_family, (word, family[lexicon]), real)
        np.maximum.at(by_any, (word, family[lexicon]), anywhere)
        nearby = (near.distance != NOWHERE) & (near.distance < _NEARBY)
        next_door = near.match[cells] * unexplained * nearby[lexicon]
        return {
            "in strangers": np.bincount(word, real, size),
            "in families": by_family.sum(1),
            "in any families": np.log1p(by_any.sum(1)),
            "in a second family": np.partition(by_family, -2)[:, -2],
            "in neighbours": np.bincount(word, next_door, size),
        }

    def _sides(self, donors: np.ndarray) -> np.ndarray:
        """[donor, lexicon]: its side of the tree and its circle there, as one number."""
        near, lects = self._near, self._near.world.lects
        theirs = near.world.closeness[donors]
        relation, depth = (
            np.array([ask(lects[number]) for number in donors]).reshape(theirs.shape)
            for ask in (lects.relation, lects.shared_depth)
        )
        kin, ours_too = (theirs > RELATIVE) | (relation == RELATED), lects.shared_depth(near.lect)
        # Where Glottolog has all three, its tree is better than our measure.
        placed = (ours_too > 0) & lects.is_placed & lects.is_placed[near.number]
        placed = placed & lects.is_placed[donors, None]
        lead = np.where(placed, depth - ours_too, theirs - near.world.closeness[near.number])
        ours = near.related & (~kin | (lead < -_SIDE))
        side = np.select(
            [ours, kin & (~near.related | (lead > _SIDE)), kin], [_OURS, _THEIRS, _BEYOND], -1
        )
        circle = np.tile(self._circle, (len(donors), 1))
        circle[side == _THEIRS] = circle_of(theirs[side == _THEIRS])
        other = np.arange(len(lects)) != donors[:, None]
        return np.where((side >= 0) & other, side * len(CIRCLES) + circle, -1)

    def of_pairs(self, word: np.ndarray, donor: np.ndarray) -> Features:
        """On the language's side of the tree, on the donor's side, and beyond both."""
        near = self._near
        rate, odds, abroad = (column[word] for column in self._concept)
        donors, row = np.unique(donor, return_inverse=True)
        counts = self._count(word, row, self._sides(donors), 3)
        circles, asked, found = counts[:-1], counts[0].sum(2), counts[-1].sum(2)
        ours, none = circles[:, _OURS], np.zeros(len(word), int)
        # Strangers have a donor's word because it lent it, which casts no doubt on its age there.
        # To be cognate with the donor's word, ours must be as old as their common ancestor.
        here, there, descent = oldness(
            Circles(*np.hstack([ours, circles[:, _THEIRS], ours + circles[:, _BEYOND]])),
            np.tile(rate, 3),
            np.tile(odds, 3),
            np.hstack([abroad, none, abroad]),
            np.hstack([none, none, self._circle[donor] + 1]),
        ).reshape(3, -1)
        descent *= near.related[donor]
        descent = np.log(_LONE_SURVIVOR + (1 - _LONE_SURVIVOR) * np.exp(descent))
        loan, cognate = near.relations.loan[word, donor], near.relations.cognate[word, donor]
        # A creole has its words from the language that it arose from, though a donor has them too.
        own = cognate * np.exp(descent)
        for parent in near.parents:
            lead = (near.score[word, parent] - near.score[word, donor]).clip(*_LEAD) / 2
            own += near.relations.cognate[word, parent] * near.match[word, parent] * np.exp(lead)
        return {
            "age here": here,
            "age there": there,
            "borrowed share": loan / (loan + own),
            "support": np.log(near.support(word, donor)),
            "our side found": found[_OURS],
            "our side asked": asked[_OURS],
            "their side found": found[_THEIRS],
            "their side asked": asked[_THEIRS],
            "their share": _share(found[_THEIRS], asked[_THEIRS]),
        }

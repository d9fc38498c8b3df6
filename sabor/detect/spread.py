"""Where else a word is found: among the language's relatives, the donor's, and strangers."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from sabor._util.compiled import kernel
from sabor.detect.age import CHANCES, CIRCLES, Circles, circle_of, oldness
from sabor.detect.contacts import RELATIVE, Neighbourhood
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
_LONE_SURVIVOR = (
    0.25  # share of old words that the sisters have lost, or keep under another meaning
)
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
    return np.where(of > 0.02, found / np.maximum(of, 0.02), NONE)


@kernel(nogil=True)
def _sums(
    tables: np.ndarray, word: np.ndarray, row: np.ndarray, group: np.ndarray, groups: int
) -> np.ndarray:
    """[pair, group, table], from [word, lexicon, table]. `group[row]` has -1 for those left out."""
    found = np.zeros((len(word), groups, tables.shape[2]), np.float32)
    for pair in range(len(word)):
        for lexicon in range(group.shape[1]):
            mine = group[row[pair], lexicon]
            if mine >= 0:
                for table in range(tables.shape[2]):
                    found[pair, mine, table] += tables[word[pair], lexicon, table]
    return found


class Spread:
    def __init__(self, near: Neighbourhood) -> None:
        self._near, self._rate = near, replacement_rates(near.words, near.odds)
        gain = (np.minimum(near.likelihood, _LIKEST) * ~near.apart - 1) * near.asked
        found = np.where(near.related, near.cognates > 0.5, near.score > _CLEAR)
        tables = [near.asked, *(np.log1p(np.float32(chance) * gain) for chance in CHANCES)]
        self._tables = np.stack([*tables, found], axis=2, dtype=np.float32)
        self._circle, self._strangers = circle_of(near.closeness), self._among_strangers()
        self._concept = self._rate, near.odds, self._strangers["in families"]

    def _count(
        self, word: np.ndarray, row: np.ndarray, group: np.ndarray, sides: int
    ) -> np.ndarray:
        """[table, side, pair, circle]."""
        sums = _sums(self._tables, word, row, group, sides * len(CIRCLES))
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
        near, lects = self._near, self._near.world.lects
        # That the language's own borrowers have a word says nothing of where it got it.
        others = ~near.related & (near.lead > -_AHEAD)
        strangers = others * (1 - near.lent_by_relatives)
        anywhere = expit(near.score - _BEYOND_CHANCE) * others
        real = anywhere * strangers
        family = np.unique(lects.top, return_inverse=True)[1]
        order = np.argsort(family, kind="stable")
        starts = np.flatnonzero(np.diff(family[order], prepend=-1))
        by_family, by_any = (
            np.maximum.reduceat(each[:, order], starts, axis=1) for each in (real, anywhere)
        )
        by_family.sort(axis=1)
        nearby = (near.distance != NOWHERE) & (near.distance < _NEARBY)
        return {
            "in strangers": real.sum(1),
            "in families": by_family.sum(1),
            "in any families": np.log1p(by_any.sum(1)),
            "in a second family": by_family[:, -min(2, len(starts))],
            "in neighbours": (near.match * strangers * nearby).sum(1),
        }

    def _sides(self, donors: np.ndarray) -> np.ndarray:
        """[donor, lexicon]: its side of the tree and its circle there, as one number."""
        near, lects = self._near, self._near.world.lects
        theirs = near.world.closeness[donors]
        kin = theirs > RELATIVE
        for each, number in zip(kin, donors, strict=True):
            each |= lects.relation(lects[number]) == RELATED
        lead = theirs - near.world.closeness[near.number]
        ours_too = lects.shared_depth(near.lect)
        for each, number in zip(lead, donors, strict=True):
            # Where Glottolog has all three, its tree is better than our measure.
            placed = (ours_too > 0) & lects.is_placed & lects.is_placed[[number, near.number]].all()
            each[placed] = (lects.shared_depth(lects[number]) - ours_too)[placed]
        ours = near.related & (~kin | (lead < -_SIDE))
        side = np.select(
            [ours, kin & (~near.related | (lead > _SIDE)), kin], [_OURS, _THEIRS, _BEYOND], -1
        )
        circle = np.where(side == _THEIRS, circle_of(theirs), self._circle)
        other = np.arange(len(lects)) != donors[:, None]
        return np.where((side >= 0) & other, side * len(CIRCLES) + circle, -1)

    def of_pairs(self, word: np.ndarray, donor: np.ndarray) -> Features:
        """On the language's side of the tree, on the donor's side, and beyond both."""
        near = self._near
        rate, odds, abroad = (column[word] for column in self._concept)
        donors, row = np.unique(donor, return_inverse=True)
        counts = self._count(word, row, self._sides(donors), 3)
        circles, asked, found = counts[:-1], counts[0].sum(2), counts[-1].sum(2)
        here = oldness(Circles(*circles[:, _OURS]), rate, odds, abroad)
        # Strangers have a donor's word because it lent it, which casts no doubt on its age there.
        there = oldness(Circles(*circles[:, _THEIRS]), rate, odds, 0 * abroad)
        # To be cognate with the donor's word, it must be as old as their common ancestor.
        not_theirs = Circles(*(circles[:, _OURS] + circles[:, _BEYOND]))
        descent = (
            oldness(not_theirs, rate, odds, abroad, self._circle[donor] + 1) * near.related[donor]
        )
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
            "support": np.log(near.support[word, donor]),
            "our side found": found[_OURS],
            "our side asked": asked[_OURS],
            "their side found": found[_THEIRS],
            "their side asked": asked[_THEIRS],
            "their share": _share(found[_THEIRS], asked[_THEIRS]),
        }

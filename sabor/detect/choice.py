"""Which donors deserve a close look."""

from collections.abc import Collection, Sequence

import numpy as np

from sabor.detect.contacts import CLOSEST, Neighbourhood
from sabor.detect.inheritance import HAND_PICKED, USUAL_CONTACT
from sabor.detect.spheres import MUCH_SWAY, SOME_SWAY

TAKEN = 0.95  # how far a word that one donor has ceases to count for those after it
_BY_FIT, _BY_HINT, _BY_STANDING = 5, 3, 2  # so many donors at most, for each reason
_WORTH_COUNTING = 0.1  # a word's odds of a loan
_LEAST_GAIN, _CHANCE_GAIN = 2.5, 0.006  # nats that earn a close look: in all, and for each word
_HINT = 0.4  # the share of that which is enough for a lender of the region
_OUTDONE, _TIE = 0.2, 0.8  # shares of the best donor's gain
_OUTSIDER = 0.4  # how much a donor counts outside its sphere; inside, it counts 1 more
_ECHO = 0.15  # a donor that adds less than this share of its gain only repeats those before it
_LIKELY = 0.3  # the chance of contact from which a donor gets a look beside a fellow borrower
_CHIEF = 0.5  # more sway than any lesser donor has
_TEACHABLE = 150  # words, from which a channel may bring out loans that the screen missed
_FULLER = 10  # times as many words
_VARIETIES = 3  # of a named donor, that get a close look
_PRIOR_WEIGHT = 0.25  # the power of an unusual contact's chance, by which its gain is cut


def choose(near: Neighbourhood, named: Collection[Sequence[int]]) -> list[int]:
    """The likeliest donor first, and the named ones in any case."""
    choice = _Choice(near)
    choice.by_fit()
    choice.by_hint(only_rivals=bool(named))
    if not named:
        choice.by_standing()
    choice.with_fuller_dictionaries()
    choice.with_named(named)
    return choice.in_order()


class _Choice:
    """A donor's gain is what it adds, in nats, to those that were chosen before it.

    A sister of the true donor offers the same words, and so adds little once that is chosen.
    """

    def __init__(self, near: Neighbourhood) -> None:
        self._near, world = near, near.world
        counted = near.lookalikes.odds > _WORTH_COUNTING
        self._word, self._lexicon, odds = (column[counted] for column in near.lookalikes)
        self._evidence = np.log1p(odds)
        self._left = near.words.share.copy()
        # The dictionaries of the language's own borrowers have its loans too, and lent it none.
        borrower = (near.lead < -MUCH_SWAY) & (near.sway < SOME_SWAY)
        borrower[world.twin[world.is_listed]] = False
        self._usual = np.minimum(near.contact / USUAL_CONTACT, 1) ** _PRIOR_WEIGHT * ~borrower
        # A fellow borrower offers the same words, often in a liker shape, so the lender of the
        # region is the first to try.
        self._alone, self._standing = self._gains(), _OUTSIDER + near.sway
        self._least = _LEAST_GAIN + _CHANCE_GAIN * len(near.words)
        self._chosen: dict[int, float] = {}

    def _gains(self) -> np.ndarray:
        evidence = self._left[self._word] * self._evidence
        return self._usual * np.bincount(self._lexicon, evidence, len(self._usual))

    def _take_best(self, among: np.ndarray, gain: np.ndarray) -> int | None:
        among = among.copy()
        among[list(self._chosen)] = False
        if not among.any():
            return None
        best = int(np.where(among, gain * self._standing, -1).argmax())
        self._chosen[best] = float(gain[best])
        return best

    def by_fit(self) -> None:
        for _ in range(_BY_FIT):
            gain = self._gains()
            best = self._take_best(gain >= np.maximum(_ECHO * self._alone, self._least), gain)
            if best is None:
                break
            self._left *= 1 - TAKEN * self._near.match[:, best]

    def by_hint(self, *, only_rivals: bool) -> None:
        """A lender's words may have changed too much to match well before its channel is learnt."""
        near, alone, gain = self._near, self._alone, self._gains()
        expected = np.where(near.sway > MUCH_SWAY, alone, gain * (near.sway > SOME_SWAY))
        hinted = expected > _HINT * self._least * min(len(near.words) / HAND_PICKED, 1)
        hinted &= near.closeness < CLOSEST
        if only_rivals:  # of a named donor; for a lesser one, what the screen saw is enough
            hinted &= (near.sway > MUCH_SWAY) | near.related
        else:
            hinted |= (near.contact >= _LIKELY) & (alone > max(self._least, _OUTDONE * alone.max()))
        language = near.world.lects.language
        for _ in range(_BY_HINT):
            new = ~np.isin(language, language[list(self._chosen)])
            self._take_best(hinted & new, gain + _ECHO * near.sway * alone)

    def by_standing(self) -> None:
        """The screen may see nothing of a chief lender, if its words are short or a relative's."""
        near, gain = self._near, self._gains()
        chief = (near.sway > _CHIEF) & (near.closeness < CLOSEST) & near.possible
        for _ in range(_BY_STANDING if len(near.words) >= _TEACHABLE else 0):
            self._take_best(chief & near.asked.any(0), gain + _ECHO * near.sway * self._alone)

    def with_fuller_dictionaries(self) -> None:
        """A small dictionary may match by its few plain words, and stand for a fuller one."""
        world, chosen = self._near.world, self._chosen
        for number in list(chosen):
            fuller = (world.lects.language == world.lects.language[number]) & self._near.possible
            fuller &= world.sizes > _FULLER * world.sizes[number]
            if fuller.any() and not fuller[list(chosen)].any():
                chosen[int(np.where(fuller, self._alone, -1).argmax())] = self._gain_of(number)

    def with_named(self, named: Collection[Sequence[int]]) -> None:
        gain = self._gains()
        for main, *others in named:
            likely = sorted((n for n in others if gain[n] > self._least), key=lambda n: -gain[n])
            for number in (main, *likely[: _VARIETIES - 1]):
                if self._near.possible[number]:
                    self._chosen.setdefault(number, 0.0)

    def _gain_of(self, number: int) -> float:
        """One that fits as well as the first is no less likely for having come second."""
        alone = float(self._alone[number])
        return alone if alone > _TIE * self._alone.max() else self._chosen[number]

    def in_order(self) -> list[int]:
        return sorted(self._chosen, key=lambda n: -self._gain_of(n) * self._standing[n])

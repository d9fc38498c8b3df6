"""Which donors deserve a close look."""

from collections.abc import Collection, Sequence

import numpy as np

from sabor.detect.contacts import CLOSEST, Neighbourhood
from sabor.detect.inheritance import HAND_PICKED, USUAL_CONTACT
from sabor.detect.spheres import MUCH_SWAY, SOME_SWAY

_BY_FIT, _BY_SWAY = 5, 3  # so many donors at most
_LEAST_GAIN, _CHANCE_GAIN = 2.5, 0.006  # nats that earn a close look: in all, and for each word
_HINT = 0.4  # the share of that which is enough for a lender of the region
_TAKEN = 0.95  # how far a word that a chosen donor has ceases to count for the others
_OUTDONE, _TIE = 0.2, 0.8  # shares of the best donor's gain
_OUTSIDER = 0.4  # how much a donor counts outside its sphere; inside, it counts 1 more
_ECHO = 0.15  # a donor that adds less than this share of its gain only repeats those before it
_LIKELY = 0.3  # the chance of contact from which a donor gets a look beside a fellow borrower
_FULLER = 10  # times as many words
_VARIETIES = 3  # of a named donor, that get a close look


def choose(near: Neighbourhood, named: Collection[Sequence[int]]) -> dict[int, float]:
    """Donors by what each adds to those before it, and the named ones in any case.

    A sister of the true donor offers the same words, and so adds little once that is chosen.
    """
    word, lexicon = np.nonzero(near.loan_odds > 0.1)
    evidence, left = np.log1p(near.loan_odds[word, lexicon]), near.words.share.copy()
    usual = np.minimum(near.contact / USUAL_CONTACT, 1) ** 0.25

    def gains() -> np.ndarray:
        return usual * np.bincount(lexicon, left[word] * evidence, len(usual))

    # A fellow borrower offers the same words, often in a liker shape, so the lender of the region
    # is the first to try.
    alone, standing = gains(), _OUTSIDER + near.sway
    chosen: dict[int, float] = {}
    lects, sizes = near.world.lects, near.world.sizes
    least = _LEAST_GAIN + _CHANCE_GAIN * len(left)
    for _ in range(_BY_FIT):
        gain = gains()
        gain[list(chosen)] = 0
        gain[(gain < _ECHO * alone) | (gain < least)] = 0
        if not gain.any():
            break
        best = int((gain * standing).argmax())
        chosen[best] = float(gain[best])
        left *= 1 - _TAKEN * near.match[:, best]

    # A lender's words may have changed too much to match well before its channel is learnt.
    gain = gains()
    expected = np.where(near.sway > MUCH_SWAY, alone, gain * (near.sway > SOME_SWAY))
    spare = (expected > _HINT * least * min(len(left) / HAND_PICKED, 1)) & (
        near.closeness < CLOSEST
    )
    spare |= (near.contact >= _LIKELY) & (alone > max(least, _OUTDONE * alone.max()))
    gain += _ECHO * near.sway * alone
    for _ in range(_BY_SWAY):
        spare &= ~np.isin(lects.language, lects.language[list(chosen)])
        if spare.any():
            best = int((spare * gain * standing).argmax())
            chosen[best] = float(gain[best])

    # One that fits as well as the first is no less likely for having come second.
    chosen |= {n: float(alone[n]) for n in chosen if alone[n] > _TIE * alone.max()}
    for number, nats in list(chosen.items()):
        # A small dictionary may match by its few plain words, and stand for a fuller one.
        fuller = (lects.language == lects.language[number]) & (sizes > _FULLER * sizes[number])
        if (fuller := fuller & near.possible).any() and not fuller[list(chosen)].any():
            chosen[int(np.where(fuller, alone, -1).argmax())] = nats
    for main, *others in named:
        likely = sorted((n for n in others if alone[n] > least), key=lambda n: -alone[n])
        for number in (main, *likely[: _VARIETIES - 1]):
            if near.possible[number]:
                chosen.setdefault(number, 0.0)
    return {number: nats * float(standing[number]) for number, nats in chosen.items()}

"""Quick looks at a donor for a language, and which donors they speak for."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from sabor.detect.donor_index import Donor
from sabor.detect.inheritance import kinship
from sabor.detect.judgement import donor_shares
from sabor.detect.matching import meet
from sabor.detect.model import Model
from sabor.detect.recipient import Recipient, Sample

_ROUNDS = 3
_NATS = 14.0  # by which a donor must explain the words better than the donors chosen before it
_NATS_PER_WORD = 0.025
# Any major language explains a few international words that the main donor's glosses lack.
INTERNATIONAL = 0.13
# Below this many nats, the main donor must beat the next by this share of its own.
_PLAIN, _LEAD = 100.0, 0.4
_FEWEST = 3.0  # words; a donor guessed from fewer was wrong about as often as right


class Claim(NamedTuple):
    """A quick look at one donor for one language. Arrays are by word."""

    donor: str
    total: np.ndarray  # with cognates discounted
    loan: np.ndarray
    odds: np.ndarray
    related: float


def claims_on(sample: Sample, donors: Sequence[Donor], model: Model) -> list[Claim]:
    words, claims = Recipient(sample), []
    for contact in meet(words, donors, model.sounds, model.concepts):
        matches = contact.learn(_ROUNDS)
        kin = kinship(contact, matches)
        loan = matches.loan * kin.loan * words.share
        total = np.where(
            kin.loan > 0.5, np.minimum(matches.total, 25), np.minimum(matches.total, 0)
        )
        claims.append(Claim(contact.donor.name, total, loan, contact.odds, kin.related))
    return claims


def fit(claims: Sequence[Claim]) -> float:
    """Log-likelihood of the words with these donors, against none."""
    if not claims:
        return 0.0
    totals = np.array([claim.total for claim in claims])
    shares = donor_shares(totals, np.array([claim.loan for claim in claims]))
    mixed = np.log(shares @ np.exp(totals - 2))
    prior = np.linspace(-6, 2, 17)[:, None] + claims[0].odds
    return float(np.max((np.logaddexp(0, prior + mixed) - np.logaddexp(0, prior)).sum(1)))


def select(claims: Sequence[Claim], chosen: Sequence[Claim] = (), margin: float = 0) -> list[Claim]:
    """Add donors, the best first, while each explains words that the others do not."""
    chosen, left = list(chosen), list(claims)
    while left:
        before = fit(chosen)
        gains = np.array([fit([*chosen, claim]) for claim in left]) - before
        words = len(left[0].total)
        if gains.max() < min(_NATS, 3 + words / 8) + _NATS_PER_WORD * words + margin * before:
            break
        chosen.append(left.pop(int(gains.argmax())))
    return chosen


def outdoes(rival: Sequence[Claim], named: Sequence[Claim]) -> bool:
    """Whether a donor explains far more than those named; twice as much, if that is little."""
    theirs = fit(named)
    return fit(rival) - theirs > max(_LEAD * theirs, min(theirs, _NATS))


def major_donors(claims: Sequence[Claim], listed: Collection[str]) -> list[Claim]:
    """A handful of international words fits every major language about as well.

    So the main donor must stand out, or be one that the user has put in the list.
    """
    fits = np.array([fit([claim]) for claim in claims])
    best = fits.max(initial=0)
    lead = min(_LEAD * best, _NATS)
    close = [claim for claim, fit in zip(claims, fits, strict=True) if fit >= best - lead]
    if len(close) > 1 and best < _PLAIN:
        close = [claim for claim in close if claim.donor in listed]
    first = select(close)[:1]
    if first and first[0].donor not in listed and first[0].loan.sum() < _FEWEST:
        return []
    rest = [claim for claim in claims if not any(claim is each for each in first)]
    return select(rest, first, INTERNATIONAL) if first else []

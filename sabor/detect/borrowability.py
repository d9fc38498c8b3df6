"""How often each concept is borrowed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np
from scipy.special import logit

from sabor.detect.donor_index import Neighbours
from sabor.wordlist import Form

USUAL = 0.22  # share of loans in a vocabulary; all rates are scaled to it
_UNKNOWN = -1.0  # log-odds for a concept with no Concepticon id: mostly cultural ones


def concept_odds(forms: Iterable[Form], neighbours: Neighbours) -> dict[str, float]:
    """Log-odds of a loan by Concepticon id. Rare concepts lean on their neighbours."""
    answers: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for form in forms:
        if form.label and form.concepticon_id:
            answers[form.concepticon_id, form.language].append(form.label.loan)
    shares: dict[str, list[float]] = defaultdict(list)
    for (concept, _), labels in sorted(answers.items()):
        shares[concept].append(fmean(labels))
    if not shares:
        return {}
    mean = np.clip(fmean(share for some in shares.values() for share in some), 0.01, 0.99)
    alone = {concept: (sum(some) + mean) / (len(some) + 1) for concept, some in shares.items()}
    odds = {}
    for concept in sorted({*neighbours, *shares}):
        near = {
            c: np.exp((n - 1) / 0.25) for c, n in neighbours.get(concept, {}).items() if c in alone
        }
        prior = (sum(weight * alone[c] for c, weight in near.items()) + 0.1 * mean) / (
            sum(near.values()) + 0.1
        )
        some = shares.get(concept, [])
        rate = (sum(some) + 3 * prior) / (len(some) + 3)
        odds[concept] = round(float(logit(rate) - logit(mean) + logit(USUAL)), 2)
    return odds


def odds_of(meanings: Sequence[str], odds: Mapping[str, float]) -> np.ndarray:
    return np.array([odds.get(key, _UNKNOWN) for key in meanings])

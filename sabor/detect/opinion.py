"""Each donor's claim on a language's words."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from sabor.detect.diffusion import Elsewhere
from sabor.detect.donor_index import ANY, Neighbours
from sabor.detect.features import Evidence, evidence
from sabor.detect.inheritance import Kinship, kinship
from sabor.detect.matching import Contact, Matches
from sabor.detect.model import Model

THRESHOLD = 0.5
_LIMIT = 7.0  # log-odds; no evidence of this kind makes a verdict surer than one in a thousand
_SHORT = 120  # words


@dataclass(frozen=True)
class Opinion:
    """What one donor explains, as if it were the only one."""

    contact: Contact
    matches: Matches
    evidence: Evidence
    kinship: Kinship
    log_odds: np.ndarray


def reconsider(
    contact: Contact,
    matches: Matches,
    elsewhere: Elsewhere,
    neighbours: Neighbours,
    labels: np.ndarray | None = None,
) -> tuple[Matches, Evidence]:
    """Match the words again, knowing what other words borrowed. `labels` is 1, 0 or NaN."""
    loans = matches.loan if labels is None else np.where(np.isnan(labels), matches.loan, labels)
    matches = contact.step(elsewhere.pairs, matches, loans)
    return matches, evidence(contact, matches, elsewhere, neighbours)


def form_opinion(contact: Contact, matches: Matches, seen: Evidence, model: Model) -> Opinion:
    kin = kinship(contact, matches)
    # A few words give no idea of what is native, and some word of a large lexicon fits anything.
    unrelated = matches.pairs.tier[matches.best] == ANY
    doubt = unrelated * max(np.log(_SHORT / len(contact.words)), 0)
    chance = expit(model.combiner.log_odds(seen) - doubt) * kin.loan
    return Opinion(contact, matches, seen, kin, logit(chance).clip(-2 * _LIMIT, _LIMIT))

"""How much richer in borrowings a text is than the corpus that a tagger learnt from.

In a column on fashion, an unknown word that looks English is far likelier to be a borrowing than
in a report from parliament. The clear cases of a text show which kind it is, and so help to
decide the doubtful ones.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sabor.learn.shift import prior_shift

_SPREAD = 1.2  # of the log-odds from text to text: one in twenty is over seven times as rich
# Quotations and titles in the donor language make a text seem about twice as rich. A shift up to
# this is ignored, and one of twice as much counts in full.
_SLIGHT = 0.75


def usual_odds(odds: np.ndarray) -> float:
    """The log-odds of a borrowing among candidates that got these `odds` in training."""
    share = (np.sum(1 / (1 + np.exp(-odds))) + 1) / (len(odds) + 2)
    return round(float(np.log(share / (1 - share))), 4)


def richness(odds: np.ndarray, stems: Sequence[str], usual: float) -> float:
    """What to add to the log-odds of a text's new words. Each word has one vote, however used.

    It is never below 0: a low share of borrowings mostly means that a text has many names.
    """
    uses = Counter(stems)
    votes = [1 / uses[stem] for stem in stems]
    shift = prior_shift(odds, usual, weights=votes, spread=_SPREAD)
    return float(np.clip(2 * (shift - _SLIGHT), 0.0, max(shift, 0.0)))

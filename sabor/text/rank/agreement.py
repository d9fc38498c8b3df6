"""The five buckets, and how well a ranking agrees with speakers' judgements."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

BUCKETS = ("surely borrowed", "likely borrowed", "borderline", "likely mixed", "surely mixed")
EVERYONE = "all"
FEWEST_WORDS = 3


class Vote(NamedTuple):
    word: str
    preference: float  # 1 for the foreign word, -1 for its translation, 0 for neither; or a sum
    group: str = ""


class Agreement(NamedTuple):
    """Precision and recall are by bucket; NaN where a bucket is empty."""

    words: int
    rho: float
    precision: np.ndarray
    recall: np.ndarray
    micro: float  # precision and recall alike, as every word is in one bucket

    @property
    def macro_precision(self) -> float:
        return float(np.nanmean(self.precision))

    @property
    def macro_recall(self) -> float:
        return float(np.nanmean(self.recall))


def buckets(values: np.ndarray) -> np.ndarray:
    """Each value's fifth of the ranking, 0 for the highest. Equal values share their mean rank."""
    return np.ceil(len(BUCKETS) * rankdata(-values) / len(values)).astype(int) - 1


def preferences(votes: Iterable[Vote]) -> dict[str, Mapping[str, float]]:
    """The language preference factor of each word, for all judges and for each age group."""
    everyone: Counter[str] = Counter()
    groups: dict[str, Counter[str]] = {}
    for word, preference, group in votes:
        everyone.update({word: preference})
        if group:
            groups.setdefault(group, Counter()).update({word: preference})
    return dict(sorted(groups.items()), **{EVERYONE: everyone})


def agree(measure: np.ndarray, judged: np.ndarray) -> Agreement | None:
    """Compare two rankings over the words that both define; None if these are too few."""
    both = ~np.isnan(measure) & ~np.isnan(judged)
    measure, judged = measure[both], judged[both]
    if len(measure) < FEWEST_WORDS:
        return None
    predicted, true = buckets(measure), buckets(judged)
    hits, in_predicted, in_true = (
        np.bincount(placed, minlength=len(BUCKETS))
        for placed in (true[predicted == true], predicted, true)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        rho = float(np.corrcoef(rankdata(measure), rankdata(judged))[0, 1])
        return Agreement(
            len(true), rho, hits / in_predicted, hits / in_true, hits.sum() / len(true)
        )

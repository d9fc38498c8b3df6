"""How the entropy differences of `monolingual` are distributed in each language."""

import math
from collections import defaultdict
from dataclasses import dataclass

from sabor.prediction import Analysis
from sabor.report.summary import settled_donors

COLUMN = "ENTROPY_DIFFERENCE"
MOST_BINS = 48
TAIL = 0.005  # this share of the words at each end goes into the outermost bin


@dataclass(frozen=True)
class Histogram:
    others: list[int]
    loans: list[int]

    @property
    def tallest(self) -> int:
        return max(self.others + self.loans)


@dataclass(frozen=True)
class EntropyChart:
    """Histograms on one axis. Bin i starts at (first + i) * step, so that zero is an edge."""

    first: int
    bins: int
    step: float
    languages: dict[str, Histogram]

    @property
    def ticks(self) -> dict[int, str]:
        """Labels by bin edge."""
        edges = range(self.first, self.first + self.bins + 1)
        every = 10 if self.bins > 30 else 5
        return {e - self.first: f"{e * self.step:g}" for e in edges if e % every == 0}


def entropy_chart(analysis: Analysis) -> EntropyChart | None:
    words = [
        (form.language, value, bool(donor))
        for form, prediction, donor in zip(
            analysis.wordlist, analysis.predictions, settled_donors(analysis), strict=True
        )
        if not isinstance(value := prediction.details.get(COLUMN, ""), str) and math.isfinite(value)
    ]
    if not words:
        return None
    values = sorted(value for _, value, _ in words)
    cut = int(len(values) * TAIL)
    low, high = min(values[cut], 0), max(values[-1 - cut], 0)
    step = _round_step((high - low) / MOST_BINS or 1)
    first = math.floor(low / step)
    bins = math.floor(high / step) - first + 1
    languages: dict[str, Histogram] = defaultdict(lambda: Histogram([0] * bins, [0] * bins))
    for language, value, loan in words:
        counts = languages[language].loans if loan else languages[language].others
        counts[min(max(math.floor(value / step) - first, 0), bins - 1)] += 1
    return EntropyChart(first, bins, step, dict(sorted(languages.items())))


def _round_step(least: float) -> float:
    power = 10 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)

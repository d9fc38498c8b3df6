"""What a ranking is told with: the classes of the posts, and its agreement with judges."""

from collections.abc import Iterator, Mapping

import numpy as np

from sabor.text.rank.agreement import BUCKETS
from sabor.text.rank.posts import PostClass
from sabor.text.rank.ranking import Ranking, number
from sabor.text.rank.usage import LEVELS, Usage

CLASSES = ("CLASS", "POSTS", "SHARE")
AGREEMENT = (
    *("JUDGES", "MEASURE", "WORDS", "RHO", "MACRO_PRECISION", "MACRO_RECALL", "MICRO"),
    *(
        f"{bucket.upper().replace(' ', '_')}_{figure}"
        for figure in ("PRECISION", "RECALL")
        for bucket in BUCKETS
    ),
)


def class_rows(usage: Usage) -> Iterator[list[str]]:
    counts = np.bincount(usage.post_class, minlength=len(PostClass))
    for kind in PostClass:
        yield [kind.name, str(counts[kind]), f"{counts[kind] / counts.sum():.1%}"]


def agreement_rows(
    ranking: Ranking, judged: Mapping[str, Mapping[str, float]]
) -> Iterator[list[str]]:
    """A row for each group of judges and each measure that is defined for enough words."""
    for group, preferences in judged.items():
        for measure, found in ranking.agreement(preferences).items():
            if found:
                overall = found.rho, found.macro_precision, found.macro_recall, found.micro
                figures = map(number, (*overall, *found.precision, *found.recall))
                yield [group, measure, str(found.words), *figures]


def remarks(usage: Usage, ranking: Ranking) -> Iterator[str]:
    if usage.has_authors:
        groups = np.bincount(usage.author_levels(), minlength=len(LEVELS))
        sizes = (f"{size:,} {level.lower()}" for size, level in zip(groups, LEVELS, strict=True))
        yield f"Authors by how much they mix: {', '.join(sizes)}."
        if anonymous := int((usage.post_author < 0).sum()):
            yield f"Posts with no author, which UUR and the mixing levels leave out: {anonymous:,}."
    else:
        yield "The posts name no authors, so there is no UUR and no split by mixing level."
    defined = int(np.isfinite(ranking.columns["UTR"]).sum())
    if 2 * defined < len(ranking.words):
        yield (
            f"UTR divides by a count of foreign posts and is defined for {defined:,} of "
            f"{len(ranking.words):,} words; SCORE is defined for all."
        )

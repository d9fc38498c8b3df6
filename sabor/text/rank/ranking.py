"""The ranking as a table: SCORE, the published ratios with their counts, contexts, clusters."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from sabor.text.rank.agreement import BUCKETS, Agreement, agree, buckets
from sabor.text.rank.clusters import cluster
from sabor.text.rank.posts import CONTEXTS, MIXED, PostClass
from sabor.text.rank.usage import LEVELS, Usage, ratio

CANDIDATES = 1000  # the most used words of mixed posts, which are clustered
MEASURES = (
    *("SCORE", "UUR", "UTR", "UPR", "BASELINE"),
    *(f"{name}_{level}" for name in ("SCORE", "UUR") for level in LEVELS),
)
_COUNTED = (PostClass.NATIVE, PostClass.MIXED_NATIVE, PostClass.FOREIGN)
_DIGITS = 4

Columns = dict[str, np.ndarray]


@dataclass(frozen=True)
class Ranking:
    """Words, the most likely borrowed first, and columns of numbers; NaN where undefined."""

    words: list[str]
    columns: Columns

    def header(self) -> list[str]:
        return ["WORD", *self.columns]

    def rows(self) -> Iterator[list[str]]:
        columns = [
            [BUCKETS[n] for n in values] if name == "BUCKET" else map(number, values.tolist())
            for name, values in self.columns.items()
        ]
        return map(list, zip(self.words, *columns, strict=True))

    def agreement(self, judged: Mapping[str, float]) -> dict[str, Agreement | None]:
        """How each measure agrees with the language preference factors of some words."""
        truth = np.array([judged.get(word, np.nan) for word in self.words], float)
        return {name: agree(self.columns[name], truth) for name in MEASURES if name in self.columns}


def rank(
    usage: Usage,
    *,
    only: Collection[str] | None = None,
    min_uses: int = 1,
    press: Mapping[str, tuple[int, int]] | None = None,
    clusters: int | None = None,
) -> Ranking:
    """Rank the foreign words, or `only` some. `press` holds the counts for the baseline."""
    score, uses = usage.score().round(_DIGITS), usage.counts()
    kept = [
        i
        for i, word in enumerate(usage.words)
        if uses[i] >= min_uses and (any(map(str.isalpha, word)) if only is None else word in only)
    ]
    order = np.array(sorted(kept, key=lambda i: (-score[i], -uses[i], usage.words[i])), int)
    words = [usage.words[i] for i in order]

    def ordered(columns: Columns) -> Columns:
        return {name: values[order] for name, values in columns.items()}

    vectors = usage.context_vectors()[order]
    names = [f"{kind.name}_{context}" for kind in MIXED for context in CONTEXTS]
    return Ranking(
        words,
        ordered({"SCORE": score} | _published(usage) | {"USES": uses, "AS_NATIVE": usage.as_native})
        | {"BUCKET": buckets(score[order])}
        | (_baseline(words, press) if press is not None else {})
        | (ordered(_by_level(usage)) if usage.has_authors else {})
        | {"CLUSTER": _clusters(vectors, usage.mixed_counts()[order], clusters)}
        | dict(zip(names, vectors.T, strict=True)),
    )


def number(value: float) -> str:
    """A cell: empty where a ratio divides by zero."""
    if value != value or abs(value) == np.inf:
        return ""
    return f"{value:z.{_DIGITS}f}".rstrip("0").rstrip(".")


def _published(usage: Usage) -> Columns:
    unknown = np.full(len(usage.words), np.nan)
    authors = {kind: usage.authors(kind) if usage.has_authors else unknown for kind in _COUNTED}
    posts = {kind: usage.posts(kind) for kind in _COUNTED}
    phrases = {kind: usage.phrases(kind) for kind in (PostClass.NATIVE, PostClass.FOREIGN)}
    columns = {
        "UUR": _native_to_foreign(authors),
        "UTR": _native_to_foreign(posts),
        "UPR": _native_to_foreign(phrases),
    }
    for letter, counts in (("U", authors), ("T", posts), ("P", phrases)):
        columns |= {f"{letter}_{kind.name}": values for kind, values in counts.items()}
    return columns


def _native_to_foreign(counts: Mapping[PostClass, np.ndarray]) -> np.ndarray:
    native = counts[PostClass.NATIVE] + counts.get(PostClass.MIXED_NATIVE, 0)
    return ratio(native, counts[PostClass.FOREIGN])


def _by_level(usage: Usage) -> Columns:
    groups = usage.by_level().items()
    return {f"SCORE_{level}": group.score().round(_DIGITS) for level, group in groups} | {
        f"UUR_{level}": _native_to_foreign({kind: group.authors(kind) for kind in _COUNTED})
        for level, group in groups
    }


def _baseline(words: list[str], press: Mapping[str, tuple[int, int]]) -> Columns:
    counts = np.array([press.get(word, (np.nan, np.nan)) for word in words], float)
    own, translated = counts.reshape(-1, 2).T
    with np.errstate(divide="ignore"):
        baseline = np.log(ratio(own, translated))
    return {"BASELINE": baseline, "F_WORD": own, "F_TRANSLATION": translated}


def _clusters(vectors: np.ndarray, mixed_uses: np.ndarray, k: int | None) -> np.ndarray:
    commonest = np.argsort(-mixed_uses, kind="stable")[:CANDIDATES]
    chosen = np.sort(commonest[mixed_uses[commonest] > 0])
    labels = np.full(len(vectors), np.nan)
    labels[chosen] = cluster(vectors[chosen], k)
    return labels

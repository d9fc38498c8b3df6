"""Rewrites words of one language as words of another, having seen pairs of them.

A joint-sequence model (Bisani & Ney 2008): each symbol is paired with the none, one or two that
it becomes, and an n-gram model runs over those pairs. It learns from a few dozen examples,
where an encoder and decoder need thousands.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest
from math import log
from operator import itemgetter
from typing import Self

import numpy as np

from sabor._util.compiled import kernel
from sabor.wordlist import Segments

Pair = tuple[Segments, Segments]
Unit = tuple[str, Segments]  # a symbol and what it becomes
Context = tuple[Unit, ...]

EDGE: Unit = ("", ())
WIDEST = 2  # symbols that one symbol can become
ORDER = 5
DISCOUNT = 0.85
ROUNDS = 6
BEAM = 40
MARGIN = 10.0  # nats behind the best, past which a path is dropped
UNSEEN, UNSEEN_SYMBOL = -11.0, -2.0  # nats for a change never seen, and for each symbol it writes


@kernel()
def _best_path(scores: np.ndarray) -> np.ndarray:
    """How many symbols each symbol becomes; `scores[i, j, k]` is for i becoming j to j + k."""
    size, places, widths = scores.shape
    best = np.full((size + 1, places), -np.inf)
    taken = np.zeros((size + 1, places), np.int64)
    best[0, 0] = 0
    for i in range(size):
        for j in range(places):
            for k in range(min(widths, places - j)):
                if best[i, j] + scores[i, j, k] > best[i + 1, j + k]:
                    best[i + 1, j + k], taken[i + 1, j + k] = best[i, j] + scores[i, j, k], k
    path, j = np.zeros(size, np.int64), places - 1
    for i in range(size, 0, -1):
        path[i - 1] = taken[i, j]
        j -= taken[i, j]
    return path


def align(pairs: Sequence[Pair]) -> list[list[Unit]]:
    """Pair up the symbols, by turns aligning and counting what each symbol becomes."""
    symbols: dict[str, int] = {}
    chunks: dict[Segments, int] = {}
    coded = []
    for word, result in pairs:
        spans = [[result[j : j + k] for k in range(WIDEST + 1)] for j in range(len(result) + 1)]
        ids = np.array([[chunks.setdefault(span, len(chunks)) for span in row] for row in spans])
        coded.append((np.array([symbols.setdefault(s, len(symbols)) for s in word]), ids))
    # To begin with, a symbol becomes itself, or else what often stands at about its place.
    counts = np.zeros((len(symbols), len(chunks)))
    for word_ids, ids in coded:
        near = np.arange(len(word_ids)) * (len(ids) - 1) // len(word_ids)
        np.add.at(counts, (word_ids[:, None], ids[near]), (0.2, 1, 0.05))
    for symbol, row in symbols.items():
        if (symbol,) in chunks:
            counts[row, chunks[symbol,]] += counts[row].sum()
    for _ in range(ROUNDS):
        counts += [0.1 / 30 ** max(len(chunk) - 1, 0) for chunk in chunks]
        scores = np.log(counts / counts.sum(axis=1, keepdims=True))
        paths = [_best_path(scores[word_ids[:, None, None], ids]) for word_ids, ids in coded]
        counts = np.zeros_like(counts)
        for (word_ids, ids), path in zip(coded, paths, strict=True):
            np.add.at(counts, (word_ids, ids[path.cumsum() - path, path]), 1)
    return [
        [(s, result[end - k : end]) for s, k, end in zip(word, path, path.cumsum(), strict=True)]
        for (word, result), path in zip(pairs, paths, strict=True)
    ]


class Transducer:
    def fit(self, pairs: Sequence[Pair]) -> Self:
        usable = sorted({pair for pair in pairs if 0 < len(pair[1]) <= WIDEST * len(pair[0])})
        self._counts: dict[Context, Counter[Unit]] = defaultdict(Counter)
        for aligned in align(usable) if usable else ():
            units = (EDGE, *aligned, EDGE)
            for at in range(1, len(units)):
                for start in range(max(at - ORDER + 1, 0), at + 1):
                    seen = self._counts[units[start:at]]
                    seen[units[at]] += 1
                    if seen[units[at]] > 1:
                        break  # as in Kneser-Ney, shorter contexts count only what is new
        self._spreads: dict[tuple[Context, str], dict[Unit, float]] = {}
        self._arcs: dict[tuple[Context, str], list[tuple[float, Segments, Context]]] = {}
        return self

    def rewrite(self, word: Segments) -> dict[Segments, float]:
        """The likeliest rewritings, best first, with the log probability of each pair."""
        beam: list[tuple[tuple[Segments, Context], float]] = [(((), (EDGE,)), 0.0)]
        for symbol in (*word, EDGE[0]):
            paths: dict[tuple[Segments, Context], float] = {}
            bar = -np.inf
            for (written, context), so_far in beam:
                for cost, chunk, following in self._steps(context, symbol):
                    if (score := so_far + cost) < bar:
                        break
                    bar, path = max(bar, score - MARGIN), (written + chunk, following)
                    paths[path] = max(score, paths.get(path, score))
            beam = nlargest(BEAM, paths.items(), key=itemgetter(1))
        found: dict[Segments, float] = {}
        for (written, _), score in beam:
            found.setdefault(written, score)
        return found

    def score(self, word: Segments, result: Segments) -> float:
        """The log probability of one pair, which need not be among the `rewrite`s."""
        paths: dict[tuple[int, Context], float] = {(0, (EDGE,)): 0.0}
        for symbol in word:
            longer: dict[tuple[int, Context], float] = {}
            bar = max(paths.values()) - MARGIN
            for (done, context), so_far in paths.items():
                if so_far < bar:
                    continue
                spread = self._spread(context, symbol)
                for end in range(done, min(done + WIDEST, len(result)) + 1):
                    unit = symbol, result[done:end]
                    if chance := spread.get(unit):
                        path, score = (end, self._known((*context, unit))), so_far + log(chance)
                    else:
                        path, score = (end, ()), so_far + UNSEEN + UNSEEN_SYMBOL * (end - done)
                    longer[path] = max(score, longer.get(path, score))
            paths = longer
        return max(
            so_far + log(self._spread(context, EDGE[0])[EDGE]) + UNSEEN * (len(result) - done)
            for (done, context), so_far in paths.items()
        )

    def _steps(self, context: Context, symbol: str) -> list[tuple[float, Segments, Context]]:
        """What a symbol may become here, likeliest first, and the context that then follows."""
        if (context, symbol) not in self._arcs:
            spread = self._spread(context, symbol).items()
            self._arcs[context, symbol] = [
                (log(p), unit[1], self._known((*context, unit)))
                for unit, p in nlargest(10, spread, key=itemgetter(1))
            ]
        return self._arcs[context, symbol]

    def _spread(self, context: Context, symbol: str) -> dict[Unit, float]:
        """The probability of each of a symbol's units after a context."""
        if (context, symbol) not in self._spreads:
            seen = self._counts[context]
            total = seen.total() + 1
            if context:
                shorter = self._spread(context[1:], symbol).items()
                rest = DISCOUNT * len(seen) + 1
                spread = {u: (max(seen[u] - DISCOUNT, 0) + rest * p) / total for u, p in shorter}
            else:
                spread = {unit: count / total for unit, count in seen.items() if unit[0] == symbol}
            unchanged = (symbol, (symbol,)) if symbol else EDGE
            self._spreads[context, symbol] = spread or {unchanged: 1 / total}
        return self._spreads[context, symbol]

    def _known(self, context: Context) -> Context:
        while context and context not in self._counts:
            context = context[1:]
        return context

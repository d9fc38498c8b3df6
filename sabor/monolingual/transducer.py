"""Rewrites words of one language as words of another, having seen pairs of them.

A joint-sequence model (Bisani & Ney 2008): each symbol is paired with the none, one or two that
it becomes, and an n-gram model runs over those pairs. It learns from a few dozen examples,
where an encoder and decoder need thousands.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest
from math import log
from operator import itemgetter
from typing import Self

import numpy as np

from sabor.monolingual.alignment import Alignment, Unit
from sabor.wordlist import Segments

Context = tuple[Unit, ...]

EDGE: Unit = ("", ())
ORDER = 5
DISCOUNT = 0.85
BEAM = 40
MARGIN = 10.0  # nats behind the best, past which a path is dropped


def _leads_to_word(start: str, lexicon: Sequence[str], whole: bool) -> bool:
    """Whether a word of the sorted lexicon begins so, or is just that if it must be `whole`."""
    at = bisect_left(lexicon, start)
    return at < len(lexicon) and (lexicon[at] == start if whole else lexicon[at].startswith(start))


class Transducer:
    def fit(self, alignments: Sequence[Alignment]) -> Self:
        self._counts: dict[Context, Counter[Unit]] = defaultdict(Counter)
        for aligned in alignments:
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

    def rewrite(self, word: Segments, among: Sequence[str] | None = None) -> list[Segments]:
        """The likeliest rewritings, best first.

        Given a sorted lexicon to choose `among`, the search follows only the paths that lead to
        its words, and so reaches some that are too unlikely for the free search.
        """
        beam: list[tuple[tuple[Segments, Context], float]] = [(((), (EDGE,)), 0.0)]
        for symbol in (*word, EDGE[0]):
            paths: dict[tuple[Segments, Context], float] = {}
            bar = -np.inf
            for (written, context), so_far in beam:
                for cost, chunk, following in self._steps(context, symbol):
                    if (score := so_far + cost) < bar:
                        break
                    longer = written + chunk
                    if among is None or _leads_to_word("".join(longer), among, whole=not symbol):
                        bar, path = max(bar, score - MARGIN), (longer, following)
                        paths[path] = max(score, paths.get(path, score))
            beam = nlargest(BEAM, paths.items(), key=itemgetter(1))
        return list(dict.fromkeys(written for (written, _), _ in beam))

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

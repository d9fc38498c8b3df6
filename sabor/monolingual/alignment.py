"""Pairs each symbol of a word with the none, one or two that it becomes in another language.

For Emakhuwa *ekonta* and Portuguese *conta*, e becomes nothing, k becomes c, and the rest stay.
"""

from collections.abc import Sequence

import numpy as np

from sabor._util.compiled import kernel
from sabor.wordlist import Segments

Pair = tuple[Segments, Segments]
Unit = tuple[str, Segments]  # a symbol and the chunk that it becomes
Alignment = Sequence[Unit]

WIDEST = 2  # symbols that one symbol can become
ROUNDS = 6


@kernel()
def best_path(scores: np.ndarray) -> tuple[np.ndarray, float]:
    """How many symbols each symbol becomes, and the sum of their scores.

    `scores[i, j, k]` is for i becoming j to j + k. The sum is -inf if the result is too long.
    """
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
    return path, best[size, places - 1]


def spans(result: Segments) -> list[list[Segments]]:
    """For each place in a word, the chunks of each width that begin there."""
    return [[result[j : j + k] for k in range(WIDEST + 1)] for j in range(len(result) + 1)]


def align(pairs: Sequence[Pair]) -> list[Alignment]:
    """Pair up the symbols, by turns aligning and counting what each symbol becomes.

    Each pair counts once, and one whose result is empty or too long is left out.
    """
    pairs = sorted({pair for pair in pairs if 0 < len(pair[1]) <= WIDEST * len(pair[0])})
    if not pairs:
        return []
    symbols: dict[str, int] = {}
    chunks: dict[Segments, int] = {}
    coded = []
    for word, result in pairs:
        ids = np.array([[chunks.setdefault(c, len(chunks)) for c in row] for row in spans(result)])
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
        paths = [best_path(scores[word_ids[:, None, None], ids])[0] for word_ids, ids in coded]
        counts = np.zeros_like(counts)
        for (word_ids, ids), path in zip(coded, paths, strict=True):
            np.add.at(counts, (word_ids, ids[path.cumsum() - path, path]), 1)
    return [
        [(s, result[end - k : end]) for s, k, end in zip(word, path, path.cumsum(), strict=True)]
        for (word, result), path in zip(pairs, paths, strict=True)
    ]

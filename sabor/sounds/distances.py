"""Distances between words, many pairs at a time: edit distance, and SCA as LingPy computes it.

The same words meet again and again, so the words are given once and the pairs as two index arrays.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from sabor._util.compiled import kernel
from sabor.sounds.classes import gap_weights, prosody, sound_class, tables
from sabor.wordlist import Segments

MODES = ("global", "overlap", "local")
GLOBAL, OVERLAP, LOCAL = range(3)
# "SCA distance" is two things: `lingpy.Pairwise` and `lingpy.LexStat` price gaps differently.
GAP_OPENING = {"pairwise": -1, "lexstat": -2}
GAP_EXTENSION = 0.5  # of the opening price
PROSODIC_BONUS = 0.3  # for sounds in the same position; half of it for related ones
FORBIDDEN = 1_000_000  # tones and boundaries align only with their like
TONE, BOUNDARY = ord("T"), ord("_")
STOP, MATCH, SKIP_FIRST, SKIP_SECOND = range(4)
_SOUND = np.dtype([("kind", np.int32), ("position", np.int32), ("gap", np.float64)])

Pair = tuple[Segments, Segments]


def edit_between(words: Sequence[Segments], first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each i, the NED of `words[first[i]]` and `words[second[i]]`.

    That is their Levenshtein distance over whole segments, divided by the longer length.
    """
    spelt = np.array(list(map(_spell, words)), dtype=object)
    return cpdist(
        spelt[first].tolist(),
        spelt[second].tolist(),
        scorer=Levenshtein.normalized_distance,
        dtype=np.float64,
    )


def sca_between(
    words: Sequence[Segments],
    first: np.ndarray,
    second: np.ndarray,
    mode: str = "global",
    scheme: str = "pairwise",
) -> np.ndarray:
    """The same for sound-class alignment (List 2012): 0 for like words, about 1 for unlike ones."""
    sounds = np.frombuffer(b"".join([_encode(word, scheme) for word in words]), _SOUND)
    starts = np.cumsum([0, *map(len, words)])
    first, second = first.astype(np.int64), second.astype(np.int64)
    return _distances(sounds, starts, first, second, _scores(), MODES.index(mode))


def sca_alignment(first: Segments, second: Segments) -> Pair:
    """Both words aligned from end to end, with `-` for a gap."""
    a, b = (np.frombuffer(_encode(word, "pairwise"), _SOUND) for word in (first, second))
    totals = np.empty((len(b) + 1, len(a) + 1))
    moves = np.empty(totals.shape, np.int8)
    _align(a, b, _scores(), GLOBAL, totals, moves)
    i, j = len(b), len(a)
    columns = []
    while i or j:
        in_first, in_second = moves.item(i, j) != SKIP_SECOND, moves.item(i, j) != SKIP_FIRST
        i, j = i - in_second, j - in_first
        columns.append((first[j] if in_first else "-", second[i] if in_second else "-"))
    columns.reverse()
    return tuple(column[0] for column in columns), tuple(column[1] for column in columns)


_letters: dict[str, str] = {}


@lru_cache(maxsize=1 << 16)
def _spell(word: Segments) -> str:
    """One character for each distinct segment: rapidfuzz is fastest on strings."""
    return "".join([_letters.setdefault(sound, chr(len(_letters))) for sound in word])


@cache
def _scores() -> np.ndarray:
    return np.array(tables().scores, np.float64)


@lru_cache(maxsize=1 << 16)
def _encode(word: Segments, scheme: str) -> bytes:
    positions, alphabet = prosody(word), tables().alphabet
    sounds = [
        (alphabet.index(sound_class(sound)), ord(position), GAP_OPENING[scheme] * weight)
        for sound, position, weight in zip(
            word, positions, gap_weights(positions, scheme), strict=True
        )
    ]
    return np.array(sounds, _SOUND).tobytes()


@kernel()
def _distances(
    sounds: np.ndarray,
    starts: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    scores: np.ndarray,
    mode: int,
) -> np.ndarray:
    own = np.zeros(len(starts) - 1)  # each word's similarity to itself
    size = 1
    for word in range(len(own)):
        size = max(size, starts[word + 1] - starts[word] + 1)
        for k in range(starts[word], starts[word + 1]):
            own[word] += (1.0 + PROSODIC_BONUS) * scores[sounds[k]["kind"], sounds[k]["kind"]]
    totals, moves = np.empty((size, size)), np.empty((size, size), np.int8)
    distances = np.ones(len(first))
    for pair in range(len(first)):
        x, y = first[pair], second[pair]
        if own[x] + own[y] > 0:
            a, b = sounds[starts[x] : starts[x + 1]], sounds[starts[y] : starts[y + 1]]
            distances[pair] -= 2 * _align(a, b, scores, mode, totals, moves) / (own[x] + own[y])
    return distances


@kernel(inline="always")
def _apart(position: int) -> bool:
    return (position == TONE) | (position == BOUNDARY)


@kernel(inline="always")
def _start(a: np.ndarray, b: np.ndarray, mode: int, totals: np.ndarray, moves: np.ndarray) -> None:
    """Fill the first row and column: what it costs to skip the opening of either word."""
    # In overlap mode openings are free, unless a tone or boundary is about.
    priced = mode == GLOBAL
    if mode == OVERLAP:
        for j in range(len(a)):
            priced |= _apart(a[j]["position"])
        for i in range(len(b)):
            priced |= _apart(b[i]["position"])
    price = GAP_EXTENSION if priced else 0.0
    totals[0, 0], moves[0, 0] = 0.0, STOP
    for j in range(len(a)):
        totals[0, j + 1] = totals[0, j] + a[j]["gap"] * price
        moves[0, j + 1] = STOP if mode == LOCAL else SKIP_FIRST
    for i in range(len(b)):
        totals[i + 1, 0] = totals[i, 0] + b[i]["gap"] * price
        moves[i + 1, 0] = STOP if mode == LOCAL else SKIP_SECOND


@kernel()
def _align(
    a: np.ndarray,
    b: np.ndarray,
    scores: np.ndarray,
    mode: int,
    totals: np.ndarray,
    moves: np.ndarray,
) -> float:
    """Fill `totals` and `moves`, rows for `b` and columns for `a`; return the similarity.

    The price of a gap depends on the move before it, so ties must fall as they do in LingPy.
    """
    _start(a, b, mode, totals, moves)
    best = 0.0
    for i in range(len(b)):
        kind_b, position_b, gap_b = b[i]["kind"], b[i]["position"], b[i]["gap"]
        apart_b, last_b = _apart(position_b), i == len(b) - 1
        total, move = totals[i + 1, 0], moves[i + 1, 0]
        for j in range(len(a)):
            position_a, gap_a = a[j]["position"], a[j]["gap"]
            apart_a, last_a = _apart(position_a), j == len(a) - 1

            price_a = gap_a * GAP_EXTENSION if move == SKIP_FIRST else gap_a
            price_b = gap_b * GAP_EXTENSION if moves[i, j + 1] == SKIP_SECOND else gap_b
            if mode == OVERLAP:
                price_a, price_b = 0.0 if last_b else price_a, 0.0 if last_a else price_b

            score = scores[a[j]["kind"], kind_b]
            step = abs(position_a - position_b)
            # Global mode rewards distant positions where the others reward near ones.
            related = step >= 2 if mode == GLOBAL else step <= 2
            share = 1.0 if step == 0 else 0.5 if related else 0.0
            bonus = score * PROSODIC_BONUS * share
            if apart_a != apart_b:
                bonus = -FORBIDDEN
                # In local mode LingPy tests the column, not the row, for the end of `b`.
                if apart_a and not (j == len(b) - 1 if mode == LOCAL else last_b):
                    price_a = -FORBIDDEN
                if apart_b and not last_a:
                    price_b = -FORBIDDEN

            match = score + (totals[i, j] + bonus)
            skip_a, skip_b = total + price_a, totals[i, j + 1] + price_b
            total = max(match, skip_a, skip_b)
            by_skip_b = (skip_b == total) & ((skip_b > match) | (mode == LOCAL))
            move = SKIP_SECOND if by_skip_b else MATCH if match >= skip_a else SKIP_FIRST
            if mode == LOCAL:
                if total < 0:
                    total, move = 0.0, STOP
                best = max(best, total)
            totals[i + 1, j + 1], moves[i + 1, j + 1] = total, move
    return best if mode == LOCAL else totals[len(b), len(a)]

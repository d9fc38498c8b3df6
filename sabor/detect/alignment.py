"""Compiled alignment of a word with donor words.

A score is a log-likelihood ratio: the word as a donor word passed through the channel, with or
without native affixes, against the word as a native one. `row[j]` is the best score for the
donor's phones so far and the word's first j phones.
"""

from typing import NamedTuple

import numpy as np

from sabor._util.compiled import kernel
from sabor.lexicons.index import EDGE, KINDS, LONGEST

KEPT, DROPPED, ADDED, LOST = range(4)  # steps; LOST is part of the donor word's ending
NEVER = -1e9


class Costs(NamedTuple):
    """Log-probabilities of the channel, first by fold. A gap lies between two kinds of phone."""

    keep: np.ndarray  # [fold, donor phone, phone]
    drop: np.ndarray  # [fold, donor phone, whether dropped]
    add: np.ndarray  # [fold, gap, phone]
    skip: np.ndarray  # [fold, gap]: nothing more is added
    lose: np.ndarray  # [fold, donor phone, whether lost], given that all after it is lost
    prosody: np.ndarray  # [fold, donor phone, mark]: the gain from length and tone


class Words(NamedTuple):
    codes: np.ndarray  # by place, as are the next four
    mark: np.ndarray
    native: np.ndarray
    begin: np.ndarray  # the score for a stem that begins here
    finish: np.ndarray  # and for one that ends here
    starts: np.ndarray
    fold: np.ndarray


class Readings(NamedTuple):
    codes: np.ndarray
    starts: np.ndarray
    kind: np.ndarray  # by donor phone


class Trie(NamedTuple):
    """All readings, a node an item in depth-first order."""

    code: np.ndarray
    depth: np.ndarray
    after: np.ndarray  # the first node outside this one's branch
    reading: np.ndarray  # that ends here, or -1


Tables = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]


@kernel(nogil=True)
def _tables(words: Words, costs: Costs, w: int) -> tuple[Tables, np.ndarray, np.ndarray]:
    """For one word: what `_kept` needs, and the gain of each phone added and of each ending."""
    start, fold = words.starts[w], words.fold[w]
    size = words.starts[w + 1] - start - 1
    codes, native = words.codes[start : start + size], words.native[start : start + size]
    keep = costs.keep[fold], costs.prosody[fold], codes, words.mark[start : start + size], native
    add = np.empty((KINDS * KINDS, size))
    for gap in range(len(add)):
        for j in range(size):
            add[gap, j] = costs.add[fold, gap, codes[j]] - native[j]
    finish = np.empty((KINDS, size + 1))
    for kind in range(KINDS):
        gap = kind * KINDS + EDGE
        for j in range(size, -1, -1):
            finish[kind, j] = words.finish[start + j] + costs.skip[fold, gap]
            if j < size:
                finish[kind, j] = max(finish[kind, j], add[gap, j] + finish[kind, j + 1])
    return keep, add, finish


@kernel(nogil=True, inline="always")
def _kept(keep: Tables, phone: int, j: int) -> float:
    """The gain if the word's phone j renders the donor's phone."""
    substitution, prosody, codes, mark, native = keep
    return substitution[phone, codes[j]] + prosody[phone, mark[j]] - native[j]


@kernel(nogil=True, inline="always")
def _advance(
    rows: np.ndarray,
    i: int,
    tables: tuple[Tables, np.ndarray, np.ndarray],
    costs: Costs,
    fold: int,
    phone: int,
    before: int,
    kind: int,
) -> tuple[float, float]:
    """Fill row i + 1. Return its best cell, and the best score if the stem ends with it."""
    keep, add, finish = tables
    gap = before * KINDS + kind
    dropped = costs.drop[fold, phone, 1] + costs.skip[fold, gap]
    kept = costs.drop[fold, phone, 0] + costs.skip[fold, gap]
    run = rows[i, 0]
    best = rows[i + 1, 0] = run + dropped
    closed = NEVER
    for j in range(rows.shape[1] - 1):
        matched = run + _kept(keep, phone, j) + kept
        run = max(rows[i, j + 1], run + add[gap, j])
        cell = rows[i + 1, j + 1] = max(matched, run + dropped)
        best = max(best, cell)
        closed = max(closed, matched + finish[kind, j + 1])
    return best, closed + costs.lose[fold, phone, 0]


@kernel(nogil=True, inline="always")
def _rows(words: Words, w: int, longest: int) -> np.ndarray:
    rows = np.empty((longest + 1, words.starts[w + 1] - words.starts[w]))
    rows[0] = words.begin[words.starts[w] : words.starts[w + 1]]
    return rows


@kernel(nogil=True, fastmath=True)
def score_pairs(
    words: Words, readings: Readings, costs: Costs, word: np.ndarray, reading: np.ndarray
) -> np.ndarray:
    """The score of each pair of a word and a reading. The pairs are sorted by word."""
    scores = np.empty(len(word))
    pair = 0
    while pair < len(word):
        w = word[pair]
        fold, tables, rows = words.fold[w], _tables(words, costs, w), _rows(words, w, LONGEST)
        while pair < len(word) and word[pair] == w:
            start = readings.starts[reading[pair]]
            before, score = EDGE, NEVER
            for i in range(readings.starts[reading[pair] + 1] - start):
                phone = readings.codes[start + i]
                kind = readings.kind[phone]
                _, closed = _advance(rows, i, tables, costs, fold, phone, before, kind)
                before, score = kind, max(closed, score + costs.lose[fold, phone, 1])
            scores[pair] = score
            pair += 1
    return scores


@kernel(nogil=True, fastmath=True)
def search(
    words: Words,
    readings: Readings,
    costs: Costs,
    trie: Trie,
    prior: np.ndarray,
    floor: np.ndarray,
    count: int,
) -> np.ndarray:
    """The best readings of the whole lexicon for each word, or -1.

    A branch is given up where its score falls below `floor` for its depth.
    """
    found = np.full((len(words.fold), count), -1)
    kinds = np.full(len(floor), EDGE)
    ended = np.full(len(floor), NEVER)
    for w in range(len(found)):
        fold, tables, rows = words.fold[w], _tables(words, costs, w), _rows(words, w, len(floor))
        best, worst, node = np.full(count, NEVER), 0, 0
        while node < len(trie.code):
            phone, i = trie.code[node], trie.depth[node]
            kind = kinds[i + 1] = readings.kind[phone]
            top, closed = _advance(rows, i, tables, costs, fold, phone, kinds[i], kind)
            score = ended[i + 1] = max(closed, ended[i] + costs.lose[fold, phone, 1])
            reading = trie.reading[node]
            if reading >= 0 and score + prior[reading] > best[worst]:
                best[worst], found[w, worst] = score + prior[reading], reading
                worst = int(np.argmin(best))
            node = node + 1 if max(top, score) >= floor[i] else trie.after[node]
    return found


@kernel(nogil=True)
def trace(
    words: Words, readings: Readings, costs: Costs, word: np.ndarray, reading: np.ndarray
) -> np.ndarray:
    """The alignment of each of some words with its reading, from right to left.

    A row is one step: word, kind of step, place in the reading, place in the word, and gap.
    """
    lengths = readings.starts[reading + 1] - readings.starts[reading]
    steps = np.empty((lengths.sum() + len(words.codes), 5), np.int32)
    used = 0
    for pair, w in enumerate(word):
        first = readings.starts[reading[pair]]
        phones = readings.codes[first : first + lengths[pair]]
        fold, tables, rows = words.fold[w], _tables(words, costs, w), _rows(words, w, len(phones))
        keep, add, finish = tables
        kinds = np.full(len(phones) + 1, EDGE)
        score, last = NEVER, -1
        for i in range(len(phones)):
            kinds[i + 1] = readings.kind[phones[i]]
            _, closed = _advance(rows, i, tables, costs, fold, phones[i], kinds[i], kinds[i + 1])
            score += costs.lose[fold, phones[i], 1]
            if closed > score and rows.shape[1] > 1:
                score, last = closed, i
        for i in range(len(phones) - 1, last, -1):
            steps[used] = w, LOST, i, -1, 0
            used += 1
        j = 0
        for i in range(last, -1, -1):
            gap = kinds[i] * KINDS + kinds[i + 1]
            run = rows[i].copy()
            for k in range(1, len(run)):
                run[k] = max(run[k], run[k - 1] + add[gap, k - 1])
            drop = costs.drop[fold, phones[i]]
            if i == last:
                ending = finish[kinds[i + 1]]
                top = -np.inf
                for k in range(len(run) - 1):
                    closed = run[k] + _kept(keep, phones[i], k) + ending[k + 1]
                    if closed > top:
                        top, j = closed, k + 1
                edge, k = kinds[i + 1] * KINDS + EDGE, j
                while k < len(run) - 1 and ending[k] == add[edge, k] + ending[k + 1]:
                    k += 1
                for place in range(k - 1, j - 1, -1):
                    steps[used] = w, ADDED, i, place, edge
                    used += 1
            if j and (
                i == last or run[j - 1] + _kept(keep, phones[i], j - 1) + drop[0] > run[j] + drop[1]
            ):
                j -= 1
                steps[used] = w, KEPT, i, j, gap
            else:
                steps[used] = w, DROPPED, i, -1, gap
            used += 1
            while run[j] > rows[i, j]:
                j -= 1
                steps[used] = w, ADDED, i, j, gap
                used += 1
    return steps[:used]


@kernel()
def build_trie(readings: Readings, order: np.ndarray) -> Trie:
    """`order` sorts the readings by their phones; of equal ones, the first is kept."""
    size = len(readings.codes)
    code, depth = np.empty(size, np.int32), np.empty(size, np.int32)
    after, ends = np.empty(size, np.int32), np.full(size, -1, np.int32)
    path = np.empty(size + 1, np.int64)
    nodes = length = 0
    for reading in order:
        phones = readings.codes[readings.starts[reading] : readings.starts[reading + 1]]
        shared = 0
        while shared < min(length, len(phones)) and code[path[shared]] == phones[shared]:
            shared += 1
        after[path[shared:length]] = nodes
        for i in range(shared, len(phones)):
            code[nodes], depth[nodes], path[i] = phones[i], i, nodes
            nodes += 1
        length = len(phones)
        if shared < length:
            ends[nodes - 1] = reading
    after[path[:length]] = nodes
    return Trie(code[:nodes], depth[:nodes], after[:nodes], ends[:nodes])

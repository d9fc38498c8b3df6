"""The compiled alignment against a plain enumeration, and the index against no index."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sabor.detect import alignment
from sabor.detect.alignment import ADDED, DROPPED, EDGE, KEPT, KINDS, LOST
from sabor.detect.explain import aligned
from sabor.detect.phonotactics import Phonotactics
from sabor.detect.recipient import Recipient, Word
from sabor.sounds.features import phones, split_phones

PHONES = 5
codes = st.lists(st.integers(0, PHONES - 1), min_size=1, max_size=6)


def problem(seed, word, lexicon):
    chance = np.random.default_rng(seed)

    def costs(*shape):
        return -3 * chance.random(shape)

    size = len(word) + 1
    words = alignment.Words(
        np.array([*word, PHONES]),
        np.zeros(size, int),
        costs(size),
        costs(size),
        costs(size),
        np.array([0, size]),
        np.array([0]),
    )
    readings = alignment.Readings(
        np.array([code for reading in lexicon for code in reading]),
        np.cumsum([0, *map(len, lexicon)]),
        chance.integers(1, KINDS, PHONES),
    )
    shapes = [(PHONES, PHONES), (PHONES, 2), (KINDS**2, PHONES), (KINDS**2,), (PHONES, 2)]
    return (
        words,
        readings,
        alignment.Costs(*(costs(1, *s) for s in shapes), np.zeros((1, PHONES, 1))),
    )


def enumerated(words, readings, costs, word, source):
    keep, drop, add, skip, lose = (table[0] for table in costs[:5])
    kinds = [EDGE, *readings.kind[source]]

    def added(gap, j):
        return add[gap, word[j]] - words.native[j]

    def ending(gap, j):
        more = [added(gap, j) + ending(gap, j + 1)] if j < len(word) else []
        return max([skip[gap] + words.finish[j], *more])

    @cache
    def rest(i, j):
        if i == len(source) or j == len(word):
            return -np.inf
        gap, (stay, go) = kinds[i] * KINDS + kinds[i + 1], drop[source[i]]
        kept = skip[gap] + stay + keep[source[i], word[j]] - words.native[j]
        lost = lose[source[i], 0] + sum(lose[phone, 1] for phone in source[i + 1 :])
        return max(
            added(gap, j) + rest(i, j + 1),
            skip[gap] + go + rest(i + 1, j),
            kept + rest(i + 1, j + 1),
            kept + lost + ending(kinds[i + 1] * KINDS + EDGE, j + 1),
        )

    return max(words.begin[j] + rest(0, j) for j in range(len(word)))


@given(st.integers(0, 1000), codes, codes)
def test_score_is_that_of_the_best_alignment(seed, word, source):
    arrays = problem(seed, word, [source])
    score = alignment.score_pairs(*arrays, np.array([0]), np.array([0]))[0]
    assert score == pytest.approx(enumerated(*arrays, word, source))


@given(st.integers(0, 1000), codes, codes)
def test_the_traced_steps_add_up_to_the_score(seed, word, source):
    words, readings, costs = problem(seed, word, [source])
    steps = alignment.trace(words, readings, costs, np.array([0]), np.array([0]))[::-1]
    assert [i for _, step, i, _, _ in steps if step != ADDED] == list(range(len(source)))
    stem = [j for *_, j, _ in steps if j >= 0]
    assert stem == list(range(stem[0], stem[-1] + 1))
    last = max(i for _, step, i, _, _ in steps if step == KEPT)
    total = words.begin[stem[0]] + words.finish[stem[-1] + 1] - words.native[stem].sum()
    total += costs.lose[0, source[last], 0] + costs.skip[0, readings.kind[source[last]] * KINDS]
    for _, step, i, j, gap in steps:
        if step == LOST:
            total += costs.lose[0, source[i], 1]
        elif step == ADDED:
            total += costs.add[0, gap, word[j]]
        else:
            total += costs.skip[0, gap] + costs.drop[0, source[i], int(step == DROPPED)]
            total += costs.keep[0, source[i], word[j]] * (step == KEPT)
    assert total == pytest.approx(enumerated(words, readings, costs, word, source))


@given(st.integers(0, 1000), codes, st.lists(codes, min_size=1, max_size=12))
def test_the_trie_finds_the_best_reading(seed, word, lexicon):
    words, readings, costs = problem(seed, word, lexicon)
    every = np.arange(len(lexicon))
    trie = alignment.build_trie(readings, np.array(sorted(every, key=lexicon.__getitem__)))
    found = alignment.search(words, readings, costs, trie, 0.0 * every, np.full(8, -np.inf), 1)[
        0, 0
    ]
    scores = alignment.score_pairs(words, readings, costs, 0 * every, every)
    assert scores[found] == pytest.approx(scores.max())


def language(*words):
    return Recipient([Word(tuple(word), str(i)) for i, word in enumerate(words)])


def test_a_word_is_scored_without_itself_and_its_equal_forms():
    words = language("kata", "kata", "taki", "mata", "kami")
    model, kata = Phonotactics(words), np.array([s == tuple("kata") for s in words.tokens])
    with_it, without = (words.total(model.log_probabilities(w)) for w in (np.ones(5), 1.0 - kata))
    assert with_it[kata] == pytest.approx(without[kata])
    assert (with_it[~kata] != without[~kata]).all()


@pytest.mark.parametrize(
    ("segment", "expected"),
    [("aː", "a"), ("ai̯", "a i"), ("õ", "o ⁿ"), ("ⁿb", "m b"), ("ⁿdʒ", "n dʒ"), ("kʷʰ", "kʰ w"),
     ("tʃʼ", "tʃʼ"), ("ə˞", "ə r"), ("ç", "ç"), ("kp", "kp")],
)  # fmt: skip
def test_segments_become_phones(segment, expected):
    assert phones(segment) == tuple(expected.split())


segments = st.lists(
    st.sampled_from(["a", "aː", "ai", "õ", "k", "ⁿd", "kʷ", "tʃ"]), min_size=1, max_size=6
)


@given(segments, segments, st.data())
def test_an_alignment_keeps_both_words_as_written(word, source, data):
    ours, theirs = (len(split_phones(sounds)[0]) for sounds in (word, source))
    begin = data.draw(st.integers(0, ours - 1))
    end = data.draw(st.integers(begin + 1, ours))
    kept = [*range(begin, end), *[-1] * theirs]
    top, bottom = aligned(tuple(word), tuple(source), kept, begin, end)
    assert len(top) == len(bottom)
    assert [[s for s in row if s not in "()-"] for row in (top, bottom)] == [word, source]
    assert [s for s in top if s in "()"] == [s for s in bottom if s in "()"]

"""The formulas, on corpora small enough to work out on paper. Capitals mark foreign words."""

from itertools import product
from math import inf, isnan, log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from sabor.text.rank import identify
from sabor.text.rank.agreement import Vote, agree, buckets, preferences
from sabor.text.rank.baseline import Pair, press_counts
from sabor.text.rank.clusters import cluster
from sabor.text.rank.posts import Post, PostClass, classify, embeddedness
from sabor.text.rank.ranking import rank
from sabor.text.rank.usage import count_usage


def post(text, author="", phrases=""):
    words = text.split()
    languages = "".join("F" if w.isupper() else "N" if w.islower() else "-" for w in words)
    return Post(words, languages, author, phrases)


def measures(posts, **options):
    ranking = rank(count_usage(posts), clusters=1, **options)
    return {
        word: {name: values[n] for name, values in ranking.columns.items()}
        for n, word in enumerate(ranking.words)
    }


@pytest.mark.parametrize(
    ("languages", "kind"),
    [
        ("FFF-", "FOREIGN"),
        ("F" * 10 + "N", "FOREIGN"),
        ("F" * 9 + "N", "MIXED_FOREIGN"),  # 90% is not over 90%
        ("N" * 10 + "F---", "NATIVE"),
        ("N" * 19 + "FF", "NATIVE"),
        ("NNNF", "MIXED_NATIVE"),
        ("NFFNN", "MIXED_NATIVE"),
        ("NF", "MIXED_EQUAL"),
        ("NFFN", "MIXED_EQUAL"),
        ("NN-FF", "SWITCHED"),
        ("FFFNN", "SWITCHED"),
    ],
)
def test_post_classes(languages, kind):
    assert classify(languages) is PostClass[kind]


def test_a_post_without_words_has_no_class():
    assert classify("--") is None


CORPUS = [
    post("a b c d e FILM f g h i j", "u1"),  # native
    post("a FILM b c FILM d", "u1"),  # mixed, mostly native
    post("FILM a b", "u1"),  # mixed, mostly native
    post("a b FILM", "u2"),  # mixed, mostly native
    post("a GOOD FILM b c", "u3"),  # mixed, mostly native
    post("GOOD FILM", "u2"),  # foreign
    post("THAT FILM", "u2"),  # foreign
    post("FILM", "u4"),  # foreign
    post("a b GOOD FILM", "u4"),  # switched
    post("GOOD THING a THING", "u4"),  # mixed, mostly foreign
    post("a SELFIE b", "u4"),  # mixed, mostly native
]


def test_the_published_ratios():
    found = measures(CORPUS)
    film = found["film"]
    assert [film[c] for c in ("U_NATIVE", "U_MIXED_NATIVE", "U_FOREIGN", "UUR")] == [1, 3, 2, 2]
    assert [film[c] for c in ("T_NATIVE", "T_MIXED_NATIVE", "T_FOREIGN", "UTR")] == [1, 4, 3, 5 / 3]
    assert [film[c] for c in ("P_NATIVE", "P_FOREIGN", "UPR", "USES")] == [4, 5, 0.8, 10]
    assert found["selfie"]["UTR"] == inf
    assert isnan(found["thing"]["UTR"])
    assert found["that"]["UTR"] == 0


def test_given_phrases_replace_derived_ones():
    good = measures([post("a GOOD FILM b , GOOD", phrases="NNNN-F")])["good"]
    assert (good["P_NATIVE"], good["P_FOREIGN"]) == (1, 1)


def test_context_vectors():
    found = measures([*CORPUS, post("Madrid , FILM 12 a")])

    def shares(word):
        return {name: n for name, n in found[word].items() if name.startswith("MIXED_") and n}

    assert sum(name.startswith("MIXED_") for name in found["film"]) == 24
    assert shares("film") == {
        **{"MIXED_NATIVE_NN": 0.4, "MIXED_NATIVE_$N": 0.2, "MIXED_NATIVE_N$": 0.2},
        **{"MIXED_NATIVE_FN": 0.2, "MIXED_EQUAL_$N": 1},
    }
    assert shares("thing") == {"MIXED_FOREIGN_FN": 0.5, "MIXED_FOREIGN_N$": 0.5}
    assert isnan(found["that"]["CLUSTER"])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a FILM b", [1]),
        ('a " FILM " Madrid b', [1]),
        ("a FILM . b", [2 / 3]),
        ("a , SORRY , b", [1 / 3]),
        ("a BIG DATA b", [1 / 2] * 2),
        ("a ! WHAT A DAY", [1 / 9] * 3),
    ],
)
def test_embeddedness(text, values):
    assert embeddedness(post(text)) == pytest.approx(values)


def test_score():
    found = measures([post("a FILM b"), post("c FILM"), post("SORRY")])
    prior = (5 / 6 + 1 / 3) / 2
    assert found["film"]["SCORE"] == round((5 / 3 + prior) / 3, 4)
    assert found["sorry"]["SCORE"] == round((1 / 3 + prior) / 2, 4)


@pytest.mark.parametrize("author", ["", "fan"])
def test_repeats_of_one_post_or_author_count_less_than_many_voices(author):
    repeated = [post(f"a MEME {'b' * (n + 1) if author else 'b'}", author) for n in range(9)]
    spread = [post(f"a FILM {'b' * (n + 1)}", author and f"u{n}") for n in range(4)]
    found = measures([*repeated, *spread, post("a RARE b"), post("SORRY")])
    assert list(found) == ["film", "meme", "rare", "sorry"]
    assert found["meme"]["SCORE"] == round((sqrt(9) + 5 / 6) / (sqrt(9) + 1), 4)


def test_mixing_levels_and_their_edges():
    posts = []
    for author, mixed in (("six", 6), ("seven", 7), ("twenty", 20), ("more", 21)):
        posts += [post("a FILM b", author)] * mixed + [post("a", author)] * (99 - mixed)
        posts.append(post("a" if author == "twenty" else "FILM", author))
    assert count_usage(posts).author_levels().tolist() == [0, 1, 1, 2]
    film = measures([*posts, post("FILM")])["film"]
    assert [film[f"UUR_{level}"] for level in ("LOW", "MID", "HIGH")] == [1, 2, 1]
    assert film["SCORE_LOW"] == round((6 + 1 / 3) / 7, 4)


@given(st.permutations(CORPUS))
def test_the_order_of_posts_does_not_matter(posts):
    def rows(posts):
        return list(rank(count_usage(posts), clusters=1).rows())

    assert rows(posts) == rows(CORPUS)


def test_the_elbow_finds_plain_clusters():
    truth = np.repeat(range(4), 15)
    vectors = np.eye(24)[truth] + np.random.default_rng(0).normal(0, 0.01, (60, 24))
    assert cluster(vectors).tolist() == (truth + 1).tolist()
    assert cluster(np.ones((3, 24)), 5).tolist() == [1, 1, 1]


def test_the_baseline():
    pairs = {
        "film": Pair({"फ़िल्म", "फिल्म"}, {"चलचित्र"}),
        "good": Pair({"good"}, {"muy bien"}),
    }
    counts = press_counts(pairs, ["यह फिल्म, वह फ़िल्म। चलचित्र फिल्मों", "Muy bien, muy mal, muy bien"])
    assert counts == {"film": (2, 1), "good": (0, 2)}
    found = measures(CORPUS, press=counts)
    assert [found[word]["BASELINE"] for word in pairs] == [log(2), -inf]


def test_buckets_have_the_papers_sizes_and_keep_ties_together():
    assert np.bincount(buckets(np.arange(57.0))).tolist() == [11, 11, 12, 11, 12]
    assert buckets(np.array([inf, inf, inf, 1, 0])).tolist() == [1, 1, 1, 3, 4]


def test_preferences_by_group():
    votes = [Vote("a", 1, "young"), Vote("a", -1, "old"), Vote("a", -1), Vote("b", 0, "old")]
    assert preferences(votes) == {
        "all": {"a": -1, "b": 0},
        "old": {"a": -1, "b": 0},
        "young": {"a": 1},
    }


def test_agreement():
    judged = np.array([10, 9, 8, 7, 6, 5, 4, 3, 2, 1, np.nan, 0])
    measure = np.array([inf, 8, 9, 7, 6, 5, 4, 3, 1, 2, 5, np.nan])
    found = agree(measure, judged)
    assert found.words == 10
    assert found.rho == pytest.approx(1 - 6 * 4 / (10 * 99))
    assert found.precision.tolist() == found.recall.tolist() == [0.5, 0.5, 1, 1, 1]
    assert found.macro_precision == found.micro == 0.8


def test_agreement_with_ties_has_unequal_buckets():
    measure, judged = np.array([5.0, 4, 3, 2, 1]), np.array([2.0, 2, 2, 1, 0])
    found = agree(measure, judged)
    assert found.rho == pytest.approx(spearmanr(measure, judged).statistic)
    assert (found.macro_precision, found.micro) == (0.6, 0.6)
    assert found.macro_recall == pytest.approx((1 / 3 + 1 + 1) / 3)


@given(st.lists(st.floats(-2, 2), max_size=6))
def test_the_best_path_is_the_best_of_all(evidence):
    def worth(path):
        foreign = sum(value for value, tag in zip(evidence, path, strict=True) if tag == "F")
        return foreign - identify._SWITCH * (path.count("NF") + path.count("FN"))

    best = max(worth("".join(path)) for path in product("NF", repeat=len(evidence)))
    assert worth(identify.best_path(evidence)) == pytest.approx(best, abs=1e-9)

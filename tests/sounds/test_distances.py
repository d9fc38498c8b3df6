"""The kernels against LingPy itself."""

import json
import logging
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sabor._util.files import cache_dir
from sabor.sounds import classes
from sabor.sounds.distances import MODES, edit_between, sca_alignment, sca_between

PLAIN = ["a", "e", "i", "u", "aː", "ɨ", "p", "t", "kʷ", "tʃ", "s", "m", "ŋ", "l", "ɾ", "j", "ˀb"]
ODD = ["+", "_", "⁵⁵", "²", "§", "ˈa", "ⁿs", "ai"]


def indexed(pairs):
    pairs = list(pairs)
    pool = list(dict.fromkeys(word for pair in pairs for word in pair))
    return pool, *(np.array([pool.index(pair[side]) for pair in pairs], int) for side in (0, 1))


def edit_distances(pairs):
    return edit_between(*indexed(pairs))


def sca_distances(pairs, *settings):
    return sca_between(*indexed(pairs), *settings)


@st.composite
def words(draw):
    """At least one known sound, among tones, boundaries and unknown symbols."""
    others = st.lists(st.sampled_from(PLAIN * 2 + ODD), max_size=4)
    return (*draw(others), draw(st.sampled_from(PLAIN)), *draw(others))


@pytest.fixture(scope="module")
def lingpy():
    return classes.import_lingpy()


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=40)
@given(pairs=st.lists(st.tuples(words(), words()), min_size=5, max_size=15))
def test_sca_equals_pairwise(lingpy, mode, pairs):
    theirs = lingpy.Pairwise([(list(a), list(b)) for a, b in pairs])
    theirs.align(distance=True, mode=mode)
    expected = [distance for *_, distance in theirs.alignments]
    assert sca_distances(pairs, mode) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("mode", MODES)
def test_sca_equals_pairwise_on_like_words_with_marks(lingpy, mode):
    """Few sounds make long alignments with many ties, which random words seldom have."""
    rng = np.random.default_rng(2)
    sounds = ["a", "i", "t", "s", "t", "a", "+", "⁵⁵"]
    pool = [("t", *map(str, rng.choice(sounds, rng.integers(8)))) for _ in range(50)]
    theirs = lingpy.Pairwise([(list(a), list(b)) for a, b in combinations(pool, 2)])
    theirs.align(distance=True, mode=mode)
    expected = [distance for *_, distance in theirs.alignments]
    assert sca_distances(combinations(pool, 2), mode) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("mode", MODES)
def test_sca_equals_lexstat(lingpy, mode):
    rng = np.random.default_rng(1)
    pool = [("a", *map(str, rng.choice([*PLAIN, "+", "⁵⁵"], 5)), "t")[n % 2 :] for n in range(20)]
    rows = {n: [f"L{n % 2}", "c", list(word)] for n, word in enumerate(pool, 1)}
    theirs = lingpy.LexStat({0: ["doculect", "concept", "tokens"], **rows})
    matrices = []

    def keep(matrix, threshold):
        matrices.append(np.array(matrix))
        return dict.fromkeys(range(len(matrix)), 1)

    theirs.cluster(method="sca", mode=mode, external_function=keep)
    order = [pool[number - 1] for number in theirs.get_list(row="c", flat=True)]
    expected = matrices[0][np.triu_indices(len(pool), 1)]
    found = sca_distances(combinations(order, 2), mode, "lexstat")
    assert found == pytest.approx(expected, abs=1e-9)


@given(words(), words())
def test_alignment_and_edit_distance_equal_lingpys(lingpy, a, b):
    theirs = lingpy.Pairwise(list(a), list(b))
    theirs.align()
    assert sca_alignment(a, b) == tuple(map(tuple, theirs.alignments[0][:2]))
    assert edit_distances([(a, b)])[0] == lingpy.edit_dist(a, b, normalized=True)


@settings(max_examples=300)
@given(words())
def test_classes_and_prosody_equal_lingpys(lingpy, word):
    assert classes.prosody(word) == lingpy.prosodic_string(list(word))
    assert list(map(classes.sound_class, word)) == lingpy.tokens2class(word, "sca")


@given(st.text("aeiptks", min_size=1, max_size=8))
def test_fusing_equals_lingpys_tokeniser(lingpy, letters):
    assert list(classes.fuse(tuple(letters))) == lingpy.ipa2tokens(letters)


def test_no_pairs_and_words_without_sounds():
    assert sca_distances([]).shape == edit_distances([]).shape == (0,)
    assert sca_distances([(("§",), ("§",)), ((), ())]).tolist() == [1, 1]


@pytest.mark.parametrize("damage", [b"", b'{"classes": {}}', b"[1]", b"\xff"])
def test_damaged_tables_are_rebuilt(damage):
    whole = classes.tables.__wrapped__()
    [path] = cache_dir("lingpy").glob("tables-*.json")
    path.write_bytes(damage)
    assert classes.tables.__wrapped__() == whole
    assert json.loads(path.read_bytes())["alphabet"] == whole.alphabet


def test_importing_lingpy_is_silent_and_leaves_logging_alone():
    script = (
        "import logging; from sabor.sounds.classes import import_lingpy;"
        "import_lingpy().log.info('noise'); root = logging.getLogger();"
        "print(root.level, root.handlers)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{logging.WARNING} []\n", "")

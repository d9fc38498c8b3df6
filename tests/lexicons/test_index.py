"""Lexicons as arrays, and their cache."""

import ast
import os
from pathlib import Path

import numpy as np
import pytest

from sabor._util.files import cache_dir
from sabor.lexicons import entries, library, storage
from sabor.lexicons.donors import named
from sabor.lexicons.index import Index
from sabor.lexicons.lexicon import Entry

HORSE, COW = "615", "1007"


def entry(word, concept, weight=6.0, **more):
    return Entry(word, tuple(word), glosses={concept: weight}, **more)


def readings(index, number):
    spans = range(*index.first_reading[number : number + 2])
    codes = (index.codes[index.starts[r] : index.starts[r + 1]] for r in spans)
    return ["".join(index.phones[p] for p in index.phone[each]) for each in codes]


@pytest.fixture(scope="module")
def parts():
    first = [entry("poni", HORSE, 1.0), entry("faras", HORSE, spelt=tuple("fars"), gloss="horse")]
    return Index.of(first), Index.of([entry("vaka", COW), entry("kuda", HORSE)])


def test_joined_lexicons_keep_their_words_and_meanings(parts):
    both = Index.joined(parts)
    assert [both.word(e).spelling for e in both.entries_for(HORSE)] == ["faras", "poni", "kuda"]
    assert [readings(both, e) for e in range(4)] == [
        ["poni"],
        ["faras", "fars"],
        ["vaka"],
        ["kuda"],
    ]
    assert both.lexicon.tolist() == [0, 0, 1, 1]


def test_a_selection_keeps_its_sounds(parts):
    some = Index.joined(parts).take(np.array([1, 3]))
    assert [readings(some, e) for e in range(2)] == [["faras", "fars"], ["kuda"]]


def test_a_damaged_index_in_the_cache_is_made_again(parts, tmp_path, monkeypatch):
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path))
    storage.cached("one-1.npz", lambda: parts[0])
    assert storage.cached("one-1.npz", lambda: parts[1]).word(0).spelling == "poni"
    path = cache_dir("indexes") / "one-1.npz"
    path.write_bytes(path.read_bytes().replace(b"poni", b"pony"))
    assert storage.cached("one-1.npz", lambda: parts[1]).word(0).spelling == "vaka"


@pytest.mark.parametrize("harm", ["change", "cut", "lose"])
def test_a_damaged_index_of_all_is_made_again(parts, tmp_path, monkeypatch, harm):
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path))
    storage.cached("all-1", lambda: Index.joined(parts))
    kept = storage.cached("all-1", lambda: parts[1])
    assert kept.word(0).spelling == "poni"
    assert all(map(np.array_equal, kept.items, Index.joined(parts).items))
    del kept
    path = cache_dir("indexes") / "all-1" / "text.npy"
    content, written = path.read_bytes(), path.stat().st_mtime
    path.unlink()
    if harm != "lose":
        path.write_bytes(content.replace(b"poni", b"pony") if harm == "change" else content[:-3])
        os.utime(path, (written, written + 60 * (harm == "change")))
    assert storage.cached("all-1", lambda: parts[1]).word(0).spelling == "vaka"


def test_without_dictionaries_the_library_says_what_it_lacks():
    found = library.Library.of(named("Sanskrit"))
    assert found.sources == library.Library.offline().sources
    assert "Sanskrit could not be had" in found.notices()[0]


def test_a_lexicon_is_indexed_anew_when_any_code_behind_it_changes():
    package = Path(library.__file__).parents[1]
    watched = {*entries.code_files(), *library._index_files()}
    imported = set()
    for path in filter(lambda path: path.suffix == ".py", watched):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("sabor."):
                names = [node.module, *(f"{node.module}.{one.name}" for one in node.names)]
                imported |= {package.parent / f"{name.replace('.', '/')}.py" for name in names}
    unwatched = {
        path.relative_to(package).as_posix()
        for path in imported - watched
        if path.exists() and path.parent.name != "_util"
    }
    # These find files and languages, and have no say in a lexicon's words or sounds.
    assert unwatched == {
        "catalogs/glottolog.py",
        "catalogs/languages.py",
        "catalogs/well_known.py",
        "lexicons/fetching.py",
        "wordlist.py",
    }

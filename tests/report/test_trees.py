"""Cognate sets with the loans taken out, and their matrix."""

import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from commonnexus import Nexus

from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.prediction import Analysis, Prediction
from sabor.report import with_cognates, write_report
from sabor.sounds.classes import import_lingpy

# Made up. `west` has no word for fish, and `Ñorth (old)` has two for horse.
LIST = """\
ID|DOCULECT|CONCEPT|FORM|COGID|VERDICT|DONOR_LANGUAGE
1|East|horse|kawalu|1||
2|South|horse|kawalu|1||
3|Ñorth (old)|horse|kawalu|1||
4|Ñorth (old)|horse|tupi|2||
5|west|horse|tupe|2||
6|East|fish; eel|mina|7||
7|South|fish; eel|sore|8||
8|Ñorth (old)|fish; eel|mine|7||
"""
FOUND = {"1", "2", "3"}


@pytest.fixture
def analysis(tmp_path):
    def make(*changes):
        text = LIST
        for old, new in changes:
            text = text.replace(old, new)
        (tmp_path / "list.tsv").write_text(text.replace("|", "\t"), "utf-8")
        words = read_wordlist(tmp_path / "list.tsv")
        found = [Prediction(w.id, w.id in FOUND, 0.9 if w.id in FOUND else 0.1) for w in words]
        return Analysis(words, found, settings={"credits": "it's [not; closed"})

    return make


def matrix(path):
    rows = Nexus.from_file(path).characters.get_matrix()
    return {name: "".join(state or "?" for state in row.values()) for name, row in rows.items()}


@pytest.mark.parametrize(
    ("loans", "rows"),
    [
        ("missing", ["10?", "01?", "??1", "101"]),
        ("dropped", ["100", "010", "??1", "101"]),
        ("singletons", ["100100", "010010", "??1000", "101001"]),
    ],
)
def test_the_matrix(analysis, tmp_path, loans, rows):
    write_report(analysis(), path := tmp_path / "tree.nex", tree_loans=loans)
    assert matrix(path) == dict(zip(["East", "South", "west", "North_old"], rows, strict=True))
    sets = [str(command) for command in Nexus.from_file(path).SETS.commands["CHARSET"]]
    assert sets == ["fish_eel = 1-2", f"horse = 3-{len(rows[0])}"]


def test_verdicts_win_and_the_lists_own_loans_go_too(analysis, tmp_path):
    judged = analysis(
        ("East|horse|kawalu|1||", "East|horse|kawalu|1|not a loan|Spanish"),
        ("mina|7||", "mina|7|loan|"),
        ("sore|8||", "sore|8||Spanish"),
    )
    write_report(judged, tmp_path / "tree.nex")
    assert list(matrix(tmp_path / "tree.nex").values()) == ["?10", "???", "?01", "101"]


@pytest.mark.parametrize("extension", [".tsv", ".csv", ".cldf"])
def test_reports_keep_the_sets_and_add_those_without_loans(analysis, tmp_path, extension):
    write_report(analysis(), path := tmp_path / f"loans{extension}")
    cells = [form.cells for form in read_wordlist(path, keep_output=True)]
    assert [row["COGID"] for row in cells] == list("11122787")
    assert [row["LOANFREE_COGID"] for row in cells] == ["9", "10", "11", *"22787"]
    assert "LOANFREE_COGID" not in read_wordlist(path).columns


def test_names_that_come_out_alike_stay_apart(analysis, tmp_path):
    names = ("East", "Barí"), ("South", "Bari (2)"), ("west", "西"), ("Ñorth (old)", "Bari")
    given = analysis(*names[1:])
    rows = [replace(w, language=w.language.replace("East", "Barí")) for w in given.wordlist]
    write_report(replace(given, wordlist=replace(given.wordlist, rows=rows)), tmp_path / "a.nex")
    assert list(matrix(tmp_path / "a.nex")) == ["Bari", "Bari_2", "Bari_3", "language"]


def test_one_language_makes_no_tree(analysis, tmp_path):
    alone = analysis(("South", "East"), ("west", "East"), ("Ñorth (old)", "East"))
    with pytest.raises(SaborError, match="two languages"):
        write_report(alone, tmp_path / "tree.nex")


def test_automatic_sets_are_lingpys():
    words = read_wordlist(Path(__file__).parents[1] / "data" / "invented.tsv")
    words = words.where(lambda form: form.tokens == form.sounds)
    rows = {n: [w.language, w.concept, list(w.tokens)] for n, w in enumerate(words, 1)}
    theirs = import_lingpy().LexStat({0: ["doculect", "concept", "tokens"], **rows})
    theirs.cluster(method="sca", threshold=0.45)
    ours = with_cognates(Analysis(words, [])).wordlist
    pairs = {(form.cognate_set, theirs[n, "scaid"]) for n, form in enumerate(ours, 1)}
    assert len(pairs) == len(dict(pairs)) == len({b for _, b in pairs}) < len(words)


def test_detect_finds_sets_only_where_they_are_needed(sabor):
    lines = ["Concept,Quechua,Aymara", "horse,kawallu,kawallu", "sun,inti,inti", "water,yaku,uma"]
    Path("list.csv").write_text("\n".join(lines))
    detect = "detect", "list.csv", "--donor", "Spanish", "--output", "a.tsv"
    assert sabor(*detect).status == 0
    assert "COGID" not in read_wordlist("a.tsv").columns
    done = sabor(*detect, "--output", "a.nex", "--tree-loans", "singletons")
    assert "automatic ones were found" in done.err
    assert "treated as singletons" in Path("a.nex").read_text("utf-8")
    sets = {(form.form, form.cognate_set) for form in read_wordlist("a.tsv")}
    assert len(sets) == len({name for _, name in sets}) == 4


@pytest.mark.skipif(not shutil.which("mb"), reason="needs MrBayes")
def test_mrbayes_reads_it(analysis, tmp_path):
    write_report(analysis(), tmp_path / "tree.nex")
    script = "execute tree.nex\nshowmatrix\nquit\n"
    said = subprocess.run(["mb"], input=script, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "Defining new matrix with 4 taxa and 3 characters" in said
    assert "Error" not in said

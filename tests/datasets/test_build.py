"""`download` and `makecldf`, run on a copy of the checkout's dataset files."""

import csv
import json
import logging
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest

from sabor.datasets.bundled import RECIPIENTS
from sabor.io import read_wordlist

ROOT = Path(__file__).parents[2]
KEPT = ("README.md", "LICENSE", "raw/README.md", "cldf/README.md", "cldf/cldf-metadata.json")


def cldfbench(command, checkout, mirror=None):
    from cldfbench.__main__ import main

    words = ["--no-config", command, str(checkout / "cldfbench_sabor.py")]
    for catalog in ("glottolog", "concepticon", "clts") if mirror else ():
        words += [f"--{catalog}", str(mirror / "catalogs" / catalog)]
    try:
        return main(words, log=logging.getLogger(__name__))
    finally:
        sys.modules.pop("cldfbench_sabor", None)


def copy_checkout(folder):
    for name in (*KEPT, "cldfbench_sabor.py", "metadata.json", "etc/languages.tsv"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rows(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.fixture(scope="module")
def built(mirror, tmp_path_factory):
    """Lexibank validates what it has built, and fails if that is not valid CLDF."""
    checkout = copy_checkout(tmp_path_factory.mktemp("checkout"))
    assert cldfbench("download", checkout) == 0
    assert cldfbench("lexibank.makecldf", checkout, mirror) == 0
    return checkout


def test_the_build(built):
    assert [n for n in KEPT if (built / n).read_bytes() != (ROOT / n).read_bytes()] == []

    forms = {row["ID"]: row for row in rows(built / "cldf" / "forms.csv")}
    counts = Counter(form["Language_ID"] for form in forms.values())
    assert (len(forms), len(counts), counts["Spanish"]) == (33562, 29, 1770)
    assert sum(counts[language] for language in RECIPIENTS) == 10330
    assert all(form["Source"] for form in forms.values())
    assert all(row["Family"] and row["Latitude"] for row in rows(built / "cldf" / "languages.csv"))
    report = json.loads((built / "cldf" / ".transcription-report.json").read_bytes())["stats"]
    assert (report["bipa_errors"], report["sclass_errors"]) == ([], [])

    linked = [row for row in rows(built / "cldf" / "borrowings.csv") if row["Source_Form_ID"]]
    assert len(linked) > 1000
    for row in linked:
        source = forms[row["Source_Form_ID"]]
        assert source["Language_ID"] == row["Source_languoid"]
        assert source["Form"] == row["Source_word"].replace(" ", "_")

    wold, keypano = Counter(), Counter()
    for form in read_wordlist(built / "cldf"):
        label = form.label and (form.label.loan, form.label.donor)
        (wold if form.cells["BORROWED_SCORE"] else keypano)[label] += 1
    assert keypano == {(True, ""): 778, None: 22454}
    assert (wold[True, "Spanish"], wold[False, ""], wold[None]) == (1505, 8612, 58)


def test_a_failed_build_leaves_everything_as_it_was(mirror, tmp_path, capsys):
    checkout = copy_checkout(tmp_path)
    (checkout / "cldf" / "forms.csv").write_text("the earlier build")
    with pytest.raises(SystemExit, match="1"):
        cldfbench("lexibank.makecldf", checkout, mirror)
    assert "run: cldfbench download" in capsys.readouterr().err

    cldfbench("download", checkout)
    (checkout / "raw" / "wold" / "cldf" / "forms.csv").unlink()
    before = contents(checkout)
    with pytest.raises(SystemExit, match="1"):
        cldfbench("lexibank.makecldf", checkout, mirror)
    assert "forms.csv: No such file" in capsys.readouterr().err
    assert contents(checkout) == before


def test_a_failed_download_is_one_line_and_a_status(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SABOR_MIRROR", str(tmp_path / "nowhere"))
    with pytest.raises(SystemExit, match="1"):
        cldfbench("download", copy_checkout(tmp_path))
    assert capsys.readouterr().err.count("\n") == 1

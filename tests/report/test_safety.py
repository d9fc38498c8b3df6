"""No report takes the place of a user's work, and none is left half written."""

import multiprocessing
import os
import signal
from dataclasses import replace
from pathlib import Path

import pytest

from sabor.console import command
from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.report import check_report_paths, overwriting, write_report
from sabor.report.table import Table

EXTENSIONS = [".tsv", ".csv", ".xlsx", ".html", ".cldf"]


def contents(path):
    return {file: file.read_bytes() for file in [path, *path.rglob("*")] if file.is_file()}


@pytest.mark.parametrize("typed", [{"VERDICT": {"4": "not a loan"}}, {"NOTE": {"6": "ask again"}}])
def test_a_reviewed_workbook_is_not_overwritten(analysis, analyse, review, tmp_path, typed):
    path = tmp_path / "loans.xlsx"
    write_report(analysis, path)
    write_report(analysis, review(path))
    before = review(path, **typed).read_bytes()
    with pytest.raises(SaborError, match="the input lacks, 1 in all"):
        write_report(analysis, path)
    assert path.read_bytes() == before
    write_report(analyse(read_wordlist(path)), path)
    assert path.read_bytes() != before


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_verdicts_are_safe_in_every_format(analyse, listed, tmp_path, extension):
    path = tmp_path / f"loans{extension}"
    judged = ("Field note", "VERDICT"), ("heard twice", "loan")
    write_report(analyse(listed(*judged)), path)
    write_report(analyse(listed(*judged)), path)
    for other in (listed(), listed(*judged, ("|loan", "|not a loan"))):
        with pytest.raises(SaborError, match='VERDICT "loan" for "kawallu"'):
            write_report(analyse(other), path)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_note_changed_in_the_list_does_not_block_a_rerun(analyse, listed, tmp_path, extension):
    path = tmp_path / f"loans{extension}"
    write_report(analyse(listed(("Field note", "NOTE"))), path)
    write_report(analyse(listed(("Field note", "NOTE"), ("twice", "once"))), path)
    assert read_wordlist(path).forms[2].cells["NOTE"] == "heard once"


def test_a_workbook_is_read_again_only_if_saved_during_the_run(
    analysis, review, tmp_path, monkeypatch
):
    path, reads, examine = tmp_path / "loans.xlsx", [], overwriting.examine
    monkeypatch.setattr(overwriting, "examine", lambda *a, **k: reads.append(a) or examine(*a, **k))
    write_report(analysis, path)
    check_report_paths([path], wordlist=analysis.wordlist)
    write_report(analysis, path)
    assert len(reads) == 1
    review(path, VERDICT={"4": "loan"})
    with pytest.raises(SaborError, match="that the input lacks"):
        write_report(analysis, path)


def test_a_workbook_that_cannot_be_read_is_not_overwritten(analysis, tmp_path):
    path = tmp_path / "loans.xlsx"
    path.write_bytes(b"")
    write_report(analysis, path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(SaborError, match="not replaced"):
        write_report(analysis, path)


def test_cldf_replaces_only_its_own_output(analysis, analyse, listed, tmp_path):
    folder = tmp_path / "loans"
    folder.mkdir()
    write_report(analysis, folder)
    (folder / ".DS_Store").touch()
    write_report(analyse(listed(("6|Quechua|MOON|?||not elicited\n", ""))), folder)
    assert not (folder / "skipped.csv").exists()

    with pytest.raises(SaborError, match="would replace the input"):
        check_report_paths([folder], folder / "cldf-metadata.json", wordlist=analysis.wordlist)
    (folder / "thesis.odt").write_text("mine")
    with pytest.raises(SaborError, match=r"such as thesis\.odt"):
        write_report(analysis, folder)
    (folder / "thesis.odt").unlink()
    metadata = folder / "cldf-metadata.json"
    metadata.write_text(metadata.read_text().replace('"sabor"', '"python"'))
    before = contents(folder)
    with pytest.raises(SaborError, match="no earlier report"):
        write_report(analysis, folder)
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["a.tsv", "a.pdf"], "extension .pdf"),
        (["a.tsv", "nowhere/a.xlsx"], "does not exist"),
        (["a.tsv", "nowhere/a.cldf"], "does not exist"),
        (["a.html", "list.tsv"], "replace the input"),
        (["empty", "empty/a.html"], "inside the output"),
        (["LICENSE"], "this is a file"),
        (["."], "replace the input"),
    ],
)
def test_all_outputs_are_checked_at_once(analysis, tmp_path, monkeypatch, names, cause):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Path("list.tsv").touch()
    Path("LICENSE").touch()
    with pytest.raises(SaborError, match=cause):
        check_report_paths(map(Path, names), Path("list.tsv"), wordlist=analysis.wordlist)


def _write_with_fault(fault, analysis, path):
    import resource

    def stop_at_a_late_row(self, word, prediction, row=Table.row):
        if word.cells["ID"] == "9":
            os.kill(os.getpid(), fault)
        return row(self, word, prediction)

    if fault == "full disk":
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))
    else:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        Table.row = stop_at_a_late_row
    os._exit(command(lambda _: write_report(analysis, path))(None))


@pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
@pytest.mark.parametrize(("fault", "status"), [("full disk", 1), (2, 130), (9, -9)])
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_fault_leaves_the_earlier_report_whole(analysis, tmp_path, extension, fault, status):
    path = tmp_path / f"loans{extension}"
    write_report(analysis, path)
    before = contents(path)
    changed = replace(analysis, predictions=[replace(p, reason="x") for p in analysis.predictions])
    child = multiprocessing.get_context("fork").Process(
        target=_write_with_fault, args=(fault, changed, path)
    )
    child.start()
    child.join()
    assert (child.exitcode, contents(path)) == (status, before)
    assert fault == 9 or not list(tmp_path.glob(".sabor-*"))

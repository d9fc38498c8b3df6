"""One guard for every command: only what sabor wrote, and nobody changed, is replaced."""

import shutil
from pathlib import Path

import pytest

from sabor._util.guard import writing
from sabor.errors import SaborError

LIST = "Language,Concept,Form,Note\nQuechua,horse,kawallu,TONE UNDETECTED\nQuechua,cow,waka,\n"


def write(path, text, *inputs, force=False):
    with writing(path, *inputs, force=force) as scratch:
        scratch.write_text(text)


def test_our_own_file_is_replaced_until_someone_changes_it(tmp_path):
    path = tmp_path / "tagged.conll"
    write(path, "one")
    write(path.rename(tmp_path / "moved.conll"), "two")
    write(path, "three")
    path.write_text("three, corrected")
    with pytest.raises(SaborError, match="--force"):
        write(path, "four")
    assert path.read_text() == "three, corrected"
    write(path, "four", force=True)
    write(path, "five")
    assert path.read_text() == "five"


def test_a_file_saved_during_the_run_stays(tmp_path):
    path = tmp_path / "out.tsv"
    with pytest.raises(SaborError), writing(path) as scratch:
        scratch.write_text("ours")
        path.write_text("theirs")
    assert path.read_text() == "theirs"


def test_a_copy_of_an_input_gives_way_and_the_input_never(tmp_path):
    given, path = tmp_path / "in.txt", tmp_path / "out.txt"
    given.write_text("mine")
    shutil.copy(given, path)
    write(path, "new", given)
    with pytest.raises(SaborError, match="would replace the input"):
        write(given, "new", given, force=True)
    assert (given.read_text(), path.read_text()) == ("mine", "new")


@pytest.mark.parametrize("cache", ["another", "a file/cache"])
def test_without_the_cache_only_a_page_is_known(tmp_path, monkeypatch, cache):
    table, page = tmp_path / "out.tsv", tmp_path / "out.html"
    write(table, "one")
    write(page, "<p>one")
    (tmp_path / "a file").touch()
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path / cache))
    write(page, "<p>two")
    page.write_text(page.read_text().replace("two", "mine"))
    for path in (table, page):
        with pytest.raises(SaborError, match="not replaced"):
            write(path, "three")


@pytest.mark.parametrize(
    "words",
    [
        "detect list.csv --donor Spanish --output",
        "monolingual list.csv --output",
        "fit list.csv --output",
        "tag text.txt --language es --corpus-free --output",
        "tag --language es --corpus-free --save",
        "rank text.txt --native es --foreign en --output",
        "track export news.db --output",
        "track top news.db --output",
        "classifier --file list.csv --save",
    ],
)
def test_no_command_replaces_a_word_list(sabor, words):
    Path("list.csv").write_text(LIST.replace("waka", "uywa"))
    Path("text.txt").write_text("un casting\n")
    shutil.copy(Path(__file__).parents[1] / "stored" / "tracker-1.db", "news.db")
    Path("mine.tsv").write_text(LIST)
    status, _, err = sabor(*words.split(), "mine.tsv")
    assert (status, Path("mine.tsv").read_text()) == (1, LIST)
    assert err.splitlines()[-1].startswith("sabor: mine.tsv: not replaced")


def test_force_is_the_way_through_and_a_rerun_needs_none(sabor):
    shutil.copy(Path(__file__).parents[1] / "stored" / "tracker-1.db", "news.db")
    Path("mine.csv").write_text(LIST)
    export = "track", "export", "news.db", "--output", "mine.csv"
    assert sabor(*export, "--force").status == sabor(*export).status == 0
    assert "kawallu" not in Path("mine.csv").read_text()

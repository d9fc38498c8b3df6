import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sabor.evaluation.scores import Counts, expected_calibration_error
from sabor.text.tag import get_tagger

TEXT = "La sierra\n\n¿Llega el big data? El 'umami' <b>sí</b>\n"
HEADER = ["LINE", "START", "END", "TEXT", "SOURCE_LANGUAGE", "PROBABILITY"]
ROWS = [["3", "10", "18", "big data", "English"], ["3", "24", "29", "umami", "Other"]]


def rows(table):
    header, *body = (line.split("\t") for line in table.splitlines())
    assert header == HEADER and all(0.5 <= float(row[-1]) <= 1 for row in body)
    return [row[:-1] for row in body]


@pytest.fixture
def tag(sabor, stored):
    Path("in.txt").write_text(TEXT, encoding="utf-8")
    return lambda *flags, file="in.txt": sabor("tag", file, "--model", stored, *flags)


@pytest.fixture
def own_headlines(corpus, tmp_path, monkeypatch):
    """A cold cache, and our own corpus in the place of the pinned one."""
    folder = tmp_path / "mirror/text/lazaro-headlines/data/conll"
    folder.mkdir(parents=True)
    shutil.copy(corpus, folder / "training.conll")
    monkeypatch.setenv("SABOR_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path / "cache"))
    return folder / "training.conll"


def test_formats_agree(tag):
    done = tag("--output", "a.tsv", "--output", "a.jsonl", "--output", "a.conll")
    assert (done.status, done.out) == (0, "") and "2 borrowings in 3 lines" in done.err
    assert rows(Path("a.tsv").read_text("utf-8")) == rows(tag().out) == ROWS
    records = [json.loads(line) for line in Path("a.jsonl").read_text("utf-8").splitlines()]
    assert [record["text"] for record in records] == TEXT.splitlines()
    assert [(s["start"], s["end"]) for s in records[2]["spans"]] == [(10, 18), (24, 29)]
    tagged = [line for line in Path("a.conll").read_text("utf-8").splitlines() if "\tO" not in line]
    assert tagged == ["", "big\tB-ENG", "data\tI-ENG", "umami\tB-OTHER", ""]


def test_conll_keeps_its_tokens(tag):
    Path("in.conll").write_text("Sí\n\nEl\nknow-how\nllega\n", encoding="utf-8")
    assert rows(tag(file="in.conll").out) == [["2", "3", "11", "know-how", "English"]]
    written = tag("--format", "conll", file="in.conll").out
    assert written == "Sí\tO\n\nEl\tO\nknow-how\tB-ENG\nllega\tO\n\n"


def test_the_threshold_drops_less_probable_spans(tag):
    assert rows(tag("--threshold", "1").out) == []


def test_train_save_and_reuse(sabor, corpus):
    Path("in.txt").write_text(TEXT, encoding="utf-8")
    assert sabor("tag", "--language", "es", "--train", corpus, "--save", "mine").status == 0
    assert rows(sabor("tag", "in.txt", "--model", "mine").out) == ROWS


def test_no_corpus_is_said_and_needs_no_extra(sabor, corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "pycrfsuite", None)
    Path("in.txt").write_text("A empresa fez um brainstorming\n", encoding="utf-8")
    done = sabor("tag", "in.txt", "--language", "pt")
    assert rows(done.out) == [["1", "17", "30", "brainstorming", "English"]]
    assert "word frequencies and spelling alone, with no Portuguese corpus" in done.err
    done = sabor("tag", "in.txt", "--language", "es", "--train", corpus)
    assert done.status == 1 and 'pip install ".[text]"' in done.err


def test_two_first_runs_train_once_and_a_damaged_cache_is_rebuilt(own_headlines, tmp_path):
    call = [sys.executable, "-m", "sabor", "tag", "--language", "es"]
    (tmp_path / "in.txt").write_text(TEXT, encoding="utf-8")
    runs = []
    for _ in range(2):
        with (tmp_path / "in.txt").open() as piped:
            runs.append(subprocess.Popen(call, stdin=piped, stdout=subprocess.PIPE, text=True))
    assert [rows(run.communicate()[0]) for run in runs] == [ROWS, ROWS]

    [cached] = (tmp_path / "cache/taggers").glob("*.tagger")
    whole = cached.read_bytes()
    cached.write_bytes(whole[:100])
    get_tagger("es")
    assert cached.read_bytes() == whole
    own_headlines.unlink()
    assert get_tagger("es").tag("El big data llega")


def test_spanish_without_the_corpus_names_the_way_out(sabor, own_headlines):
    shutil.rmtree(own_headlines.parents[2])
    Path("in.txt").write_text(TEXT, encoding="utf-8")
    done = sabor("tag", "in.txt", "--language", "es")
    assert done.status == 1 and "SABOR_MIRROR" in done.err and "--corpus-free" in done.err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("in.txt", "name the language"),
        ("none.txt --language es", "none.txt: No such file"),
        ("in.txt --language Klingon", "no word frequencies for 'klingon'"),
        ("in.txt --language pt --donor Portuguese", "cannot be its own donor"),
        ("in.txt --language pt --output out.xlsx", "must end in one of .tsv"),
        ("in.tsv --language pt --output in.tsv", "would replace the input"),
        ("in.txt --language pt --save a.tsv --output a.tsv", "both --save and --output"),
        ("in.txt --language es --train in.txt", "in.txt, line 1: 'sierra' is no BIO tag"),
        ("in.txt --model in.txt", "in.txt: damaged, or not a model"),
    ],
)
def test_mistakes_get_one_line(sabor, flags, message):
    for name in ("in.txt", "in.tsv"):
        Path(name).write_text(TEXT, encoding="utf-8")
    done = sabor("tag", *flags.split())
    assert (done.status, done.out, done.err.count("\n")) == (1, "", 1) and message in done.err


def test_a_tagger_for_another_language_is_refused(tag):
    assert "is for Spanish, not de" in tag("--language", "de").err


def test_a_late_fault_leaves_earlier_output_whole(tag):
    Path("out.tsv").write_text("earlier")
    Path("in.txt").write_bytes("El niño y el big data\n".encode() * 3000 + b"ni\xf1o\n")
    done = tag("--output", "out.tsv", "--force")
    assert done.status == 1 and "line 3001" in done.err
    assert Path("out.tsv").read_text() == "earlier" and sorted(os.listdir()) == [
        "in.txt",
        "out.tsv",
    ]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_page_in_a_browser(tag):
    from playwright.sync_api import sync_playwright

    assert tag("--output", "out.html").status == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(Path("out.html").resolve().as_uri())
        assert page.locator("main mark").all_inner_texts() == ["big data", "umami"]
        assert page.locator("main mark").first.get_attribute("data-note").startswith("English")
        assert page.inner_text("#line-3") == TEXT.splitlines()[2]
        assert page.inner_text("#summary") == "2 borrowings in 3 lines"
        assert page.is_visible("#line-1")
        page.keyboard.press("Tab")
        page.keyboard.press("Space")
        assert not page.is_visible("#line-1") and page.is_visible("#line-3")


def test_the_headline_tagger_beats_the_published_one_on_dev(mirror):
    path = mirror / "text/lazaro-headlines/data/dev.jsonl"
    items = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
    gold = {(n, a, b) for n, i in enumerate(items) for a, b, tag in i["labels"] if tag == "ENG"}
    found = {
        (n, span.start, span.end): span.probability
        for n, (_, spans) in enumerate(get_tagger("es").tag_all(item["text"] for item in items))
        for span in spans
        if span.source_language == "English"
    }
    hits = len(gold & found.keys())
    assert Counts(tp=hits, fp=len(found) - hits, fn=len(gold) - hits).f1 > 0.896
    assert expected_calibration_error([span in gold for span in found], [*found.values()]) < 0.06


@pytest.mark.parametrize("word", ["e-commerce", "e-book", "e-mail", "influencer"])
def test_the_headline_tagger_finds_words_that_its_corpus_lacks(mirror, word):
    found = get_tagger("es").tag(f"Así es el '{word}' del que habla todo el mundo")
    assert [span.text for span in found] == [word]


def test_a_foreign_plural_gives_away_a_word_that_is_spelt_like_a_native_one(mirror):
    tagger = get_tagger("es")
    assert [span.text for span in tagger.tag("influencer")] == ["influencer"]
    assert not tagger.tag("El líder compra un suéter y un láser")


def test_a_text_rich_in_borrowings_raises_the_odds_of_a_doubtful_one(mirror):
    rich = ["Lleva un clutch, un blazer oversize, leggings, eyeliner y un jumpsuit con sneakers"]
    plain = ["El general del hospital central habla con Google en Washington"]
    tagger, line = get_tagger("es"), "La influencer presenta su libro"
    found = [list(tagger.tag_all([*text, line]))[-1][1] for text in (rich, plain)]
    assert [[span.text for span in spans] for spans in found] == [["influencer"], []]

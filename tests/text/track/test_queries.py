"""Queries, corrections and exports, on articles that are put straight into the database."""

import csv
import io
from math import log
from pathlib import Path

import pytest


def padded(text, words=100):
    return text + " y" * (words - len(text.split()))


@pytest.fixture
def news(stock):
    stock(
        ("El Faro", "2024-01-10", padded("un podcast y otro Podcast")),
        ("El Faro", "2024-02-29", padded("el streaming")),
        ("La Ría", "2024-03-01", padded("un podcast con look")),
        ("La Ría", "2024-03-02", padded("los podcasts y el streaming")),
    )


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ([], "7654321"),
        (["PODCAST"], "421"),
        (["podcast*"], "6421"),
        (["*o*k"], "5"),
        (["p?dcast*"], ""),
        (["x' OR '1'='1"], ""),
        (["--outlet", "la ría"], "7654"),
        (["--outlet", "La Ría", "--outlet", "El Faro", "--limit", 2], "76"),
        (["--from", "2024-02", "--to", "2024-02"], "3"),
        (["--to", "2024-3-1"], "54321"),
        (["podcast", "--from", "2024", "--to", "2024", "--outlet", "El Faro"], "21"),
    ],
)
def test_query(news, table, words, ids):
    assert "".join(table("query", *words, column="ID")) == ids


def test_rates_are_per_million_words_of_the_same_outlets_and_period(news, track, table):
    assert "3 uses, 7,500.00 per million words." in track("query", "podcast").err
    top = table("top", "--outlet", "El Faro")[0]
    assert list(top.values()) == ["podcast", "English", "2", "10000.00", "1", *["2024-01-10"] * 2]


def test_a_pipe_gets_utf_8_in_any_locale(news, track, monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", pipe)
    track("query", "look")
    assert "La Ría".encode() in pipe.buffer.getvalue()


def test_a_terminal_gets_a_concordance(news, track, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    lines = track("query", "podcast").out.splitlines()[2:]
    assert len(lines) == 3
    assert len({line.index("[") for line in lines}) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["query", "--outlet", "El Farol"], "did you mean 'el faro'?"),
        (["query", "--from", "01/02/2024"], "write YYYY-MM-DD"),
        (["query", "--from", "2023-02-29"], "not a date"),
        (["top", "--from", "2024", "--to", "2023"], "later than"),
        (["export", "--output", "out.pdf"], "name a .csv or .tsv file"),
        (["rising", "--from", "2020"], "no outlet was read both"),
        (["delete", "--entry", 99], "no entry 99"),
        (["delete", "--word", "selfie"], "no entry of the word 'selfie'"),
        (["correct", "--entry", 1], "say what is right"),
        (["undo", 5], "no correction 5"),
        (["remove", "https://other.invalid/rss"], "no such feed"),
        (["add", "ftp://other.invalid/rss"], "only http"),
        (["add", "other.invalid/rss", "--language", "fr"], "follows the Spanish press"),
        (["add", "other.invalid/rss", "--language", "Spansih"], "unknown language"),
    ],
)
def test_mistakes_get_one_line(news, track, words, message):
    outcome = track(*words)
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert message in outcome.err


def test_new_words(news, track, table):
    new = {row["WORD"]: row["PER_MILLION"] for row in table("new")}
    assert new == {"streaming": "6666.67", "look": "3333.33", "podcasts": "3333.33"}
    assert "from 2024-02-25 to 2024-03-02" in track("new").err
    assert table("new", "--from", "2024-03-01", "--to", "2024-03-01", column="WORD") == ["look"]
    assert "every word is new" in track("new", "--outlet", "La Ría").err


def test_rising_is_not_fooled_by_one_article_more_text_or_a_new_outlet(stock, table):
    before = [("A", f"2024-01-{n + 1:02}", padded("podcast")) for n in range(20)]
    now = [("A", f"2024-03-{n + 1:02}", padded("podcast streaming", 100)) for n in range(29)]
    burst = [("A", "2024-03-30", padded("spoiler " * 100))]
    fashion = [("Moda", f"2024-03-{n + 1:02}", padded("look")) for n in range(30)]
    stock(*before, *now, *burst, *fashion)
    (row,) = table("rising")
    g2 = 2 * 29 * log(5000 / 3000)
    assert list(row.values()) == ["streaming", "29", "9666.67", "0", "0.00", f"{g2:.2f}"]


def test_a_corrected_entry_stays_corrected(news, stock, track, table):
    track("correct", "--entry", 6, "--to", "Podcast", "--source-language", "french")
    track("delete", "--entry", 5)
    stock(("La Ría", "2024-03-03", "podcasts de look"))
    assert table("query", "podcast", column="TEXT") == ["podcasts", "podcast", "Podcast", "podcast"]
    assert table("query", "podcast")[0]["SOURCE_LANGUAGE"] == "French"
    assert table("top")[0]["SOURCE_LANGUAGE"] == "English"
    assert table("query", "look", column="DATE") == ["2024-03-03"]


def test_a_corrected_word_stays_corrected_in_later_articles(news, stock, track, table):
    track("correct", "--word", "podcasts", "--to", "podcast")
    track("correct", "--word", "podcast", "--to", "pódcast", "--source-language", "Other")
    track("delete", "--word", "Look")
    stock(("La Ría", "2024-03-03", "podcasts de look"))
    top = [(row["WORD"], row["SOURCE_LANGUAGE"], row["USES"]) for row in table("top")]
    assert top == [("pódcast", "Other", "5"), ("streaming", "English", "2")]


def test_undo_takes_back_one_correction_and_keeps_the_rest(news, stock, track, table):
    track("correct", "--word", "podcasts", "--to", "podcast")
    assert "sabor track undo news.db 2" in track("delete", "--word", "podcast").out
    track("delete", "--entry", 3)
    stock(("La Ría", "2024-03-03", "podcasts"))
    assert table("query", column="ID") == ["7", "5"]
    track("undo", 2)
    assert table("query", "podcast", column="ID") == ["8", "6", "4", "2", "1"]
    assert table("query", "streaming", column="ID") == ["7"]
    assert table("corrections", column="ID") == ["1", "3"]


def test_a_feed_moves_to_another_outlet_with_its_articles(news, track, table):
    feed = table("feeds", column="URL")[0]
    assert "as El Faro" in track("add", feed).out
    track("add", feed, "--outlet", "La Ría")
    assert "7 uses, 17,500.00 per million" in track("query", "--outlet", "La Ría").err


def test_export_has_every_entry_and_no_formula(stock, track):
    stock(("=Faro", "2024-01-10", '@SUM(1), "ñ" look+1'), ("B", "2024-01-09", "podcast " * 60))
    assert track("export", "--output", "all.csv").status == 0
    with Path("all.csv").open(encoding="utf-8-sig", newline="") as stream:
        first, *rest = csv.DictReader(stream)
    assert len(rest) == 60
    assert [first[c] for c in ("OUTLET", "BEFORE", "AFTER")] == ["'=Faro", '\'@SUM(1), "ñ" ', "'+1"]


def test_dates_that_cannot_be_right_become_today(stock, table):
    stock(("A", "2999-01-01", "look"), ("A", "1970-01-01", "podcast"), ("A", "", "spoiler"))
    (day,) = set(table("query", column="DATE"))
    assert "2024" < day < "2999"

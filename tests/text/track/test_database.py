"""The database as a stored format."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from sabor.text.track.database import open_database
from sabor.text.track.feeds import add_feeds

SAMPLE = Path(__file__).parents[2] / "stored" / "tracker-1.db"


@pytest.fixture
def sample(track):
    return Path(shutil.copy(SAMPLE, "news.db"))


def sql(statement):
    with closing(sqlite3.connect("news.db")) as db:
        db.execute(statement)


def test_format_1_opens_whole(sample, track, table):
    entries = [(r["DATE"], r["OUTLET"], r["WORD"], r["SOURCE_LANGUAGE"]) for r in table("query")]
    assert entries == [
        ("2024-03-02", "La Ría", "crêpe", "French"),
        ("2024-03-02", "La Ría", "podcast", "English"),
        ("2024-01-10", "El Faro", "big data", "English"),
        ("2024-01-10", "El Faro", "podcast", "English"),
    ]
    assert table("feeds", column="WAITING") == ["1", "0"]
    assert len(table("corrections")) == 3
    track("undo", 3)
    assert table("query", "look", column="BEFORE") == ["Un podcast sobre big data y un "]
    assert track("site", "--output", "site").status == 0


def test_a_query_changes_nothing(sample, track):
    track("top")
    assert sample.read_bytes() == SAMPLE.read_bytes()
    assert list(Path().iterdir()) == [sample]


DAMAGE = {
    "newer": (lambda path: sql("PRAGMA user_version = 2"), "has format 2"),
    "another program's": (lambda path: sql("PRAGMA application_id = 0"), "not a tracker database"),
    "text": (lambda path: path.write_text("ID,FORM\n" * 99), "not a tracker database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    "bad bytes in the schema": (
        lambda path: path.write_bytes(path.read_bytes().replace(b"TABLE feeds", b"\xffABLE feeds")),
        "damaged",
    ),
    "table missing": (lambda path: sql("DROP TABLE outlets"), "damaged"),
}


@pytest.mark.parametrize("action", [["query"], ["add", "https://a.invalid/rss"]])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_newer_or_damaged_file_is_refused_by_name_and_left_alone(sample, track, damage, action):
    harm, message = DAMAGE[damage]
    harm(sample)
    before = sample.read_bytes()
    outcome = track(*action)
    assert outcome.status == 1
    assert outcome.err.startswith("sabor: news.db: ")
    assert message in outcome.err
    assert sample.read_bytes() == before


def test_a_run_adds_nothing_to_a_file_damaged_in_the_middle(sample, track):
    data = sample.read_bytes()
    sample.write_bytes(data[:-1024] + b"\xff" * 1024)
    assert "damaged" in track("run").err


def test_a_damaged_date_is_named(sample, track):
    sample.write_bytes(sample.read_bytes().replace(b"2024-03-02", b"2024-03?02"))
    assert "damaged ('2024-03?02' is no date)" in track("new").err


def test_no_database_is_made_by_mistake(sabor):
    assert "`sabor track add` makes one" in sabor("track", "query", "typo.db").err
    assert "needs --language" in sabor("track", "add", "new.db", "https://a.invalid/").err
    assert sabor("track", "add", "new.db", "file:///feed.xml", "--language", "es").status == 1
    assert not list(Path().iterdir())


def test_first_commands_at_once_all_succeed(track, table):
    def add(number):
        with open_database(Path("news.db"), create_for="es") as db:
            add_feeds(db, [f"https://a.invalid/{number}"])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(4)))
    assert len(table("feeds")) == 4

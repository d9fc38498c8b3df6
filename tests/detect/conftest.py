import csv
from pathlib import Path

import pytest

from sabor.io import read_wordlist

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def example():
    return ROOT / "tests/data/two-languages.csv"


@pytest.fixture(scope="session")
def invented_path():
    return ROOT / "tests/data/invented.tsv"


@pytest.fixture(scope="session")
def invented(invented_path):
    return read_wordlist(invented_path)


@pytest.fixture(scope="session")
def wold(mirror):
    return read_wordlist(mirror / "wold/cldf")


@pytest.fixture
def detect(sabor):
    """Run `sabor detect`, and give its rows by language and form."""

    def run(*words):
        outcome = sabor("detect", *words, "--output", "out.tsv")
        assert outcome.status == 0, outcome.err
        with open("out.tsv", encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            return {(row["DOCULECT"], row["FORM"]): row for row in rows}, outcome

    return run

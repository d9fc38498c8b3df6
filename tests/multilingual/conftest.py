import csv
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def invented():
    return Path(__file__).parents[1] / "data" / "invented.tsv"


@pytest.fixture(scope="session")
def read_rows():
    def read(path):
        lines = [line for line in Path(path).read_text("utf-8").splitlines() if line[0] != "#"]
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))

    return read


@pytest.fixture
def variant(invented, read_rows, tmp_path):
    """Write the invented list under a name, with each row changed or, for None, dropped."""

    def write(name, change=lambda row: row, without=()):
        rows = [changed for row in read_rows(invented) if (changed := change(row))]
        columns = [column for column in rows[0] if column not in without]
        lines = [columns, *([row[column] for column in columns] for row in rows)]
        (tmp_path / name).write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")
        return tmp_path / name

    return write

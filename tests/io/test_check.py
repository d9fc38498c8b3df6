import subprocess
import sys
import zipfile

import pytest

from sabor.io import limits

HEADER = "ID | Language | Gloss | Form | Verdict\n"


def test_check_shows_how_a_list_is_understood(sabor, save):
    path = save(HEADER + "1 | Español | llave | llave | \n2 | Quechua | llave | llawi | Spanish\n")
    status, out, _ = sabor("check", path, "--words")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0
    assert 'Renamed "Language" as DOCULECT, "Gloss" as CONCEPT' in lines
    assert any(line.startswith("Quechua 1 1 0 quec1387 Quechuan spelling") for line in lines)
    assert any(line.endswith("KEY llawi ʎ a w i loan from Español") for line in lines)
    assert lines[-1] == "No problems."


def test_check_lists_all_problems_by_line(sabor, save):
    rows = "1 | A | KEY | ʃa\n2 |  | KEY | ʃa\n1 | A | SUN | ʃa\n4 | A |  | ʃa\n5 | A\n"
    status, out, err = sabor("check", save(HEADER + rows))
    assert status == 1
    assert [line.split(":")[0].strip() for line in out.split("Problems\n")[1].splitlines()] == [
        *("lines 2 and 4", "line 3", "line 5", "line 6")
    ]
    assert err.count("\n") == 1


def test_check_of_a_missing_file(sabor):
    assert sabor("check", "none.tsv") == (1, "", "sabor: none.tsv: no such file or folder\n")


def huge_file(path, _):
    with path.open("wb") as stream:
        stream.truncate(limits.FILE_BYTES + 1)


def far_cell(path, workbook):
    sheets = {"a": [["Concept", "A"], ["KEY", "ʃa"]]}
    workbook(sheets, lambda sheet: sheet.write(1_000_000, 4000, "x")).rename(path)


def huge_when_unpacked(path, _):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "")
        archive.infolist()[0].file_size = limits.UNPACKED_BYTES + 1


def text(content):
    return lambda path, _: path.write_text(HEADER.replace(" | ", "\t") + content(), "utf-8")


PAST_LIMITS = {
    "larger than 500 MB": huge_file,
    "more than 50,000,000 cells": far_cell,
    "unpacks to more than 2 GB": huge_when_unpacked,
    "more than 2,000,000 rows": text(lambda: "1\tA\tKEY\ta\n" * limits.ROWS),
    "more than 5,000 columns": text(lambda: "1\t" * 20_000),
    "line 2: longer than 1,000,000 characters": text(lambda: "a" * 5_000_000),
    "line 2: FORM is longer than 1,000": text(lambda: "1\tA\tKEY\t" + "a" * 1001),
    "line 2: a word of more than 200 segments": text(lambda: "1\tA\tKEY\t" + "ʃa" * 101),
}


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
@pytest.mark.parametrize("cause", PAST_LIMITS)
def test_input_past_a_limit_is_refused_in_little_memory(tmp_path, workbook, cause):
    import resource

    PAST_LIMITS[cause](tmp_path / "list", workbook)
    done = subprocess.run(
        [sys.executable, "-m", "sabor", "check", tmp_path / "list"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20)),
    )
    assert done.returncode == 1
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1

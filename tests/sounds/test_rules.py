from pathlib import Path

import pytest

from sabor.catalogs.glottolog import languoid
from sabor.catalogs.languages import GLOTTOCODE
from sabor.sounds import rules
from sabor.sounds.rules import TABLES, read_rows, reading

READINGS = read_rows(Path(rules.__file__).with_name("readings.tsv"))


@pytest.fixture
def table(tmp_path):
    def write(text, name="table"):
        path = tmp_path / f"{name}.tsv"
        path.write_text(text.replace(" | ", "\t"), "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("text", "word", "written"),
    [
        ("c | k\nch | tʃ", "Chac", "tʃak"),
        ("@E | [ei]\nc | s |  | {E}\nc q | k", "ceqca", "sekka"),
        ("h | NULL | #\ns | h |  | #", "has hahas", "ah ahah"),
        ("a | b\nb | c", "ab", "bc"),
        ("a | b\n@step\nb | c", "ab", "cc"),
        ("(x)(y) | \\2\\1\n([tk])\\1 | \\1ː", "xyatta", "yxatːa"),
        ("@decompose\n\u0301 | ⁵", "pá", "pa⁵"),
        ("@cased\nS | ʃ", "Sas", "ʃas"),
    ],
)
def test_rules(table, text, word, written):
    assert reading(table(text)).rewrite(word) == written


def test_a_table_overrides_the_one_that_it_includes(table):
    table("@E | e\nc | s |  | {E}\nc | k\nch | tʃ\nj | x", "base")
    assert reading(table("@E | i\nj | ʒ\n@include | base")).rewrite("cecichj") == "kesitʃʒ"


def test_a_rule_can_depend_on_the_other_words(table):
    path = table("x | ʃ |  |  | !sh\nq | k |  |  | 60%q")
    assert reading(path, ["xaq", "qa"]).rewrite("xaq") == "ʃak"
    assert reading(path, ["xaq", "sha"]).rewrite("xaq") == "xaq"


def test_a_word_with_letters_that_the_table_lacks_is_not_read():
    assert (reading("cyrillic")("дом"), reading("cyrillic")("дом家")) == (tuple("dom"), ())


def test_every_table_that_can_be_chosen_exists_and_loads():
    names = {row["reading"] for row in READINGS} - {"voice", "no-voice", "own", "none"}
    assert [name for name in sorted(names) if not reading(TABLES / f"{name}.tsv").steps] == []


def test_the_choice_of_tables_names_only_what_glottolog_has(mirror):
    codes = {code for row in READINGS for code in GLOTTOCODE.findall(row["for"])}
    assert [code for code in sorted(codes) if not languoid(code)] == []

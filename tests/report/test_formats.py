"""What holds for every format, and what is particular to TSV, CSV and CLDF."""

import csv
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycldf import Dataset

from sabor.io import read_wordlist
from sabor.prediction import Analysis, Prediction
from sabor.report import write_report
from sabor.wordlist import Form, Wordlist

EXTENSIONS = [".tsv", ".csv", ".xlsx", ".html", ".cldf"]
IDS = {
    "numbers": [],
    "from zero": [("\n1|", "\n0|")],
    "text": [("\n1|", "\nSpa horse|"), ("\n3|", "\nQue-ñ-3|"), ("\n4|", "\n007|")],
}


def filled(form):
    """The cells that a user gave; reports add the keys."""
    keys = ("GLOTTOCODE", "CONCEPTICON_ID", "LANGUAGE_FAMILY")
    return {name: cell for name, cell in form.cells.items() if cell and name not in keys}


def tsv_rows(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))


def with_cells(analysis, **cells):
    """The analysis with these cells in each of its rows."""
    wordlist = analysis.wordlist
    rows = tuple(replace(row, cells={**row.cells, **cells}) for row in wordlist.rows)
    columns = tuple(dict.fromkeys((*wordlist.columns, *cells)))
    return replace(analysis, wordlist=replace(wordlist, rows=rows, columns=columns))


@pytest.mark.parametrize("ids", IDS)
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_report_reads_back_as_its_list(analyse, listed, tmp_path, extension, ids):
    wordlist = listed(*IDS[ids], ("|tata|", "|=tata|"), ("|yaku|", '|"yaku"|'))
    path = tmp_path / f"loans{extension}"
    write_report(analyse(wordlist), path)
    again = read_wordlist(path)
    assert again.forms == wordlist.forms
    assert list(map(filled, again)) == list(map(filled, wordlist))
    if extension != ".cldf":
        assert filled(again.rows[5]) == filled(wordlist.rows[5])
    horse = read_wordlist(path, keep_output=True).forms[2].cells
    assert (horse["DETECTED"], float(horse["PROBABILITY"])) == ("1", 0.99)
    assert (horse["SOURCE_FORM"], horse["SOURCE_ID"]) == ("caballo", wordlist.forms[0].id)


AWKWARD = [
    *"ab =+-@'\",;#<>&\\ñʔ😀",
    "<r>",
    "</r>",
    "</script>",
    "_x0041_",
    "\n",
    "\t",
    "\x01",
    "007",
]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_any_note_survives(analysis, tmp_path, extension):
    @settings(max_examples=25)
    @given(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=6).map("".join))
    def check(note):
        write_report(with_cells(analysis, NOTE=note), tmp_path / f"loans{extension}")
        kept = read_wordlist(tmp_path / f"loans{extension}").forms[0].cells.get("NOTE", "")
        assert kept == (note.replace("\n", " ").replace("\t", " ") if extension == ".tsv" else note)

    check()


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_the_same_analysis_gives_the_same_bytes(analysis, tmp_path, extension):
    contents = []
    for path in (tmp_path / f"a{extension}", tmp_path / f"b{extension}"):
        write_report(analysis, path)
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        contents.append([file.read_bytes() for file in files])
    assert contents[0] == contents[1]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_bare_words_made_in_code_can_be_reported(tmp_path, extension):
    words = Wordlist((Form("a", "Emakhuwa", "", "ekaaro", tuple("ekaaro"), tuple("ekaaro")),))
    found = Prediction("a", True, score=-2.5, details={"ENTROPY_DIFFERENCE": -0.25})
    path = tmp_path / f"loans{extension}"
    write_report(Analysis(words, [found]), path)
    (word,) = read_wordlist(path, needs=(), keep_output=True)
    assert (word.id, word.language, word.form, word.concept) == ("a", "Emakhuwa", "ekaaro", "")
    assert (float(word.cells["SCORE"]), float(word.cells["ENTROPY_DIFFERENCE"])) == (-2.5, -0.25)
    assert extension != ".cldf" or Dataset.from_metadata(path / "cldf-metadata.json").validate()


def test_predictions_out_of_step_with_the_words_are_refused(analysis, tmp_path):
    with pytest.raises(ValueError, match="same order"):
        write_report(replace(analysis, predictions=analysis.predictions[::-1]), tmp_path / "a.tsv")


def test_tsv_has_the_users_columns_then_ours(analysis, tmp_path):
    write_report(analysis, tmp_path / "loans.tsv")
    rows = tsv_rows(tmp_path / "loans.tsv")
    assert list(rows[0])[:6] == ["ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "Field note"]
    assert [row["DETECTED"] for row in rows] == ["", "", "1", "1", "0", "", "1", "0", "0"]
    assert (rows[3]["FORM_ALIGNED"], rows[3]["SOURCE_ID"]) == ("m i s a ( k u n a )", "2")
    assert (rows[7]["SOURCE_FORM"], rows[7]["ALTERNATIVE"]) == ("", "Spanish: mesa ‘TABLE’")
    assert (rows[0]["GLOTTOCODE"], rows[0]["CONCEPTICON_ID"]) == ("stan1288", "615")
    assert rows[5]["REASON"] == "Skipped: no word"
    assert not {"SCORE", "FINDING", "EARLIER_SOURCE", "LOAN_SET", "SOURCE_ROMANISED"} & set(rows[0])


def test_no_harmful_formula_starts_a_cell_of_the_tsv(analysis, tmp_path):
    harmful = {"a": '=HYPERLINK("x")', "b": "-1+cmd|' /C x'!A0", "c": "@SUM(A1)"}
    forms = {"d": "=ta", "e": "-ka(n)", "f": "- a ( k u )"}
    write_report(with_cells(analysis, **harmful, **forms), tmp_path / "loans.tsv")
    row = tsv_rows(tmp_path / "loans.tsv")[0]
    assert row.items() >= {*forms.items(), *((name, f" {x}") for name, x in harmful.items())}


@pytest.mark.parametrize("ids", IDS)
def test_lingpy_loads_the_tsv(analyse, listed, tmp_path, ids):
    import lingpy

    analysis = with_cells(analyse(listed(*IDS[ids])), Gloss="a\tb\nc", LANGUAGE="x", taxon="y")
    write_report(analysis, tmp_path / "loans.tsv")
    loaded = lingpy.LexStat(str(tmp_path / "loans.tsv"))
    assert (len(loaded), loaded.cols) == (9, ["Guaraní", "Quechua", "Spanish"])
    (horse,) = (number for number in loaded if loaded[number, "form"] == "kawallu")
    assert list(loaded[horse, "tokens"]) == list("kawaʎu")
    assert loaded[int(loaded[horse, "source_id"]), "form"] == "caballo"
    assert loaded[horse, "original_gloss"] == "a b c"
    loaded.cluster(method="sca", threshold=0.45)
    assert loaded[horse, "scaid"] == loaded[int(loaded[horse, "source_id"]), "scaid"]


def test_csv_guards_text_and_not_numbers(analysis, tmp_path):
    scored = [replace(found, score=-1.5) for found in analysis.predictions]
    cells = {"=heading": "=1+1", "b": "-ta", "c": "@x", "d": "+x", "e": "'=x", "f": "'a"}
    write_report(with_cells(replace(analysis, predictions=scored), **cells), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfID,")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as stream:
        row = next(csv.DictReader(stream))
    guarded = [row[name] for name in ("'=heading", *"bcdef", "SCORE")]
    assert guarded == ["'=1+1", "'-ta", "'@x", "'+x", "''=x", "'a", "-1.5000"]


@pytest.mark.parametrize("ids", IDS)
def test_cldf_validates_and_marks_loans_as_automatic(analyse, listed, tmp_path, ids):
    analysis = with_cells(analyse(listed(*IDS[ids])), Language_ID="x", segments="y", Año="z")
    write_report(analysis, tmp_path / "loans")
    dataset = Dataset.from_metadata(tmp_path / "loans" / "cldf-metadata.json")
    assert dataset.validate()
    forms = {form["ID"]: form["Form"] for form in dataset["FormTable"]}
    assert [
        (forms[row["Target_Form_ID"]], forms[row["Source_Form_ID"]], row["Method"])
        for row in dataset["BorrowingTable"]
    ] == [
        ("kawallu", "caballo", "automatic"),
        ("misakuna", "mesa", "automatic"),
        ("kavaju", "caballo", "automatic"),
    ]
    assert ["not elicited" in row.values() for row in dataset["skipped.csv"]] == [True]
    assert "test model 7" in json.dumps(dataset.properties["prov:wasGeneratedBy"])


def test_in_cldf_the_reviewer_has_the_last_word(analysis, analyse, review, tmp_path):
    write_report(analysis, tmp_path / "a.xlsx")
    verdicts = {"3": "Portuguese: cavalo", "4": "not a loan", "8": "Spanish: mesa", "9": "loan"}
    review(tmp_path / "a.xlsx", VERDICT=verdicts)
    write_report(analyse(read_wordlist(tmp_path / "a.xlsx")), tmp_path / "a.cldf")
    dataset = Dataset.from_metadata(tmp_path / "a.cldf" / "cldf-metadata.json")
    names = ("Target_Form_ID", "Source_Form_ID", "Source_languoid", "Source_word", "Method")
    assert [tuple(row[name] for name in names) for row in dataset["BorrowingTable"]] == [
        ("3", None, "Portuguese", "cavalo", "reviewed"),
        ("7", "1", "Spanish", "caballo", "automatic"),
        ("8", "2", "Spanish", "mesa", "reviewed"),
        ("9", None, None, None, "reviewed"),
    ]
    assert [form.id for form in read_wordlist(tmp_path / "a.cldf") if form.label] == list(verdicts)


@pytest.mark.parametrize(
    ("verdict", "method"),
    [
        ("loan", "automatic"),
        ("loan from Spanish", "automatic"),
        ("Spanish: caballo", "reviewed"),
        ("loan from Italian", "reviewed"),
    ],
)
def test_a_source_is_reviewed_only_if_a_verdict_names_it(
    analyse, listed, tmp_path, verdict, method
):
    write_report(
        analyse(listed(("Field note", "VERDICT"), ("heard twice", verdict))), tmp_path / "a"
    )
    first, *_ = Dataset.from_metadata(tmp_path / "a" / "cldf-metadata.json")["BorrowingTable"]
    assert (first["Method"], first["Source_Method"]) == ("reviewed", method)

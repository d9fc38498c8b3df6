import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl import load_workbook

from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.prediction import Analysis, Prediction
from sabor.report import review_order, write_report
from sabor.wordlist import Form, Label, Wordlist

VERDICTS = {"3": " Loan ", "4": "not a loan", "8": "Spanish: mesa", "6": "ask again?"}
NOTES = {"4": "=kuna is\nplural ", "5": "007", "6": "<r>a & b</r>"}
LABELS = {
    "3": Label(True, reviewed=True),
    "4": Label(False, reviewed=True),
    "8": Label(True, "Spanish", "mesa", reviewed=True),
}


def column(wordlist, name):
    return {row.cells["ID"]: row.cells[name] for row in wordlist.rows if row.cells[name]}


def labels(wordlist):
    return {form.id: form.label for form in wordlist if form.label}


@pytest.fixture
def path(analysis, tmp_path):
    write_report(analysis, tmp_path / "round0.xlsx")
    return tmp_path / "round0.xlsx"


def test_the_sheet_of_words_is_ready_for_review(path):
    sheet = load_workbook(path).worksheets[0]
    cells = {head.value: rest for head, *rest in sheet.iter_cols()}
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("E2", sheet.dimensions)
    assert [cell.value for cell in cells["ID"]] == list("487935126")
    assert [cell.value for cell in cells["PROBABILITY"][:3]] == [0.55, 0.42, 0.7]
    assert cells["REASON"][0].value == "Close to Spanish mesa."
    assert {(cell.data_type, cell.number_format) for cell in cells["FORM"]} == {("s", "@")}

    (scale,) = sheet.conditional_formatting
    assert scale.rules[0].type == "colorScale"
    assert all(cell.coordinate in scale.sqref for cell in cells["PROBABILITY"])
    (choices,) = sheet.data_validations.dataValidation
    assert choices.formula1 == '"loan,not a loan,loan from Spanish"'
    assert not choices.showErrorMessage
    assert all(cell.coordinate in choices.sqref for cell in cells["VERDICT"])


def test_the_other_sheets(path):
    sheets = {sheet.title: list(sheet.values) for sheet in load_workbook(path)}
    assert list(sheets) == ["Words", "Summary", "Sound laws", "Layers", "About"]
    assert ("Quechua", 3, 2, pytest.approx(2 / 3), 0, 2) in sheets["Summary"]
    assert ("All languages", 6, 3, 0.5, 0, 3) in sheets["Summary"]
    assert ("Animals", 2, 2, 1, 0, 2) in sheets["Summary"]
    law = ("Quechua", "Spanish", "o → u", "o", "u", None, "changed", 1, 1, None)
    assert (*law, "caballo → kawallu", None) in sheets["Sound laws"]
    assert {("Workbook format", "2"), ("Model", "test model 7")} <= set(sheets["About"])


def test_verdicts_and_notes_survive_every_round(path, analysis, analyse, review):
    review(path, VERDICT=VERDICTS, NOTE=NOTES)
    for number in (1, 2, 3):
        wordlist = read_wordlist(path)
        assert (column(wordlist, "VERDICT"), column(wordlist, "NOTE")) == (VERDICTS, NOTES)
        assert labels(wordlist) == LABELS
        assert [form.id for form in wordlist] == [form.id for form in analysis.wordlist]
        path = path.with_name(f"round{number}.xlsx")
        write_report(analyse(wordlist), path)
        if number == 1:
            review(path)
    assert [row[0] for row in load_workbook(path)["Words"].values][1:4] == ["7", "9", "5"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_round_through_libreoffice(path, analyse, review, tmp_path):
    reviewed = read_wordlist(review(path, VERDICT=VERDICTS, NOTE=NOTES))
    write_report(analyse(reviewed), tmp_path / "ours.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved"]
    subprocess.run([*command, "ours.xlsx"], cwd=tmp_path, check=True, capture_output=True)
    saved = read_wordlist(tmp_path / "saved" / "ours.xlsx")
    assert saved.forms == reviewed.forms
    assert (column(saved, "VERDICT"), column(saved, "NOTE")) == (VERDICTS, NOTES)


@pytest.mark.parametrize("name", ["workbook-1.xlsx", "workbook-2.xlsx", "page-1.html"])
def test_a_stored_report_opens(name):
    wordlist = read_wordlist(Path(__file__).parents[1] / "stored" / name)
    assert [row.cells["ID"] for row in wordlist.rows] == list("123456789")
    assert (column(wordlist, "VERDICT"), column(wordlist, "NOTE")) == (VERDICTS, NOTES)
    assert labels(wordlist) == LABELS
    assert wordlist.forms[2].tokens == tuple("kawaʎu")


def test_a_cell_too_long_for_a_spreadsheet_is_refused_not_cut(analysis, path):
    before = path.read_bytes()
    found = [replace(prediction, reason="x" * 40_000) for prediction in analysis.predictions]
    with pytest.raises(SaborError, match="32,767 characters"):
        write_report(replace(analysis, predictions=found), path)
    assert path.read_bytes() == before


def test_review_order():
    rows = [
        ("A", "sure", 0.99, None),
        ("A", "toss", 0.5, None),
        ("A", "toss", 0.49, None),
        ("A", "near", 0.45, None),
        ("A", "next", 0.6, None),
        ("A", "done", 0.5, Label(True)),
        ("A", "done", 0.5, None),
        ("B", "toss", 0.8, None),
        ("B", "also", 0.1, None),
        ("C", "none", 0.0, None),
        ("Donor", "word", None, None),
    ]
    pairs = [
        (
            Form(str(n), language, "", form, tuple(form), tuple(form), label=label),
            Prediction(str(n), False, probability),
        )
        for n, (language, form, probability, label) in enumerate(rows)
    ]
    for ordered in (pairs, pairs[::-1]):
        forms, predictions = zip(*ordered, strict=True)
        offered = review_order(Analysis(Wordlist(forms), predictions))
        assert [int(form.id) for form in offered] == [1, 7, 3, 8, 4, 0, 9]

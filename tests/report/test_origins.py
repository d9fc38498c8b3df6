"""Findings, routes and other scripts in the table and the workbook."""

from dataclasses import replace

import pytest
from openpyxl import load_workbook

from sabor.io import read_wordlist
from sabor.prediction import Analysis, Finding, Prediction, Source
from sabor.report import write_report
from sabor.report.table import describe
from sabor.wordlist import Form, Label, Wordlist

BOOK = Source("Arabic", "كتاب", "book", romanised="kitāb")
URDU = Source("Urdu", "کتاب", "book", romanised="kitāb")
FOUND = {
    "kitab": {"source": URDU, "earlier": BOOK, "loan_set": 1, "finding": Finding.LOAN},
    "daftar": {"source": Source("Urdu"), "alternative": BOOK, "finding": Finding.LOAN},
    "fonu": {"finding": Finding.SOURCE_UNKNOWN},
}


def analysis_with(label=None, **settings):
    forms = [Form(w, "Palula", w, w, tuple(w), tuple(w)) for w in (*FOUND, "wi", "xx")]
    forms[0] = replace(forms[0], label=label)
    found = [Prediction(word, True, 0.9, **fields) for word, fields in FOUND.items()]
    found += [Prediction("wi", False, 0.1, finding=Finding.NO_SIGN), Prediction("xx", False)]
    return Analysis(Wordlist(tuple(forms)), found, settings=settings)


def sheet(analysis, path, name):
    write_report(analysis, path / "loans.xlsx")
    rows = load_workbook(path / "loans.xlsx")[name].values
    return [tuple(cell for cell in row if cell is not None) for row in rows]


@pytest.mark.parametrize("extension", [".tsv", ".xlsx", ".cldf"])
def test_the_columns(tmp_path, extension):
    write_report(analysis_with(), path := tmp_path / f"loans{extension}")
    kitab, daftar, fonu, _, unjudged = (f.cells for f in read_wordlist(path, keep_output=True))
    names = "FINDING", "SOURCE_FORM", "SOURCE_ROMANISED", "LOAN_SET"
    assert [kitab[name] for name in names] == ["a loan", "کتاب", "kitāb", "1"]
    assert kitab["EARLIER_SOURCE"] == daftar["ALTERNATIVE"] == "Arabic: كتاب (kitāb) ‘book’"
    assert (daftar["SOURCE_LANGUAGE"], daftar["SOURCE_FORM"]) == ("Urdu", "")
    assert (fonu["DETECTED"], fonu["SOURCE_LANGUAGE"], unjudged["DETECTED"]) == ("1", "", "")
    assert not [said for said in read_wordlist(path).notices if "own columns" in said]


def test_an_alternative_can_be_pasted_as_a_verdict(tmp_path):
    rows = ["Language,Concept,Form,Verdict", f"Palula,book,kitab,{describe(BOOK)}"]
    (tmp_path / "a.csv").write_text(
        "\n".join([*rows, "Palula,a,kitab,Arabic: كتاب (maybe)"]), "utf-8"
    )
    labels = [form.label for form in read_wordlist(tmp_path / "a.csv")]
    assert labels == [Label(True, "Arabic", "كتاب", reviewed=True), None]


def test_the_summary_counts_judged_words_findings_and_routes(tmp_path):
    rows = sheet(analysis_with(), tmp_path, "Summary")
    assert (
        "Language",
        "Words",
        "Loans",
        "Share of loans",
        "Reviewed",
        "Urdu",
        "Unknown donor",
    ) in rows
    assert ("Palula", 4, 3, 0.75, 0, 2, 1) in rows
    assert ("Palula", 2, 1, 0, 0, 0, 1) in rows
    assert ("Palula", 1, "Urdu < Arabic") in rows


@pytest.mark.parametrize(
    ("label", "routes"),
    [
        (
            Label(True, "Urdu", reviewed=True, earlier=("Persian", "Greek")),
            ["Urdu < Persian < Greek"],
        ),
        (Label(True, "Urdu", earlier=("Persian",)), ["Urdu < Arabic"]),
        (Label(True, reviewed=True), ["Urdu < Arabic"]),
        (Label(True, "Pashto", reviewed=True), []),
        (Label(False, reviewed=True), []),
    ],
)
def test_a_verdict_settles_the_route(tmp_path, label, routes):
    rows = sheet(analysis_with(label), tmp_path, "Summary")
    assert [cell for row in rows for cell in row if " < " in str(cell)] == routes
    cell = read_wordlist(tmp_path / "loans.xlsx", keep_output=True).forms[0].cells["EARLIER_SOURCE"]
    assert (cell == "Persian < Greek") == bool(label.reviewed and label.earlier)


def test_long_credits_are_whole_and_in_sight(tmp_path):
    credits = "First line.\n" + " ".join(f"author{number}" for number in range(5000))
    write_report(analysis_with(dictionaries=credits), tmp_path / "loans.xlsx")
    about = load_workbook(tmp_path / "loans.xlsx")["About"]
    cells = [cell for cell in about["B"] if str(cell.value).startswith(("First", "author"))]
    assert " ".join(cell.value for cell in cells).split() == credits.split()
    for cell in cells:
        assert len(cell.value) / 100 * 15 <= about.row_dimensions[cell.row].height <= 409


def test_evaluate_counts_a_loan_that_was_not_judged_as_missed(sabor, analyse, listed, tmp_path):
    analysis = analyse(listed(("Field note", "DONOR_LANGUAGE"), ("heard twice", "Spanish")))
    found = [Prediction(p.id, False) if p.id == "3" else p for p in analysis.predictions]
    write_report(replace(analysis, predictions=found), tmp_path / "loans.tsv")
    assert sabor("evaluate", "--file", "loans.tsv").status == 0
    scored = read_wordlist(tmp_path / "loans-evaluate.tsv", keep_output=True)
    assert scored.forms[2].cells["DET_STATUS"] == "fn"

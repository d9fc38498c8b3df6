"""What the user hid in a spreadsheet is not published unasked."""

import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from sabor.io import read_wordlist
from sabor.report import write_report

ROWS = [
    ["Language", "Concept", "Form", "Speaker"],
    ["Quechua", "horse", "kawallu", "SECRET A"],
    ["Quechua", "cow", "waka", "SECRET B"],
    ["Quechua", "taboo", "pakasqa", "SECRET C"],
]


def xlsx(path, rows=ROWS, columns="D", filtered=False):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for letter in columns:
        book.active.column_dimensions[letter].hidden = True
    book.active.row_dimensions[4].hidden = True
    if filtered:
        book.active.auto_filter.ref = "A1:D4"
        book.active.auto_filter.add_filter_column(1, ["horse", "cow"])
    private = book.create_sheet("Private")
    private.sheet_state = "hidden"
    for row in (rows[0], ["Aymara", "horse", "SECRET"]):
        private.append(row)
    book.save(path := path.with_suffix(".xlsx"))
    return path


def ods(path, filtered=False):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    states = ["visible"] * 3 + ["filter" if filtered else "collapse"]
    rows = "".join(
        f'<table:table-row table:visibility="{state}">{"".join(map(cell.format, row))}'
        "</table:table-row>"
        for state, row in zip(states, ROWS, strict=True)
    )
    space = 'xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'
    spaces = " ".join(map(space.format, ("office", "table", "text")))
    with zipfile.ZipFile(path := path.with_suffix(".ods"), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="a"><table:table-column table:number-columns-repeated="3"/>'
            f'<table:table-column table:visibility="collapse"/>{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def xls(_):
    """ROWS, hidden as in the other two, in Excel's old format."""
    return Path(__file__).parents[1] / "data" / "hidden.xls"


def published(analysis, folder):
    for name in ("a.html", "a.tsv", "a.csv", "a.cldf"):
        write_report(analysis, folder / name)
    files = [*folder.glob("a.*"), *folder.glob("a.cldf/*")]
    return "".join(file.read_text("utf-8") for file in files if file.is_file())


@pytest.fixture
def unjudged():
    from sabor.prediction import Analysis, Prediction

    return lambda wordlist: Analysis(wordlist, [Prediction(f.id, False, 0.1) for f in wordlist])


@pytest.mark.parametrize("make", [xlsx, ods, xls])
def test_hidden_cells_reach_only_the_workbook_and_stay_hidden(unjudged, tmp_path, make):
    wordlist = read_wordlist(make(tmp_path / "list"))
    assert sum("hidden" in notice for notice in wordlist.notices) == (3 if make is xlsx else 2)
    write_report(unjudged(wordlist), tmp_path / "review.xlsx")
    again = read_wordlist(tmp_path / "review.xlsx")
    assert [form.cells["Speaker"] for form in again] == ["SECRET A", "SECRET B"]
    for one in (wordlist, again):
        text = published(unjudged(one), tmp_path)
        assert "kawallu" in text
        assert not [secret for secret in ("SECRET", "Speaker", "pakasqa") if secret in text]


def test_unhiding_is_how_to_ask(unjudged, tmp_path):
    write_report(unjudged(read_wordlist(xlsx(tmp_path / "list"))), path := tmp_path / "b.xlsx")
    book = load_workbook(path)
    for column in book["Words"].column_dimensions.values():
        column.hidden = False
    book.save(path)
    assert "SECRET A" in published(unjudged(read_wordlist(path)), tmp_path)


@pytest.mark.parametrize("make", [xlsx, ods])
def test_a_filter_drops_no_word(tmp_path, make):
    assert len(read_wordlist(make(tmp_path / "list", filtered=True))) == 3


def test_a_hidden_language_is_left_out(tmp_path):
    rows = [["Concept", "Quechua", "Aymara"], ["horse", "kawallu", "kawallu"], ["cow", "waka", "a"]]
    assert read_wordlist(xlsx(tmp_path / "list", rows, "C")).languages == ("Quechua",)


@pytest.mark.parametrize(("letters", "count"), [("D", 4), ("AD", 4), ("CD", 2)])
def test_a_hidden_column_is_no_language_where_word_heads_the_glosses(tmp_path, letters, count):
    rows = [
        ["Palabra", "Quechua", "Aymara", "Consultant"],
        ["caballo", "kawallu", "kawallu", "SECRET"],
        ["agua", "yaku", "uma", "SECRET"],
    ]
    wordlist = read_wordlist(xlsx(tmp_path / "list", rows, letters))
    assert len(wordlist) == count
    assert "SECRET" not in str([form.cells for form in wordlist])


def test_a_hidden_column_is_no_concept_where_word_is_one(tmp_path):
    concepts = ["word", *(f"thing {number}" for number in range(30))]
    rows = [["Language", "Consultant", *concepts]]
    rows += [[name, "SECRET", *["waka"] * len(concepts)] for name in ("Quechua", "Aymara")]
    wordlist = read_wordlist(xlsx(tmp_path / "list", rows, "B"))
    assert {form.concept for form in wordlist} == set(concepts)

"""What a reviewer changes in a report reaches the next round, or a notice says that it did not."""

import csv
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.report import write_report

STORED = Path(__file__).parents[1] / "stored"


def cell(book, word, column):
    """The cell of the word with this ID. A column that is not there is added."""
    sheet = book["Words"]
    names = [head.value for head in sheet[1]]
    if column not in names:
        sheet.cell(1, len(names) + 1, column)
        names.append(column)
    row = next(row for row in sheet.iter_rows() if row[0].value == word)
    return row[names.index(column)]


def typing(word, column, text):
    return lambda book: setattr(cell(book, word, column), "value", text)


def styling(name, value):
    return lambda book: setattr(cell(book, "3", "FORM"), name, value)


def edit(path, *changes):
    book = load_workbook(path)
    for change in changes:
        change(book)
    book.save(path)
    return path


def verdicts_on_a_copy(book):
    typing("3", "VERDICT", "loan")(book)
    book.copy_worksheet(book["Words"])
    typing("3", "VERDICT", None)(book)


def hide_a_row(book):
    book["Words"].row_dimensions[cell(book, "9", "ID").row].hidden = True


def word(wordlist, name):
    return next(form for form in wordlist if form.id == name)


@pytest.fixture
def workbook(analysis, tmp_path):
    write_report(analysis, tmp_path / "loans.xlsx")
    return tmp_path / "loans.xlsx"


@pytest.fixture(params=["this release", "format 1"])
def any_workbook(request, workbook):
    if request.param == "format 1":
        shutil.copyfile(STORED / "workbook-1.xlsx", workbook)
    return workbook


CARRIED = {
    "sounds": (typing("3", "TOKENS", "k a b a l u"), "TOKENS", "k a b a l u"),
    "column": (typing("3", "Etymology", "via Aymara"), "Etymology", "via Aymara"),
    "label": (typing("3", "BORROWED_SCORE", "1"), "BORROWED_SCORE", "1"),
    "named like ours": (typing("3", "Score", "sure"), "USER_Score", "sure"),
    "named as ours": (typing("3", "SCORE", 5), "USER_SCORE", "5"),
    "row": (lambda book: book["Words"].append(["10", "Quechua", "CAT", "michi"]), "FORM", "michi"),
}
NAMED = {
    "source": (typing("3", "SOURCE_FORM", "cavallo"), "own columns were changed"),
    "detected": (typing("3", "DETECTED", 0), "own columns were changed"),
    "comment": (styling("comment", Comment("speaker says no", "me")), "comments on cells"),
    "sheet": (lambda book: book.create_sheet("Ideas").append(["ask"]), 'the sheet "Ideas"'),
    "copy": (verdicts_on_a_copy, "verdicts count only on the sheet Words"),
    "hidden row": (hide_a_row, "hidden on the sheet"),
    "summary": (lambda book: book["Summary"].append(["too few"]), 'on the sheet "Summary"'),
    "colour": (styling("fill", PatternFill("solid", "FFFF00")), "your colours"),
    "struck": (styling("font", Font(strike=True)), "struck-out"),
}


@pytest.mark.parametrize("change", CARRIED)
def test_a_change_reaches_the_next_round_and_is_safe_till_then(analysis, analyse, workbook, change):
    make, column, text = CARRIED[change]
    before = edit(workbook, make).read_bytes()
    with pytest.raises(SaborError, match="the input lacks"):
        write_report(analysis, workbook)
    assert workbook.read_bytes() == before
    write_report(analyse(read_wordlist(workbook)), second := workbook.with_name("second.xlsx"))
    assert text in [form.cells[column] for form in read_wordlist(second)]
    write_report(analyse(read_wordlist(second)), workbook)
    assert workbook.read_bytes() != before


@pytest.mark.parametrize("change", NAMED)
def test_what_cannot_be_carried_is_named_and_never_replaced(analyse, workbook, change):
    make, notice = NAMED[change]
    before = edit(workbook, make).read_bytes()
    reviewed = read_wordlist(workbook)
    assert sum(notice in said for said in reviewed.notices) == 1
    with pytest.raises(SaborError, match="--force"):
        write_report(analyse(reviewed), workbook)
    assert workbook.read_bytes() == before
    write_report(analyse(reviewed), workbook, force=True)
    assert not any(notice in said for said in read_wordlist(workbook).notices)


@pytest.mark.parametrize("change", list(NAMED)[:6])
def test_it_is_named_in_a_workbook_of_format_1_too(tmp_path, change):
    make, notice = NAMED[change]
    path = edit(shutil.copyfile(STORED / "workbook-1.xlsx", tmp_path / "old.xlsx"), make)
    assert sum(notice in said for said in read_wordlist(path).notices) == 1


def test_saving_alone_gives_no_notice(any_workbook):
    notices = read_wordlist(edit(any_workbook)).notices
    assert not [said for said in notices if "no word" not in said and "verdict" not in said]


def test_deleted_rows_are_work_too(analysis, workbook):
    with pytest.raises(SaborError, match="not replaced"):
        write_report(analysis, edit(workbook, lambda book: book["Words"].delete_rows(2)))


def test_codes_follow_a_corrected_concept_or_language(any_workbook):
    changes = typing("5", "CONCEPT", "KNIFE"), typing("4", "DOCULECT", "Guaraní")
    wordlist = read_wordlist(edit(any_workbook, *changes))
    assert word(wordlist, "5").concepticon_id == "1352"
    assert (word(wordlist, "4").glottocode, word(wordlist, "4").family) == ("para1311", "Tupian")


def test_codes_that_the_user_typed_stay(any_workbook, analyse):
    changes = typing("5", "CONCEPTICON_ID", "1122"), typing("4", "GLOTTOCODE", "cusc1236")
    typed = read_wordlist(edit(any_workbook, *changes, typing("5", "CONCEPT", "water jug")))
    write_report(analyse(typed), second := any_workbook.with_name("second.xlsx"))
    again = read_wordlist(edit(second, typing("5", "CONCEPT", "KNIFE")))
    assert (word(again, "5").concepticon_id, word(again, "4").glottocode) == ("1122", "cusc1236")


@pytest.mark.parametrize("extension", [".tsv", ".csv"])
def test_text_reports_follow_corrections_too(analysis, tmp_path, extension):
    write_report(analysis, path := tmp_path / f"loans{extension}")
    text = path.read_text("utf-8").replace("WATER", "gourd ladle").replace("0.9900", "0.99")
    path.write_text(text.replace("Close to Spanish mesa", "No!"), "utf-8")
    wordlist = read_wordlist(path)
    assert word(wordlist, "5").concepticon_id == ""
    assert wordlist.notices[0].startswith("line 5: sabor's own columns were changed")


@pytest.mark.parametrize(
    ("column", "text", "sounds"),
    [("FORM", "kala", "k a l a"), ("IPA", "tʃaʎa", "tʃ a ʎ a"), ("DOCULECT", "French", "ʃ a l a")],
)
@pytest.mark.parametrize("ipa", ["", "ʃala"])
def test_our_sounds_follow_what_they_were_made_from(analyse, tmp_path, column, text, sounds, ipa):
    path = tmp_path / "list.csv"
    path.write_text(f"ID,Language,Concept,Form,IPA\n1,Quechua,stalk,chala,{ipa}\n", "utf-8")
    write_report(analyse(read_wordlist(path)), report := tmp_path / "loans.xlsx")
    (form,) = read_wordlist(edit(report, typing("1", column, text)))
    assert " ".join(form.tokens).startswith("ʃ a l a" if ipa and column != "IPA" else sounds)


@pytest.mark.parametrize("case", [str.capitalize, str.upper])
def test_a_list_with_columns_like_ours_is_no_report(tmp_path, case):
    headings = ["Language", "Concept", "Form", "Source_language", "Source_ID", "Reason"]
    with (path := tmp_path / "list.csv").open("w", newline="") as stream:
        rows = [map(case, headings), ["Quechua", "horse", "kawallu", "Spanish", "tape 2", "said"]]
        csv.writer(stream).writerows(rows)
    (form,) = read_wordlist(path)
    assert {"Spanish", "tape 2", "said"} <= set(form.cells.values())


@pytest.mark.parametrize("extension", [".xlsx", ".html", ".tsv", ".csv"])
def test_a_rerun_needs_no_cache(analysis, tmp_path, monkeypatch, extension):
    write_report(analysis, path := tmp_path / f"loans{extension}")
    before = path.read_bytes()
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path / "another machine"))
    found = [replace(prediction, reason="Anew.") for prediction in analysis.predictions]
    write_report(replace(analysis, predictions=found), path)
    assert path.read_bytes() != before


def test_an_edited_cldf_report_stays(analysis, tmp_path):
    write_report(analysis, folder := tmp_path / "loans.cldf")
    with (folder / "borrowings.csv").open("a") as table:
        table.write("9,9,,mine\n")
    with pytest.raises(SaborError, match="not replaced"):
        write_report(analysis, folder)
    write_report(analysis, folder, force=True)

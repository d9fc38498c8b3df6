"""Workbooks, CLDF datasets, and our own reports coming back in."""

import json
import pickle
import shutil
import zipfile

import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pycldf import Wordlist as Dataset

from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.prediction import Analysis, Prediction, Source
from sabor.report import write_report
from sabor.wordlist import Label

WIDE = [
    ["Vocabulario comparativo"],
    [],
    ["Nº", "Glosa", "Español", "Quechua", "Notas", ""],
    [1, "la llave", "llave", "llawi, kichana (antiguo)", "=de Cusco"],
    [2, "jabón", "jabón", "?"],
    [3, "agua", "agua", "unu"],
]
EXTENSIONS = ["tsv", "csv", "xlsx", "html", "cldf"]


def said(wordlist):
    return [(form.line, form.language, form.form, "".join(form.sounds)) for form in wordlist]


def test_a_wide_workbook_in_spelling(workbook):
    wordlist = read_wordlist(workbook({"Léeme": [["Una lista"]], "Datos": WIDE}))
    assert said(wordlist)[:3] == [
        (4, "Español", "llave", "ʝabe"),
        (4, "Quechua", "llawi", "ʎawi"),
        (4, "Quechua", "kichana", "kitʃana"),
    ]
    assert (len(wordlist), len(wordlist.rows)) == (6, 7)
    assert wordlist.forms[-1].concepticon_id == "948"
    assert wordlist.forms[-1].cells["Nº"] == "3"


def test_typed_and_merged_cells(workbook):
    rows = [["ID", "Concept", "Language", "IPA"], [1, "", "A", "ʃe"], [2.5, "", "B", "ʃi"]]
    rows.append([3, True, "A", "ʃa"])
    path = workbook({"a": rows}, lambda sheet: sheet.merge_range("B2:B3", "KEY"))
    assert [(form.id, form.concept) for form in read_wordlist(path)] == [
        *(("1", "KEY"), ("2.5", "KEY"), ("3", "TRUE"))
    ]


def test_a_second_list_in_the_workbook_is_named(workbook):
    wordlist = read_wordlist(workbook({"old": WIDE[:4], "new": WIDE}))
    assert wordlist.notices[0] == 'only the sheet "new" was read, not "old"'


SHEETS = {
    "Read me": [["Column", "Meaning"], ["Word", "as the speaker wrote it"]],
    "Spanish": [["ID", "Gloss", "Word"], [1, "key", "llave"], [2, "horse", "caballo"]],
    "Upper village": [
        ["Collected in May"],
        ["ID", "Meaning", "Form", "Speaker"],
        [1, "key", "llawi", "A"],
        [2, "horse", "kawallu", "B"],
        [3, "moon", "?", "B"],
    ],
    "Sheet3": [["Language", "Concept", "IPA", "speaker"], ["Aymara", "horse", "kawaʎu", "C"]],
    "Guarani": [["Gloss", "Word"]],
}


def test_one_sheet_a_language(workbook):
    wordlist = read_wordlist(workbook(SHEETS))
    assert [(w.id, w.language, w.concept, w.form) for w in wordlist] == [
        ("1", "Spanish", "key", "llave"),
        ("2", "Spanish", "horse", "caballo"),
        ("3", "Upper village", "key", "llawi"),
        ("4", "Upper village", "horse", "kawallu"),
        ("6", "Aymara", "horse", "kawaʎu"),
    ]
    assert [(w.cells["USER_ID"], w.cells["Speaker"]) for w in wordlist][3:] == [
        ("2", "B"),
        ("", "C"),
    ]
    assert 'these sheets were not read: "Read me" and "Guarani"' in wordlist.notices
    assert 'line 5 of "Upper village": skipped: no word' in wordlist.notices
    assert pickle.loads(pickle.dumps(wordlist)) == wordlist


def test_a_problem_names_its_sheet(workbook):
    for rows, cause in (
        ([["Gloss", "Word"], ["", "mesa"]], 'line 2 of "Spanish": empty concept'),
        ([["Gloss", "Word", "Word"], ["key", "llave"]], 'line 1 of "Spanish": repeated column'),
    ):
        with pytest.raises(SaborError, match=cause):
            read_wordlist(workbook(SHEETS | {"Spanish": rows}))


def test_versions_and_parts_of_one_list_are_no_languages(workbook):
    header, *nouns = [["Gloss", "Word"], ["key", "llawi"], ["horse", "kawallu"]]
    sheets = {"Nouns": [header, *nouns], "Draft": [header, nouns[0]]}
    wordlist = read_wordlist(workbook(sheets))
    assert wordlist.notices[0] == 'only the sheet "Nouns" was read, not "Draft"'
    wordlist = read_wordlist(workbook(sheets | {"Verbs": [header, ["to run", "kallpay"]]}))
    assert [form.form for form in wordlist] == ["llawi", "kawallu", "kallpay"]
    assert wordlist.languages == ("list",)


def test_wide_sheets_continue_one_another(workbook):
    header = ["Gloss", "Quechua", "Aymara"]
    sheets = {
        "Tools": [header, ["key", "llawi", "llawi"]],
        "Animals": [header, ["cow", "", "waka"]],
    }
    assert [(form.language, form.concept) for form in read_wordlist(workbook(sheets))] == [
        *(("Quechua", "key"), ("Aymara", "key"), ("Aymara", "cow"))
    ]


def ods(path, rows):
    names = ("office", "table", "text")
    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in names)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {' '.join(spaces)}><office:body><office:spreadsheet>"
            f'<table:table table:name="a">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def ods_row(*cells, rows=1, columns=1):
    cell = (
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
    )
    inside = "".join(f"{cell}<text:p>{text}</text:p></table:table-cell>" for text in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{inside}</table:table-row>'


def test_ods(tmp_path):
    rows = ods_row("Concept", "Aymara") + ods_row("KEY", "ʎawi") + ods_row(rows=1_000_000)
    assert said(read_wordlist(ods(tmp_path / "a.ods", rows))) == [(2, "Aymara", "ʎawi", "ʎawi")]


@pytest.mark.parametrize(
    ("rows", "limit"), [(10**6, "50,000,000 cells"), (10**14, "2,000,000 rows")]
)
def test_an_ods_that_repeats_a_cell_past_the_limit(tmp_path, rows, limit):
    with pytest.raises(SaborError, match=f"more than {limit}"):
        read_wordlist(ods(tmp_path / "a.ods", ods_row("a", rows=rows, columns=1000)))


def garbled_zip(path, member, method):
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr(member, str(WIDE))
    data = bytearray(path.read_bytes())
    data[len(member) + 42 : len(member) + 60] = b"\xff" * 18
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_garbled_archive(dataset, tmp_path, method):
    with pytest.raises(SaborError, match="damaged workbook"):
        read_wordlist(garbled_zip(tmp_path / "a.ods", "content.xml", method))
    garbled_zip((dataset / "forms.csv").rename(dataset / "forms.csv.zip"), "forms.csv", method)
    with pytest.raises(SaborError, match=r"forms\.csv\.zip is damaged"):
        read_wordlist(dataset)


def test_a_date_beyond_all_calendars(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write(0, 0, -1e17, book.add_format({"num_format": "yyyy-mm-dd"}))
    with pytest.raises(SaborError, match=r"a\.xlsx: "):
        read_wordlist(tmp_path / "a.xlsx")


def test_a_damaged_workbook(workbook, save):
    with pytest.raises(SaborError, match="damaged workbook"):
        read_wordlist(save(workbook({"a": WIDE}).read_bytes()[:-200], "cut.xlsx"))


def test_a_newer_workbook(workbook):
    with pytest.raises(SaborError, match=r'list\.xlsx: the workbook has format "3"'):
        read_wordlist(workbook({"Words": WIDE, "About": [["Workbook format", 3]]}))


def test_a_newer_page(read):
    with pytest.raises(SaborError, match="the page has format 2"):
        read('<html><script type="application/json" id="sabor-data">{"format": 2}</script>')


@pytest.fixture
def dataset(tmp_path):
    (tmp_path / "set").mkdir()
    made = Dataset.in_dir(tmp_path / "set/cldf")
    made.add_component("LanguageTable", "Family")
    reference = "http://cldf.clld.org/v1.0/terms.rdf#concepticonReference"
    made.add_component("ParameterTable", {"name": "Set", "propertyUrl": reference})
    made.add_component("BorrowingTable")
    made.add_columns("FormTable", {"name": "Loan", "datatype": "boolean"})
    made.rename_column("FormTable", "Form", "Shape")
    words = [("s", "1", "llave", "ʎabe"), ("a", "2", "llawi", "ʎawi"), ("b", "2", "tiwa", "tiwa")]
    made.write(
        FormTable=[
            {"ID": i, "Language_ID": n, "Parameter_ID": "1", "Shape": form, "Segments": list(ipa)}
            | {"Loan": False}
            for i, n, form, ipa in words
        ],
        LanguageTable=[
            {"ID": "1", "Name": "Spanish"},
            {"ID": "2", "Name": "Juli", "Glottocode": "cent2142", "Family": "Jaqi"},
        ],
        ParameterTable=[{"ID": "1", "Name": "opener", "Set": "1245"}],
        BorrowingTable=[{"ID": "1", "Target_Form_ID": "a", "Source_Form_ID": "s"}],
    )
    return made.directory


@pytest.mark.parametrize("name", ["..", ".", "Wordlist-metadata.json", "forms.csv"])
def test_cldf(dataset, name):
    wordlist = read_wordlist(dataset / name)
    loan = wordlist.forms[1]
    assert said(wordlist)[1] == (3, "Juli", "llawi", "ʎawi")
    assert (loan.concept, loan.concepticon_id) == ("opener", "1245")
    assert (loan.glottocode, loan.family) == ("cent2142", "Jaqi")
    assert [form.label for form in wordlist] == [None, Label(True, "Spanish", "llave"), None]
    assert read_wordlist(dataset / name, labels="complete").forms[2].label == Label(False)


def test_cldf_with_a_zipped_table(dataset):
    before = read_wordlist(dataset)
    shutil.make_archive(dataset / "forms.csv", "zip", dataset, "forms.csv")
    (dataset / "forms.csv").unlink()
    assert read_wordlist(dataset) == before


def test_cldf_problems_name_the_table(dataset):
    forms = dataset / "forms.csv"
    forms.write_text(forms.read_text("utf-8").replace("b,2", "a,2"), "utf-8")
    with pytest.raises(SaborError, match=r"forms\.csv, lines 3 and 4: repeated ID"):
        read_wordlist(dataset)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("../forms.csv", "outside the dataset's folder"),
        ("a\nb", "name of a"),
        ("a" * 300, "name of a"),
    ],
)
def test_cldf_tables_are_files_in_their_folder(dataset, url, cause):
    path = dataset / "Wordlist-metadata.json"
    metadata = json.loads(path.read_text("utf-8"))
    metadata["tables"][0]["url"] = url
    path.write_text(json.dumps(metadata))
    with pytest.raises(SaborError, match=cause):
        read_wordlist(path)


@pytest.mark.parametrize(
    ("name", "words", "loans"),
    [("wold", 64_289, 15_213), ("keypano", 23_232, 778)],
)
def test_public_datasets(mirror, name, words, loans):
    wordlist = read_wordlist(mirror / name)
    assert len(wordlist) == words
    assert sum(bool(form.label and form.label.loan) for form in wordlist) == loans


def report(wordlist, path):
    """Every word is predicted to be a loan from the first."""
    source = Source("Spanish", "llave", id=wordlist.forms[0].id)
    predictions = [Prediction(form.id, True, 0.9, source=source) for form in wordlist]
    write_report(Analysis(wordlist, predictions), path)
    return path


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_report_gives_the_same_words_and_no_labels(workbook, tmp_path, extension):
    first = read_wordlist(workbook({"a": WIDE}))
    second = read_wordlist(report(first, tmp_path / f"1.{extension}"))
    third = read_wordlist(report(second, tmp_path / f"2.{extension}"))
    assert first.forms == second.forms == third.forms
    assert {form.label for form in second} == {None}
    assert second.columns == third.columns
    assert set(second.columns) - set(first.columns) == {"GLOTTOCODE", "CONCEPTICON_ID"} | (
        {"LANGUAGE_FAMILY"}
        if extension == "cldf"
        else {"VERDICT"}
        if extension == "xlsx"
        else set()
    )


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_predictions_can_be_read_back(read, tmp_path, extension):
    wordlist = read(
        "ID | DOCULECT | CONCEPT | IPA\ns/1 | Spanish | KEY | ʎabe\n1 | Aymara | KEY | ʎawi\n"
    )
    cells = (
        read_wordlist(report(wordlist, tmp_path / f"1.{extension}"), keep_output=True)
        .forms[1]
        .cells
    )
    assert [cells[name] for name in ("ID", "DETECTED", "SOURCE_ID")] == ["1", "1", "s/1"]
    assert float(cells["PROBABILITY"]) == 0.9


@pytest.mark.parametrize("extension", EXTENSIONS)
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(note=st.text("ae\u0301 \"',;=-@#<", min_size=1, max_size=6).filter(str.strip))
def test_verdicts_and_notes_survive(workbook, tmp_path_factory, extension, note):
    rows = [
        ["DOCULECT", "CONCEPT", "IPA", "VERDICT", "NOTE"],
        ["Aymara", "KEY", "ʎawi", " Spanish"],
    ]
    first = read_wordlist(workbook({"a": rows}, lambda sheet: sheet.write_string("E2", note)))
    (form,) = read_wordlist(report(first, tmp_path_factory.mktemp("out") / f"1.{extension}"))
    assert (form.cells["VERDICT"], form.cells["NOTE"]) == (" Spanish", note)
    assert form.label == Label(True, "Spanish", reviewed=True)


@pytest.mark.parametrize("extension", ["tsv", "csv"])
def test_guessed_sounds_follow_a_corrected_form_and_a_profile(read, save, tmp_path, extension):
    first = read("Gloss | Quechua\nkey | llawi\nhorse | kawallu\ncow | waka\n")
    path = tmp_path / f"loans.{extension}"
    write_report(Analysis(first, [Prediction(form.id, False) for form in first]), path)
    assert read_wordlist(path).forms == first.forms
    # The reviewer mends one form and the sounds of another.
    text = path.read_text("utf-8").replace("llawi", "lawi", 1).replace("w a k a", "b a k a", 1)
    path.write_text(text, "utf-8")
    assert ["".join(form.sounds) for form in read_wordlist(path)] == ["lawi", "kawaʎu", "baka"]
    profiled = read_wordlist(path, profile=save("Grapheme | IPA\nll | ʒ\n", "Quechua.tsv"))
    assert ["".join(form.sounds) for form in profiled] == ["lawi", "kawaʒu", "baka"]


@pytest.mark.parametrize("extension", ["tsv", "csv", "xlsx", "html", "cldf"])
def test_an_id_that_looks_like_a_comment_comes_back(read, tmp_path, extension):
    first = read("Gloss | ID | Word\nkey | #1 | llawi\nhorse | @a:2 | kawallu\n")
    path = tmp_path / f"loans.{extension}"
    write_report(Analysis(first, [Prediction(form.id, False) for form in first]), path)
    assert [form.id for form in read_wordlist(path)] == ["#1", "@a:2"]

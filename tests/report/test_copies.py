"""Reports that are copies of the dictionary or dataset that was read."""

import json

import pytest
from lxml import etree
from pycldf import Dataset, Dictionary, Wordlist

from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.prediction import Analysis, Finding, Prediction, Source
from sabor.report import write_report
from sabor.wordlist import Label

SOURCES = {
    "kawallu": Source("Spanish", "caballo", "horse"),
    "waka": Source("Spanish", "vaca", "cow & calf"),
    "misa": Source("Portuguese", "mesa"),
}
TOOLBOX = (
    "\\_sh v3.0\n\n\\lx kawallu\n\\ge horse\n\\bw\n\\nt  two  spaces \n\\et\n\\dt 2020\n\n"
    "\\lx waka\n\\ge cow\n\\dt 2020\n\n\\lx misa\n\\ge table\n\\bw Spanish\n\n\\lx ñawi\n\\ge eye"
)
ENTRY = (
    "  <entry id='{0}'>\n    <lexical-unit><form lang='ay'><text>{0}</text></form></lexical-unit>\n"
    "    <sense><gloss lang='en'><text>{1}</text></gloss></sense>{2}<!-- &amp; -->\n  </entry>\n"
)
LIFT = "<?xml version='1.0' encoding='UTF-8'?>\n<lift version='0.13'>\n{}</lift>".format(
    ENTRY.format("kawallu", "horse", "")
    + ENTRY.format("waka", "cow", "")
    + ENTRY.format("misa", "table", "<etymology type='borrowed' source='Spanish'/>")
    + ENTRY.format("ñawi", "eye", "")
)
DICTIONARIES = {"Aymara.sfm": TOOLBOX, "Aymara.lift": LIFT}


def found(path, sources=SOURCES, **options):
    wordlist = read_wordlist(path, **options)
    predictions = [
        Prediction(form.id, True, 0.9, source=source, finding=Finding.LOAN, loan_set=7)
        if (source := sources.get(form.form))
        else Prediction(form.id, False, 0.1)
        for form in wordlist
    ]
    return Analysis(wordlist, predictions)


def copied(path, name, sources=SOURCES, **options):
    write_report(found(path, sources, **options), path.with_name(name))
    return path.with_name(name)


@pytest.fixture(params=DICTIONARIES)
def dictionary(request, tmp_path):
    (tmp_path / request.param).write_bytes(DICTIONARIES[request.param].encode())
    return tmp_path / request.param


def labels(path):
    return [form.label for form in read_wordlist(path)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_toolbox_comes_back_as_it_was_with_the_etymologies(tmp_path, encoding):
    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    (tmp_path / "a.db").write_bytes(saved(TOOLBOX))
    sources = {"kawallu": Source("Spanish", "caballo"), "ñawi": Source("Spanish", "ñame")}
    mark = "\\ec Automatic, not reviewed (sabor): Spanish {}. Probability 0.90."
    expected = TOOLBOX.replace("\\bw\n", "\\bw Spanish\n")
    expected = expected.replace("\\et\n", f"\\et caballo\n{mark.format('caballo')}\n")
    expected += f"\n\\bw Spanish\n\\et ñame\n{mark.format('ñame')}"
    assert copied(tmp_path / "a.db", "b.db", sources).read_bytes() == saved(expected)


def test_our_etymologies_are_no_labels_and_are_made_anew(dictionary):
    first = copied(dictionary, f"1{dictionary.suffix}")
    text = first.read_text("utf-8")
    assert text.count("Automatic") == 2 and "Portuguese" not in text
    assert labels(first) == labels(dictionary) == [None, None, Label(True, "Spanish"), None]
    assert copied(first, f"2{first.suffix}").read_bytes() == first.read_bytes()
    emptied = copied(first, f"3{first.suffix}", {}).read_text("utf-8")
    kept = [line for line in emptied.splitlines() if line not in ("\\bw", "\\et", "\\eg", "\\ec")]
    given = DICTIONARIES[dictionary.name].splitlines()
    assert kept == [line for line in given if line not in ("\\bw", "\\et")]


def test_an_etymology_that_the_author_corrected_is_theirs(dictionary):
    first = copied(dictionary, f"1{dictionary.suffix}")
    first.write_text(first.read_text("utf-8").replace("caballo", "cabalo", 1), "utf-8")
    assert labels(first)[0] == Label(True, "Spanish", "cabalo")
    assert "cabalo" in copied(first, f"2{first.suffix}", {}).read_text("utf-8")
    with pytest.raises(SaborError, match="not replaced"):
        copied(dictionary, first.name)


def test_verdicts_go_from_a_workbook_into_the_original(dictionary, review):
    book = copied(dictionary, "review.xlsx")
    verdicts = {"kawallu": "loan", "waka": "not a loan", "ñawi": "Quechua < Uru", "misa": "no"}
    review(book, VERDICT=verdicts)
    with pytest.raises(SaborError, match="--original"):
        copied(book, f"done{dictionary.suffix}")
    with pytest.raises(SaborError, match="would replace the input"):
        copied(book, dictionary.name, original=dictionary)
    done = copied(book, f"done{dictionary.suffix}", original=dictionary)
    route = Label(True, "Quechua", earlier=("Uru",))
    assert labels(done) == [Label(True), None, Label(True, "Spanish"), route]
    assert "Reviewed as a loan; the source is automatic" in done.read_text("utf-8")
    assert copied(done, f"again{done.suffix}", {}).read_bytes() == done.read_bytes()


def test_another_dictionary_is_no_original(dictionary, tmp_path):
    (tmp_path / "a.tsv").write_text("ID\tWord\tGloss\nwaka\tuma\twater\n")
    with pytest.raises(SaborError, match="cannot be the original"):
        read_wordlist(tmp_path / "a.tsv", original=dictionary)


def test_lift_is_valid(mirror, tmp_path):
    schema = mirror / "lift-standard/LIFTDotNet/LiftIO/Validation/lift-0.13.rng"
    (tmp_path / "a.lift").write_text(LIFT, "utf-8")
    sources = SOURCES | {"ñawi": Source("Arabic", "عين", "<eye>\x01", romanised="ʿayn")}
    written = etree.parse(copied(tmp_path / "a.lift", "b.lift", sources))
    etree.RelaxNG(etree.parse(schema)).assertValid(written)
    assert written.xpath("//etymology/form/@lang") == ["es", "es", "ar", "ar-Latn"]


@pytest.fixture
def rich(tmp_path):
    """A dataset with all that a list has no place for, and with columns of our names."""
    dataset = Wordlist.in_dir(tmp_path / "rich")
    dataset.add_sources("@book{list,\ntitle={Words}\n}")
    dataset.add_columns("FormTable", "Reason")
    dataset.add_component("LanguageTable")
    dataset.add_component("CognateTable")
    dataset.add_component("BorrowingTable", {"name": "Method", "required": True})
    words = {"f1": "kawallu", "f2": "uywa, waka", "f3": "misa"}
    dataset.write(
        FormTable=[
            {"ID": key, "Language_ID": "ay", "Parameter_ID": key, "Form": form}
            | {"Source": ["list[3]"], "Reason": "theirs"}
            for key, form in words.items()
        ],
        LanguageTable=[{"ID": "ay", "Name": "Aymara", "Latitude": -16}],
        CognateTable=[{"ID": "1", "Form_ID": "f1", "Cognateset_ID": "A"}],
        BorrowingTable=[{"ID": "b1", "Target_Form_ID": "f3", "Method": "by eye"}],
    )
    return dataset


def test_a_dataset_keeps_all_and_gains_our_findings(rich):
    first = copied(rich.directory, "1.cldf")
    second = copied(first, "2.cldf")
    copied(rich.directory, "1.cldf")
    for folder in (first, second):
        dataset = Dataset.from_metadata(folder / "cldf-metadata.json")
        assert dataset.validate()
        for table in rich.tables:
            for old, new in zip(table, dataset[table.url], strict=False):
                assert old.items() <= new.items()
        assert (folder / "sources.bib").read_bytes() == rich.bibpath.read_bytes()
        forms = [
            (row["SOURCE_FORM"], row["FINDING"], row["LOAN_SET"]) for row in dataset["FormTable"]
        ]
        assert forms == [(word, "a loan", 7) for word in ("caballo", "vaca", "mesa")]
        assert [
            (row["Target_Form_ID"], row["sabor_Method"]) for row in dataset["BorrowingTable"]
        ] == [
            ("f3", None),
            *((key, "automatic") for key in ("f1", "f2", "f3")),
        ]
        wordlist = read_wordlist(folder)
        assert wordlist.forms == read_wordlist(rich.directory).forms
        assert wordlist.forms[0].cells["USER_Reason"] == "theirs"
    assert (first / "forms.csv").read_bytes() == (second / "forms.csv").read_bytes()


def test_verdicts_go_from_a_workbook_into_the_dataset(rich, review):
    book = copied(rich.directory, "review.xlsx")
    review(book, VERDICT={"f1": "Portuguese < Latin"})
    done = copied(copied(book, "done.cldf", original=rich.directory), "again.cldf")
    row = list(Dataset.from_metadata(done / "cldf-metadata.json")["BorrowingTable"])[1]
    assert (row["Source_languoid"], row["Earlier_Source"]) == ("Portuguese", "Latin")
    assert labels(done)[0] == Label(True, "Portuguese", reviewed=True, earlier=("Latin",))


def test_a_table_in_another_dialect_keeps_its_comments(rich):
    metadata = json.loads(rich.tablegroup._fname.read_text())
    metadata["tables"][0]["dialect"] = {"commentPrefix": "%", "header": False}
    rich.tablegroup._fname.write_text(json.dumps(metadata))
    forms = rich.directory / "forms.csv"
    forms.write_text("% field notes\n" + forms.read_text().partition("\n")[2])
    dataset = Dataset.from_metadata(copied(rich.directory, "a.cldf") / "cldf-metadata.json")
    assert [row["ID"] for row in dataset["FormTable"]] == ["f1", "f2", "f3"]
    assert dataset["FormTable"].common_props["rdfs:comment"] == ["field notes"]


def test_a_cldf_dictionary_gains_our_columns(tmp_path):
    Dictionary.in_dir(tmp_path / "a").write(
        EntryTable=[{"ID": "1", "Language_ID": "Aymara", "Headword": "waka"}],
        SenseTable=[{"ID": "1", "Entry_ID": "1", "Description": "cow"}],
    )
    dataset = Dataset.from_metadata(copied(tmp_path / "a", "b.cldf") / "cldf-metadata.json")
    assert dataset.validate() and dataset.module == "Dictionary"
    assert [row["SOURCE_FORM"] for row in dataset["EntryTable"]] == ["vaca"]
    assert labels(tmp_path / "b.cldf") == [None]


def test_the_verdicts_in_a_copy_of_a_dictionary_are_not_overwritten(tmp_path, review):
    Dictionary.in_dir(tmp_path / "a").write(
        EntryTable=[{"ID": "1", "Language_ID": "Aymara", "Headword": "waka"}],
        SenseTable=[{"ID": "1", "Entry_ID": "1", "Description": "cow"}],
    )
    book = copied(tmp_path / "a", "review.xlsx")
    review(book, VERDICT={"1": "Portuguese"})
    done = copied(book, "done.cldf", original=tmp_path / "a")
    with pytest.raises(SaborError, match="Portuguese"):
        copied(tmp_path / "a", "done.cldf")
    assert labels(done) == [Label(True, "Portuguese", reviewed=True)]

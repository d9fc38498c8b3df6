import pytest
from pycldf import Wordlist as Dataset

from sabor.io import read_wordlist


def sets(read, heading, *cells):
    rows = [["DOCULECT", "CONCEPT", "TOKENS", heading]]
    rows += [["Aymara", cell.split("|")[0], "u m a", cell.split("|")[1]] for cell in cells]
    return [form.cognate_set for form in read(rows)]


@pytest.mark.parametrize("heading", ["COGID", "cogid", "Cognate set", "Cognacy", "Cognateset_ID"])
def test_sets_from_a_column(read, heading):
    cells = ("12", "12.0", " 7 ", "0", "-12", "", "7?", "-")
    assert sets(read, heading, *(f"KEY|{c}" for c in cells)) == ["12", "12", "7", *[""] * 5]


def test_sets_of_morphemes_are_not_sets_of_words(read):
    assert sets(read, "COGIDS", "KEY|1 2") == [""]


def test_sets_that_each_concept_counts_anew_stay_apart(read):
    found = sets(read, "Cognate class", "KEY|A", "KEY|A", "KEY|B", "SUN|A", "SUN|B")
    assert found == ["KEY: A", "KEY: A", "KEY: B", "SUN: A", "SUN: B"]


@pytest.mark.parametrize(
    ("judgements", "expected"),
    [
        (["a|1|lexstat|", "b|1|lexstat|", "a|x|expert|", "b|y|expert|"], ["x", "y"]),
        (["a|1|lexstat|", "b|2|sca|", "b|1|lexstat|"], ["1", "1"]),
        (["a|1||1:2", "a|2||3", "b|1||1:2"], ["1 2", "1"]),
        (["a|1||1:2", "a|x||", "b|x||"], ["x", "x"]),
        (["a|x||", "b|x|||true"], ["x", ""]),
    ],
)
def test_sets_from_a_cognate_table(tmp_path, judgements, expected):
    dataset = Dataset.in_dir(tmp_path)
    dataset.add_component("CognateTable", "Cognate_Detection_Method", "Doubt")
    names = ("Form_ID", "Cognateset_ID", "Cognate_Detection_Method", "Segment_Slice", "Doubt")
    rows = [dict(zip(names, row.split("|"), strict=False)) for row in judgements]
    dataset.write(
        FormTable=[{"ID": i, "Language_ID": i, "Parameter_ID": "KEY", "Form": "ʃu"} for i in "ab"],
        CognateTable=[
            row | {"ID": str(n), "Segment_Slice": row["Segment_Slice"].split()}
            for n, row in enumerate(rows)
        ],
    )
    assert [form.cognate_set for form in read_wordlist(tmp_path)] == expected

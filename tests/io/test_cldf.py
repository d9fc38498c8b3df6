import json

import pytest
from pycldf import Dataset

from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.wordlist import Label

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
COLUMNS = {"ID": "id", "L": "languageReference", "P": "parameterReference", "Form": "form"}
PLAIN = "ID,L,P,Form\n1,Juli,key,ʎawi\n2,Juli,sun,inti\n"


def write(folder, forms, dialect=None, loans="", **changed):
    """A dataset; `changed` has more properties for the columns that it names."""
    columns = [
        {"name": name, "propertyUrl": TERMS + term} | changed.pop(name, {})
        for name, term in COLUMNS.items()
    ]
    columns += [{"name": name} | properties for name, properties in changed.items()]
    columns.sort(key=lambda column: "virtual" in column)
    tables = {"Form": (forms, columns)}
    if loans:
        target = {"name": "Target", "propertyUrl": f"{TERMS}targetFormReference"}
        tables["Borrowing"] = (loans, [target])
    metadata = {"dc:conformsTo": f"{TERMS}Wordlist", "tables": []}
    for name, (content, described) in tables.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        metadata["tables"].append(
            {"url": name, "dc:conformsTo": f"{TERMS}{name}Table"}
            | {"tableSchema": {"columns": described}}
        )
    path = folder / "metadata.json"
    path.write_text(json.dumps(metadata | ({"dialect": dialect} if dialect else {})))
    return path


@pytest.mark.parametrize(
    ("forms", "dialect", "columns"),
    [
        (PLAIN, None, {}),
        (PLAIN + "%3,Juli,cow,waka\n", {"commentPrefix": "%"}, {}),
        ("# notes\n" + PLAIN, {"commentPrefix": "#"}, {}),
        ("A title\n" + PLAIN, {"skipRows": 1}, {}),
        (PLAIN.partition("\n")[2], {"header": False}, {}),
        (PLAIN.replace("ʎawi", "'ʎa,wi'"), {"quoteChar": "'"}, {}),
        (PLAIN.replace(",", "\t"), {"delimiter": "\t"}, {}),
        ("".join(f"x,{line}\n" for line in PLAIN.splitlines()), {"skipColumns": 1}, {}),
        (PLAIN.replace("ʎawi", "ключ").encode("cp1251"), {"encoding": "cp1251"}, {}),
        (PLAIN + "3,Juli,cow,unknown\n", None, {"Form": {"null": ["", "unknown"]}}),
        (PLAIN.replace("Juli", ""), None, {"L": {"default": "Juli"}}),
        (PLAIN.replace("sun", "sun|day"), None, {"P": {"separator": "|"}}),
        ("ID,P,Form\n1,key,ʎawi\n", None, {"L": {"virtual": True, "valueUrl": "Juli"}}),
    ],
)
def test_the_words_are_those_that_pycldf_reads(tmp_path, forms, dialect, columns):
    path = write(tmp_path, forms, dialect, **columns)
    expected = [
        (row["L"], "; ".join(row["P"]) if "P" in columns else row["P"], form)
        for row in Dataset.from_metadata(path)["FormTable"]
        for form in (row["Form"].split(",") if row["Form"] else ())
    ]
    assert [(f.language, f.concept, f.form) for f in read_wordlist(path)] == expected


def test_flags_in_the_dataset_s_own_words(tmp_path):
    forms = "ID,L,P,Form,Loan\n1,Juli,key,ʎawi,L\n2,Juli,sun,inti,I\n"
    path = write(tmp_path, forms, Loan={"datatype": {"base": "boolean", "format": "L|I"}})
    assert [form.label for form in read_wordlist(path)] == [Label(True), None]


def test_a_dialect_may_be_a_file_of_the_dataset_and_nothing_else(tmp_path):
    (tmp_path / "dialect").write_text('{"delimiter": ";"}')
    assert len(read_wordlist(write(tmp_path, PLAIN.replace(",", ";"), "dialect"))) == 2
    with pytest.raises(SaborError, match="outside the dataset's folder"):
        read_wordlist(write(tmp_path, PLAIN, "../dialect"))


@pytest.mark.parametrize(
    ("loans", "labels"),
    [
        (
            "Target,SourceLanguoid,Likelihood\n1,Spanish,probable\n2,Quechua,possible\n",
            [Label(True, "Spanish"), None],
        ),
        ("Target,Xenolog_Cluster_ID\n1,7\n2,7\n", [None, None]),
        ("Target,Borrowing_Detection_Method\n1,expert\n2,lingrex\n", [Label(True), None]),
    ],
)
def test_only_an_expert_s_firm_loans_are_labels(tmp_path, loans, labels):
    assert [form.label for form in read_wordlist(write(tmp_path, PLAIN, loans=loans))] == labels


def test_a_separator_that_is_no_text_is_refused(tmp_path):
    with pytest.raises(SaborError, match="separator is not text"):
        read_wordlist(write(tmp_path, PLAIN, P={"separator": ["|"]}))

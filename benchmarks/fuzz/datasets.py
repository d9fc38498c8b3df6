"""CLDF metadata and tables, of word lists and dictionaries, and the data in an HTML report."""

import json
import random
import tempfile
import zipfile
from pathlib import Path

from lists import REPORT, all_loans, check
from scratch import saved, zipped

from sabor.report import write_report

CLDF = "http://cldf.clld.org/v1.0/terms.rdf#"
TABLES = {
    "FormTable": "ID,L,P,F,S,Loan\n1,x,p,ʃa,ʃ a,true\n2,y,p,ʃi,ʃ i,\n3,y,q,ka,,\n",
    "LanguageTable": "ID,L,P,Family\nx,Quechua,cusc1236,Quechuan\ny,Spanish,,\n",
    "CognateTable": "ID,L,P,Doubt\n1,1,A,\n2,2,A,true\n",
    "ParameterTable": "ID,L,P\np,key,615\nq,key,\n",
    "BorrowingTable": "ID,L,P,Source_languoid,Source_word,Source_relation\n1,1,2,,,\n2,3,,X,a,\n",
}
ENTRIES = {
    "EntryTable": "ID,L,P,Origin,IPA\n1,x,llawi,Spanish llave,ʎawi\n2,x,-ta,*ta,\n3,x,uma,,\n",
    "SenseTable": "ID,L,P,alt_translation1,Concepticon_ID\n1,1,key,llave,1313\n2,1,lock,,\n",
}
TERMS = {
    "EntryTable": ("id", "languageReference", "headword"),
    "SenseTable": ("id", "entryReference", "description"),
    "FormTable": ("id", "languageReference", "parameterReference", "form", "segments"),
    "LanguageTable": ("id", "name", "glottocode"),
    "CognateTable": ("id", "formReference", "cognatesetReference"),
    "ParameterTable": ("id", "name", "concepticonReference"),
    "BorrowingTable": ("id", "targetFormReference", "sourceFormReference"),
}
PAGE = '<html><script type="application/json" id="sabor-data">{}</script>'
ROWS = [line.split(",") for line in REPORT.splitlines()]
PAGE_DATA = json.dumps({"format": 1, "columns": ROWS[0], "rows": ROWS[1:]}, ensure_ascii=False)
ODD = (None, True, 0, -1, 1.5, 10**30, "", " ", "\n", '"', "\ud800", "ID", [], {}, [None], ["L"])


def described(name):
    columns = [
        {"name": column, "titles": column, "propertyUrl": CLDF + term, "separator": " "}
        for column, term in zip(("ID", *"LPFS"), TERMS[name], strict=False)
    ]
    return {"url": name, "dc:conformsTo": CLDF + name, "tableSchema": {"columns": columns}}


def metadata(module, tables):
    described_tables = list(map(described, tables))
    return json.dumps(
        {"dc:conformsTo": CLDF + module, "dialect": DIALECT, "tables": described_tables}
    )


DIALECT = {"delimiter": ",", "quoteChar": '"', "encoding": "utf-8", "skipRows": 0, "header": True}
METADATA = metadata("Wordlist", TABLES)
DICTIONARY = {"metadata": metadata("Dictionary", [*ENTRIES, "LanguageTable"]), **ENTRIES}


def dataset(**changed):
    files = {"metadata": METADATA} | TABLES | changed
    paths = {name: saved(name, content) for name, content in files.items()}
    if "FormTable.zip" in changed:
        paths["FormTable"].unlink()
    wordlist = check(paths["metadata"].rename(paths["metadata"].with_suffix(".json")))
    with tempfile.TemporaryDirectory() as folder:
        write_report(all_loans(wordlist), Path(folder, "copy"))


def dictionary(**changed):
    dataset(**DICTIONARY | changed)


def with_file(name, seed, read=dataset):
    return lambda data: read(**{name: data}), [seed]


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def edited(text, data):
    """Valid JSON with up to three values replaced or deleted, which changing bytes seldom gives."""
    root, choices = [json.loads(text)], random.Random(data)
    for _ in range(choices.randint(1, 3)):
        node, key = choices.choice(list(places(root)))
        if node is not root and choices.random() < 0.2:
            del node[key]
        else:
            value = choices.choice([*ODD, data.decode(errors="ignore")])
            node[key] = json.loads(json.dumps(value))
    return json.dumps(root[0])


TARGETS = [
    with_file("metadata", METADATA),
    *(with_file(name, seed) for name, seed in TABLES.items()),
    with_file("FormTable.zip", zipped({"forms.csv": TABLES["FormTable"]}, zipfile.ZIP_DEFLATED)),
    (lambda data: dataset(metadata=edited(METADATA, data)), [bytes(range(40))]),
    *(with_file(name, seed, dictionary) for name, seed in DICTIONARY.items()),
    (lambda data: dictionary(metadata=edited(DICTIONARY["metadata"], data)), [bytes(range(40))]),
    (lambda data: check(saved("page", data)), [PAGE.format(PAGE_DATA)]),
    (lambda data: check(saved("page", PAGE.format(edited(PAGE_DATA, data)))), [bytes(range(40))]),
]

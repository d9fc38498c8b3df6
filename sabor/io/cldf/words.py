"""A CLDF Wordlist or Dictionary as one table of words. All is found by its CLDF term."""

from collections import Counter
from pathlib import Path

from pycldf import Dataset

from sabor.io import columns
from sabor.io.cldf import dictionary, judgements
from sabor.io.cldf.dataset import OUR_TITLE, Component, open_dataset, read_component, understood
from sabor.io.notices import Findings
from sabor.io.table import Table

_FORM_COLUMNS = {
    "id": "ID",
    "languageReference": "DOCULECT",
    "parameterReference": "CONCEPT",
    "form": "FORM",
    "headword": "FORM",
    "segments": "TOKENS",
}


def main_table(dataset: Dataset) -> str:
    return "FormTable" if "FormTable" in dataset else "EntryTable"


def read(path: Path, findings: Findings) -> Table:
    dataset = open_dataset(path, findings)
    with understood(findings):
        main = main_table(dataset)
        forms, languages, concepts, loans, cognates = (
            read_component(dataset, name, findings)
            for name in (main, "LanguageTable", "ParameterTable", "BorrowingTable", "CognateTable")
        )
        senses = read_component(dataset, "SenseTable", findings) if main == "EntryTable" else None
    if not forms.table:
        findings.refuse("the dataset has no FormTable or EntryTable, or no words in it")
    findings.name = str(path.parent / str(dataset[main].url))
    findings.facts["Format"] = "CLDF dictionary" if senses else "CLDF dataset"
    if senses:
        if "CONCEPT" not in forms.table:
            forms.table["CONCEPT"] = [""] * len(forms.table)
        table = _words(forms, findings)
        _add_languages(table, languages)
        dictionary.add_senses(table, senses)
        dictionary.add_etymologies(table)
        return table
    meanings = forms.lists("parameterReference")
    # In a dataset that we made from a list, every concept has the name that the list gave it.
    made_by_us = dataset.properties.get("dc:title") == OUR_TITLE
    table = _words(forms, findings)
    _add_languages(table, languages)
    _add_concepts(table, meanings, concepts, distinct=not made_by_us)
    judgements.add_loans(table, loans, findings)
    judgements.add_cognates(table, cognates)
    return table


def _words(forms: Component, findings: Findings) -> Table:
    table = forms.table
    if segments := forms.heading("segments"):
        table[segments] = list(map(" ".join, forms.lists("segments")))
    ours = forms.ours()
    names = {forms.heading(term): name for term, name in reversed(_FORM_COLUMNS.items())} | ours
    names.pop("", None)
    taken = {name.upper() for name in names.values()}
    for name in table.columns.keys() - names.keys():
        if name.upper() in taken or (ours and columns.is_output(name)):
            names[name] = columns.set_aside(name, table.columns)
    table.rename(names)
    table.rename(dict(zip(table.columns, columns.canonical(list(table.columns)), strict=True)))
    if missing := [name for name in ("DOCULECT", "CONCEPT", "FORM") if name not in table]:
        findings.refuse(f"the table has no column for {missing[0]}", 1)
    return table


def _shown(names: dict[str, str], *, distinct: bool) -> dict[str, str]:
    """What to put in the place of each ID. Two things of one name are told apart by their IDs."""
    uses = Counter(names.values())
    return {
        key: f"{name} ({key})" if distinct and uses[name] > 1 and name else name
        for key, name in names.items()
        if name or not distinct
    }


def _add_languages(table: Table, languages: Component) -> None:
    table.fill("GLOTTOCODE", "DOCULECT", languages.by_id("glottocode"))
    table.fill("LANGUAGE_FAMILY", "DOCULECT", languages.by_id("Family"))
    names = _shown(languages.by_id("name"), distinct=True)
    table["DOCULECT"] = [names.get(key, key) for key in table["DOCULECT"]]


def _add_concepts(
    table: Table, meanings: list[list[str]], concepts: Component, *, distinct: bool
) -> None:
    """A word with several meanings stays one word, with the Concepticon id of the first."""
    table["CONCEPT"] = [keys[0] for keys in meanings]
    table.fill("CONCEPTICON_ID", "CONCEPT", concepts.by_id("concepticonReference"))
    names = _shown(concepts.by_id("name"), distinct=distinct)
    table["CONCEPT"] = ["; ".join(names.get(key, key) for key in keys) for keys in meanings]

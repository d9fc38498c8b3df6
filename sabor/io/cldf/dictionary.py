"""What a CLDF Dictionary has in the place of concepts and a BorrowingTable."""

from collections import defaultdict

from sabor.catalogs.languages import fold
from sabor.io.cells import tidy
from sabor.io.cldf.dataset import Component
from sabor.io.columns import is_output
from sabor.io.dictionaries.entries import first_form, joined, label_cells
from sabor.io.dictionaries.etymology import Etymology
from sabor.io.gloss_headings import ENGLISH, language_of
from sabor.io.routes import Donors
from sabor.io.table import Table

# CLDF has no term for these columns of an EntryTable.
_DONORS = ("sourcelanguage", "borrowedfrom", "loansource", "loanwordsource", "borrowing")
_ETYMOLOGIES = ("origin", "etymology")


def add_senses(table: Table, senses: Component) -> None:
    """An entry with several senses is one word with several meanings."""
    table["CONCEPT"] = [joined(texts) for texts in _by_entry(table, senses, "description")]
    for heading, column in senses.described.items():
        language = language_of(heading) or language_of(f"g_{column.lang}")
        if language not in ("", ENGLISH) or heading.startswith("alt_translation"):
            name = f"Gloss ({language})" if language else heading
            table.columns.setdefault(name, list(map(joined, _by_entry(table, senses, heading))))
    term = "concepticonReference" if senses.heading("concepticonReference") else "Concepticon_ID"
    first = (next(iter(ids), "") for ids in _by_entry(table, senses, term))
    table.fill("CONCEPTICON_ID", "ID", dict(zip(table["ID"], first, strict=True)))
    for name in {"FORM", "IPA"} & table.columns.keys():
        table[name] = list(map(first_form, table[name]))


def _by_entry(table: Table, senses: Component, term: str) -> list[list[str]]:
    texts = defaultdict(list)
    for entry, text in zip(senses["entryReference"], senses[term], strict=True):
        if text:
            texts[entry].append(text)
    return [texts[entry] for entry in table["ID"]]


def add_etymologies(table: Table) -> None:
    theirs = (name for name in table.columns if not ("DETECTED" in table and is_output(name)))
    headings = {fold(heading.removeprefix("USER_")): heading for heading in theirs}
    name = next((name for name in (*_DONORS, *_ETYMOLOGIES) if name in headings), "")
    if not name:
        return
    donors = Donors(set(table["DOCULECT"]))
    labels = {
        entry: label_cells(
            Etymology(text, loan=True) if name in _DONORS else Etymology(form=text), form, donors
        )
        for entry, form, cell in zip(table["ID"], table["FORM"], table[headings[name]], strict=True)
        if (text := tidy(cell))
    }
    for column in ("LOAN", "DONOR_LANGUAGE"):
        table.fill(column, "ID", {entry: cells.get(column, "") for entry, cells in labels.items()})

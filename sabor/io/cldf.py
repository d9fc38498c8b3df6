"""CLDF datasets, as one table of words. Tables and columns are found by their CLDF terms.

The cells are wanted as text, so the tables go through our own CSV reader: pycldf converts every
cell, which takes many times as long, and follows a table's URL onto the network.
"""

import json
import zipfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sabor._util.wording import quoted
from sabor.io import columns, delimited, layout, limits
from sabor.io.notices import Findings
from sabor.io.table import Table

_FORM_COLUMNS = {
    "id": "ID",
    "languageReference": "DOCULECT",
    "parameterReference": "CONCEPT",
    "form": "FORM",
    "segments": "TOKENS",
}


@dataclass
class _Component:
    table: Table
    names: dict[str, str]  # of the columns, by CLDF term

    def __getitem__(self, term: str) -> list[str]:
        """A column by term or, where CLDF has none for it, by name in any case."""
        by_name = {name.lower(): name for name in self.table.columns}
        return self.table[self.names.get(term) or by_name.get(term.lower(), "")]

    def by_id(self, term: str) -> dict[str, str]:
        return dict(zip(self["id"], self[term], strict=True))


def find_metadata(path: Path) -> Path | None:
    """The metadata of a dataset that is named by its folder, its metadata or its forms.csv."""
    if path.suffix.lower() == ".json" and not path.is_dir():
        return path
    if path.is_dir():
        found = [*path.glob("*metadata.json"), *path.glob("cldf/*metadata.json")]
    else:
        found = list(path.parent.glob("*metadata.json")) if path.name == "forms.csv" else []
    return next((file for file in sorted(found) if b"#FormTable" in limits.read_bytes(file)), None)


def read(path: Path, findings: Findings) -> Table:
    try:
        metadata = json.loads(delimited.read_text(path, findings))
        forms, languages, concepts, loans = (
            _component(path.parent, metadata, name, findings)
            for name in ("FormTable", "LanguageTable", "ParameterTable", "BorrowingTable")
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        findings.refuse("this is not the metadata of a CLDF dataset, or it is damaged")
    if not forms.table:
        findings.refuse("the dataset has no FormTable, or no words in it")
    findings.facts["Format"], findings.is_csv = "CLDF dataset", False  # no cell is guarded
    table = _words(forms, findings)
    _add_languages(table, languages)
    _add_concepts(table, concepts, ours="DETECTED" in table)
    # The borrowings in our own datasets are predictions, which must never become labels.
    if loans.table and "DETECTED" not in table and not any(table["DONOR_LANGUAGE"]):
        _add_loans(table, loans)
    return table


def _component(folder: Path, metadata: Any, name: str, findings: Findings) -> _Component:
    described = (t for t in metadata["tables"] if t.get("dc:conformsTo", "").endswith(f"#{name}"))
    if not (description := next(described, None)):
        return _Component(Table([], {}), {})
    url = description["url"]
    if "\n" in url or len(url.encode()) > 250:
        findings.refuse(f"the table {quoted(url)} cannot be the name of a file")
    path = folder / url
    if not path.resolve().is_relative_to(folder.resolve()) or "://" in url:
        findings.refuse(f"the table {quoted(url)} lies outside the dataset's folder")
    dialect = description.get("dialect") or metadata.get("dialect") or {}
    own = findings if name == "FormTable" else Findings("", findings.problems)
    own.name = str(path)
    grid = delimited.parse(_text(path, own), own, dialect.get("delimiter", ","))
    table = layout.plain_table(grid, own)
    names = {}
    for column in description["tableSchema"]["columns"]:
        titles = column.get("titles", [])
        headings = [column.get("name"), *([titles] if isinstance(titles, str) else titles)]
        term = column.get("propertyUrl", "").partition("terms.rdf#")[2]
        if term and (heading := next((h for h in headings if h in table), None)):
            names[term] = heading
            if term == "segments" and (separator := column.get("separator", " ")):
                table[heading] = [cell.replace(separator, " ") for cell in table[heading]]
    return _Component(table, names)


def _text(path: Path, findings: Findings) -> str:
    packed = path.with_name(f"{path.name}.zip")
    if path.is_file():
        return delimited.read_text(path, findings)
    if not packed.is_file():
        findings.refuse("the dataset's metadata names this table, but there is no such file")
    try:
        with zipfile.ZipFile(packed) as archive:
            member = archive.infolist()[0]
            if member.file_size > limits.FILE_BYTES:
                findings.refuse(f"unpacks to more than {limits.FILE_BYTES // 10**6} MB")
            return delimited.decode(archive.read(member), findings)
    except (*limits.ZIP_ERRORS, IndexError):
        findings.refuse(f"{packed.name} is damaged")


def _words(forms: _Component, findings: Findings) -> Table:
    table = forms.table
    names = {forms.names[term]: name for term, name in _FORM_COLUMNS.items() if term in forms.names}
    taken = {name.upper() for name in names.values()}
    for name in table.columns.keys() - names.keys():
        if name.upper() in taken:
            names[name] = columns.set_aside(name, table.columns)
    table.rename(names)
    table.rename(dict(zip(table.columns, columns.canonical(list(table.columns)), strict=True)))
    if missing := [name for name in ("DOCULECT", "CONCEPT", "FORM") if name not in table]:
        findings.refuse(f"the FormTable has no column for {missing[0]}", 1)
    return table


def _fill(table: Table, name: str, by: str, values: dict[str, str]) -> None:
    """Fill the empty cells of a column from another table."""
    if any(values.values()):
        pairs = zip(table[name], table[by], strict=True)
        table[name] = [cell or values.get(key, "") for cell, key in pairs]


def _show_names(table: Table, column: str, names: dict[str, str], *, distinct: bool) -> None:
    """Put names in the place of IDs. Two things of one name are told apart by their IDs."""
    uses = Counter(names.values())
    shown = {
        key: f"{name} ({key})" if distinct and uses[name] > 1 and name else name
        for key, name in names.items()
        if name or not distinct
    }
    table[column] = [shown.get(key, key) for key in table[column]]


def _add_languages(table: Table, languages: _Component) -> None:
    _fill(table, "GLOTTOCODE", "DOCULECT", languages.by_id("glottocode"))
    _fill(table, "LANGUAGE_FAMILY", "DOCULECT", languages.by_id("Family"))
    _show_names(table, "DOCULECT", languages.by_id("name"), distinct=True)


def _add_concepts(table: Table, concepts: _Component, *, ours: bool) -> None:
    _fill(table, "CONCEPTICON_ID", "CONCEPT", concepts.by_id("concepticonReference"))
    _show_names(table, "CONCEPT", concepts.by_id("name"), distinct=not ours)


def _add_loans(table: Table, loans: _Component) -> None:
    """Each word's first immediate source: a word of the list, or one named as WOLD does."""
    words = dict(zip(table["ID"], zip(table["DOCULECT"], table["FORM"], strict=True), strict=True))
    terms = ("targetFormReference", "sourceFormReference", "Source_languoid", "Source_word")
    sources: dict[str, tuple[str, str]] = {}
    for target, source, donor, word, relation in zip(
        *(loans[term] for term in (*terms, "Source_relation")), strict=True
    ):
        if relation != "earlier":
            sources.setdefault(target, words.get(source, (donor, word)))
    _fill(table, "DONOR_LANGUAGE", "ID", {key: donor for key, (donor, _) in sources.items()})
    _fill(table, "DONOR_VALUE", "ID", {key: word for key, (_, word) in sources.items()})
    _fill(
        table, "LOAN", "ID", {key: "" if donor else "true" for key, (donor, _) in sources.items()}
    )

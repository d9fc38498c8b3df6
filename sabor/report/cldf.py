"""A CLDF dataset: the word list, with the loans in a BorrowingTable."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from pycldf import Wordlist as Dataset

from sabor import __version__
from sabor._util.files import replacing_folder
from sabor.prediction import Analysis, Prediction, Source
from sabor.report.overwriting import CLDF_METADATA, CLDF_PROGRAM
from sabor.report.review import is_reviewed, settled_source
from sabor.report.summary import notices, provenance
from sabor.report.table import Renumbering, Table, distinct_headings
from sabor.wordlist import Form, Skipped

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_IDENTIFIER = re.compile(r"[a-zA-Z0-9_\-]+")
_GLOTTOCODE = re.compile("[a-z0-9]{4}[1-9][0-9]{3}")
# Columns of the table of words that CLDF has its own place for.
_PLACED = ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS")
_SYNONYMS = {"LANGUAGE_ID": "DOCULECT", "PARAMETER_ID": "CONCEPT", "SEGMENTS": "TOKENS"}
_BORROWING = {
    "Source_languoid": "The donor language.",
    "Source_word": "The donor's word, as spelt.",
    "Source_meaning": "The meaning of the donor's word.",
    "Method": "automatic: found by the program and not checked. reviewed: a reviewer's verdict.",
    "Source_Method": "reviewed where a verdict names the source; else the program supplied it.",
    "Probability": "The program's probability that the word is a loan, for automatic rows.",
}


def write(analysis: Analysis, path: Path) -> None:
    table = Table.of(analysis)
    ids = Renumbering(table.ids(), _IDENTIFIER.fullmatch)
    new_ids = {
        row.id: new
        for row, new in zip(analysis.wordlist.rows, ids.new, strict=True)
        if isinstance(row, Form)
    }
    with replacing_folder(path) as folder:
        dataset = Dataset.in_dir(folder)
        languages = _add_languages(dataset, analysis.wordlist.by_language)
        concepts = _add_concepts(dataset, analysis.wordlist)
        _add_forms(dataset, table, ids, languages, concepts)
        _add_borrowings(dataset, analysis, new_ids)
        _add_skipped(dataset, table)
        _describe(dataset, analysis)
        dataset.write_metadata(folder / CLDF_METADATA)


def _add_languages(dataset: Dataset, words: Mapping[str, Sequence[Form]]) -> dict[str, str]:
    dataset.add_component("LanguageTable")
    dataset.remove_columns("LanguageTable", "Macroarea", "Latitude", "Longitude", "ISO639P3code")
    dataset.add_columns("LanguageTable", "Family")
    ids = dict(zip(words, Renumbering(list(words), _IDENTIFIER.fullmatch).new, strict=True))
    rows = (
        (
            ids[language],
            language,
            next(filter(_GLOTTOCODE.fullmatch, (form.glottocode for form in forms)), ""),
            forms[0].family,
        )
        for language, forms in words.items()
    )
    _fill(dataset, "LanguageTable", rows)
    return ids


def _add_concepts(dataset: Dataset, forms: Iterable[Form]) -> dict[tuple[str, str], str]:
    concepticon = {"name": "Concepticon_ID", "propertyUrl": f"{_TERMS}concepticonReference"}
    dataset.add_component("ParameterTable", concepticon)
    dataset.remove_columns("ParameterTable", "Description", "ColumnSpec")
    concepts = dict.fromkeys((form.concept, form.concepticon_id) for form in forms)
    ids = {concept: str(number) for number, concept in enumerate(concepts, 1)}
    _fill(dataset, "ParameterTable", ((ids[concept], *concept) for concept in concepts))
    return ids


def _add_forms(
    dataset: Dataset,
    table: Table,
    ids: Renumbering,
    languages: Mapping[str, str],
    concepts: Mapping[tuple[str, str], str],
) -> None:
    others = [name for name in table.columns if name not in _PLACED]
    others += ["ORIGINAL_ID"] if ids.changed else []
    dataset.remove_columns("FormTable", "Comment", "Source")
    dataset.add_columns("FormTable", *_columns(others, table, after=_PLACED))
    rows = (
        (
            row["ID"],
            languages[word.language],
            concepts[word.concept, word.concepticon_id],
            row.get("FORM", "").strip() or word.form or "".join(word.tokens),
            " ".join(row.get("TOKENS", "").split()),
            *(row[name] for name in others),
        )
        for word, row in zip(table.analysis.wordlist.rows, ids.apply(table.rows()), strict=True)
        if isinstance(word, Form)
    )
    _fill(dataset, "FormTable", rows)


def _add_borrowings(dataset: Dataset, analysis: Analysis, ids: Mapping[str, str]) -> None:
    dataset.add_component(
        "BorrowingTable",
        *({"name": name, "dc:description": text} for name, text in _BORROWING.items()),
    )
    dataset.remove_columns("BorrowingTable", "Source")
    dataset["BorrowingTable", "Probability"].datatype = "decimal"
    loans = _loans(zip(analysis.wordlist, analysis.predictions, strict=True), ids)
    _fill(dataset, "BorrowingTable", ((str(n), *loan) for n, loan in enumerate(loans, 1)))


def _loans(
    words: Iterable[tuple[Form, Prediction]], ids: Mapping[str, str]
) -> Iterator[tuple[str, ...]]:
    for form, prediction in words:
        if source := settled_source(form, prediction):
            automatic = not is_reviewed(form)
            probability = prediction.probability if automatic else None
            yield (
                ids[form.id],
                ids.get(source.id, "") if source.id else "",
                prediction.reason if automatic else form.cells.get("NOTE", ""),
                source.language,
                source.form,
                source.concept,
                "automatic" if automatic else "reviewed",
                _source_method(form, source),
                "" if probability is None else f"{probability:.4f}",
            )


def _source_method(form: Form, source: Source) -> str:
    """A bare `loan` vouches for no source: the one shown may have changed since that round."""
    if not (source.language or source.form):
        return ""
    label = form.label
    named = label and label.reviewed and (label.source or (label.donor and not source.form))
    return "reviewed" if named else "automatic"


def _add_skipped(dataset: Dataset, table: Table) -> None:
    """A FormTable has no place for a row without a word."""
    rows = [
        table.row(row, None) for row in table.analysis.wordlist.rows if isinstance(row, Skipped)
    ]
    if rows:
        added = dataset.add_table("skipped.csv", *_columns(table.columns, table))
        added.common_props["dc:description"] = "Rows of the list that hold no usable word."
        _fill(dataset, "skipped.csv", ([row[name] for name in table.columns] for row in rows))


def _columns(names: Sequence[str], table: Table, *, after: Sequence[str] = ()) -> Iterator[dict]:
    """Describe columns that follow those named `after`."""
    headings = distinct_headings([*after, *names], _SYNONYMS if after else {})[len(after) :]
    for number, (name, heading) in enumerate(zip(names, headings, strict=True), 1):
        column = {"name": heading, "datatype": "double" if name in table.numeric else "string"}
        # A CSVW name is a URI variable; any other heading can only be a title.
        plain = re.fullmatch("[A-Za-z][A-Za-z0-9_]*", heading)
        yield column if plain else column | {"name": f"Column.{number}", "titles": heading}


def _describe(dataset: Dataset, analysis: Analysis) -> None:
    dataset.properties["dc:title"] = "A word list with its loanwords"
    dataset.properties["dc:description"] = (
        "Borrowings whose Method is automatic were found by a program and have not been checked."
    )
    settings = [{"dc:title": k, "rdf:value": v} for k, v in provenance(analysis).items()]
    dataset.properties["prov:wasGeneratedBy"] = [
        {
            "dc:title": CLDF_PROGRAM,
            "dc:description": __version__,
            "prov:used": settings,
            "rdfs:comment": notices(analysis),
        }
    ]


def _fill(dataset: Dataset, name: str, rows: Iterable[Sequence[str]]) -> None:
    """Write a table from cells that are text already; pycldf would convert each, slowly."""
    table, written = dataset[name], 0
    with (dataset.directory / str(table.url)).open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        columns = table.tableSchema.columns
        writer.writerow(c.titles.getfirst() if c.titles else c.name for c in columns)
        for row in rows:
            writer.writerow(row)
            written += 1
    table.common_props["dc:extent"] = written

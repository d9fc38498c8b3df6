"""What a new dataset and a copy share: our borrowings, and how a table is written."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import csvw

from sabor.report.loans import Loan
from sabor.report.review import settled_finding

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
# Our columns of a BorrowingTable. The first three are named as in WOLD.
BORROWING = {
    "Source_languoid": "The donor language.",
    "Source_word": "The donor's word, as spelt.",
    "Source_meaning": "The meaning of the donor's word.",
    "Method": "automatic: found by the program and not checked. reviewed: a reviewer's verdict.",
    "Source_Method": "reviewed where a verdict names the source; else the program supplied it.",
    "Probability": "The program's probability that the word is a loan, for automatic rows.",
    "Finding": "Whether the word is a loan, or only contains one.",
    "Earlier_Source": "Where the donor got the word, the nearest language first.",
    "Loan_Set": "The same number for the words of a concept that borrowing ties together.",
}


def borrowing_column(name: str) -> dict[str, str]:
    datatype = "decimal" if name == "Probability" else "string"
    return {"name": name, "dc:description": BORROWING[name], "datatype": datatype}


def borrowing(loan: Loan, ids: Mapping[str, str]) -> dict[str, str]:
    """A row without its ID, by CLDF term and by our names. `ids` are those of the FormTable."""
    form, prediction, source = loan.form, loan.prediction, loan.source
    probability = None if loan.reviewed else prediction.probability
    source_method = "reviewed" if loan.source_reviewed else "automatic"
    return {
        "targetFormReference": ids[form.id],
        "sourceFormReference": ids.get(source.id, ""),
        "comment": form.cells.get("NOTE", "") if loan.reviewed else prediction.reason,
        "Source_languoid": source.language,
        "Source_word": source.form,
        "Source_meaning": source.concept,
        "Method": "reviewed" if loan.reviewed else "automatic",
        "Source_Method": source_method if loan.has_source else "",
        "Probability": "" if probability is None else f"{probability:.4f}",
        "Finding": str(settled_finding(form, prediction) or ""),
        "Earlier_Source": " < ".join(loan.earlier),
        "Loan_Set": "" if prediction.loan_set is None else str(prediction.loan_set),
    }


def described(heading: str, number: int, *, numeric: bool = False) -> dict[str, Any]:
    """A CSVW name is a URI variable; any other heading can only be a title."""
    column = {"name": heading, "datatype": "double" if numeric else "string"}
    plain = re.fullmatch("[A-Za-z][A-Za-z0-9_]*", heading)
    return column if plain else column | {"name": f"Column.{number}", "titles": heading}


def write_table(
    table: csvw.Table, folder: Path, rows: Iterable[Sequence[str]], header: Sequence[str] = ()
) -> None:
    """From cells that are text already; pycldf would convert each, slowly."""
    columns, written = table.tableSchema.columns, 0
    with (folder / str(table.url)).open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(header or [c.titles.getfirst() if c.titles else c.name for c in columns])
        for row in rows:
            writer.writerow(row)
            written += 1
    table.common_props["dc:extent"] = written

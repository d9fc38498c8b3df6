"""The dictionary or dataset that a list comes from, of which a report can be a copy."""

from collections.abc import Mapping

from sabor._util.wording import counted, quoted
from sabor.catalogs.languages import fold
from sabor.io.dictionaries.lift import Lift, is_lift
from sabor.io.dictionaries.toolbox import Toolbox, is_toolbox
from sabor.io.notices import Findings
from sabor.io.table import Table


def open_dictionary(
    text: str, markers: Mapping[str, str], findings: Findings
) -> Lift | Toolbox | None:
    """None for a text of any other kind."""
    if is_lift(text):
        return Lift(text, findings)
    return Toolbox(text, markers, findings) if is_toolbox(text) else None


def check_original(table: Table, original: Table, name: str, findings: Findings) -> None:
    """Findings go back by ID, so a list must be about the words that have its IDs there."""
    words = dict(
        zip(original["ID"], zip(original["FORM"], original["CONCEPT"], strict=True), strict=True)
    )
    absent = []
    rows = zip(table.lines, table["ID"], table["FORM"], table["CONCEPT"], strict=True)
    for line, key, form, concept in rows:
        if key not in words:
            absent.append(line)
            continue
        their_form, their_concept = map(fold, words[key])
        if fold(form) not in their_form and not (concept and fold(concept) == their_concept):
            findings.refuse(
                f"{name} cannot be the original of this list: the ID {quoted(key)} is "
                f"{quoted(words[key][0])} there, and {quoted(form)} here",
                line,
            )
    if len(absent) == len(table):
        findings.refuse(f"none of its {counted(len(table), 'word')} has an ID of {name}")
    findings.note_lines(absent, f"not in {name}, so a copy of that has no place for the findings")

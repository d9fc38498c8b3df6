"""A report that comes back in: our columns go, and the user's are as they were."""

import re
from collections.abc import Collection

from sabor.io import columns
from sabor.io.cells import tidy
from sabor.io.notices import Findings
from sabor.io.table import Table

_GUARDED = re.compile(r"'+[=+\-@\t\r]")


def _is_report(table: Table) -> bool:
    """The original SABor wrote no DETECTED, and a user may have deleted it."""
    ours = {name.upper() for name in table.columns if columns.is_output(name)}
    return (len(ours) > 1 and bool(ours & {"DETECTED", "SOURCE_ALIGNED"})) or (
        "SOURCE_LANGUAGE" in ours and bool(ours & {"SOURCE_ID", "CE_"})
    )


def restore(table: Table, findings: Findings, *, keep_output: bool) -> Table:
    if keep_output:
        table.rename(columns.respelt_output(table.columns))
    ours = [name for name in table.columns if columns.is_output(name)]
    if _is_report(table):
        findings.facts["Earlier output"] = ", ".join(ours)
        if findings.is_csv:
            _unguard(table)
        _restore_ids(table)
        table = _in_list_order(table)
    elif not keep_output:
        names = {name: columns.set_aside(name, table.columns) for name in ours}
        if names:
            findings.note(
                "sabor writes columns of the same name, so yours are kept as", names.values()
            )
        table.rename(names)
        return table
    if keep_output:
        table.rename({name: name.upper() for name in ours})
    else:
        table.columns = {name: cells for name, cells in table.columns.items() if name not in ours}
    return table


def record_made(table: Table, rows: Collection[int]) -> None:
    """Keep a record of the tokens that we made from these rows' forms."""
    if rows:
        record, forms, tokens = table[columns.AS_MADE], table["FORM"], table["TOKENS"]
        for row in rows:
            record[row] = f"{forms[row]} = {tokens[row]}"
        table[columns.AS_MADE] = record


def forget_made(table: Table, *, new_rules: bool) -> None:
    """Our tokens give way to a corrected FORM or to a profile. The user's own never do."""
    if columns.AS_MADE not in table:
        return
    tokens, record = table["TOKENS"], table[columns.AS_MADE]
    for row, form in enumerate(table["FORM"]):
        source, _, made = tidy(record[row]).rpartition(" = ")
        if made and made == tidy(tokens[row]) and (new_rules or source != tidy(form)):
            tokens[row] = record[row] = ""


def _unguard(table: Table) -> None:
    """Take off the apostrophe that kept a cell from running as a formula."""

    def bare(cell: str) -> str:
        return cell[1:] if cell.startswith("'") and _GUARDED.match(cell) else cell

    table.columns = {bare(name): list(map(bare, cells)) for name, cells in table.columns.items()}


def _restore_ids(table: Table) -> None:
    """LingPy and CLDF cannot take every ID, so a report may keep the user's in ORIGINAL_ID."""
    if "ORIGINAL_ID" not in table:
        return
    written, given = table["ID"], table.columns.pop("ORIGINAL_ID")
    table["ID"] = [old or new for old, new in zip(given, written, strict=True)]
    if "SOURCE_ID" in table:
        original = dict(zip(written, table["ID"], strict=True))
        table["SOURCE_ID"] = [source and original.get(source, "") for source in table["SOURCE_ID"]]


def _in_list_order(table: Table) -> Table:
    """A workbook is sorted for review. Rows that the user added go last."""
    if "LIST_ORDER" not in table:
        return table
    places = [
        int(cell) if cell.isdecimal() and len(cell) < 10 else 10**10 for cell in table["LIST_ORDER"]
    ]
    return table.take(sorted(range(len(table)), key=places.__getitem__))

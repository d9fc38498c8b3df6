"""A report that comes back in: our columns go, and the user's are as they were."""

import re
from collections import Counter
from collections.abc import Sequence
from math import inf

from sabor.io import columns, corrections
from sabor.io.filled_in import Record, cell_check, checked, findings_check
from sabor.io.notices import Findings
from sabor.io.table import Table

# In a TSV, the TOKENS of a skipped row end in this: LingPy loads no row without a known symbol.
NO_SOUNDS = "_"
SKIPPED = "Skipped: "
_GUARDED = re.compile(r"'+[=+\-@\t\r]")
_MARKS = ("DETECTED", "SOURCE_ALIGNED", columns.FILLED_IN)


def restore(table: Table, findings: Findings, *, keep_output: bool) -> Table:
    if keep_output:
        table.rename(columns.respelt_output(table.columns))
    if ours := _our_columns(table):
        table.rename({name: name.upper() for name in ours if not name.startswith("CE_")})
        ours = [name if name.startswith("CE_") else name.upper() for name in ours]
        findings.facts["Earlier output"] = ", ".join(ours)
        _undo_format(table, findings)
        if not keep_output:
            ours = _follow_changes(table, ours, findings)
        table = _in_list_order(table)
    alike = [name for name in table.columns if columns.is_output(name) and name not in ours]
    if keep_output:
        table.rename({name: name.upper() for name in alike if name.upper() not in table})
        return table
    names = {name: columns.set_aside(name, table.columns) for name in alike}
    if names:
        findings.note("sabor writes columns of the same name, so yours are kept as", names.values())
    table.columns = {names.get(n, n): cells for n, cells in table.columns.items() if n not in ours}
    return table


def _our_columns(table: Table) -> list[str]:
    """None, unless this is a report. Ours are in capitals, if no program has changed them all."""
    alike = [name for name in table.columns if columns.is_output(name)]
    capitals = [name for name in alike if name.isupper() or name.startswith("CE_")]
    marks = [name for name in alike if name.upper() in _MARKS]
    if marks and len(alike) > 1:
        if any(name.isupper() for name in marks):
            return capitals
        # A user's own `Detected` and `Reason` have no probability or alignment beside them.
        if len(marks) > 1 or "PROBABILITY" in map(str.upper, alike):
            return alike
    return capitals if _is_original(table) else []


def _is_original(table: Table) -> bool:
    """The original SABor wrote no DETECTED. Its SOURCE_ID names a row of the list."""
    sources = {cell.strip() for cell in table["SOURCE_ID"]} - {"", "0", "None"}
    by_row = "SOURCE_ID" in table and "ID" in table and sources <= set(table["ID"])
    return "SOURCE_LANGUAGE" in table and (by_row or "CE_" in table)


def _follow_changes(table: Table, ours: list[str], findings: Findings) -> list[str]:
    """Heed what the user has changed. Returns our columns, without any that the user added."""
    if columns.FILLED_IN in table:
        records = list(map(Record.parse, table[columns.FILLED_IN]))
        corrections.forget_codes(table, records)
        rows, added = _typed_over(table, checked(ours), records)
        ours = [name for name in ours if name not in added]
    else:
        corrections.forget_unrecorded_codes(table, findings)
        rows = _at_odds(table)
    if rows and not findings.lost_letters:
        findings.note_lines(
            (table.lines[row] for row in rows),
            "sabor's own columns were changed, and are made anew in each round; "
            "type a correction into VERDICT, as in “Spanish: caballo”, and a remark into NOTE",
        )
    if rows:
        findings.left_behind.append("changes to sabor's own columns")
    elif columns.FILLED_IN not in table:
        findings.left_behind.append("no record by which to tell sabor's cells from yours")
    return ours


def _typed_over(
    table: Table, names: list[str], records: Sequence[Record | None]
) -> tuple[list[int], set[str]]:
    """The rows whose findings are not as written, and the columns in which we wrote nothing."""
    changed: dict[int, str] = {}  # with the column, where one empty cell was filled
    rows = zip(records, *(table[name] for name in names), strict=True)
    for row, (record, *values) in enumerate(rows):
        cells = dict(zip(names, values, strict=True))
        if difference := findings_check(cells, names) ^ (record.findings if record else 0):
            alone = (name for name in names if cell_check(name, cells[name]) == difference)
            changed[row] = next(alone, "")
    added = {
        name
        for name, count in Counter(changed.values()).items()
        if name and count == sum(bool(cell.strip()) for cell in table[name])
    }
    return [row for row, name in changed.items() if name not in added], added


def _at_odds(table: Table) -> list[int]:
    """In a report with no record, the rows whose source disagrees with DETECTED or REASON."""
    cells = zip(table["DETECTED"], table["SOURCE_FORM"], table["REASON"], strict=True)
    odd = {
        row: detected == "0" or bool(reason and source not in reason)
        for row, (detected, source, reason) in enumerate(cells)
        if source
    }
    rows = [row for row in odd if odd[row]]
    return rows if 2 * len(rows) <= len(odd) else []  # some methods' reasons name no word


def _undo_format(table: Table, findings: Findings) -> None:
    if findings.is_csv:
        _unguard(table)
    if findings.is_tsv and "TOKENS" in table:
        table["TOKENS"] = [
            tokens.removesuffix(NO_SOUNDS).rstrip() if reason.startswith(SKIPPED) else tokens
            for tokens, reason in zip(table["TOKENS"], table["REASON"], strict=True)
        ]
    _restore_ids(table)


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
    places = [float(cell) if cell.isdecimal() else inf for cell in table["LIST_ORDER"]]
    return table.take(sorted(range(len(table)), key=places.__getitem__))

"""What the user hid in a spreadsheet is not published unasked.

Hidden rows are not read. A hidden column of the user's own, such as the speakers' names, goes on
to the review workbook, hidden again, and to no other report. Notices name such a column by its
letter, since reports repeat the notices.
"""

from collections.abc import Iterable

from sabor._util.wording import SOME, listed, quoted
from sabor.io import by_row, columns, layout, wide
from sabor.io.markup import Markup
from sabor.io.notices import Findings
from sabor.io.table import Grid


def set_apart(sheet: str, grid: Grid, markup: Markup, findings: Findings) -> None:
    """Empty the hidden cells of a sheet that must go no further, and note the others."""
    if not (markup.hidden_rows or markup.hidden_columns):
        return
    position, _ = layout.find_header(grid) or (0, False)
    hidden = _within(markup.hidden_rows, len(grid))
    rows = [grid[n] for n in hidden if n > position and any(grid[n][1])]
    if rows and not markup.filtered:
        for _, cells in rows:
            cells[:] = [""] * len(cells)
        findings.left_behind.append("hidden rows")
        findings.note_lines(
            (line for line, _ in rows),
            f"hidden on the sheet {quoted(sheet)}, and so left out; unhide to have them judged",
        )
    if grid:
        _set_columns_apart(sheet, grid[position:], markup, findings)


def private_columns(names: Iterable[str], findings: Findings) -> frozenset[str]:
    """Those of a list's columns that the user hid, and that are no part of the words."""
    return frozenset(
        name
        for name in names
        if _is_private(name)
        and {name.upper(), name.upper().removeprefix("USER_")} & findings.hidden_columns
    )


def _is_private(name: str) -> bool:
    return columns.is_own(name) or name == "NOTE"


def _is_long(header: list[str], names: list[str], body: Grid) -> bool:
    """Whether a row is one word. In other layouts, `Word` may head the glosses or be a concept."""
    if not any(name in columns.WORD for name in names) or wide.glosses_of(names):
        return False
    filled = [row for row in body if "".join(row[1]).strip()]
    return not (filled and by_row.is_by_row(header, filled))


def _set_columns_apart(sheet: str, table: Grid, markup: Markup, findings: Findings) -> None:
    (_, header), *body = table
    names = columns.canonical(layout.headings_of(header))
    hidden = [n for n in _within(markup.hidden_columns, len(names)) if any(r[n] for _, r in body)]
    if not hidden:
        return
    if _is_long(header, names, body):
        findings.hidden_columns.update(names[n].upper() for n in hidden)
        own = [n for n in hidden if _is_private(names[n])]
        fate = "so only a workbook gets what is in them"
    else:  # a column may be a language, or hold the notes on one
        needed = ["ID", "CONCEPT", "CONCEPTICON_ID"]
        if wide.glosses_of(names) == "FORM":
            needed.append("FORM")
        own = [n for n in hidden if names[n] not in needed]
        fate = "and so left out"
        for _, cells in table:
            for n in own:
                cells[n] = ""
    if own:
        from xlsxwriter.utility import xl_col_to_name

        letters = listed([xl_col_to_name(n) for n in own], SOME)
        findings.note(
            f"the sheet {quoted(sheet)} has hidden columns ({letters}), {fate}; "
            "unhide them to have them in every report"
        )


def _within(spans: Iterable[range], size: int) -> list[int]:
    return sorted({n for span in spans for n in range(max(span.start, 0), min(span.stop, size))})

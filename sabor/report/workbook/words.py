"""The sheet of words, laid out for review."""

import math
from collections.abc import Sequence

from xlsxwriter import Workbook

from sabor.io.columns import AS_MADE, FILLED_IN, is_output
from sabor.io.review_workbook import WORDS
from sabor.prediction import Analysis
from sabor.report.overwriting import REVIEW_COLUMNS
from sabor.report.review import review_order
from sabor.report.table import Row, Table
from sabor.report.workbook.sheet import ACCENT, Cell, Sheet
from sabor.wordlist import Form

# What a reviewer needs stands on the first screen; the user's other columns follow.
WORD = ("ID", "DOCULECT", "CONCEPT", "FORM")
FRONT = (
    *WORD,
    "FINDING",
    "DETECTED",
    "PROBABILITY",
    "SOURCE_LANGUAGE",
    "SOURCE_FORM",
    "SOURCE_ROMANISED",
    "SOURCE_CONCEPT",
    "VERDICT",
    "NOTE",
    "ALTERNATIVE",
    "EARLIER_SOURCE",
    "REASON",
    "LOAN_SET",
    "FORM_ALIGNED",
    "SOURCE_ALIGNED",
)
ORDERS = ("REVIEW_ORDER", "LIST_ORDER")
STYLES = {
    "ID": "quiet",
    "DOCULECT": "indented",  # clear of a long ID that is cut off
    "FORM": "word",
    "SOURCE_FORM": "word",
    "DETECTED": "flag",
    "LOAN_SET": "flag",
    "PROBABILITY": "probability",
    **dict.fromkeys(REVIEW_COLUMNS, "answer"),
    **dict.fromkeys(ORDERS, "flag"),
}
WIDTHS = {
    "ID": (6, 10),
    "CONCEPT": (12, 24),
    "VERDICT": (18, 28),
    "NOTE": (18, 40),
    "REASON": (12, 120),
    "FINDING": (12, 26),
    "ALTERNATIVE": (12, 40),
    "EARLIER_SOURCE": (12, 40),
}
USUAL_WIDTHS = (8, 20)
FITTED = 0.95  # the share of a column's cells that its width has room for
LETTER, CAPITAL = 1.1, 1.2  # their widths in a spreadsheet's unit, which is that of a digit
WIDEST_HEADING = 40
MAX_CHOICES = 255  # characters in a drop-down list
SAMPLE = 2000  # rows that decide the widths


def add_words(book: Workbook, analysis: Analysis, donors: Sequence[str]) -> None:
    table = Table.of(analysis)
    present = (*table.columns, *REVIEW_COLUMNS)
    columns = list(dict.fromkeys((*(n for n in FRONT if n in present), *present, *ORDERS)))
    numeric = [name in table.numeric or name in ORDERS for name in columns]
    styles = [
        STYLES.get(name, "measure" if number else "text")
        for name, number in zip(columns, numeric, strict=True)
    ]
    entries = list(table.entries())
    ranks = {form.id: rank for rank, form in enumerate(review_order(analysis), 1)}
    turns = [ranks.get(word.id) if isinstance(word, Form) else None for word, _ in entries]

    sheet = Sheet(book, WORDS)
    sample = [table.row(*entry) for entry in entries[:: len(entries) // SAMPLE + 1]]
    hidden = {AS_MADE, FILLED_IN, *analysis.wordlist.hidden}
    unseen = {n for n, name in enumerate(columns) if name in hidden}
    sheet.set_columns((_width(name, sample) for name in columns), styles, unseen)
    sheet.worksheet.set_row(0, 32)  # the filter buttons go below the headings
    sheet.append(columns, [_head_style(name) for name in columns])
    for index in sorted(range(len(entries)), key=lambda i: turns[i] or math.inf):
        row = table.row(*entries[index])
        row |= {"REVIEW_ORDER": str(turns[index] or ""), "LIST_ORDER": str(index + 1)}
        cells = map(_cell, (row.get(name, "") for name in columns), numeric)
        sheet.append(list(cells), styles)
    sheet.add_filters(len(columns), sum(name in WORD for name in columns))
    # IDs and tokens are text on purpose; Excel would offer to turn them into numbers.
    sheet.worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    sheet.worksheet.print_area(0, 0, sheet.height - 1, columns.index("REASON"))
    _colour(sheet, columns)
    _offer_verdicts(sheet, columns.index("VERDICT"), donors)


def _cell(text: str, numeric: bool) -> Cell:
    return float(text) if numeric and text and math.isfinite(float(text)) else text


def _head_style(name: str) -> str:
    if name in REVIEW_COLUMNS:
        return "answer head"
    return "finding head" if is_output(name) else "head"


def _width(name: str, sample: Sequence[Row]) -> float:
    """Room for nearly all cells, and for the heading."""
    least, most = WIDTHS.get(name, USUAL_WIDTHS)
    lengths = sorted(filter(None, (len(row.get(name, "")) for row in sample))) or [0]
    content = lengths[int(len(lengths) * FITTED)] * LETTER + 2
    return max(least, min(content, most), min(len(name) * CAPITAL + 1, WIDEST_HEADING))


def _colour(sheet: Sheet, columns: Sequence[str]) -> None:
    column = columns.index("PROBABILITY")
    scale = {"type": "2_color_scale", "min_type": "num", "max_type": "num"}
    ends = {"min_value": 0, "max_value": 1, "min_color": "#FFFFFF", "max_color": ACCENT}
    sheet.worksheet.conditional_format(1, column, sheet.height - 1, column, scale | ends)


def _offer_verdicts(sheet: Sheet, column: int, donors: Sequence[str]) -> None:
    """A drop-down that also takes what is typed, since a corrected source can be any word."""
    choices = ["loan", "not a loan"]
    for choice in (f"loan from {donor}" for donor in donors):
        if not {",", '"'} & set(choice) and len(",".join([*choices, choice])) <= MAX_CHOICES:
            choices.append(choice)
    rule = {"validate": "list", "source": choices, "show_error": False}
    sheet.worksheet.data_validation(1, column, sheet.height - 1, column, rule)
    sheet.worksheet.write_comment(
        0,
        column,
        "Pick “loan” or “not a loan”, or type the right source, as in “Spanish: caballo”.\n"
        "The most useful words to judge come first. The sheet About says how to go on.",
        {"author": "sabor", "width": 300, "height": 110, "font_size": 10},
    )

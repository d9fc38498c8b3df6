"""The sheets beside the words: the summary, and what made the workbook."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from xlsxwriter import Workbook

from sabor.io.review_workbook import ABOUT, FORMAT, FORMAT_KEY, RECORD_KEY, WORDS, record
from sabor.prediction import Analysis, Finding
from sabor.report.adaptation import wording
from sabor.report.summary import Summary, Tally, notices, provenance
from sabor.report.workbook.sheet import ACCENT, STYLES, Cell, Sheet

GUIDE = {
    "1. Judge": "On the sheet Words, fill in VERDICT from the top: “loan”, “not a loan”, or the "
    "right source, as in “Spanish: caballo”. NOTE is yours. Sort and filter as you like.",
    "2. Run again": "Save, and give this workbook to the same command in place of the list, with a "
    "new name for --output. Your verdicts teach the next round; they and your notes are kept.",
    "3. Publish": "Add --output loans.cldf for a CLDF dataset, or --output loans.html for a page.",
    "Columns": "Grey headings are your list, yellow ones are for your review, and green ones are "
    "made anew in each round, so type nothing into those. DETECTED, FINDING and PROBABILITY are "
    "always the program's own view. Columns and rows that you add are kept; comments, colours and "
    "sheets stay in this workbook.",
}
LINE = 100  # characters in a line of the About sheet
KEY_LINE = 28
ROW_LINES = 20  # a row cannot be made higher than 27 lines


def add_summary(book: Workbook, summary: Summary) -> None:
    sheet = Sheet(book, "Summary")
    sheet.worksheet.hide_gridlines(2)
    widths = [32, 11, 11, 28, 13, *(max(11, len(donor) + 5) for donor in summary.donors)]
    widths += [11] * len(Finding)
    sheet.set_columns(widths, ["plain"] * len(widths))
    sheet.append(["Loans by language and donor"], "title")
    sheet.append(["Where a word has a verdict, the verdict is counted."], "quiet")
    _add_tallies(sheet, "Language", summary.languages, summary.donors)
    sheet.append(
        _figures(summary.total, summary.donors),
        ["total name", "total", "total", "total share"] + ["total"] * (1 + len(summary.donors)),
    )
    if summary.unjudged:
        sheet.append(
            [f"Not judged, and left out of the counts: {', '.join(summary.unjudged)}"], "quiet"
        )
    _add_findings(sheet, summary)
    _add_routes(sheet, summary)
    if summary.fields:
        sheet.append()
        sheet.append(["Loans by semantic field"], "title")
        sheet.append(["Only words whose concept is linked to Concepticon have a field."], "quiet")
        _add_tallies(sheet, "Semantic field", summary.fields, summary.donors)


def _add_findings(sheet: Sheet, summary: Summary) -> None:
    if not summary.findings:
        return
    sheet.append()
    sheet.append(["What was found"], "title")
    sheet.worksheet.set_row(sheet.height, 48)
    sheet.append(["Language", *map(str, Finding)], ["head"] + ["long head"] * len(Finding))
    for tally in summary.languages:
        counts = summary.findings.get(tally.name, Counter())
        figures = [counts[finding] for finding in Finding]
        sheet.append([tally.name, *figures], ["text"] + ["count"] * len(Finding))


def _add_routes(sheet: Sheet, summary: Summary) -> None:
    if not summary.routes:
        return
    sheet.append()
    sheet.append(["Loans that the donor had borrowed itself"], "title")
    sheet.append(["Language", "Loans", "Route", ""], ["head", "number head", "head", "head"])
    for key in sorted(summary.routes, key=lambda key: (key[0], -summary.routes[key], key)):
        language, *route = key
        sheet.append([language, summary.routes[key], " < ".join(route)], ["text", "count", "text"])


def _add_tallies(sheet: Sheet, kind: str, tallies: Sequence[Tally], donors: Sequence[str]) -> None:
    heads = [kind, "Words", "Loans", "Share of loans", "Reviewed", *donors]
    sheet.append(heads, ["head"] + ["number head"] * (len(heads) - 1))
    first = sheet.height
    for tally in tallies:
        styles = ["text", "count", "count", "share"] + ["count"] * (1 + len(donors))
        sheet.append(_figures(tally, donors), styles)
    if tallies:
        bar = {"type": "data_bar", "bar_color": ACCENT, "bar_solid": True}
        # The longest bar stops short of its figure.
        longest = max(tally.share for tally in tallies) * 1.4 or 1
        ends = {"min_type": "num", "min_value": 0, "max_type": "num", "max_value": longest}
        sheet.worksheet.conditional_format(first, 3, sheet.height - 1, 3, bar | ends)


def _figures(tally: Tally, donors: Sequence[str]) -> list[Cell]:
    by_donor = (tally.by_donor[donor] for donor in donors)
    return [tally.name, tally.words, tally.loans, tally.share, tally.reviewed, *by_donor]


def add_about(book: Workbook, analysis: Analysis) -> None:
    sheet = Sheet(book, ABOUT)
    sheet.worksheet.hide_gridlines(2)
    sheet.set_columns([30, LINE + 5], ["plain", "plain"])
    sections = {
        "How to review": list(GUIDE.items()),
        "How to read the sound laws and layers": [
            ("What is counted", wording.WHAT_IS_COUNTED),
            ("Notation", wording.NOTATION),
            ("Layers", wording.WHAT_LAYERS_ARE),
        ],
        "How this was made": [(FORMAT_KEY, str(FORMAT)), *provenance(analysis).items()],
        "Notices": [("", notice) for notice in notices(analysis)],
    }
    for title, entries in sections.items():
        if entries:
            sheet.append([title], "title")
            for key, text in entries:
                _add_entry(sheet, key, text)
            sheet.append()
    checksums = {other.name: other.checksum for other in book.worksheets() if other.name != WORDS}
    colours = {style["bg_color"].lstrip("#") for style in STYLES.values() if "bg_color" in style}
    sheet.worksheet.set_row(sheet.height, options={"hidden": True})
    sheet.append([RECORD_KEY, record(checksums, colours)], "quiet")


def _add_entry(sheet: Sheet, key: str, text: str) -> None:
    """A long text, such as the credits of a dictionary, takes as many rows as it needs."""
    for piece, lines in _pieces(text):
        # Not every spreadsheet fits a row to its wrapped text on opening.
        height = max(lines, len(textwrap.wrap(key, KEY_LINE)), 1)
        sheet.worksheet.set_row(sheet.height, 15 * height + 3)
        sheet.append([key, piece], ["key", "wrapped"])
        key = ""


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    """Each paragraph with its number of lines, or its parts where it is too high for a row."""
    for paragraph in text.splitlines() or [""]:
        lines = textwrap.wrap(paragraph, LINE, break_long_words=False, break_on_hyphens=False)
        for start in range(0, len(lines) or 1, ROW_LINES):
            part = lines[start : start + ROW_LINES]
            yield " ".join(part), sum(len(line) // (LINE + 1) + 1 for line in part)

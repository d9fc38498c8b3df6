"""The sheets beside the words: summary, sound substitutions, and what made the workbook."""

import textwrap
from collections.abc import Sequence

from xlsxwriter import Workbook

from sabor.io.workbook import ABOUT, FORMAT
from sabor.prediction import Analysis
from sabor.report.summary import Summary, Tally, notices, provenance, substitutions_by_pair
from sabor.report.workbook.sheet import ACCENT, Cell, Sheet

GUIDE = {
    "1. Judge": "On the sheet Words, fill in VERDICT from the top: “loan”, “not a loan”, or the "
    "right source, as in “Spanish: caballo”. NOTE is yours. Sort and filter as you like.",
    "2. Run again": "Save, and give this workbook to the same command in place of the list, with a "
    "new name for --output. Your verdicts teach the next round; they and your notes are kept.",
    "3. Publish": "Add --output loans.cldf for a CLDF dataset, or --output loans.html for a page.",
    "Columns": "Grey headings are your list, yellow ones are for your review, and green ones are "
    "made anew in each round. DETECTED and PROBABILITY are always the program's own view.",
}
LINE = 100  # characters in a line of the About sheet


def add_summary(book: Workbook, summary: Summary) -> None:
    sheet = Sheet(book, "Summary")
    sheet.worksheet.hide_gridlines(2)
    widths = [32, 11, 11, 28, 13, *(max(11, len(donor) + 5) for donor in summary.donors)]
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
    if summary.fields:
        sheet.append()
        sheet.append(["Loans by semantic field"], "title")
        sheet.append(["Only words whose concept is linked to Concepticon have a field."], "quiet")
        _add_tallies(sheet, "Semantic field", summary.fields, summary.donors)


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


def add_substitutions(book: Workbook, analysis: Analysis) -> None:
    sheet = Sheet(book, "Sound substitutions")
    heads = ["Language", "Donor", "Donor's sound", "Becomes", "Kind", "Count", "Examples"]
    styles = ["text", "text", "word", "word", "quiet", "flag", "text"]
    sheet.set_columns([24, 18, 17, 13, 11, 10, 90], styles)
    sheet.append(heads, "head")
    for substitutions in substitutions_by_pair(analysis).values():
        for s in substitutions:
            examples = "; ".join(f"{source} → {loan}" for source, loan in s.examples)
            kind = _kind(s.donor_sound, s.sound)
            sheet.append(
                [s.language, s.donor, s.donor_sound, s.sound, kind, s.count, examples], styles
            )
    sheet.add_filters(len(heads))
    if not analysis.substitutions:
        sheet.append(["This analysis learnt no sound substitutions."], "quiet")


def _kind(donor_sound: str, sound: str) -> str:
    if donor_sound == sound:
        return "kept"
    return "added" if donor_sound == "-" else "dropped" if sound == "-" else "changed"


def add_about(book: Workbook, analysis: Analysis) -> None:
    sheet = Sheet(book, ABOUT)
    sheet.worksheet.hide_gridlines(2)
    sheet.set_columns([30, LINE + 5], ["plain", "plain"])
    sections = {
        "How to review": list(GUIDE.items()),
        "How this was made": [("Workbook format", str(FORMAT)), *provenance(analysis).items()],
        "Notices": [("", notice) for notice in notices(analysis)],
    }
    for title, entries in sections.items():
        if entries:
            sheet.append([title], "title")
            for key, text in entries:
                # Not every spreadsheet fits a row to its wrapped text on opening.
                lines = min(len(textwrap.wrap(text, LINE)), 25) or 1
                sheet.worksheet.set_row(sheet.height, 15 * lines + 3)
                sheet.append([key, text], ["key", "wrapped"])
            sheet.append()

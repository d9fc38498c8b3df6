"""Workbooks: whole ones built from a plan, and ones with a damaged part."""

import datetime
import io
import re
import shutil
import subprocess
import warnings
import zipfile
from contextlib import suppress

import xlsxwriter
from lists import LONG, REPORT, WIDE, check
from scratch import STORED, saved, unzipped, zipped
from xlsxwriter.exceptions import XlsxWriterException

# In a plan, a form feed parts the sheets, and each starts with its name; with `.` it is hidden.
PLANS = [
    "Quechua\nConcept\tForm\nKEY\tllawi\n^\tkiwi\nSUN\tinti\f"
    "Aymara\nTítulo\nID\tGloss\tValue\tLoan\n1\tKEY\tʎawi\t!\n2\tSUN\twillka\t@\f.Old\nWord\nx",
    "Nouns\nID\tLanguage\tConcept\tForm\n1\tX\tKEY\tʃa\n2\tY\tKEY\tʃi\f"
    "Verbs\nID\tLanguage\tConcept\tForm\n1\tX\tGO\tri\n2\tY\tGO\t=\fNotes\nConcept\tthe meaning",
    "A\nWord\tEnglish\nʃa\tkey\fB\nIPA\tConcepticon ID\tNote\nʃi\t615\t1.5",
    f"Words\n{REPORT.replace(',', chr(9))}\fAbout\nHow to review\nWorkbook format\t1",
    f"Long\n{LONG}\fWide\n{WIDE.replace(';', chr(9))}",
]
ODS = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
}
ODS_CELL = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
ODS_CONTENT = (
    '<office:document-content><office:spreadsheet><table:table table:name="A"><table:table-row>'
    + "".join(map(ODS_CELL.format, ("Concept", "Aymara", "A", "B", "C")))
    + "</table:table-row>"
    '<table:table-row table:number-rows-repeated="2">'
    + ODS_CELL.format("KEY")
    + ODS_CELL.format('ʃa<text:s text:c="2"/>ʃi')
    + '<table:table-cell table:number-columns-repeated="3" office:value-type="float" '
    'office:value="1.5"/><table:table-cell office:value-type="date" '
    'office:date-value="2024-01-02"/><table:covered-table-cell/></table:table-row></table:table>'
    "</office:spreadsheet></office:document-content>"
)
REVIEW = unzipped((STORED / "workbook-1.xlsx").read_bytes())


def build(plan):
    """`^` merges a cell with the one above, `!` is true, `@` a date and `=` an error."""
    options = {"in_memory": True, "strings_to_numbers": True, "strings_to_urls": False}
    with warnings.catch_warnings(action="ignore"):
        book = xlsxwriter.Workbook(stream := io.BytesIO(), options)
        for text in plan.split("\f")[:8]:
            name, *rows = text.split("\n")
            with suppress(XlsxWriterException):
                sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\'\0-\x1f]", "", name)[:31])
                if name.startswith("."):
                    sheet.hide()
                fill(book, sheet, [row.split("\t") for row in rows])
        book.close()
    return stream.getvalue()


def fill(book, sheet, rows):
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if cell == "^" and row:
                sheet.merge_range(row - 1, column, row, column, "".join(rows[row - 1][column:][:1]))
            elif cell.startswith("@"):
                day = datetime.date(2024, 1, 2) if cell == "@" else number(cell[1:])
                sheet.write(row, column, day, book.add_format({"num_format": "yyyy-mm-dd"}))
            elif cell.startswith("="):
                sheet.write_formula(row, column, "=1/0", None, cell[1:] or "#DIV/0!")
            else:
                sheet.write(row, column, True if cell == "!" else cell)


def number(text):
    return int(text) if re.fullmatch(r"-?\d{1,18}", text) else 0


def whole(data):
    check(saved("list.xlsx", data))


def as_xls(data):
    """One seed in Excel's old format, where LibreOffice is there to write it."""
    if not shutil.which("soffice"):
        return []
    path = saved("seed.xlsx", data)
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xls", path.name]
    subprocess.run(command, cwd=path.parent, capture_output=True, check=True)
    return [path.with_suffix(".xls").read_bytes()]


def with_part(parts, name):
    return lambda data: whole(zipped(parts | {name: data})), [parts[name]]


SMALL = unzipped(build(PLANS[0] + "\fDates\nWord\n@"))
PARTS = ("worksheets/sheet1.xml", "worksheets/sheet2.xml", "workbook.xml", "sharedStrings.xml")
TARGETS = [
    *[(lambda data: whole(build(data.decode(errors="ignore"))), PLANS)] * 4,  # most of our code
    *(with_part(SMALL, f"xl/{name}") for name in PARTS),
    with_part(REVIEW, "xl/worksheets/sheet4.xml"),  # About
    with_part(REVIEW, "xl/_rels/workbook.xml.rels"),
    with_part(ODS | {"content.xml": ODS_CONTENT}, "content.xml"),
    (whole, [zipped(ODS | {"content.xml": ODS_CONTENT}, zipfile.ZIP_DEFLATED)]),
    (whole, as_xls(zipped(SMALL))),
]

"""The table of words inside one of sabor's HTML reports."""

import json

from sabor.io import limits
from sabor.io.cells import is_text
from sabor.io.notices import Findings
from sabor.io.table import Grid

FORMAT = 1
_OPENING = '<script type="application/json" id="sabor-data">'
_DAMAGED = "the data in this page is damaged"


def is_page(text: str) -> bool:
    return text[: limits.GLANCE].lstrip().lower().startswith(("<!doctype html", "<html"))


def parse(text: str, findings: Findings) -> Grid:
    """The rows, numbered as in the TSV of the same report."""
    _, found, rest = text.partition(_OPENING)
    if not found:
        findings.refuse("this web page is not a report of sabor's; save the list as CSV or XLSX")
    findings.facts["Format"] = "sabor's HTML report"
    try:
        data = json.loads(rest.partition("</script>")[0])
        if data["format"] > FORMAT:
            findings.refuse(
                f"the page has format {data['format']}, and this sabor reads up to {FORMAT}; "
                "it was written by a newer sabor, so upgrade"
            )
        limits.check_shape(findings.name, len(data["rows"]), len(data["columns"]))
        rows = [list(map(str, row)) for row in (data["columns"], *data["rows"])]
    except (ValueError, KeyError, TypeError, RecursionError):
        findings.refuse(_DAMAGED)
    if not all(is_text("".join(row)) for row in rows):
        findings.refuse(_DAMAGED)
    return list(enumerate(rows, 1))

"""A review workbook that comes back. Only the sheet Words is read, so a notice names the rest.

The sheet About has the format's number and, in a hidden row, what the other sheets held as sabor
wrote them: a checksum for each, and the colours that it used.
"""

import json
from collections.abc import Iterable, Mapping

from sabor._util.wording import quoted
from sabor.io.filled_in import cell_check
from sabor.io.markup import Markup
from sabor.io.notices import Findings
from sabor.io.table import Grid

FORMAT = 2
WORDS, ABOUT = "Words", "About"
FORMAT_KEY, RECORD_KEY = "Workbook format", "As written"
_FORMAT_1_SHEETS = ("Summary", "Sound substitutions", ABOUT)


def is_ours(grids: Mapping[str, Grid], findings: Findings) -> bool:
    version = _about(grids, FORMAT_KEY)
    if version and version not in map(str, range(1, FORMAT + 1)):
        findings.refuse(
            f"the workbook has format {quoted(version)}, and this sabor reads up to {FORMAT}; "
            "it was written by a newer sabor, so upgrade"
        )
    return bool(version) and WORDS in grids


def checksum(cells: Iterable[str]) -> int:
    """Adds up over the rows of a sheet, in whichever order they are sorted."""
    return sum(cell_check("", cell) for cell in cells if cell)


def record(checksums: Mapping[str, int], colours: Iterable[str]) -> str:
    return json.dumps({"sheets": checksums, "colours": sorted(colours)})


def name_additions(
    grids: Mapping[str, Grid],
    markups: Mapping[str, Markup],
    highlights: set[str],
    findings: Findings,
) -> None:
    """Say what the reviewer added that does not reach the next round."""

    def leave(what: str, advice: str) -> None:
        findings.left_behind.append(what)
        findings.note(f"not carried into the new reports: {what}; {advice}")

    written, colours = _written(grids)
    for name, grid in grids.items():
        rows = [cells for _, cells in grid if any(cells) and cells[0] != RECORD_KEY]
        if name != WORDS and name not in written and rows:
            judged = any("VERDICT" in cells for cells in rows[:5])
            advice = "verdicts count only on the sheet Words, so copy them there"
            leave(f"the sheet {quoted(name)}", advice if judged else "keep this workbook for it")
        elif written.get(name) and written[name] != sum(map(checksum, rows)):
            leave(f"changes on the sheet {quoted(name)}", "keep this workbook for them")
    for name, markup in markups.items():
        # The heading VERDICT has a comment of ours.
        lines = sorted(row + 1 for row in markup.commented_rows)
        if lines := lines[1:] if name == WORDS and lines[:1] == [1] else lines:
            what = f"comments on cells of the sheet {quoted(name)}, as in row {lines[0]}"
            leave(what, "copy them into the column NOTE")
    if colours and highlights - colours:
        leave("your colours or struck-out text", "say what they mean in a column")


def _about(grids: Mapping[str, Grid], key: str) -> str:
    rows = (cells for _, cells in grids.get(ABOUT, ()))
    return next((cells[1] for cells in rows if cells[1:] and cells[0] == key), "")


def _written(grids: Mapping[str, Grid]) -> tuple[dict[str, int], set[str]]:
    try:
        found = json.loads(_about(grids, RECORD_KEY))
        return dict(found["sheets"]), set(found["colours"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return dict.fromkeys(_FORMAT_1_SHEETS, 0), set()

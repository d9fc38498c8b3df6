"""Tables with one row a language and one column a concept."""

from sabor.catalogs import meanings
from sabor.catalogs.languages import fold, lookup
from sabor.io import columns, limits
from sabor.io.cells import tidy
from sabor.io.notices import Findings
from sabor.io.table import Grid, Table

LAYOUT = "one row a language"
_OF_A_LANGUAGE = ("DOCULECT", "GLOTTOCODE", "LANGUAGE_FAMILY", "NOTE")
_ALSO_OF_A_LANGUAGE = ("iso", "isocode", "iso6393", "latitude", "longitude", "source", "subgroup")


def is_by_row(header: list[str], body: Grid) -> bool:
    corner, *headings = map(tidy, header)
    names = [tidy(cells[0]) for _, cells in body]
    if (corner and columns.role(corner) != "DOCULECT") or len(set(names)) < len(names):
        return False
    concepts = [heading for heading in headings if heading and not _describes_language(heading)]
    # WORD is a concept too, but a table with a column of that name has few others.
    long = [h for h in concepts if columns.role(h) in ("CONCEPT", *columns.WORD)]
    if not concepts or 20 * len(long) > len(concepts) or _are_languages(concepts):
        return False
    if _are_languages(names):
        return True
    return len(concepts) > 2 and 2 * len(meanings.map_glosses(concepts).ids) > len(concepts)


def _are_languages(cells: list[str]) -> bool:
    return 2 * sum(len(cell) > 3 and lookup(cell) is not None for cell in cells) >= len(cells)


def _describes_language(heading: str) -> bool:
    return columns.role(heading) in _OF_A_LANGUAGE or fold(heading) in _ALSO_OF_A_LANGUAGE


def lengthen(header: list[str], body: Grid, findings: Findings) -> Table:
    """One row for each filled cell. A concept may head several columns, for synonyms."""
    headings = list(map(tidy, header))
    shared = {"DOCULECT": 0}
    for n, heading in enumerate(headings[1:], 1):
        name = columns.role(heading) or heading
        if _describes_language(heading) and name not in shared:
            shared[name] = n
    rows = [
        (line, [*(cells[n] for n in shared.values()), concept, cell])
        for line, cells in body
        for place, (concept, cell) in enumerate(zip(headings, cells, strict=True))
        if place not in shared.values() and cell.strip()
    ]
    limits.check_shape(findings.name, len(rows), len(shared) + 2)
    findings.note("each row was read as a language, and each column as a concept")
    findings.facts["Layout"] = LAYOUT
    return Table.from_rows([*shared, "CONCEPT", "FORM"], rows)

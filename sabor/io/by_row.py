"""Tables with one row a language and one column a concept."""

import re

from sabor.catalogs import meanings
from sabor.catalogs.languages import fold
from sabor.io import columns, limits
from sabor.io.cells import tidy
from sabor.io.language_names import is_language
from sabor.io.notices import Findings
from sabor.io.table import Grid, Table

LAYOUT = "one row a language"
_SAMPLE = 1000  # rows
_FEW = 0.05  # of the headings
_OF_A_LANGUAGE = ("DOCULECT", "GLOTTOCODE", "LANGUAGE_FAMILY", "NOTE")
_ALSO_OF_A_LANGUAGE = re.compile(
    "id|iso(code|6393)?|l(at|ong)itude|subgroup|(source|remark|comment)s?"
)


def _language_column(header: list[str], body: Grid) -> int | None:
    """The one headed so, or else the first that is filled, if it has no heading."""
    roles = list(map(columns.role, header))
    if "DOCULECT" in roles:
        return roles.index("DOCULECT")
    first = next(n for n, cell in enumerate(body[0][1]) if cell.strip())
    return first if first < len(header) and not tidy(header[first]) else None


def is_by_row(header: list[str], body: Grid) -> bool:
    if (place := _language_column(header, body)) is None:
        return False
    names = [tidy("".join(cells[place : place + 1])) for _, cells in body[:_SAMPLE]]
    if len(set(names)) < len(names):
        return False
    headings = list(map(tidy, header))
    concepts = [heading for heading in headings if heading and not _describes_language(heading)]
    # WORD is a concept too, but a table with a column of that name has few others.
    long = [h for h in concepts if columns.role(h) in ("CONCEPT", *columns.WORD)]
    if not concepts or len(long) > _FEW * len(concepts) or _are_languages(concepts):
        return False
    if _are_languages(names):
        return True
    return len(concepts) > 2 and 2 * len(meanings.map_glosses(concepts).ids) > len(concepts)


def _are_languages(cells: list[str]) -> bool:
    return 2 * sum(map(is_language, cells)) >= len(cells)


def _describes_language(heading: str) -> bool:
    return columns.role(heading) in _OF_A_LANGUAGE or bool(
        _ALSO_OF_A_LANGUAGE.fullmatch(fold(heading))
    )


def lengthen(header: list[str], body: Grid, findings: Findings) -> Table:
    """One row for each filled cell. A concept may head several columns, for synonyms."""
    headings = list(map(tidy, header))
    shared = {"DOCULECT": _language_column(header, body) or 0}
    for n, heading in enumerate(headings):
        name = "LANGUAGE_CODE" if fold(heading) == "id" else columns.role(heading) or heading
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

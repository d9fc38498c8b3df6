"""From a grid of cells to a table with one row a word: header, comments, long or wide."""

import re
from collections import Counter
from itertools import islice

from sabor._util.wording import SOME, listed, quoted
from sabor.catalogs.languages import fold, lookup
from sabor.io import by_row, columns, limits, wide
from sabor.io.cells import ERROR, tidy
from sabor.io.gloss_headings import ENGLISH, language_of
from sabor.io.language_names import is_language
from sabor.io.notices import Findings
from sabor.io.table import Grid, Table

LONG, WIDE = "one row a word", "one column a language"
_HEAD = 100  # rows in which to look for the header
_FULL = 0.7  # of the usual number of filled cells; a row with fewer is a title
_TOP = 5  # full rows among which the header stands
_HEADINGS, _HEADING_LENGTH = 200, 100  # what is looked at of a row that may be the header
_SAMPLE = 1000  # rows that show what a column holds
_DISTINCT = 0.6  # in one language's list, more than this share of the concepts are distinct
_DEFINITIONS = ("definition", "definitions", "definicion", "definicao", "sense", "senses")
_METADATA = re.compile(r"@[\w .-]+[:=]")


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _is_comment(cells: list[str]) -> bool:
    first = cells[0]
    if first.startswith("#"):
        return not (ERROR.fullmatch(first) and _filled(cells) > 1)
    return bool(_METADATA.match(first))


def _is_header(cells: list[str]) -> bool:
    """Whether a row names a column for concepts or words, or else two languages."""
    headings = [cell for cell in cells[:_HEADINGS] if 0 < len(cell) < _HEADING_LENGTH]
    roles = set(map(columns.role, headings))
    known = sum(map(is_language, headings))
    return (
        bool(roles & {"CONCEPT", "CONCEPTICON_ID", "CONCEPTICON_GLOSS", *columns.WORD}) or known > 1
    )


def find_header(grid: Grid) -> tuple[int, bool] | None:
    """Its position, and whether it was recognised. Titles above it are narrower than the table."""
    rows = (
        (position, cells)
        for position, (_, cells) in enumerate(grid)
        if _filled(cells) and (not _is_comment(cells) or _is_numbered_header(cells))
    )
    head = list(islice(rows, _HEAD))
    if not head:
        return None
    usual = sorted(_filled(cells) for _, cells in head)[len(head) // 2]
    full = [(position, cells) for position, cells in head if _is_full(cells, usual)]
    # A header stands at the top of its table; further down, WORD and LANGUAGE are concepts.
    found = next((position for position, cells in full[:_TOP] if _is_header(cells)), None)
    return (full[0][0], False) if found is None else (found, True)


def _is_full(cells: list[str], usual: int) -> bool:
    """Unlike a title. Over the glosses, a header of languages may leave its corner empty."""
    has_corner = not cells[0].strip() and sum(map(is_language, cells[1:_HEADINGS])) > 1
    return _filled(cells) + has_corner >= _FULL * usual


def _is_numbered_header(cells: list[str]) -> bool:
    return cells[0].strip().upper() in ("#", "#ID") and _is_header(cells[1:])


def looks_like_list(grid: Grid) -> bool:
    found = find_header(grid)
    return bool(found and found[1])


def plain_table(grid: Grid, findings: Findings) -> Table:
    """A table that a program wrote: the header first, and every row whole."""
    rows = [row for row in grid if any(row[1])]
    if not rows:
        findings.refuse("the file is empty")
    (line, headings), *body = rows
    names = _names(headings, line, findings)
    return Table.from_rows(names, _even(body, len(names), len(names), findings))


def arrange(grid: Grid, findings: Findings) -> tuple[Table, int]:
    """The table under canonical names, in the long layout, and the line of its header."""
    found = find_header(grid)
    if found is None:
        findings.refuse("the file is empty")
    line, header = grid[found[0]]
    body = _body(grid[found[0] + 1 :], header, findings)
    if not body:
        findings.refuse(f"no words: there is nothing after line {line}")
    if header[0].strip() == "#" and "ID" not in map(columns.role, header):
        header = ["ID", *header[1:]]
    limits.check_shape(findings.name, len(body), len(header))
    findings.facts["Header"] = f"line {line}"
    if by_row.is_by_row(header, body):
        return by_row.lengthen(header, _even(body, len(header), 0, findings), findings), line
    if _holds_a_word(header, body, recognised=found[1]):
        cells = listed([quoted(cell) for cell in header if cell.strip()], SOME)
        findings.refuse(
            f"a header row is missing: sabor knows no heading among {cells}; "
            "name the columns in a row above the words, as in Language, Concept and Form",
            line,
        )
    headings = _names(header, line, findings)
    names = columns.canonical(headings)
    unnamed = (n for n, heading in enumerate(header) if not tidy(heading))
    empty = {
        names[n] for n in unnamed if not any("".join(row[n : n + 1]).strip() for _, row in body)
    }
    glosses = wide.glosses_of([name for name in names if name not in empty])
    needed = ("DOCULECT", "CONCEPT", *columns.WORD) if glosses is None else ()
    reach = max((n for n, name in enumerate(names, 1) if name in needed), default=0)
    table = Table.from_rows(names, _even(body, len(names), reach, findings))
    for name in empty:
        del table.columns[name]
    if "CONCEPT" in table:
        wide.keep_as_translations(table, headings[names.index("CONCEPT")])
    findings.facts["Layout"] = LONG if glosses is None else WIDE
    renamed = (
        f"{quoted(a)} as {b}"
        for a, b in zip(headings, names, strict=True)
        if a.upper() != b.upper()
    )
    findings.facts["Renamed"] = ", ".join(renamed)
    return (table if glosses is None else wide.lengthen(table, glosses, line, findings)), line


def _holds_a_word(header: list[str], body: Grid, *, recognised: bool) -> bool:
    """Whether what stands in the header's place is a row like the others."""
    headings = headings_of(header)
    if any(map(columns.role, headings)):
        return False
    # `Spanish, key, llave` would pass for the header of a table with one column a language.
    for n, heading in enumerate(headings):
        if is_language(heading):
            cells = [cell for _, row in body[:_SAMPLE] if (cell := tidy("".join(row[n : n + 1])))]
            repeats = heading in cells and 2 * len(set(cells)) <= len(cells)
            if repeats or 2 * sum(map(is_language, cells)) > len(cells):
                return True
    return not recognised and wide.glosses_of(headings) is None


def _body(rows: Grid, header: list[str], findings: Findings) -> Grid:
    """The rows that hold something, but for comments and repeats of the header."""
    filled = [row for row in rows if row[1] != header and "".join(row[1]).strip()]
    if "DETECTED" in header and not findings.is_tsv:
        return filled  # our reports have no comments, and all but TSV keep an ID such as #12
    marked = [row for row in filled if row[1][0][:1] in ("#", "@") and _is_comment(row[1])]
    findings.note_lines(
        (line for line, cells in marked if _filled(cells) > max(2, _filled(header) / 2)),
        "passed over as a comment, since it starts with # or @",
    )
    comments = {line for line, _ in marked}
    return [row for row in filled if row[0] not in comments] if comments else filled


def headings_of(header: list[str]) -> list[str]:
    """A column with no heading goes by its number, as in COLUMN_3."""
    return [tidy(cell) or f"COLUMN_{number}" for number, cell in enumerate(header, 1)]


def _names(header: list[str], line: int, findings: Findings) -> list[str]:
    limits.check_shape(findings.name, 1, len(header))
    names = headings_of(header)
    # `Donor language` and `DONOR_LANGUAGE` are one name, too.
    keys = [fold(name) if columns.role(name) else name.upper() for name in names]
    uses = Counter(keys)
    for name, key in zip(names, keys, strict=True):
        if uses[key] > 1:
            findings.refuse(f"repeated column {quoted(name)}; rename or delete one", line)
    return names


def _even(rows: Grid, width: int, reach: int, findings: Findings) -> Grid:
    """Rows of one width. Cells may be missing at the end, but not among the first `reach`."""
    limits.check_shape(findings.name, len(rows), width)
    widths = Counter(len(cells) for _, cells in rows)
    if set(widths) <= {width}:
        return rows
    usual = widths.most_common(1)[0][0]
    even = []
    for line, cells in rows:
        # A stray delimiter pushes a cell into an empty last column, and leaves one more behind.
        pushed = len(cells) not in (width, usual) and 0 < reach < width < len(cells)
        if _filled(cells[width:]) or (pushed and cells[width - 1].strip()):
            findings.problem(f"more cells than the header: {len(cells)} for {width}", line)
        elif len(cells) < reach and _filled(cells) > 1:
            findings.problem(
                f"too few cells to reach the word and its segments: {len(cells)} for {reach}", line
            )
        else:
            even.append((line, cells[:width] + [""] * (width - len(cells))))
    return even


def supply_concepts(table: Table, findings: Findings) -> None:
    """A column English may hold the concepts, or else one of another language, or Definition."""
    if any(name in table for name in ("CONCEPT", "CONCEPTICON_ID", "CONCEPTICON_GLOSS")):
        return
    spoken = {name: language for name in table.columns if (language := language_of(name))}
    candidates = [
        *(name for name in spoken if spoken[name] == ENGLISH),
        *(name for name in spoken if (known := lookup(spoken[name])) and known.pysem),
        *(name for name in table.columns if fold(name) in _DEFINITIONS),
        *spoken,
    ]
    if candidates:
        wide.read_as_concepts(table, candidates[0], findings)


def supply_language(table: Table, given: str, title: str, findings: Findings) -> None:
    """One language's list need not name it."""
    # Where the concepts repeat, there are several languages and their column is missing.
    single = "CONCEPT" not in table or len(set(table["CONCEPT"])) > _DISTINCT * len(table)
    has_words = any(name in table for name in columns.WORD)
    if (single or given) and has_words and "DOCULECT" not in table and "GLOTTOCODE" not in table:
        name = given or title
        if not given:
            findings.note(
                f"no column DOCULECT: all words were read as one language, {quoted(name)}"
            )
        table.columns = {"DOCULECT": [name] * len(table), **table.columns}

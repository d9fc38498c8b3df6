"""Text with tabs, commas or semicolons between its cells."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from sabor._util.encoding import find_encoding
from sabor.io import columns, limits
from sabor.io.notices import Findings
from sabor.io.table import Grid

_ENCODINGS = {"utf-8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32", "cp1252": "Windows-1252"}
_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
UNCLOSED = (
    "a cell that opens with a quotation mark does not end with one, or is longer than "
    f"{csv.field_size_limit():,} characters"
)
_TOP_ROWS, _FIRST_CELLS = 10, 20  # where a known heading shows the delimiter
_HEAD = 200  # lines in which to look for the header
# A spreadsheet's quoted cell, or else all up to the next tab: there a lone " is a character.
_TAB_CELL = re.compile(r'(?:"((?:[^"\t]|"")*+)"(?=[\t\n]|\Z)|([^\t\n]*))(\t?)')


def read_text(path: Path, findings: Findings) -> str:
    return decode(limits.read_bytes(path), findings)


def decode(data: bytes, findings: Findings) -> str:
    encoding = find_encoding(data)
    if encoding is None:
        findings.refuse("this is not text in an encoding that sabor knows; save it as UTF-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        findings.refuse("a byte that is no letter in this encoding; save the file as UTF-8", line)
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        findings.refuse("a null character: this is not text in UTF-8; save it as that", line)
    findings.facts["Encoding"] = _ENCODINGS.get(encoding, encoding)
    if encoding == "cp1252":
        findings.lost_letters = True
        findings.note(
            "the file is not in UTF-8; it was read as Windows-1252, which has no IPA letters"
        )
    return text.lstrip("\ufeff")


def parse(text: str, findings: Findings, delimiter: str = "") -> Grid:
    """The rows of a text. The delimiter is found from the header unless it is given."""
    limits.check_shape(findings.name, max(text.count("\n"), text.count("\r")))
    plain = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = plain.split("\n")
    if max(map(len, lines)) > limits.LINE_LENGTH:
        number = next(n for n, line in enumerate(lines, 1) if len(line) > limits.LINE_LENGTH)
        findings.refuse(f"longer than {limits.LINE_LENGTH:,} characters", number)
    delimiter = delimiter or _delimiter(lines)
    limits.check_shape(findings.name, len(lines) - 1, text.count(delimiter) // len(lines) + 1)
    findings.facts["Format"] = f"text with {_DELIMITERS.get(delimiter, delimiter)}"
    if delimiter != "\t":
        findings.is_csv = True
        return list(_comma_rows(text, delimiter, findings))
    findings.is_tsv = True
    # Our own TSV quotes nothing, as long as no spreadsheet has saved it again.
    if '"' not in text or ("\tDETECTED\t" in lines[0] and "\r" not in text):
        return [(number, line.split("\t")) for number, line in enumerate(lines, 1)]
    return list(_tab_rows(plain))


def _delimiter(lines: list[str]) -> str:
    """The one that shows a header first, or else the one that most lines hold."""
    head = [line[: limits.GLANCE] for line in lines[:_HEAD] if not line.startswith(("#", "@"))]

    def evidence(delimiter: str) -> tuple[bool, int]:
        split = [line.split(delimiter) for line in head if delimiter in line]
        named = any(
            columns.role(cell) for cells in split[:_TOP_ROWS] for cell in cells[:_FIRST_CELLS]
        )
        return named and len(split) > len([line for line in head if line]) / 3, len(split)

    return max(_DELIMITERS, key=evidence)


def _tab_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    line, cells, breaks = 1, [], 0
    position = 0
    while position <= len(text):
        match = _TAB_CELL.match(text, position)
        assert match, "every position starts a cell, if an empty one"
        inside, bare, tab = match.groups()
        cells.append(bare if inside is None else inside.replace('""', '"'))
        breaks += inside.count("\n") if inside else 0
        position = match.end()
        if not tab:
            yield line, cells
            line, cells, breaks = line + breaks + 1, [], 0
            position += 1


def _comma_rows(text: str, delimiter: str, findings: Findings) -> Iterator[tuple[int, list[str]]]:
    stream = io.StringIO(text, newline="")
    spaced = f"{delimiter} " in text[: limits.GLANCE].partition("\n")[0]  # as in `ID, "Language"`
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=spaced, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        findings.refuse(UNCLOSED, line)

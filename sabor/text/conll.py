"""CoNLL files: a token a line, its tag last, and blank lines between sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sabor.errors import SaborError
from sabor.text.lines import MAX_LINE, name_of, read_lines

# As `#` is also a token, a comment is what cannot be that token and its tags.
_COMMENT = re.compile(r"-DOCSTART-|# (newdoc|newpar)|# [^\t=]*=|# +\S*[a-z]\S* +\S*[a-z][^\t]*$")
_RANGE = re.compile(r"\d+[-.]\d+")  # CoNLL-U's rows for contractions and empty nodes
_Row = tuple[int, list[str]]


@dataclass
class Sentence:
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)  # as written; empty strings where untagged
    lines: list[int] = field(default_factory=list)  # each token's line in the file, from 1


def read_conll(path: Path, *, tagged: bool = True, language: str = "") -> Iterator[Sentence]:
    """Stream the sentences of a file whose columns are parted by tabs or by spaces.

    The token is the first column, or the second where the first counts the tokens; the tag is
    the last. Tokens may start with `#` or `"`. With `tagged`, a token without a tag is refused.
    """
    for rows in _blocks(path, language):
        sentence = Sentence()
        for number, columns in _unnumbered(rows):
            if tagged and len(columns) < 2:
                raise SaborError(
                    f"{name_of(path)}, line {number}: no tag after {columns[0][:40]!r}; "
                    "each line needs a token, a tab and a tag"
                )
            sentence.words.append(columns[0])
            sentence.tags.append(columns[-1] if len(columns) > 1 else "")
            sentence.lines.append(number)
        yield sentence


def _blocks(path: Path, language: str) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    size = 0
    for number, line in enumerate(read_lines(path, language), 1):
        if not line.strip():
            if rows:
                yield rows
            rows, size = [], 0
        elif columns := _columns(line):
            if (size := size + len(line) + 1) > MAX_LINE:
                raise SaborError(
                    f"{name_of(path)}, line {number}: a sentence of more than {MAX_LINE:,} "
                    "characters; put a blank line between sentences"
                )
            rows.append((number, columns))
    if rows:
        yield rows


def _columns(line: str) -> list[str]:
    """The filled columns of a line; none for a comment or a token that is only white space."""
    cells = line.split("\t") if "\t" in line.strip() else line.split()
    columns = [cell.strip() for cell in cells if cell.strip()]
    is_space = line[0].isspace() and len(columns) == 1
    return [] if is_space or _COMMENT.match(line[:200]) else columns


def _unnumbered(rows: Sequence[_Row]) -> Sequence[_Row]:
    words = [(number, columns) for number, columns in rows if not _RANGE.fullmatch(columns[0])]
    counted = all(len(row) > 2 and row[0] == str(n) for n, (_, row) in enumerate(words, 1))
    return [(number, columns[1:]) for number, columns in words] if words and counted else rows

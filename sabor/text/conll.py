"""CoNLL files: a token a line, its tag last, and blank lines between sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sabor.errors import SaborError
from sabor.text.lines import name_of, read_lines

MAX_SENTENCE = 200_000  # tokens


@dataclass
class Sentence:
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)  # as written; empty strings where untagged
    lines: list[int] = field(default_factory=list)  # each token's line in the file, from 1


def read_conll(path: Path, *, tagged: bool = True, language: str = "") -> Iterator[Sentence]:
    """Stream the sentences of a file whose columns are parted by tabs or by spaces.

    The token is the first column and the tag the last. Tokens may start with `#` or `"`.
    With `tagged`, a token without a tag is refused.
    """
    sentence = Sentence()
    for number, line in enumerate(read_lines(path, language), 1):
        if not line.strip():
            if sentence.words:
                yield sentence
                sentence = Sentence()
        elif columns := _columns(line):
            if tagged and len(columns) < 2:
                raise SaborError(
                    f"{name_of(path)}, line {number}: no tag after {columns[0][:40]!r}; "
                    "each line needs a token, a tab and a tag"
                )
            if len(sentence.words) == MAX_SENTENCE:
                raise SaborError(
                    f"{name_of(path)}, line {number}: more than {MAX_SENTENCE:,} tokens in one "
                    "sentence; put a blank line between sentences"
                )
            sentence.words.append(columns[0])
            sentence.tags.append(columns[-1] if len(columns) > 1 else "")
            sentence.lines.append(number)
    if sentence.words:
        yield sentence


def _columns(line: str) -> list[str]:
    """The filled columns of a line; none for a comment or a token that is only white space."""
    cells = line.split("\t") if "\t" in line.strip() else line.split()
    columns = [cell.strip() for cell in cells if cell.strip()]
    is_space = line[0].isspace() and len(columns) == 1
    is_comment = line.startswith("-DOCSTART-") or (
        line.startswith("# ") and "\t" not in line and len(columns) > 2
    )
    return [] if is_space or is_comment else columns

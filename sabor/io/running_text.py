"""A plain text as the list of its distinct words, each with its count and a few sentences."""

from collections import Counter
from dataclasses import dataclass, field

import regex

from sabor.catalogs.languages import well_known
from sabor.io import columns, limits
from sabor.io.cells import tidy
from sabor.io.language_names import CODE_LENGTH
from sabor.io.notices import Findings
from sabor.io.table import Table

COUNT, CONTEXT = "COUNT", "CONTEXT"
SEPARATOR = " | "  # between the sentences in CONTEXT
_SENTENCES = 3
_TOP_ROWS, _HEADING_WORDS = 10, 3  # where a header may stand, and how long a heading is
_REACH = 120  # characters of a sentence on either side of the word
_LONGEST = 60  # letters; a longer run is a script without spaces, or no word
# Unlike the tagger's tokens, words keep their apostrophes: in many orthographies they are letters.
_WORD = regex.compile(
    r"(?:https?://|www\.|[#@])\S*+|[\w.+-]{1,64}+@\S++"  # links and the like are passed over
    r"|\d\w*+|(\p{L}[\w\u00ad]*+(?:['’‐-]\p{L}[\w\u00ad]*+)*+['’]?)"
)
_SENTENCE_END = regex.compile(r"(?<=\p{Sentence_Terminal}[\"'’”»)]?)\s+")
_OPENING_QUOTE = regex.compile(r"‘|(?<!\w)'")


@dataclass
class _Word:
    line: int
    spellings: Counter[str] = field(default_factory=Counter)
    sentences: list[str] = field(default_factory=list)


def is_running_text(text: str) -> bool:
    """Whether a .txt file is no table. A table has a header, or a tab in most of its lines."""
    lines = [line.strip() for line in text[: limits.GLANCE].splitlines()]
    lines = [line for line in lines if line and not line.startswith(("#", "@"))]
    if not lines or 2 * sum("\t" in line for line in lines) >= len(lines):
        return False
    if len(lines[0].split()) < 3 and columns.role(lines[0]) in columns.WORD:
        return False
    return not any(_is_table(lines, delimiter) for delimiter in ",;|")


def _is_table(lines: list[str], delimiter: str) -> bool:
    rows = [line.split(delimiter) for line in lines]
    width, rows_of_it = Counter(map(len, rows)).most_common(1)[0]
    cells = (cell.strip(' "') for row in rows[:_TOP_ROWS] if len(row) == width for cell in row)
    short = (cell for cell in cells if len(cell) > 1 and len(cell.split()) <= _HEADING_WORDS)
    named = any(
        columns.role(cell) or (len(cell) > CODE_LENGTH and well_known(cell)) for cell in short
    )
    return width > 1 and 2 * rows_of_it >= len(rows) and named


def read(text: str, findings: Findings) -> Table:
    if len(text) > limits.TEXT_LENGTH:
        findings.refuse(f"a text of more than {limits.TEXT_LENGTH:,} characters; split it")
    words: dict[str, _Word] = {}
    overlong = []
    for number, line in enumerate(text.splitlines(), 1):
        for sentence in _SENTENCE_END.split(tidy(line)):
            in_quotes = bool(_OPENING_QUOTE.search(sentence))
            for match in _WORD.finditer(sentence):
                if not match[1]:
                    continue
                written = match[1].rstrip("'’") if in_quotes else match[1]
                if len(written) > _LONGEST:
                    overlong.append(number)
                    continue
                written = written.replace("’", "'")  # as a word processor may have left it
                word = words.get(key := written.lower()) or words.setdefault(key, _Word(number))
                word.spellings[written] += 1
                if len(word.sentences) < _SENTENCES and written != sentence:
                    shown = _around(sentence, *match.span())
                    word.sentences += [] if shown in word.sentences else [shown]
    findings.note_lines(overlong, f"passed over: more than {_LONGEST} letters with no space")
    if not words:
        findings.refuse("there are no words in this text")
    findings.facts["Format"] = "running text"
    findings.note("the file has no header, so it was read as a text, with each distinct word once")
    return Table(
        [word.line for word in words.values()],
        {
            # A word that is never written in lower case may be a name, and keeps its capital.
            "FORM": [k if k in w.spellings else next(iter(w.spellings)) for k, w in words.items()],
            COUNT: [str(word.spellings.total()) for word in words.values()],
            CONTEXT: [SEPARATOR.join(word.sentences) for word in words.values()],
        },
    )


def _around(sentence: str, start: int, end: int) -> str:
    before, after = sentence[max(0, start - _REACH) : start], sentence[end : end + _REACH]
    if start > _REACH:
        before = f"… {before.partition(' ')[2]}"
    if end + _REACH < len(sentence):
        after = f"{after.rpartition(' ')[0]} …"
    return f"{before}{sentence[start:end]}{after}".replace(SEPARATOR, " / ")

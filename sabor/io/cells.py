"""What people type into a cell besides the word."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

import regex

T = TypeVar("T")

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
_WIDE_BRACKETS = str.maketrans({"（": " (", "）": ")"})  # as in 沙发（口）, always a remark
# A spreadsheet's errors, in several of its languages: #N/A, #DIV/0!, #¿NOMBRE?
ERROR = re.compile(r"#N/[AD]|#[¡¿]?[A-ZÚ/0]+[!?]")
_GAP = re.compile(
    rf"[-‐–—_?¿.…*+/∅0 \ufffd]*|NA|NULL|NaN|#[A-Z/0]+|{ERROR.pattern}"
    r"|(?i:n/a|n\.[ad]\.|s/d|xxx+|no data|sin datos?)"
)
_REMARK = re.compile(
    r"(?<!\S)\([^()]*\)(?![^\s,;/~])"  # set apart, unlike the optional sound in wa(k)a
    r"|\((?:[^()]{4,}|\d+|\w+\.)\)(?![^\s,;/~])"  # too long for one, or a homonym's number
    r"|(?<=\s)\([^()]*$|(?<=\s)\[[^\[\]]*\]|\{[^{}]*\}"
)
_TRANSLATION = re.compile(r" [‘“\"«][^’”\"»]+[’”\"»]$")
_ENCLOSED = re.compile(r"/[^/]+/|\[[^\[\]]+\]")
# With the commas and semicolons of Arabic, East Asian and Ethiopic writing. A bar beside a letter
# is a click.
_SEPARATOR = re.compile(r"[,;~\n،؛、，；／～፣፤]| \| ")
# What a dictionary puts after a word: `eaglais f.`
_GRAMMAR = re.compile(r"(?: (?:[mfnv]|masc|fem|neut|sg|pl|adj|adv|tr|intr|v[ti])\.)+$")
# People type `?` for a glottal stop. Only between two letters can it not be a doubt.
TYPED_GLOTTAL_STOP = regex.compile(r"(?<=[\p{L}\p{M}])\?(?=\p{L})")
_NO_TEXT = re.compile("[\0\ud800-\udfff]")


def as_text(cell: object) -> str:
    """A cell as a spreadsheet shows it, with its 15 digits."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def is_text(cell: str) -> bool:
    """Whether a text file could hold it. JSON and Python also allow nulls and half characters."""
    return not _NO_TEXT.search(cell)


def each(convert: Callable[[str], T], cells: Sequence[str]) -> list[T]:
    """Convert a column, each distinct cell once."""
    converted = {cell: convert(cell) for cell in set(cells)}
    return list(map(converted.__getitem__, cells))


def tidy(cell: str) -> str:
    """Composed, with single plain spaces and nothing invisible."""
    if not cell.isprintable():
        cell = cell.translate(_INVISIBLE)
    return " ".join(unicodedata.normalize("NFC", cell).split())


def is_gap(cell: str) -> bool:
    """Whether a tidy cell only says that there is nothing: `?`, `-`, `N/A`."""
    return _GAP.fullmatch(cell) is not None


def content(cell: str) -> str:
    """A cell tidied, or nothing where it is a gap."""
    text = tidy(cell)
    return "" if is_gap(text) else text


def split_forms(cell: str) -> list[str]:
    """The forms in a cell, without remarks: `waka (rare, old); uywa` holds two."""
    if cell.isalpha():
        return [] if is_gap(cell) else [tidy(cell)]
    if is_gap(tidy(cell)):
        return []
    cell = cell.translate(_WIDE_BRACKETS)
    # A whole form in parentheses is a doubtful one, not a remark.
    text = _REMARK.sub("", cell) if _REMARK.sub("", cell).strip() else cell.strip().strip("()")
    forms = []
    for part in map(tidy, _SEPARATOR.split(text)):
        part = _GRAMMAR.sub("", _TRANSLATION.sub("", part))
        forms += [part] if _ENCLOSED.fullmatch(part) else part.split("/")
    return list(dict.fromkeys(form for form in map(str.strip, forms) if not is_gap(form)))

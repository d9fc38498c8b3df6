"""A text file, or standard input, as a stream of lines."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from sabor._util.encoding import find_encoding
from sabor.errors import SaborError

STANDARD_INPUT = Path("-")
MAX_LINE = 1_000_000  # characters; a long novel
_SAMPLE = 1 << 20  # bytes that decide the encoding
# What Windows saves as "ANSI". The bytes alone seldom tell these code pages apart.
_CODE_PAGES = {
    "cp1250": ("cs", "hu", "pl", "ro", "sh", "sk", "sl"),
    "cp1251": ("bg", "mk", "ru", "uk"),
    "cp1253": ("el",),
    "cp1254": ("tr",),
    "cp1255": ("he",),
    "cp1256": ("ar", "fa", "ur"),
    "cp1257": ("lt", "lv"),
    "cp932": ("ja",),
    "cp949": ("ko",),
    "gb18030": ("zh",),
}


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_lines(path: Path, language: str = "") -> Iterator[str]:
    """The lines of a file without their ends, in constant memory. `-` is standard input."""
    piped = path == STANDARD_INPUT
    source = sys.stdin.fileno() if piped else path
    with io.BufferedReader(io.FileIO(source, closefd=not piped), _SAMPLE) as raw:
        yield from _lines(raw, raw.peek(), name_of(path), language)


def decode_lines(data: bytes, name: str, language: str) -> Iterator[str]:
    """As `read_lines`, for a file that has been read already."""
    return _lines(io.BytesIO(data), data, name, language)


def encoding_of(sample: bytes, language: str) -> str | None:
    """UTF-8, UTF-16, UTF-32 or the language's Windows code page; None for what is no text."""
    pages = (page for page, codes in _CODE_PAGES.items() if language in codes)
    return find_encoding(sample, next(pages, "cp1252"))


def _lines(raw: BinaryIO, sample: bytes, name: str, language: str) -> Iterator[str]:
    encoding = encoding_of(sample, language)
    if encoding is None:
        raise SaborError(f"{name}: not plain text; save it as text in UTF-8")
    with io.TextIOWrapper(raw, encoding, errors="surrogateescape") as stream:
        yield from _checked(stream, name)


def _checked(stream: io.TextIOWrapper, name: str) -> Iterator[str]:
    number = 1
    try:
        while line := stream.readline(MAX_LINE + 1):
            line = line.removesuffix("\n").removeprefix("\ufeff")
            if len(line) > MAX_LINE:
                raise SaborError(
                    f"{name}, line {number}: longer than {MAX_LINE:,} characters; "
                    "put each paragraph on a line of its own"
                )
            if "\0" in line:
                raise SaborError(f"{name}, line {number}: not plain text; save it as text in UTF-8")
            line.encode()  # fails on the bytes that could not be decoded
            yield line
            number += 1
    except UnicodeError:
        raise SaborError(
            f"{name}, line {number}: not valid {stream.encoding}; save the file in UTF-8"
        ) from None

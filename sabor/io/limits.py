"""What the reader refuses: several times more than the largest word lists there are."""

import lzma
import zipfile
import zlib
from pathlib import Path

from sabor.errors import SaborError

FILE_BYTES = 500_000_000
UNPACKED_BYTES = 2_000_000_000  # of a workbook
ROWS = 2_000_000
COLUMNS = 5_000
CELLS = 50_000_000
LINE_LENGTH = 1_000_000  # characters
TEXT_LENGTH = 20_000_000  # characters of running text
XML_TAGS = 20_000_000  # of a LIFT file, start and end tags alike
XML_DEPTH = 100
FORM_LENGTH = 1_000  # characters of a form, a gloss, a name or a row of segments
SEGMENTS = 200  # of a word
NAME_BYTES = 250  # of a file that a dataset names; file systems take 255
GLANCE = 100_000  # characters at the start of a text or line that must show what it is
DIGITS = 15  # of a number that a spreadsheet keeps exactly
# What reading a damaged archive raises, by the way in which it was packed.
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
)


def read_bytes(path: Path) -> bytes:
    size = path.stat().st_size
    if size <= FILE_BYTES:
        with path.open("rb") as stream:
            data = stream.read(size or FILE_BYTES + 1)  # a pipe tells no size
        if len(data) <= FILE_BYTES:
            return data
    raise SaborError(f"{path}: larger than {FILE_BYTES // 10**6} MB; split the list")


def check_shape(name: str, rows: int, columns: int = 1) -> None:
    sizes = ((rows, ROWS, "rows"), (columns, COLUMNS, "columns"), (rows * columns, CELLS, "cells"))
    for size, limit, what in sizes:
        if size > limit:
            raise SaborError(
                f"{name}: more than {limit:,} {what}; split the list, or delete stray cells"
            )

"""What a report must not replace: a reviewer's work, or a folder that is not our own."""

import csv
import json
import os
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from sabor.errors import SaborError
from sabor.wordlist import Wordlist

REVIEW_COLUMNS = ("VERDICT", "NOTE")
# The date in every workbook that we write: the same input then gives the same bytes, and any
# other date shows that someone has saved the file since.
WORKBOOK_DATE = datetime(2000, 1, 1, tzinfo=UTC)
CLDF_METADATA = "cldf-metadata.json"
CLDF_PROGRAM = "sabor"
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}

Entry = tuple[str, str, str, str]  # ID, form, column, text


def check_verdicts(path: Path, wordlist: Wordlist) -> None:
    """Refuse to replace a file that holds verdicts, or notes typed into it, that the list lacks."""
    held = set(_stored_entries(path))
    if lost := held and held.difference(_entries(row.cells for row in wordlist.rows)):
        _, form, column, text = min(lost)
        raise SaborError(
            f"{path}: holds {len(lost)} verdict(s) or note(s) that the input lacks, such as "
            f"{column} {text[:40]!r} for {form!r}; give this file as the input, "
            "or choose another name for the output"
        )


def check_folder(path: Path, *inputs: Path | None) -> None:
    """Refuse a CLDF output unless it is new, empty, or our earlier output and nothing more."""
    folder = path.resolve()
    if not folder.parent.is_dir():
        raise SaborError(f"{path}: the folder {path.parent} does not exist")
    if not os.access(folder.parent, os.W_OK):
        raise SaborError(f"{path}: the folder {folder.parent} cannot be written to")
    if not folder.exists():
        return
    if not folder.is_dir():
        raise SaborError(f"{path}: this is a file, and a CLDF dataset is a folder")
    if any(given and given.resolve().is_relative_to(folder) for given in inputs):
        raise SaborError(f"{path}: the output would replace the input; choose another name")
    if Path.cwd().is_relative_to(folder):
        raise SaborError(f"{path}: this is the working directory; name a new folder")
    if foreign := {entry.name for entry in folder.iterdir()} - _LITTER - _our_files(folder):
        raise SaborError(
            f"{path}: this folder holds files that are no earlier report, such as {min(foreign)}; "
            "name a new folder"
        )


def _our_files(folder: Path) -> set[str]:
    try:
        metadata = json.loads((folder / CLDF_METADATA).read_bytes())
        if [entry["dc:title"] for entry in metadata["prov:wasGeneratedBy"]] == [CLDF_PROGRAM]:
            return {CLDF_METADATA, *(table["url"] for table in metadata["tables"])}
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return set()


def _stored_entries(path: Path) -> Iterator[Entry]:
    """Notes that we wrote came from a list that still has them; only typed ones are at risk."""
    if path.is_dir():
        path = path / "forms.csv"
    suffix = path.suffix.lower() if path.is_file() else ""
    if suffix == ".xlsx":
        columns = REVIEW_COLUMNS if _saved_since(path) else ("VERDICT",)
        for sheet in _sheets(path):
            yield from _entries(_records(iter(sheet), columns), columns)
    elif suffix in (".tsv", ".csv"):
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as stream:
            lines = (line for line in stream if not line.startswith("#"))
            split = (line.split("\t") for line in lines)
            rows = csv.reader(lines) if suffix == ".csv" else split
            yield from _entries(_records(rows, ["VERDICT"]), ["VERDICT"])


def _saved_since(workbook: Path) -> bool:
    stamp = f"{WORKBOOK_DATE:%Y-%m-%dT%H:%M:%SZ}</dcterms:modified>".encode()
    try:
        with zipfile.ZipFile(workbook) as archive:
            return stamp not in archive.read("docProps/core.xml")
    except (zipfile.BadZipFile, KeyError):
        return True


def _sheets(workbook: Path) -> Iterator[Iterable[Sequence[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        with CalamineWorkbook.from_path(workbook) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name)
                yield sheet.iter_rows() if sheet.height else ()
    except PasswordError:
        raise SaborError(f"{workbook}: locked with a password; choose another name") from None
    except CalamineError:
        return  # no workbook, so no verdicts


def _records(
    rows: Iterator[Sequence[object]], wanted: Sequence[str]
) -> Iterator[dict[str, object]]:
    """The rows below the first that has one of the wanted headings."""
    for _, row in zip(range(20), rows, strict=False):
        header = [_plain(cell).upper() for cell in row]
        if set(header).intersection(wanted):
            yield from (dict(zip(header, row, strict=False)) for row in rows)


def _entries(
    rows: Iterable[Mapping[str, object]], columns: Sequence[str] = REVIEW_COLUMNS
) -> Iterator[Entry]:
    for row in rows:
        for column in columns:
            if text := row.get(column) and _plain(row[column]):
                word = _plain(row.get("ORIGINAL_ID") or row.get("ID", ""))
                yield word, _plain(row.get("FORM", "")), column, str(text)


def _plain(cell: object) -> str:
    """A cell without what formats differ in: number types, spacing and the guard of CSV."""
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return " ".join(unicodedata.normalize("NFC", text).split()).lstrip("'")

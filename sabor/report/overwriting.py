"""What a report must not replace: a reviewer's work, a word list, or another's folder."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from sabor._util.files import check_parent
from sabor.errors import SaborError
from sabor.io.reader import examine
from sabor.io.workbook import SIGNATURES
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
    held = _stored_entries(path)
    given = _entries((row.cells for row in wordlist.rows), REVIEW_COLUMNS)
    if lost := held and held.difference(given):
        _, form, column, text = min(lost)
        raise SaborError(
            f"{path}: holds verdicts or notes that the input lacks, {len(lost)} in all, such as "
            f"the {column.lower()} {text[:40]!r} for {form!r}; give this file as the input, "
            "or choose another name for the output"
        )


def check_wordlist(path: Path) -> None:
    """Refuse to replace a word list that is no report: a slip of the name would lose field data."""
    if not path.is_file() or path.suffix.lower() not in (".tsv", ".csv", ".xlsx"):
        return
    with path.open("rb") as stream:
        if b"DETECTED" in stream.read(1 << 16) or (_is_workbook(path) and not _saved_since(path)):
            return
    try:
        wordlist, _ = examine(path, needs=(), labels="ignore", keep_output=True)
    except SaborError:
        return
    if "DETECTED" not in wordlist.columns:
        raise SaborError(
            f"{path}: this is a word list and no earlier report; delete it, or choose another name"
        )


def check_folder(path: Path, *inputs: Path | None) -> None:
    """Refuse a CLDF output unless it is new, empty, or our earlier output and nothing more."""
    check_parent(path)
    folder = path.resolve()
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


def _stored_entries(path: Path) -> frozenset[Entry]:
    table = path / "forms.csv" if path.is_dir() else path
    if not (table.is_file() and (_is_workbook(table) or _names_verdicts(table))):
        return frozenset()
    with table.open("rb") as stream:
        return _read_entries(path, hashlib.file_digest(stream, "sha256").digest())


@lru_cache(maxsize=8)
def _read_entries(path: Path, _digest: bytes) -> frozenset[Entry]:
    """An output is checked before the work and after it, and read again only if it has changed.

    Notes that we wrote came from a list that still has them; only typed ones are at risk.
    """
    typed = _is_workbook(path) and _saved_since(path)
    return frozenset(_entries(_rows(path), REVIEW_COLUMNS if typed else ["VERDICT"]))


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def _names_verdicts(path: Path) -> bool:
    """Whether a text file is worth reading. A page cannot be edited, so it never is."""
    if path.suffix.lower() not in (".tsv", ".csv"):
        return False
    with path.open("rb") as stream:
        return b"VERDICT" in stream.read(1 << 16).replace(b"\0", b"").upper()


def _saved_since(workbook: Path) -> bool:
    stamp = f"{WORKBOOK_DATE:%Y-%m-%dT%H:%M:%SZ}</dcterms:modified>".encode()
    try:
        with zipfile.ZipFile(workbook) as archive, archive.open("docProps/core.xml") as properties:
            return stamp not in properties.read(1 << 16)
    except (zipfile.BadZipFile, zlib.error, KeyError):
        return True


def _rows(path: Path) -> Iterable[Mapping[str, str]]:
    if _is_workbook(path):
        with path.open("rb") as stream:
            if not stream.read(8).startswith(SIGNATURES):
                return ()
    try:
        return (row.cells for row in examine(path, needs=(), labels="ignore")[0].rows)
    except SaborError as error:
        raise SaborError(
            f"{path}: not replaced, since it may hold verdicts and cannot be read ({error}); "
            "delete it, or choose another name for the output"
        ) from None


def _entries(rows: Iterable[Mapping[str, str]], columns: Sequence[str]) -> Iterator[Entry]:
    """Formats differ in what they keep of spacing, so that is not compared."""
    for row in rows:
        for column in columns:
            if text := row.get(column) and " ".join(row[column].split()):
                yield row.get("ID", ""), " ".join(row.get("FORM", "").split()), column, text

"""The guard on reports. Unlike other outputs, they are made to be typed into."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from sabor._util.files import check_parent
from sabor._util.guard import LITTER, NOT_OURS, Guard, checksum
from sabor._util.wording import quoted
from sabor.errors import SaborError
from sabor.io.cells import tidy
from sabor.io.columns import AS_MADE
from sabor.io.notices import Findings
from sabor.io.reader import examine
from sabor.report.table import KEYS
from sabor.wordlist import Wordlist

REVIEW_COLUMNS = ("VERDICT", "NOTE")
# The date in every workbook that we write: the same input then gives the same bytes, and any
# other date shows that someone has saved the file since.
WORKBOOK_DATE = datetime(2000, 1, 1, tzinfo=UTC)
CLDF_METADATA = "cldf-metadata.json"
CLDF_PROGRAM = "sabor"
_TABLES = (".tsv", ".csv", ".xlsx")
_COMMENT_LINE = re.compile(rb"^[#@]", re.MULTILINE)


@dataclass(frozen=True)
class ReportGuard(Guard):
    """A report also gives way where `wordlist`, the input, holds all that was changed in it."""

    wordlist: Wordlist = field(kw_only=True)

    kind = "report"

    def objection(self) -> str:
        try:
            return self._lost_verdict() if self.is_untouched() else self._lost_change()
        except SaborError:  # it cannot be read as a list
            return NOT_OURS

    def is_untouched(self) -> bool:
        return super().is_untouched() or _has_our_date(self.path)

    def _lost_verdict(self) -> str:
        """An untouched report may be the last copy of the verdicts of an earlier round."""
        if not _may_hold_verdicts(self.path):
            return ""
        earlier, _ = _read(self.path, checksum(self.path))
        held, given = (
            dict.fromkeys(
                tuple(tidy(row.cells.get(name, "")) for name in ("DOCULECT", "FORM", "VERDICT"))
                for row in wordlist.rows
                if row.cells.get("VERDICT", "").strip()
            )
            for wordlist in (earlier, self.wordlist)
        )
        lost = [("VERDICT", key[2], key[1]) for key in held if key not in given]
        return _lacking(lost)

    def _lost_change(self) -> str:
        if self.path.suffix.lower() not in _TABLES:
            return NOT_OURS
        earlier, findings = _read(self.path, checksum(self.path))
        if "Earlier output" not in findings.facts or findings.problems:
            return NOT_OURS
        if lost := list(self._cells_lacking(earlier)):
            return _lacking(lost)
        if findings.left_behind:
            return f"it holds {findings.left_behind[0]}"
        commented = (findings.is_tsv or findings.is_csv) and _COMMENT_LINE.search(
            self.path.read_bytes()
        )
        shortened = len(earlier.rows) < len(self.wordlist.rows)
        return NOT_OURS if commented or shortened else ""

    def _cells_lacking(self, earlier: Wordlist) -> Iterator[tuple[str, str, str]]:
        """Formats differ in what they keep of spacing, so that is not compared."""
        rows = {row.cells.get("ID"): row.cells for row in self.wordlist.rows}
        found = {form.id: (form.glottocode, form.concepticon_id) for form in self.wordlist}
        for row in earlier.rows:
            given = rows.get(row.cells["ID"], {})
            codes = zip(KEYS, found.get(row.cells["ID"], ()), strict=False)
            ours = ["ID", AS_MADE, "TOKENS" if row.cells.get(AS_MADE) else ""]
            ours += [name for name, code in codes if row.cells.get(name) == code]
            for name, cell in row.cells.items():
                other = given.get(name, "")
                if cell != other and name not in ours and tidy(cell) not in ("", tidy(other)):
                    yield name, cell, row.cells["FORM"]


def check_folder(path: Path, *inputs: Path | None) -> None:
    """Refuse a CLDF output unless it is new, empty, or our earlier output and nothing more.

    Not even `--force` passes this: a slip of the name would delete a folder of other things.
    """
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
    if foreign := {entry.name for entry in folder.iterdir()} - LITTER - _our_files(folder):
        raise SaborError(
            f"{path}: this folder holds files that are no earlier report, such as {min(foreign)}; "
            "name a new folder"
        )


def _our_files(folder: Path) -> set[str]:
    try:
        metadata = json.loads((folder / CLDF_METADATA).read_bytes())
        if any(entry.get("dc:title") == CLDF_PROGRAM for entry in metadata["prov:wasGeneratedBy"]):
            names = [metadata.get("dc:source") or "sources.bib"]
            names += [Path(table["url"]).parts[0] for table in metadata["tables"]]
            return {CLDF_METADATA, *names, *(f"{name}.zip" for name in names)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        pass
    return set()


def _lacking(lost: list[tuple[str, str, str]]) -> str:
    if not lost:
        return ""
    column, cell, form = lost[0]
    return (
        f"it holds cells that the input lacks, {len(lost):,} in all, such as {column} "
        f"{quoted(cell)} for {quoted(form)} (to go on from it, give it as the input)"
    )


@lru_cache(maxsize=2)
def _read(path: Path, _checksum: str) -> tuple[Wordlist, Findings]:
    """An output is checked before the work and after it, and read again only if it has changed."""
    return examine(path, needs=(), labels="ignore")


def _may_hold_verdicts(path: Path) -> bool:
    if (metadata := path / CLDF_METADATA).is_file():  # its table of words may have any name
        return b"VERDICT" in metadata.read_bytes().upper()
    suffix = path.suffix.lower()
    if suffix not in (*_TABLES, ".html", ".htm") or not path.is_file():
        return False
    with path.open("rb") as stream:
        return suffix not in (".tsv", ".csv") or b"VERDICT" in stream.readline().upper()


def _has_our_date(path: Path) -> bool:
    """Whether this is a workbook of ours, of any release, that no spreadsheet has saved since."""
    stamp = f"{WORKBOOK_DATE:%Y-%m-%dT%H:%M:%SZ}</dcterms:modified>".encode()
    try:
        with zipfile.ZipFile(path) as archive, archive.open("docProps/core.xml") as stream:
            properties = stream.read(1 << 16)
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError):
        return False
    return stamp in properties and b"<dc:title>Loanwords<" in properties

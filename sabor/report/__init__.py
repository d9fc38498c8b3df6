"""An analysis as a file: TSV, CSV, a workbook, a web page, a CLDF dataset or a dictionary."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from pathlib import Path

from sabor._util.files import check_place
from sabor.errors import SaborError
from sabor.prediction import Analysis
from sabor.report.overwriting import ReportGuard, check_folder
from sabor.report.review import review_order
from sabor.report.table import without_hidden
from sabor.report.trees.cognates import with_cognates, with_loanfree_sets
from sabor.wordlist import Wordlist

__all__ = ["check_report_paths", "review_order", "with_cognates", "write_report"]

NEXUS = (".nex", ".nexus", ".nxs")
# The module that writes each extension. It is imported on use, with the libraries it needs.
FORMATS = {
    ".tsv": "tsv",
    ".csv": "csv",
    ".xlsx": "workbook",
    ".html": "page",
    ".htm": "page",
    ".tex": "latex",
    ".cldf": "cldf",
    "": "cldf",
    **dict.fromkeys(NEXUS, "trees.nexus"),
}
_DICTIONARIES = {".lift": "LIFT", ".sfm": "Toolbox", ".mdf": "Toolbox", ".db": "Toolbox"}


def write_report(
    analysis: Analysis,
    path: str | Path,
    *inputs: Path | None,
    force: bool = False,
    tree_loans: str = "missing",
) -> None:
    """Write the format that the extension names, whole or not at all.

    A file with someone's work in it is replaced only with `force`, and one of `inputs` never.
    In a NEXUS file, `tree_loans` makes loans `missing` data, `dropped` or `singletons`.
    """
    path = Path(path)
    check_report_paths([path], *inputs, wordlist=analysis.wordlist, force=force)
    guard = ReportGuard(path, inputs, force, wordlist=analysis.wordlist)
    kind = _format(path, analysis.wordlist)
    write = import_module(f"sabor.report.{kind}").write
    if kind != "workbook":
        analysis = without_hidden(analysis)
    if kind in ("tsv", "csv", "cldf"):
        analysis = with_loanfree_sets(analysis)
    elif kind == "trees.nexus":
        write = partial(write, loans=tree_loans)
    if kind == "cldf":
        write(analysis, path)
        guard.remember(path)
    else:
        with guard.writing() as scratch:
            write(analysis, scratch)


def check_report_paths(
    paths: Iterable[Path], *inputs: Path | None, wordlist: Wordlist, force: bool = False
) -> None:
    """Refuse, before the work, reports that could not be written or would replace an input.

    The same goes for those that would replace work which `wordlist` lacks, unless `force` is set.
    """
    paths = list(paths)
    inputs += (wordlist.original.path,) if wordlist.original else ()
    for path in paths:
        (check_folder if _format(path, wordlist) == "cldf" else check_place)(path, *inputs)
        ReportGuard(path, inputs, force, wordlist=wordlist).check()
        if path.suffix.lower() in NEXUS and len(wordlist.languages) < 2:
            raise SaborError(f"{path}: a tree needs a list with two languages or more")
        if inner := [other for other in paths if path.resolve() in other.resolve().parents]:
            raise SaborError(f"{inner[0]}: this lies inside the output {path}; write it elsewhere")


def _format(path: Path, wordlist: Wordlist) -> str:
    suffix, original = path.suffix.lower(), wordlist.original
    if original and original.format != "CLDF" and suffix not in FORMATS:
        own = suffix == original.path.suffix.lower()
        if own or _DICTIONARIES.get(suffix) == original.format:
            return "dictionary"
    if suffix in _DICTIONARIES:
        raise SaborError(
            f"{path}: this would be a copy of a {_DICTIONARIES[suffix]} dictionary; "
            "give that as the input, or name it with --original"
        )
    if suffix not in FORMATS:
        raise SaborError(
            f"{path}: no report has the extension {path.suffix}; "
            "use .xlsx, .html, .tsv, .csv, .tex, .nex, or .cldf for a CLDF folder"
        )
    return FORMATS[suffix]

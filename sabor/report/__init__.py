"""An analysis as a file: TSV, CSV, a workbook, a web page or a CLDF dataset."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from sabor._util.files import check_output
from sabor.errors import SaborError
from sabor.prediction import Analysis
from sabor.report.overwriting import check_folder, check_verdicts, check_wordlist
from sabor.report.review import review_order
from sabor.wordlist import Wordlist

__all__ = ["check_report_paths", "review_order", "write_report"]

# The module that writes each extension. It is imported on use, with the libraries it needs.
FORMATS = {
    ".tsv": "tsv",
    ".csv": "csv",
    ".xlsx": "workbook",
    ".html": "page",
    ".htm": "page",
    ".cldf": "cldf",
    "": "cldf",
}


def write_report(analysis: Analysis, path: str | Path) -> None:
    """Write the format that the extension names, whole or not at all."""
    path = Path(path)
    check_report_paths([path], wordlist=analysis.wordlist)
    import_module(f"sabor.report.{_format(path)}").write(analysis, path)


def check_report_paths(paths: Iterable[Path], *inputs: Path | None, wordlist: Wordlist) -> None:
    """Refuse, before the work, reports that could not be written or would replace an input.

    The same goes for those that would replace verdicts and notes which `wordlist` lacks.
    """
    paths = list(paths)
    for path in paths:
        check_place = check_folder if _format(path) == "cldf" else check_output
        check_place(path, *inputs)
        check_verdicts(path, wordlist)
        check_wordlist(path)
        if inner := [other for other in paths if path.resolve() in other.resolve().parents]:
            raise SaborError(f"{inner[0]}: this lies inside the output {path}; write it elsewhere")


def _format(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise SaborError(
            f"{path}: no report has the extension {path.suffix}; "
            "use .xlsx, .html, .tsv, .csv, or .cldf for a CLDF folder"
        )
    return FORMATS[path.suffix.lower()]

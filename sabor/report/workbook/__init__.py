"""The workbook in which a linguist reviews the findings, and which `detect` reads again."""

from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from sabor._util.files import replacing
from sabor.errors import SaborError
from sabor.prediction import Analysis
from sabor.report.adaptation import adaptations
from sabor.report.overwriting import WORKBOOK_DATE
from sabor.report.summary import UNKNOWN_DONOR, Summary
from sabor.report.workbook.adaptation import add_laws, add_layers
from sabor.report.workbook.overview import add_about, add_summary
from sabor.report.workbook.sheet import Unfit
from sabor.report.workbook.words import add_words


def write(analysis: Analysis, path: Path) -> None:
    summary, pairs = Summary.of(analysis), adaptations(analysis)
    with replacing(path) as scratch:
        book = Workbook(scratch, {"constant_memory": True, "tmpdir": scratch.parent})
        book.set_properties({"title": "Loanwords", "created": WORKBOOK_DATE})
        try:
            add_words(book, analysis, [d for d in summary.donors if d != UNKNOWN_DONOR])
            add_summary(book, summary)
            add_laws(book, pairs)
            add_layers(book, pairs)
            add_about(book, analysis)
            book.close()
        except Unfit as error:
            raise SaborError(f"{path.name}: {error}; write .tsv or .csv instead") from None
        except FileCreateError as error:
            raise error.args[0] from None

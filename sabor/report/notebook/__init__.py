"""An analysis in a notebook: its rows as a pandas DataFrame, and its summary as HTML."""

from heapq import nlargest
from typing import TYPE_CHECKING

from sabor.errors import require
from sabor.prediction import Analysis
from sabor.report import summary
from sabor.report.loans import Loan, loans_of
from sabor.report.table import Table, describe, without_hidden
from sabor.report.templates import template
from sabor.report.trees.cognates import with_loanfree_sets

if TYPE_CHECKING:
    from pandas import DataFrame

SHOWN = 10  # languages and loans; the DataFrame has them all
DONORS_SHOWN = 4  # for each language
_WHOLE_NUMBERS = ("DETECTED", "LOAN_SET")


def as_frame(analysis: Analysis) -> "DataFrame":
    """The rows of a report. Our measures are numbers, and all the user's cells stay text."""
    require("notebook", "pandas")
    import pandas

    table = Table.of(with_loanfree_sets(without_hidden(analysis)))
    frame = pandas.DataFrame(table.rows(), columns=table.columns)
    for name in table.numeric.intersection(table.columns):
        numbers = pandas.Series(
            [float(cell) if cell else None for cell in frame[name]], dtype=float
        )
        frame[name] = numbers.astype("Int64") if name in _WHOLE_NUMBERS else numbers
    return frame


def as_html(analysis: Analysis) -> str:
    return template(__name__, "summary.html").render(
        summary=summary.Summary.of(analysis),
        loans=nlargest(SHOWN, loans_of(analysis), key=_sureness),
        notices=summary.notices(analysis),
        describe=describe,
        shown=SHOWN,
        donors_shown=DONORS_SHOWN,
    )


def _sureness(loan: Loan) -> float:
    found = loan.prediction
    return found.probability or found.score or 0

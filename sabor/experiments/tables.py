"""Tables on standard output, laid out as the original's."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tabulate import tabulate

from sabor.evaluation.scores import Counts

COUNTS = ("tp", "tn", "fp", "fn", "precision", "recall", "F1 score", "accuracy")


def show(
    header: Sequence[str], rows: Iterable[Sequence[Any]], floats: str | Sequence[str] = ".3f"
) -> None:
    print(tabulate(rows, header, floatfmt=floats), flush=True)


def show_counts(name: str, rows: Mapping[Any, Counts]) -> None:
    show(
        [name, *COUNTS],
        [
            [key, c.tp, c.tn, c.fp, c.fn, c.precision, c.recall, c.f1, c.accuracy]
            for key, c in rows.items()
        ],
    )

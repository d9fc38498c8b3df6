"""Loans by the nearest donor word of the same concept.

Writes store/CM-sp-predict-FUNCTION-THRESHOLD-LABEL-train.tsv, and -test.tsv for a --testfile.
"""

from argparse import ArgumentParser, Namespace

from sabor.console import command
from sabor.experiments.options import add_closest


def register(parser: ArgumentParser) -> None:
    add_closest(parser)


@command
def run(args: Namespace) -> None:
    from sabor.experiments import runs
    from sabor.multilingual import ClosestMatch

    lists = runs.prepare(args)
    detector = ClosestMatch(lists.donors, args.function, args.threshold)
    runs.fit(detector, lists)
    runs.store_predictions(detector, lists, args, f"CM-{runs.closest_name(detector, args.label)}")

"""Loans by clusters that hold a donor word.

Writes store/CB-sp-predict-FUNCTION-THRESHOLD-LABEL-train.tsv, and -test.tsv for a --testfile.
"""

from argparse import ArgumentParser, Namespace

from sabor.console import command, say
from sabor.experiments.options import FUNCTIONS, add_detector, add_thresholds


def register(parser: ArgumentParser) -> None:
    add_detector(parser)
    parser.add_argument(
        "--method", choices=FUNCTIONS, default="sca", help="the distance (default: sca)"
    )
    add_thresholds(parser, "0.1 to 0.9 by 0.1")


@command
def run(args: Namespace) -> None:
    from sabor.experiments import runs
    from sabor.multilingual import CognateBased

    lists = runs.prepare(args)
    if alone := {
        form.language for part in lists.parts.values() for form in part if not form.family
    }:
        say(f"No LANGUAGE_FAMILY, so taken as related to no other: {', '.join(sorted(alone))}")
    detector = CognateBased(lists.donors, args.method, args.threshold)
    runs.fit(detector, lists)
    function = f"cognate_based_cognate_{runs.SCA_NAMES.get(args.method, args.method)}"
    name = f"CB-sp-predict-{function}-{detector.threshold_:.2f}-{args.label}"
    runs.store_predictions(detector, lists, args, name, lexstat=True)

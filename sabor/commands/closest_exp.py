"""Closest match, with donor words of other concepts too.

Prints the scores at each threshold, and writes
store/CM-EXP-sp-predict-FUNCTION-THRESHOLD-LABEL-RESTRICT-train.tsv.
"""

from argparse import ArgumentParser, Namespace
from itertools import chain

from sabor.console import command
from sabor.experiments.options import add_closest


def register(parser: ArgumentParser) -> None:
    add_closest(parser)
    parser.add_argument(
        "--restrict",
        choices=("target", "central", "nested", "none"),
        default="target",
        help="target: the same concept; central: concepts with the same central concept in CLICS; "
        "nested: those too, if much nearer; none: all concepts (default: target)",
    )


@command
def run(args: Namespace) -> None:
    from sabor.experiments import runs
    from sabor.experiments.concepts import central_concepts
    from sabor.experiments.tables import show_counts
    from sabor.multilingual import ClosestMatch

    lists = runs.prepare(args)
    detector = ClosestMatch(lists.donors, args.function, args.threshold, args.restrict)
    if args.restrict in ("central", "nested"):
        detector.central = central_concepts(chain(*lists.parts.values()))
    runs.fit(detector, lists)
    if detector.scores_:
        show_counts("threshold", detector.scores_)
    name = f"{runs.closest_name(detector, args.label)}-{args.restrict}"
    runs.store_predictions(detector, lists, args, {"train": f"CM-EXP-{name}", "test": f"CM-{name}"})

"""Loans by a classifier that weighs several measures.

Writes store/CL-sp-predict-linear_svm-LABEL-train.tsv, and -test.tsv for a --testfile.
Where --file has no labelled loans from the donor, the classifier learns from the bundled list.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor.console import command, say
from sabor.errors import SaborError
from sabor.experiments.options import FUNCTIONS, add_detector
from sabor.options import add_force


def register(parser: ArgumentParser) -> None:
    add_detector(parser)
    parser.add_argument(
        "--function", nargs="*", choices=FUNCTIONS, help="the distances (default: sca ned)"
    )
    parser.add_argument(
        "--least",
        nargs="*",
        choices=("borrowed", "dominant"),
        help="add the cross-entropies of these approaches",
    )
    parser.add_argument(
        "--cognate",
        nargs="*",
        choices=("standard",),
        help="add whether the two words share a cluster",
    )
    stored = parser.add_mutually_exclusive_group()
    stored.add_argument("--save", type=Path, metavar="M", help="keep the trained classifier")
    stored.add_argument("--model", type=Path, metavar="M", help="judge by a saved classifier")
    add_force(parser)


@command
def run(args: Namespace) -> None:
    from sabor._util.guard import check_output
    from sabor.datasets.bundled import DONOR
    from sabor.experiments import runs
    from sabor.experiments.lists import read_list
    from sabor.experiments.models import load_classifier, save_classifier
    from sabor.experiments.store import keeping_earlier
    from sabor.multilingual import Classifier
    from sabor.multilingual.words import can_teach

    if args.model and (args.function is not None or args.least or args.cognate):
        raise SaborError("a --model has its own features: omit --function, --least and --cognate")
    if args.save:
        check_output(args.save, args.file, args.testfile, force=args.force)
    functions = ["sca", "ned"] if args.function is None else args.function
    classifier = Classifier([DONOR], functions, args.least or (), bool(args.cognate))
    if args.model:
        classifier = load_classifier(args.model)
    lists = runs.prepare(args, training=not args.model)
    learnt_here = not args.model and can_teach(lists.training, lists.donors)
    if not args.model and not learnt_here:
        say(f"{runs.nothing_to_learn(lists)}: learning from the bundled list")
        classifier.fit(read_list(None))
    classifier.donors = lists.donors
    if learnt_here:
        classifier.fit(lists.training)
    if args.save:
        with keeping_earlier(args.save) as scratch:
            save_classifier(classifier, scratch)
    if classifier.least and (others := lists.others(classifier.languages_)):
        say(f"Judged without cross-entropies, for want of labels: {', '.join(others)}")
    name = f"CL-sp-predict-linear_svm-{args.label}"
    runs.store_predictions(classifier, lists, args, name, lexstat=True, learnt_here=learnt_here)

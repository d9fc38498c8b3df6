"""Loans by competing models of a language's sounds.

Writes store/LCE-sp-predict-APPROACH-LABEL-train.tsv, and -test.tsv for a --testfile.
"""

from argparse import ArgumentParser, Namespace

from sabor.console import command, say
from sabor.experiments.options import add_detector, add_thresholds, number

FEW = 100  # words; with fewer, the user is warned that a model of sounds is unreliable


def register(parser: ArgumentParser) -> None:
    add_detector(parser)
    parser.add_argument(
        "--approach",
        choices=("dominant", "borrowed", "all", "inherited", "each"),
        default="dominant",
        help="native words compete with the loans from --donor (dominant), from anywhere "
        "(borrowed) or from each labelled donor (each); or one model of the inherited words or of "
        "all words picks out unusual ones (default: dominant)",
    )
    add_thresholds(parser, "-1 to 1 by 0.2")
    parser.add_argument(
        "--direction",
        choices=("forward", "backward"),
        default="forward",
        help="in which to read words (default: forward)",
    )
    parser.add_argument(
        "--encoding",
        choices=("ipa", "sca"),
        default="ipa",
        help="model sounds, or their SCA classes (default: ipa)",
    )
    parser.add_argument(
        "--smoothing", type=number, default=0.9, help="the Kneser-Ney discount (default: 0.9)"
    )


@command
def run(args: Namespace) -> None:
    from sabor.experiments import runs
    from sabor.multilingual import LeastCrossEntropy

    lists = runs.prepare(args, donors_needed=False)
    detector = LeastCrossEntropy(
        lists.donors, args.approach, args.threshold, args.direction, args.encoding, args.smoothing
    )
    runs.fit(detector, lists)
    if args.approach != "all" and (unlabelled := lists.others(detector.languages_)):
        say(f"Closest matches stand in for labels in {', '.join(unlabelled)}")
    sizes = {name: len(forms) for name, forms in lists.training.by_language.items()}
    if short := [name for name in sizes if sizes[name] < FEW and name not in lists.donors]:
        say(f"Under {FEW} words, too few for a reliable model of sounds: {', '.join(short)}")
    runs.store_predictions(detector, lists, args, f"LCE-sp-predict-{args.approach}-{args.label}")

"""Loans from a language's own words and some labels

Learns from the labelled words of each language what its loans look like, and judges all its
words. No donor's word list is needed. Label words with 1 or 0 under BORROWED_SCORE, or in the
VERDICT column of a workbook: at least 10 loans for each language. Without TOKENS the spelling is
used; CONCEPT is optional, and helps.
"""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from sabor import options
from sabor.console import command, say
from sabor.errors import SaborError
from sabor.monolingual.methods import DEFAULT, METHODS, make_detector

if TYPE_CHECKING:
    from sabor.monolingual.donor import Donor
    from sabor.wordlist import Wordlist

# The options that only some methods have, and how the names of those methods begin.
SPECIAL = {"threshold": DEFAULT, "augment": "competing", "checkpoint": "canine", "epochs": "canine"}


def register(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_input(parser)
    options.add_reports(parser)
    add(
        "--method",
        choices=METHODS,
        default=DEFAULT,
        metavar="NAME",
        help=f"{', '.join(METHODS)} (default: {DEFAULT})",
    )
    add(
        "--threshold",
        type=float,
        metavar="P",
        help="the probability from which a word is detected "
        "(default: for each language the one that promises the best F1, from 0.25 to 0.5)",
    )
    add(
        "--donor",
        metavar="LANGUAGE",
        help="the main donor: look for each word in its dictionary too, and guess the source of "
        "each loan from those given under DONOR_VALUE",
    )
    options.add_lexicon(parser)
    add(
        "--augment",
        choices=("list", "translated"),
        help="for the competing methods: add the donor's words to the loans, "
        "as they are or in the recipient's sounds",
    )
    add(
        "--folds",
        type=int,
        default=5,
        metavar="K",
        help="judge each labelled word by a model of the other K - 1 parts (default: 5)",
    )
    add("--checkpoint", metavar="NAME", help="CANINE's weights: a hub name or a folder")
    add("--epochs", type=int, metavar="N", help="of fine-tuning CANINE (default: 2)")
    options.add_jobs(parser)


@command
def run(args: Namespace) -> None:
    from sabor.prediction import Analysis
    from sabor.report import check_report_paths, write_report

    special = _special_options(args)
    wordlist = options.get_wordlist(args, needs=("DOCULECT",))
    inputs = args.wordlist, args.profile, *args.lexicon
    check_report_paths(args.output, *inputs, wordlist=wordlist, force=args.force)
    donor = _donor(args, wordlist)
    detector = make_detector(args.method, folds=args.folds, donor=donor, jobs=args.jobs, **special)
    say(*detector.fit(wordlist).notices_)
    predictions = detector.predict(wordlist)
    chosen = {"method": f"monolingual {args.method}", "labels": args.labels, "folds": args.folds}
    chosen |= special | ({"donor": donor.name} if donor else {})
    chosen |= {"credits": "; ".join(donor.credits)} if donor and donor.credits else {}
    settings = {name: str(value) for name, value in chosen.items()}
    analysis = Analysis(wordlist, predictions, settings=settings, notices=detector.notices_)
    for path in args.output:
        write_report(analysis, path, *inputs, force=args.force)
    judged = sum(prediction.judged for prediction in predictions)
    found = sum(prediction.detected for prediction in predictions)
    print(f"{found} of {judged} words look like loans.")
    print(f"Written to {', '.join(map(str, args.output))}")


def _special_options(args: Namespace) -> dict[str, Any]:
    given = {name: getattr(args, name) for name in SPECIAL if getattr(args, name) is not None}
    for name in given:
        if not args.method.startswith(SPECIAL[name]):
            fitting = ", ".join(method for method in METHODS if method.startswith(SPECIAL[name]))
            raise SaborError(f"--{name} does not apply to {args.method}, only to {fitting}")
    if given.get("epochs", 1) < 1:
        raise SaborError("--epochs must be at least 1")
    if args.lexicon and not args.donor:
        raise SaborError("--lexicon needs --donor, the name of its language")
    return given


def _donor(args: Namespace, wordlist: "Wordlist") -> "Donor | None":
    from sabor.catalogs.languages import same_language
    from sabor.monolingual.donor import Donor

    if not args.donor:
        return None
    names = [name for name in wordlist.languages if same_language(name, args.donor)]
    forms = [form for name in names for form in wordlist.by_language[name]]
    return Donor.named(args.donor, [*forms, *options.get_lexicon(args, [args.donor])])

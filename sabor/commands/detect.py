"""Find loans, their source words and a probability

No labels are needed, and the donor need not be in the list. Labels that the list has, such as
the verdicts in a reviewed workbook, are learnt from.

    sabor detect words.xlsx --output loans.xlsx --output loans.html
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor import options
from sabor.console import command, say


def register(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_reports(parser)
    parser.add_argument(
        "--donor",
        action="append",
        default=[],
        metavar="LANGUAGE",
        help="report only the loans from this donor or language of the list, given by name, "
        "Glottocode or ISO code; may be repeated (default: loans from anywhere)",
    )
    options.add_lexicon(parser)
    options.add_donor_column(parser)
    parser.add_argument(
        "--model", type=Path, metavar="FILE", help="from `sabor fit` (default: the shipped one)"
    )
    options.add_jobs(parser)
    options.add_trees(parser)


@command
def run(args: Namespace) -> None:
    from sabor.detect import Model, build_detector
    from sabor.detect.explain import summary
    from sabor.io.language_names import about_unknown
    from sabor.report import check_report_paths

    model = Model.load(args.model) if args.model else None
    wordlist = options.get_wordlist(args)
    say(*about_unknown(wordlist))
    inputs = args.wordlist, args.model, args.profile, *args.lexicon
    check_report_paths(args.output, *inputs, wordlist=wordlist, force=args.force)
    lexicon = options.get_lexicon(args, args.donor, wordlist)
    detector = build_detector(wordlist, args.donor, lexicon=lexicon, model=model, jobs=args.jobs)
    analysis = detector.fit(wordlist).analyse(wordlist)
    say(*analysis.notices)
    options.write_reports(args, analysis, *inputs)
    print(*summary(analysis), f"Written to {', '.join(map(str, args.output))}", sep="\n")

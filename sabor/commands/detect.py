"""Find loans, their source words and a probability

No labels are needed, and the donor need not be in the list. Labels that the list has, such as
the verdicts in a reviewed workbook, are learnt from.

    sabor detect words.xlsx --donor Spanish --output loans.xlsx --output loans.html
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from sabor import options
from sabor._util.wording import listed
from sabor.console import command, say


def register(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_reports(parser)
    parser.add_argument(
        "--donor",
        action="append",
        default=[],
        metavar="LANGUAGE",
        help="a built-in donor or a language of the list, by name, Glottocode or ISO code; "
        "may be repeated (default: those for which there is evidence of contact)",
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
    from sabor.lexicons.names import USUAL
    from sabor.report import check_report_paths

    model = Model.load(args.model) if args.model else None
    wordlist = options.get_wordlist(args)
    inputs = args.wordlist, args.model, args.profile, *args.lexicon
    check_report_paths(args.output, *inputs, wordlist=wordlist, force=args.force)
    lexicon = options.get_lexicon(args, args.donor, wordlist)
    detector = build_detector(wordlist, args.donor, lexicon=lexicon, model=model, jobs=args.jobs)
    analysis = detector.fit(wordlist).analyse(wordlist)
    if not args.donor:
        guessed = (
            f"no --donor was named, so {listed(USUAL)} and the list's languages were tried; "
            "loans from any other language are missed or put down to one of these"
        )
        analysis = replace(analysis, notices=[guessed, *analysis.notices])
    say(*analysis.notices)
    options.write_reports(args, analysis, *inputs)
    print(*summary(analysis), f"Written to {', '.join(map(str, args.output))}", sep="\n")

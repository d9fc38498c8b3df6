"""Show how a list is understood, and all its problems.

Nothing is written. The exit status is 1 where other commands would refuse the list.
"""

from argparse import ArgumentParser, Namespace

from sabor._util.wording import counted
from sabor.console import command
from sabor.errors import SaborError
from sabor.options import add_input, reading


def register(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument(
        "--words", action="store_true", help="show every word with its sounds, concept and label"
    )
    parser.add_argument(
        "--monolingual",
        action="store_true",
        help="read it as `monolingual` does: concepts are optional, and spellings stay letters",
    )


@command
def run(args: Namespace) -> None:
    from sabor.io import overview
    from sabor.io.reader import NEEDS, examine

    needs = ("DOCULECT",) if args.monolingual else NEEDS
    wordlist, findings = examine(args.wordlist, needs=needs, **reading(args))
    print("\n".join(overview.describe(wordlist, findings, every_word=args.words)))
    if problems := findings.problems_by_line():
        raise SaborError(
            f"{findings.message(problems[0])} ({counted(len(problems), 'problem')} in all)"
        )

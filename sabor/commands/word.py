"""Rank the possible sources of one word

Every donor is tried. The language and the meaning are optional, and each makes the answer better.

    sabor word sabon --language Tagalog --meaning soap
"""

from argparse import ArgumentParser, Namespace

from sabor import options
from sabor.console import command, say


def register(parser: ArgumentParser) -> None:
    parser.add_argument("form", metavar="FORM", help="in the language's spelling, or in IPA")
    parser.add_argument("--language", default="", help="by name, Glottocode or ISO code")
    parser.add_argument("--meaning", default="", help="a gloss, such as soap")
    parser.add_argument(
        "--top",
        type=options.whole_from(1),
        default=10,
        metavar="N",
        help="sources to show (default: 10)",
    )


@command
def run(args: Namespace) -> None:
    from sabor.detect import Model
    from sabor.detect.lookup import candidates, described
    from sabor.one_word import read_word

    form = read_word(args.form, args.language, args.meaning)
    found, notices = candidates(form, Model.load(), args.top)
    say(*notices)
    print(*described(form, found), sep="\n")

"""Score predictions against the labels in their file.

Reads what any sabor command wrote, in any format, and the files of the original SABor. Prints
scores by language, by donor and for source words, and writes NAME-evaluate.tsv beside the file.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor.console import command
from sabor.errors import SaborError


def register(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--file", type=Path, help="the predictions")
    which.add_argument("--prefix", metavar="P", help="all TSV files in store/ that begin so")
    parser.add_argument(
        "--donor",
        nargs="+",
        metavar="D",
        help="score loans from these (default: Spanish; in a file about other donors, those)",
    )
    parser.add_argument(
        "--labels",
        choices=("published", "partial"),
        default="published",
        help="published: a word with an empty DONOR_LANGUAGE is no loan; "
        "partial: a word with no label is left out (default: published)",
    )


@command
def run(args: Namespace) -> None:
    from sabor.experiments.assessment import Assessment
    from sabor.experiments.store import STORE

    paths = [args.file]
    if args.file is None:
        paths = [
            path
            for path in sorted(STORE.glob("*.tsv"))
            if path.name.startswith(args.prefix) and not path.stem.endswith("-evaluate")
        ]
    if not paths:
        raise SaborError(f"no file of predictions in {STORE} begins with {args.prefix}")
    for path in paths:
        assessment = Assessment.read(path, args.donor, args.labels)
        assessment.show()
        assessment.write()

"""The command-line options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from sabor.catalogs.languages import same_language
from sabor.console import say
from sabor.errors import SaborError
from sabor.prediction import Analysis
from sabor.wordlist import Form, Wordlist


def number_within(least: float, most: float) -> Callable[[str], float]:
    """An argument's type. A decimal comma is understood."""

    def number(text: str) -> float:
        if not least <= (value := float(text.replace(",", "."))) <= most:
            raise ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return value

    return number


def pair(shape: str) -> Callable[[str], tuple[str, str]]:
    """An argument's type: two things with `=` between them."""

    def both(text: str) -> tuple[str, str]:
        left, _, right = (part.strip() for part in text.rpartition("="))
        if not left or not right:
            raise ArgumentTypeError(f"{text!r} is not like {shape}")
        return left, right

    return both


def whole_from(least: int) -> Callable[[str], int]:
    """An argument's type."""

    def whole(text: str) -> int:
        if not text.isdecimal() or len(text) > 15 or int(text) < least:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return whole


def add_input(parser: ArgumentParser, *, several: bool = False) -> None:
    parser.add_argument(
        "wordlist",
        nargs="+" if several else None,
        metavar="LIST",
        type=Path,
        help="a word list: TSV, CSV, XLSX, ODS, a CLDF dataset (folder or metadata file), "
        "a LIFT or Toolbox dictionary, or a text in a .txt file",
    )
    parser.add_argument(
        "--language",
        default="",
        help="of a list or text that does not name its own (default: the name of the file)",
    )
    parser.add_argument(
        "--marker",
        type=pair("gn=Spanish or w=headword"),
        action="append",
        default=[],
        metavar="MARKER=ROLE",
        help="what a marker of a Toolbox file holds: glosses in a language, or headword, "
        "pronunciation, gloss, definition, donor or etymon; may be repeated",
    )
    parser.add_argument(
        "--labels",
        choices=("partial", "complete", "ignore"),
        default="partial",
        help="partial: a word with no label is unknown; complete: it is inherited; "
        "ignore: use no labels (default: partial)",
    )
    parser.add_argument(
        "--profile",
        type=Path,
        metavar="FILE",
        help="an orthography profile that turns spelling into sounds, "
        "or a folder with one LANGUAGE.tsv for each language",
    )


def reading(args: Namespace) -> dict[str, Any]:
    """The reader's arguments from the options of `add_input`."""
    return {
        "labels": args.labels,
        "profile": args.profile,
        "language": args.language,
        "markers": dict(args.marker),
        "original": getattr(args, "original", None),
    }


def get_wordlist(
    args: Namespace, needs: Collection[str] = ("DOCULECT", "CONCEPT", "TOKENS")
) -> Wordlist:
    """Read the list that `add_input` asked for, and say what was guessed or passed over."""
    from sabor.io import read_wordlist

    wordlist = read_wordlist(args.wordlist, needs=needs, **reading(args))
    say(*wordlist.notices)
    return wordlist


def add_reports(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--output",
        type=Path,
        action="append",
        required=True,
        metavar="FILE",
        help="a report: .xlsx, .html, .tsv, .csv, .cldf, .nex or .tex, or a copy of a dictionary "
        "under its own extension; may be repeated",
    )
    parser.add_argument(
        "--original",
        type=Path,
        metavar="FILE",
        help="the dictionary or CLDF dataset that a reviewed workbook was made from; "
        "an output in its format is then a copy of it, with the loans filled in",
    )
    add_force(parser)


def add_trees(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("cognate sets and trees").add_argument
    add(
        "--cognates",
        action="store_true",
        help="find cognate sets if the list has none; a .nex output does so by itself",
    )
    add(
        "--tree-loans",
        choices=("missing", "dropped", "singletons"),
        default="missing",
        help="a loan in a .nex output is missing data, counts as no word, "
        "or has a cognate set of its own (default: missing)",
    )


def write_reports(args: Namespace, analysis: Analysis, *inputs: Path | None) -> None:
    """Write what `add_reports` and `add_trees` asked for."""
    from sabor.report import NEXUS, with_cognates, write_report

    if args.cognates or any(path.suffix.lower() in NEXUS for path in args.output):
        given, analysis = analysis, with_cognates(analysis)
        if analysis is not given:
            say("the list has no cognate sets, so automatic ones were found; check them in COGID")
    for path in args.output:
        write_report(analysis, path, *inputs, force=args.force, tree_loans=args.tree_loans)


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace an output even if sabor did not write it, or it has been changed since",
    )


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=whole_from(1),
        default=-1,
        metavar="N",
        help="languages to work on at a time; the result is the same (default: one for each core)",
    )


def add_lexicon(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lexicon",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="more words of a donor: a word list in which only FORM is needed; may be repeated",
    )


def add_donor_column(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--donor-column",
        type=pair("Translation=Spanish"),
        action="append",
        default=[],
        metavar="COLUMN=LANGUAGE",
        help="a column of translations into a language that may have lent; may be repeated "
        "(default: the columns whose heading names a language)",
    )


def get_lexicon(
    args: Namespace, donors: Sequence[str] = (), wordlist: Wordlist | None = None
) -> list[Form]:
    """The words of the `--lexicon` files, and those in the translation columns of `wordlist`.

    A file that names no language is the only donor's.
    """
    from sabor.io import read_wordlist, translations

    words: list[Form] = []
    if wordlist is not None:
        words, notices = translations(wordlist, dict(args.donor_column))
        say(*notices)
    for path in args.lexicon:
        language = donors[0] if len(donors) == 1 else ""
        lexicon = read_wordlist(path, needs=("TOKENS",), labels="ignore", language=language)
        if (
            len(donors) > 1
            and lexicon.languages == (path.stem,)
            and not any(same_language(path.stem, donor) for donor in donors)
        ):
            raise SaborError(f"{path}: with several donors, a lexicon needs a column Language")
        say(*(f"{path}: {notice}" for notice in lexicon.notices))
        words += lexicon
    return words

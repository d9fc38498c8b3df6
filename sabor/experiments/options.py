"""The flags that several of the commands take."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from sabor.options import number_within

FUNCTIONS = ("sca", "ned", "sca_ov", "sca_lo")
number = number_within(-1000, 1000)


def label(text: str) -> str:
    if set(text) & set("/\\"):
        raise ArgumentTypeError("a label is part of a file name and cannot hold / or \\")
    return text


def add_languages(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--donor",
        nargs="+",
        default=["Spanish"],
        metavar="D",
        help="the donors, which are languages of the list (default: Spanish)",
    )
    parser.add_argument(
        "--language", nargs="*", metavar="L", help="keep these recipients only (default: all)"
    )


def add_detector(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--file", type=Path, help="the list to learn from and judge (default: the bundled list)"
    )
    parser.add_argument("--testfile", type=Path, help="another list to judge; it needs no labels")
    add_languages(parser)
    parser.add_argument("--label", type=label, default="", help="a part of the output's name")


def add_thresholds(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--threshold",
        nargs="*",
        type=number,
        metavar="T",
        help=f"the thresholds that labels choose from (default: {default}); "
        "without labels, the one to use (default: one that suits the published list)",
    )


def add_closest(parser: ArgumentParser) -> None:
    add_detector(parser)
    parser.add_argument(
        "--function", choices=FUNCTIONS, default="sca", help="the distance (default: sca)"
    )
    add_thresholds(parser, "0.05 to 0.95 by 0.05")


def add_splitting(parser: ArgumentParser, folder: str) -> None:
    parser.add_argument("--k", type=int, default=10, help="the number of folds (default: 10)")
    parser.add_argument(
        "--folder", type=Path, default=Path(folder), help=f"where folds lie (default: {folder})"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the shuffle (default: 0)")
    parser.add_argument("--force", action="store_true", help="replace folds that are there")

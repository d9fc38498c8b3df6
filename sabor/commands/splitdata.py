"""Part a list by concept into K training and test files.

Writes FOLDER/CVK-fold-NN-train.tsv and -test.tsv, for crossvalidate.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor.console import command
from sabor.experiments.options import add_splitting


def register(parser: ArgumentParser) -> None:
    add_splitting(parser, "splits")
    parser.add_argument("--file", type=Path, help="the list (default: the bundled list)")
    parser.add_argument(
        "--test", action="store_true", help="only list the sizes of the folds that are there"
    )


@command
def run(args: Namespace) -> None:
    from sabor.evaluation.folds import split_by_concept
    from sabor.experiments import splits
    from sabor.experiments.lists import read_list

    if args.test:
        paths = splits.fold_paths(args.folder, args.k, range(args.k))
        splits.show_sizes(args.k, ((read_list(train), read_list(test)) for train, test in paths))
        return
    if not args.force:
        splits.refuse_existing(args.folder, args.k)
    made = split_by_concept(read_list(args.file), args.k, args.seed)
    splits.write_splits(args.folder, made, args.file)
    splits.show_sizes(args.k, made)

"""Part each of K training files again, by row, for tuning.

Reads FOLDER/CVK-fold-NN.tsv, and writes a K-th of its words to CVK-fold-NN-test.tsv and the rest
to CVK-fold-NN-train.tsv.
"""

from argparse import ArgumentParser, Namespace

from sabor.console import command
from sabor.errors import SaborError
from sabor.experiments.options import add_splitting


def register(parser: ArgumentParser) -> None:
    add_splitting(parser, "smoothing")


@command
def run(args: Namespace) -> None:
    from sabor.evaluation.folds import split_by_row
    from sabor.experiments import splits
    from sabor.experiments.lists import read_list

    if args.k < 2:
        raise SaborError(f"--k must be 2 or more, not {args.k}")
    if not args.force:
        splits.refuse_existing(args.folder, args.k)
    paths = (splits.fold_path(args.folder, args.k, fold) for fold in range(args.k))
    made = [split_by_row(read_list(path), args.k, args.seed) for path in paths]
    splits.write_splits(args.folder, made)
    splits.show_sizes(args.k, made)

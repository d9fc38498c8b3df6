"""Measure methods on K folds, and compare them.

Methods:
  cm_F, cb_F      closest match, cognate-based; F is sca, sca_ov, sca_lo or ned
  lce_for         least cross-entropy; also lce_back, and either with _bor (any loans)
  cl_simple       the classifier. After cl come, in this order and each optional:
                    _rbf, _poly or _lr      another learner than the linear SVM
                    _ned, _sca, _simple (both) or _all_funcs (all four distances)
                    _cognate                shared clusters
                    _least                  cross-entropies
                    _balanced               balanced class weights
                    _no_props               no language indicator
  detect          the detector of `sabor detect`. If its model was fitted on a language of
                  the folds, another is first fitted on the rest of WOLD

Several methods are compared by analysis of variance, with the folds as blocks.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor._util.guard import check_output
from sabor.console import command
from sabor.errors import SaborError
from sabor.experiments.options import add_languages
from sabor.options import add_force


def register(parser: ArgumentParser) -> None:
    parser.add_argument("k", metavar="K", type=int, nargs="?", help="the number of folds")
    parser.add_argument(
        "--dir", type=Path, help="the folds (default: splits or, without it, the published folds)"
    )
    parser.add_argument("--fold", type=int, metavar="N", help="this fold only, counting from 0")
    parser.add_argument(
        "--method", nargs="+", action="extend", metavar="M", help="one or more (default: cm_sca)"
    )
    add_languages(parser)
    parser.add_argument(
        "--plot",
        type=Path,
        metavar="FILE",
        help="the comparison's figure: .png, .svg or .pdf (default: store/CVK-comparison.png)",
    )
    add_force(parser)


@command
def run(args: Namespace) -> None:
    from sabor.experiments import crossvalidation
    from sabor.experiments.methods import parse_method
    from sabor.experiments.splits import fold_paths
    from sabor.experiments.store import keeping_earlier

    k, names = _count_and_names(args)
    methods = {name: parse_method(name) for name in names}
    folds = range(k) if args.fold is None else [args.fold]
    folder = crossvalidation.find_folds(args.dir)
    files = dict(zip(folds, fold_paths(folder, k, folds), strict=True))
    plot = _plot_path(args.plot, k, args.force, comparing=len(methods) > 1 and len(folds) > 1)

    results = crossvalidation.measure(methods, files, args.donor, args.language)
    for name, result in results.items():
        if args.fold is None:
            print(f"{k}-fold cross-validation on {folder} directory using {name}.")
            crossvalidation.show_folds(result)
        else:
            print(result.folds[0] | ({"method": name} if len(methods) > 1 else {}))
    if plot:
        from sabor.experiments.plot import plot_comparison

        comparisons = crossvalidation.compare(results)
        crossvalidation.show_comparison(list(results), comparisons)
        with keeping_earlier(plot) as scratch:
            plot_comparison(results, comparisons, scratch)


def _count_and_names(args: Namespace) -> tuple[int, list[str]]:
    names = args.method or ["cm_sca"]
    if args.k is not None:
        return args.k, names
    # In `--method cm_sca 10`, argparse takes K for a second method.
    if len(names) > 1 and names[-1].isdecimal():
        return int(names[-1]), names[:-1]
    raise SaborError("give the number of folds first, as in `crossvalidate 10`")


def _plot_path(given: Path | None, k: int, force: bool, *, comparing: bool) -> Path | None:
    from sabor.experiments.store import STORE, prepare_store

    if given is None:
        if comparing:
            prepare_store()
        return STORE / f"CV{k}-comparison.png" if comparing else None
    if not comparing:
        raise SaborError("--plot compares methods: name two or more, and use all folds")
    if given.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise SaborError(f"{given}: a plot's name ends in .png, .svg or .pdf")
    check_output(given, force=force)
    return given

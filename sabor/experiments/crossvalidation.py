"""Methods measured on the same fold files, and their results as tables."""

import statistics
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sabor._util.progress import progress
from sabor.console import say
from sabor.datasets.sources import fetch
from sabor.errors import SaborError
from sabor.evaluation.folds import score_split
from sabor.experiments.lists import Lists
from sabor.experiments.methods import Builder
from sabor.experiments.splits import FoldReader
from sabor.experiments.tables import show
from sabor.multilingual import ClosestMatch, CognateBased
from sabor.multilingual.words import has_loans

if TYPE_CHECKING:
    from sabor.evaluation.significance import Comparison

MEASURES = ("precision", "recall", "f1")


@dataclass
class Results:
    folds: list[dict[str, float]] = field(default_factory=list)
    seconds: float = 0.0

    def column(self, name: str) -> list[float]:
        return [row[name] for row in self.folds]


def find_folds(given: Path | None) -> Path:
    """The folder named, else `splits`, else the published folds, which the original shipped."""
    if given or Path("splits").exists():
        return given or Path("splits")
    say("There is no folder `splits` here: using the published folds")
    return fetch("sabor-published") / "splits"


def measure(
    methods: Mapping[str, Builder],
    files: Mapping[int, tuple[Path, Path]],
    donors: Sequence[str],
    languages: Sequence[str] | None,
) -> dict[str, Results]:
    """Score every method on each fold, which is read once."""
    results, reader = {name: Results() for name in methods}, FoldReader()
    for fold, paths in progress(files.items(), "Folds"):
        training, test = map(reader.read, paths)
        if fold == min(files):
            say(*training.notices, *test.notices)
        lists = Lists.select({"train": training, "test": test}, donors, languages)
        split = lists.training, lists.parts["test"]
        if not has_loans(lists.training, lists.donors):
            raise SaborError(f"{paths[0]}: no label names {', '.join(lists.donors)} as a donor")
        if not any(form.label for form in split[1]):
            raise SaborError(f"{paths[1]}: no labels to score against")
        for name, build in methods.items():
            start = time.perf_counter()
            detector = build(lists.training, lists.donors)
            counts = score_split(detector, split, lists.donors)
            row = {key: getattr(counts, key) for key in ("fn", "fp", "tn", "tp", *MEASURES)}
            row |= {"fb": counts.f1, "accuracy": counts.accuracy}
            if isinstance(detector, ClosestMatch | CognateBased):
                row["threshold"] = detector.threshold_
            results[name].folds.append({key: round(row[key], 3) for key in row} | {"fold": fold})
            results[name].seconds += time.perf_counter() - start
    return results


def show_folds(results: Results) -> None:
    names = [name for name in results.folds[0] if name != "fold"]
    rows = [[*(row[name] for name in names), str(row["fold"])] for row in results.folds]
    rows.append([*(statistics.fmean(results.column(name)) for name in names), "mean"])
    if len(results.folds) > 1:
        rows.append([*(statistics.stdev(results.column(name)) for name in names), "stdev"])
    show([*names, "fold"], rows, [".1f"] * 4 + [".3f"] * (len(names) - 3))
    minutes, seconds = divmod(results.seconds, 60)
    print(f"--- seconds --- {minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:05.2f}\n")


def compare(results: Mapping[str, Results]) -> dict[str, "Comparison"]:
    from sabor.evaluation.significance import compare_in_blocks

    return {
        name: compare_in_blocks([method.column(name) for method in results.values()])
        for name in MEASURES
    }


def show_comparison(methods: Sequence[str], comparisons: Mapping[str, "Comparison"]) -> None:
    print("Means. `above` or `below`: differs from the mean of all (joint error rate 0.05).")
    show(
        ["method", *(title for name in comparisons for title in (name, ""))],
        [
            [method, *(cell for c in comparisons.values() for cell in (c.means[i], c.standing(i)))]
            for i, method in enumerate(methods)
        ],
    )
    print("\nAnalysis of variance, with the folds as blocks.")
    show(
        ["measure", "F", "df method", "df error", "p"],
        [[name, c.f, *c.degrees, c.p] for name, c in comparisons.items()],
        ["", ".2f", "", "", ".2g"],
    )

"""The published methods beside the figures of Miller & List 2023 and Miller 2024.

    python benchmarks/published_parity.py

Uses the published folds and predictions. Exits with 1 where a figure falls more than 0.01 short,
or closest match agrees with the published verdicts less than 99.5% of the time.
"""

import statistics
import sys

from sabor.datasets.sources import fetch
from sabor.evaluation.significance import compare_in_blocks
from sabor.experiments.concepts import central_concepts
from sabor.experiments.crossvalidation import measure
from sabor.experiments.methods import parse_method
from sabor.experiments.splits import fold_paths
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.multilingual import ClosestMatch

FOLDS = {
    "cm_ned": 0.761,
    "cm_sca": 0.787,
    "cb_ned": 0.771,
    "cb_sca": 0.783,
    "lce_for": 0.765,
    "cl_simple": 0.806,
    "cl_simple_least": 0.848,
}
RESTRICTIONS = {"target": 0.789, "central": 0.752, "none": 0.443, "nested": 0.799}
PREDICTIONS = "store/CM-sp-predict-closest_match_sca_global-0.40-All-data-train.tsv"


def main():
    published = fetch("sabor-published")
    files = dict(enumerate(fold_paths(published / "splits", 10, range(10))))
    results = measure({name: parse_method(name) for name in FOLDS}, files, ["Spanish"], None)
    rows = [[name, statistics.fmean(results[name].column("f1")), FOLDS[name]] for name in FOLDS]

    words = read_wordlist(published / PREDICTIONS, labels="published", keep_output=True)
    central = central_concepts(words)
    for restrict, figure in RESTRICTIONS.items():
        detector = ClosestMatch(restrict=restrict, central=central).fit(words)
        threshold = detector.threshold_
        rows.append([f"{restrict} at {threshold:.2f}", detector.scores_[threshold].f1, figure])
    show(["method", "F1", "published"], rows)

    predictions = ClosestMatch(thresholds=[0.4]).fit(words).predict(words)
    same = [
        prediction.detected == bool(form.cells["SOURCE_LANGUAGE"])
        for form, prediction in zip(words, predictions, strict=True)
        if form.language != "Spanish"
    ]
    print(f"\nclosest at 0.40 agrees on {sum(same)} of {len(same)}: {statistics.fmean(same):.2%}")

    first_five = ("cm_ned", "cm_sca", "cb_ned", "cb_sca", "cl_simple")
    anova = compare_in_blocks([results[name].column("f1") for name in first_five])
    print(f"F1 of {', '.join(first_five)}: F{anova.degrees} = {anova.f:.1f}, published 14.3")
    return any(ours < theirs - 0.01 for _, ours, theirs in rows) or statistics.fmean(same) < 0.995


if __name__ == "__main__":
    sys.exit(int(main()))

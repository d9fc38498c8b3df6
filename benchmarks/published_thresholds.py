"""The thresholds for lists without labels: what fitting chooses on the published list.

    python benchmarks/published_thresholds.py

Prints each beside the `DEFAULTS` of its module in sabor/multilingual, and the F1 that the method
reaches with that default when the list's labels are hidden.
"""

from dataclasses import replace

from sabor.datasets.sources import fetch
from sabor.evaluation.folds import without_labels
from sabor.evaluation.loans import score_loans
from sabor.experiments.concepts import central_concepts
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.multilingual import (
    ClosestMatch,
    CognateBased,
    LeastCrossEntropy,
    closest,
    cognate,
    least,
)

LIST = "store/CM-sp-predict-closest_match_sca_global-0.40-All-data-train.tsv"


def detectors(words):
    central = central_concepts(words)
    for restrict, functions in closest.DEFAULTS.items():
        for function in functions:
            detector = ClosestMatch(function=function, restrict=restrict, central=central)
            yield f"closest {restrict} {function}", detector
    for function in cognate.DEFAULTS:
        yield f"cognate {function}", CognateBased(function=function)
    for approach in least.DEFAULTS:
        yield f"least {approach}", LeastCrossEntropy(approach=approach)


def main():
    words = read_wordlist(fetch("sabor-published") / LIST, labels="published")
    hidden, rows = without_labels(words), []
    for name, detector in detectors(words):
        blind = replace(detector).fit(hidden)
        f1 = score_loans(zip(words, blind.predict(hidden), strict=True), ["Spanish"]).f1
        rows.append([name, detector.fit(words).threshold_, blind.threshold_, f1])
    show(["method", "fitted", "default", "F1 without labels"], rows)


if __name__ == "__main__":
    main()

"""A run of one of the five detector commands: judge each list, store it and say how it went."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace

from sabor.console import say
from sabor.datasets.bundled import DONOR
from sabor.evaluation.loans import score_loans
from sabor.experiments.lexstat import lexstat_columns
from sabor.experiments.lists import Lists
from sabor.experiments.store import STORE, keeping_earlier, prepare_store
from sabor.multilingual import ClosestMatch, CognateBased, LeastCrossEntropy
from sabor.multilingual.words import has_loans, require_donors
from sabor.prediction import Analysis, Detector
from sabor.report import write_report

SCA_NAMES = {"sca": "sca_global", "sca_ov": "sca_overlap", "sca_lo": "sca_local"}
F1_NOTES = {
    "train": "on the training words; for a figure to report, use --testfile or crossvalidate",
    "test": "on the test words",
}


def prepare(args: Namespace, *, training: bool = True, donors_needed: bool = True) -> Lists:
    """Read the lists, and refuse what would fail later."""
    lists = Lists.of(args, training=training)
    if donors_needed:
        for wordlist in lists.parts.values():
            require_donors(wordlist, lists.donors)
    else:
        unlabelled = [donor for donor in lists.donors if not has_loans(lists.training, [donor])]
        # A name that is neither a label nor a language is a slip, unless it is just the default.
        require_donors(lists.training, set(unlabelled) - {DONOR})
    prepare_store()
    return lists


def fit(detector: ClosestMatch | CognateBased | LeastCrossEntropy, lists: Lists) -> None:
    """Fit a method with a threshold, and say where the threshold comes from."""
    detector.fit(lists.training)
    if detector.scores_:
        labelled = next(iter(detector.scores_.values())).total
        say(f"Threshold {detector.threshold_:.3f}, by the labels of {labelled:,} words")
    else:
        origin = "as given" if detector.thresholds else "from the published list"
        say(f"{nothing_to_learn(lists)}: threshold {detector.threshold_:.3f}, {origin}")


def nothing_to_learn(lists: Lists) -> str:
    donors = ", ".join(lists.donors)
    if has_loans(lists.training, lists.donors):
        return "Only loans are labelled"
    return f"No label names {donors}"


def closest_name(detector: ClosestMatch, label: str) -> str:
    function = SCA_NAMES.get(detector.function)
    name = f"closest_match_{function}" if function else "edit_distance"
    return f"sp-predict-{name}-{detector.threshold_:.2f}-{label}"


def store_predictions(
    detector: Detector,
    lists: Lists,
    args: Namespace,
    name: str | Mapping[str, str],
    *,
    lexstat: bool = False,
    learnt_here: bool = True,
) -> None:
    """Write `store/NAME-PART.tsv` for each list. `name` may differ by part."""
    for part, wordlist in lists.parts.items():
        predictions = detector.predict(wordlist)
        if lexstat:
            predictions = [
                replace(prediction, details={**columns, **prediction.details})
                for prediction, columns in zip(predictions, lexstat_columns(wordlist), strict=True)
            ]
        path = STORE / f"{name if isinstance(name, str) else name[part]}-{part}.tsv"
        with keeping_earlier(path, args.file, args.testfile) as scratch:
            write_report(Analysis(wordlist, predictions), scratch)
        summary = f"{sum(prediction.detected for prediction in predictions):,} loans found"
        if has_loans(wordlist, lists.donors):
            f1 = score_loans(zip(wordlist, predictions, strict=True), lists.donors).f1
            summary += f"; F1 {f1:.3f} {F1_NOTES[part] if learnt_here else 'against the labels'}"
        say(summary)

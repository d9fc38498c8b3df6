"""The names that `crossvalidate --method` takes."""

import re
from collections.abc import Callable, Sequence

from sabor.errors import SaborError
from sabor.multilingual import Classifier, ClosestMatch, CognateBased, LeastCrossEntropy
from sabor.prediction import Detector
from sabor.wordlist import Wordlist

Builder = Callable[[Wordlist, Sequence[str]], Detector]

DISTANCES = {
    "": (),
    "_ned": ("ned",),
    "_sca": ("sca",),
    "_simple": ("ned", "sca"),
    "_all_funcs": ("ned", "sca", "sca_ov", "sca_lo"),
}
_THRESHOLD = re.compile("(cm|cb)_(sca|sca_ov|sca_lo|ned)")
_LEAST = re.compile("lce_(for|back)(_bor)?")
_CLASSIFIER = re.compile(
    f"cl(?:_(rbf|poly|lr))?({'|'.join(DISTANCES)})(_cognate)?(_least)?(_balanced)?(_no_props)?"
)


def parse_method(name: str) -> Builder:
    """What makes the named detector, given the training list and the donors."""
    if name == "detect":
        from sabor.detect import build_detector
        from sabor.experiments.unseen import unseen_model

        return lambda wordlist, donors: build_detector(
            wordlist, list(donors), model=unseen_model(wordlist, donors)
        )
    if match := _THRESHOLD.fullmatch(name):
        method, function = ClosestMatch if match[1] == "cm" else CognateBased, match[2]
        return lambda _, donors: method(donors, function)
    if match := _LEAST.fullmatch(name):
        direction = "forward" if match[1] == "for" else "backward"
        approach = "borrowed" if match[2] else "dominant"
        return lambda _, donors: LeastCrossEntropy(donors, approach, direction=direction)
    if (match := _CLASSIFIER.fullmatch(name)) and any(match.group(2, 3, 4)):
        learner, distances, cognate, least, balanced, no_props = match.groups()
        return lambda _, donors: Classifier(
            donors,
            functions=DISTANCES[distances],
            least=("dominant",) if least else (),
            cognate=bool(cognate),
            learner=learner or "linear",
            balanced=bool(balanced),
            by_language=not no_props,
        )
    raise SaborError(
        f"there is no method {name}; try cm_sca, cb_ned, lce_for, cl_simple_least or detect "
        "(`sabor crossvalidate --help` explains the names)"
    )

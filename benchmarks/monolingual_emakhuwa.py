"""Emakhuwa's spellings, beside the figures of Ali, Lopes Cardoso & Sousa-Silva 2024.

    python benchmarks/monolingual_emakhuwa.py stacked features-logistic sources
    python benchmarks/monolingual_emakhuwa.py canine --epochs 2

A method learns from the published training words and is scored on the published test words.
`sources` scores the guessed Portuguese words, for which the published character error rate is
0.040. The test file has none, so it uses a tenth of the training file's loans, held out by form.
monolingual_sources.py fits that guess's weights on four of the other tenths, and `sources-dev`
scores it on the last five.
"""

import argparse
import time
from functools import cache
from itertools import compress

import numpy as np
from monolingual_data import MEASURES, emakhuwa, show
from rapidfuzz.distance import Levenshtein

from sabor.evaluation.folds import without_labels
from sabor.evaluation.scores import count
from sabor.learn.folds import deal
from sabor.monolingual.donor import Donor
from sabor.monolingual.guessing import guess
from sabor.monolingual.lookalikes import find_lookalikes
from sabor.monolingual.methods import make_detector

FEATURES = dict.fromkeys(
    (f"features-{name}" for name in ("logistic", "svm", "forest", "mlp")), 0.73
)
PUBLISHED = {
    "stacked": None,
    "stacked-donor": None,
    **FEATURES,
    "canine": 0.92,
    "canine-guess": 0.93,
}


def score(method, epochs):
    parameters = {"epochs": epochs} if method.startswith("canine") else {}
    if method in FEATURES or method in ("stacked-donor", "canine-guess"):
        parameters["donor"] = Donor.named("Portuguese")
    test, start = emakhuwa("test"), time.process_time()
    detector = make_detector(method.removesuffix("-donor"), **parameters).fit(emakhuwa("train"))
    detected = [prediction.detected for prediction in detector.predict(without_labels(test))]
    tally, seconds = (
        count([form.label.loan for form in test], detected),
        time.process_time() - start,
    )
    return [method, *(getattr(tally, name) for name in MEASURES), PUBLISHED[method], round(seconds)]


def parted(pairs, k, fold):
    """The pairs to learn from, and those of one fold. Equal loans stay together."""
    held = deal([word for word, _ in pairs], k) == fold
    return list(compress(pairs, ~held)), list(compress(pairs, held))


def source_pairs():
    """Nine tenths of the pairs, and the tenth that serves only to score."""
    loans = (form for form in emakhuwa("train") if form.label.source)
    return parted(sorted({(f.tokens, tuple(f.label.source.lower())) for f in loans}), 10, 0)


@cache
def portuguese():
    """The donor, and the lookalikes of all training words in its dictionary."""
    donor, words = Donor.named("Portuguese"), [form.tokens for form in emakhuwa("train")]
    return donor, find_lookalikes(words, [""] * len(words), donor.lexicons)


def inner_trials(folds):
    return [(*parted(source_pairs()[0], 9, fold), *portuguese()) for fold in folds]


def sources(trials):
    """Each trial has the pairs to learn from, those to guess, the donor and the lookalikes."""
    guesses, truths = [], []
    for taught, held, *donor in trials:
        guesses += guess(taught, [word for word, _ in held], *donor)
        truths += ["".join(source) for _, source in held]
    pairs = list(zip(guesses, truths, strict=True))
    stages = {
        "character model": [(found.raw, truth) for found, truth in pairs],
        "the best candidate": [(found.word, truth) for found, truth in pairs],
        "sure enough for SOURCE_FORM": [
            (found.word, truth) for found, truth in pairs if found.sure
        ],
    }
    rows = []
    for stage, tried in stages.items():
        errors = np.array([Levenshtein.distance(*pair) / len(pair[1]) for pair in tried])
        rows.append([stage, len(tried), errors.mean(), (errors == 0).mean()])
    show(rows, "guess", "words", "character error rate", "exactly right")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", nargs="+", choices=[*PUBLISHED, "sources", "sources-dev"])
    parser.add_argument("--epochs", type=int, default=2, help="of fine-tuning CANINE")
    args = parser.parse_args()
    if rows := [score(method, args.epochs) for method in args.what if method in PUBLISHED]:
        show(rows, "method", *MEASURES, "published F1", "CPU s")
    if "sources" in args.what:
        sources([(*source_pairs(), *portuguese())])
    if "sources-dev" in args.what:
        sources(inner_trials(range(4, 9)))


if __name__ == "__main__":
    main()

"""The default monolingual method: accuracy, calibration, few labels, and growth with the list.

    python benchmarks/monolingual_default.py accuracy hidden few-labels donor scale

`accuracy` keeps equal forms in one fold, and scores apart the languages that played no part in
choosing the method's settings. `few-labels` uses only those, and scores the unlabelled words.
`hidden` does as a user would: a tenth of the labels is missing, in all languages at once.
`donor` hides nine labels in ten of the seven languages that borrow mainly from Spanish.
"""

import argparse
import random
import resource
import time
import zlib
from dataclasses import replace

import numpy as np
from monolingual_data import (
    MEASURES,
    by_language,
    folds,
    mean,
    show,
    tuning_languages,
    without_concepts,
    wold,
)

from sabor.datasets.bundled import bundled_wordlist
from sabor.evaluation.folds import without_labels
from sabor.evaluation.scores import expected_calibration_error
from sabor.monolingual.donor import Donor
from sabor.monolingual.stacked import StackedDetector
from sabor.wordlist import Wordlist

SABOR_WORDS = 10_330


def measure(pairs):
    """Mean scores over the languages, and the calibration error over all their words."""
    forms, predictions = zip(*pairs, strict=True)
    scores = by_language(forms, predictions, [0] * len(forms))
    stated = [(f.label.loan, p.probability) for f, p in pairs if p.probability is not None]
    error = expected_calibration_error(*zip(*stated, strict=True)) if stated else None
    return [len(scores), *mean(scores), error]


def accuracy():
    rows, tuned = [], set(tuning_languages())
    for given, words in (("sounds", without_concepts(wold())), ("and concepts", wold())):
        predictions = StackedDetector().cross_validate(words, folds(words, "form"))
        pairs = list(zip(words, predictions, strict=True))
        others = [(form, found) for form, found in pairs if form.language not in tuned]
        sure = [(form, replace(found, detected=found.probability >= 0.5)) for form, found in pairs]
        for name, part in (("all", pairs), ("not tuned on", others), ("all, threshold 0.5", sure)):
            rows.append([given, name, *measure(part)])
    show(rows, "given", "scored", "languages", *MEASURES, "calibration error")


def hidden():
    rows = []
    for given, words in (("sounds", without_concepts(wold())), ("and concepts", wold())):
        fold = {f.id: zlib.crc32((f.language + " ".join(f.tokens)).encode()) % 10 for f in words}
        pairs = []
        for number in range(10):
            forms = (replace(f, label=None) if fold[f.id] == number else f for f in words)
            asked = Wordlist(tuple(f for f in words if fold[f.id] == number))
            detector = StackedDetector().fit(Wordlist(tuple(forms)))
            pairs += zip(asked, detector.predict(without_labels(asked)), strict=True)
        rows.append([given, *measure(pairs)])
    show(rows, "given", "languages", *MEASURES, "calibration error")


def few_labels():
    words = without_concepts(wold().where(lambda form: form.language not in tuning_languages()))
    rows = []
    for size, kind in ((100, "words"), (300, "words"), (30, "loans")):
        kept = set()
        for language, forms in words.by_language.items():
            among = [form.id for form in forms if form.label.loan or kind == "words"]
            kept.update(random.Random(language).sample(among, min(size, len(among))))
        given = Wordlist(tuple(f if f.id in kept else replace(f, label=None) for f in words))
        detector = StackedDetector().fit(given)
        asked = Wordlist(
            tuple(f for f in words if f.id not in kept and f.language in detector.teachers_)
        )
        pairs = list(zip(asked, detector.predict(asked), strict=True))
        rows.append([f"{size} random {kind}", *measure(pairs)])
    show(rows, "labelled in each language", "languages with enough", *MEASURES, "calibration error")


def donor():
    bundled = bundled_wordlist().by_language
    words = wold().where(lambda form: form.language in bundled)
    kept = {form.id for form in words if zlib.crc32(form.id.encode()) % 10 == 0}
    given = Wordlist(tuple(f if f.id in kept else replace(f, label=None) for f in words))
    asked, rows = words.where(lambda form: form.id not in kept), []
    for name in ("", "Spanish"):
        detector = StackedDetector(donor=Donor.named(name) if name else None).fit(given)
        pairs = zip(asked, detector.predict(without_labels(asked)), strict=True)
        rows.append([name, *measure([p for p in pairs if p[0].language in detector.teachers_])])
    show(rows, "--donor", "languages", *MEASURES, "calibration error")


def copies(size):
    """WOLD's languages over and over, under new names."""
    rounds = (
        replace(form, id=f"{form.id}-{n}", language=f"{form.language}-{n}")
        for n in range(size // len(wold()) + 1)
        for form in wold()
    )
    return Wordlist(tuple(rounds)[:size])


def cost(wordlist):
    start = time.process_time()
    StackedDetector().fit(wordlist).predict(wordlist)
    return time.process_time() - start


def scale():
    cost(copies(1000))  # compiles the kernels
    sizes = np.array([1, 10, 50]) * SABOR_WORDS
    seconds, peaks = [], []
    for size in sizes:
        seconds.append(cost(copies(size)))
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
    rows = zip(sizes, seconds, np.divide(seconds, seconds[0]), peaks, strict=True)
    show(rows, "words", "CPU s", "times the first", "peak MB of the process")


PARTS = {
    "accuracy": accuracy,
    "hidden": hidden,
    "few-labels": few_labels,
    "donor": donor,
    "scale": scale,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="+", choices=PARTS)
    for part in parser.parse_args().parts:
        PARTS[part]()

"""The experiments of Miller et al. 2020 and Miller 2024, chapter 2, on WOLD's 41 languages.

    python benchmarks/monolingual_wold.py real factors dominant --cache /some/folder

Each prints its table, with the published figures, and draws EXPERIMENT.png. Folds are drawn by
row, as in the papers. Several experiments read the same ten-fold runs, which --cache keeps.
"""

import argparse
import csv
import os
import random
import time
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from joblib import Memory
from matplotlib.figure import Figure
from monolingual_data import MEASURES, by_language, folds, mean, show, without_concepts, wold

from sabor.datasets.bundled import bundled_wordlist
from sabor.evaluation.significance import randomisation_test
from sabor.monolingual.donor import Donor
from sabor.monolingual.folds import NOT_JUDGED
from sabor.monolingual.methods import make_detector
from sabor.sounds.segments import clean
from sabor.wordlist import Form, Label, Wordlist

REAL = {
    "bag-of-sounds": 0.353,
    "inherited-markov": 0.440,
    "competing-markov": 0.583,
    "competing-recurrent": 0.606,
    "inherited-recurrent": 0.426,
    "competing-transformer": 0.613,
    "per-donor": 0.599,
    "direct": 0.556,
    "stacked": None,
}
RATES = (0.05, 0.1, 0.2)
SEEDED = {
    "bag-of-sounds": (0.87, 0.92, 0.94),
    "inherited-markov": (0.85, 0.86, 0.89),
    "competing-markov": (0.78, 0.91, 0.96),
    "competing-recurrent": (0.89, 0.94, 0.97),
    "inherited-recurrent": (0.84, 0.84, 0.87),
    "stacked": (None, None, None),
}
# The correlations of F1 with each of FACTORS.
CORRELATIONS = {
    "bag-of-sounds": (0.500, 0.230, -0.039),
    "competing-markov": (0.626, 0.292, -0.228),
    "competing-recurrent": (0.595, 0.268, -0.132),
    "stacked": (None, None, None),
}
FACTORS = ("share of loans", "sounds only in loans", "sounds only in inherited words")
# F1 with and without a dominant donor, by the least number of loans.
DOMINANT = {
    "bag-of-sounds": {300: (0.586, 0.393), 100: (0.486, 0.253)},
    "competing-markov": {300: (0.743, 0.626), 100: (0.671, 0.561)},
    "competing-recurrent": {300: (0.775, 0.659), 100: (0.702, 0.578)},
    "stacked": {300: (None, None), 100: (None, None)},
}
AUGMENTED = {None: 0.777, "list": 0.788, "translated": 0.801}
PLOTTED = ("English", "ImbaburaQuechua", "Oroqen")


def ten_folds(method):
    """Each language's scores, each word's entropy difference, and the CPU time in seconds."""
    words, numbers = wold(), folds(wold())
    if method == "stacked":  # the papers' methods know nothing of meanings
        words = without_concepts(words)
    start = time.process_time()
    predictions = make_detector(method).cross_validate(words, numbers)
    differences = [prediction.details.get("ENTROPY_DIFFERENCE") for prediction in predictions]
    return by_language(words, predictions, numbers), differences, time.process_time() - start


def seeded_list(path, rate):
    """WOLD without its loans, with German words as that share of each language."""
    with path.open(encoding="utf-8", newline="") as stream:
        rows = csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)
        german = [tuple(row["TOKENS"].split()) for row in rows if row["BORROWED"] == "0"]
    forms = []
    for language, words in without_concepts(wold()).by_language.items():
        native = [form for form in words if not form.label.loan]
        drawn = random.Random(language).sample(german, round(len(native) * rate / (1 - rate)))
        forms += native
        forms += [
            Form(f"{language}-seed-{n}", language, "", "", word, clean(word), label=Label(True))
            for n, word in enumerate(drawn)
        ]
    return Wordlist(tuple(forms))


def seeded_split(method, path, rate):
    words = seeded_list(path, rate)
    numbers = np.where(folds(words, k=5) == 0, 0, NOT_JUDGED)
    return by_language(words, make_detector(method).cross_validate(words, numbers), numbers)


def augmented_folds(method, augment):
    """The seven languages whose main donor is Spanish, with the IDS list as the donor's words."""
    bundled = bundled_wordlist()
    spanish = Donor.named("Spanish", bundled.by_language["Spanish"]) if augment else None
    words = wold().where(lambda form: form.language in bundled.by_language)
    predictions = make_detector(method, donor=spanish, augment=augment).cross_validate(
        words, folds(words)
    )
    return by_language(words, predictions, folds(words))


def bars(axes, names, series):
    """Horizontal bars in groups, one group a name."""
    for at, (label, values) in enumerate(series.items()):
        places = np.arange(len(names)) + 0.8 * (at + 0.5) / len(series) - 0.4
        axes.barh(places, np.array(values, float), 0.8 / len(series), label=label)
    axes.set(
        yticks=range(len(names)), yticklabels=names, xlim=(0, 1), ylim=(len(names) - 0.5, -1.2)
    )
    axes.legend(loc="upper center", ncols=len(series), frameon=False)


def real(args, figure):
    rows = []
    for method, published in REAL.items():
        scores, _, seconds = args.kept(ten_folds)(method)
        spread = np.std([f1 for *_, f1 in scores.values()], ddof=1)
        rows.append([method, *mean(scores), published, spread, round(seconds)])
    show(rows, "method", *MEASURES, "published F1", "SD of languages", "CPU s")
    names, *columns = zip(*rows, strict=True)
    bars(figure.subplots(), names, dict(zip([*MEASURES, "published F1"], columns, strict=False)))


def seeded(args, figure):
    rows = []
    for place, (rate, axes) in enumerate(
        zip(RATES, figure.subplots(1, 3, sharey=True), strict=True)
    ):
        scores = [mean(args.kept(seeded_split)(method, args.german, rate)) for method in SEEDED]
        published = [figures[place] for figures in SEEDED.values()]
        rows += [
            [m, f"{rate:.0%}", *s, p] for m, s, p in zip(SEEDED, scores, published, strict=True)
        ]
        bars(axes, list(SEEDED), {"F1": [f1 for *_, f1 in scores], "published": published})
        axes.set_title(f"{rate:.0%} German words")
    show(rows, "method", "seeded", *MEASURES, "published F1")


def characteristics(forms):
    loans, native = (
        {s for f in forms if f.label.loan is kind for s in f.tokens} for kind in (True, False)
    )
    sounds = len(loans | native)
    share = np.mean([form.label.loan for form in forms])
    return share, len(loans - native) / sounds, len(native - loans) / sounds


def factors(args, figure):
    table = np.array([characteristics(forms) for forms in wold().by_language.values()])
    panels, rows = figure.subplots(1, 3, sharey=True), []
    for method, published in CORRELATIONS.items():
        scores = args.kept(ten_folds)(method)[0]
        measures = np.array([scores[language] for language in wold().languages]).T
        for name, values, figure_of_paper, axes in zip(
            FACTORS, table.T, published, panels, strict=True
        ):
            rows.append([method, name, *np.corrcoef(values, measures)[0, 1:], figure_of_paper])
            axes.scatter(values, measures[2], s=12, label=method)
            axes.set_xlabel(name)
    panels[0].set_ylabel("F1")
    panels[0].legend()
    show(rows, "method", "factor", *(f"r with {name}" for name in MEASURES), "published, F1")


def donor_groups(least):
    """Of the languages with so many loans, those that have two thirds from one donor; the rest."""
    groups = {True: [], False: []}
    for language, forms in wold().by_language.items():
        donors = Counter(form.label.donor for form in forms if form.label.loan)
        if donors.total() >= least:
            largest = max(count for donor, count in donors.items() if donor)
            groups[largest >= donors.total() * 2 / 3].append(language)
    return groups.values()


def dominant(args, figure):
    rows = []
    for least, axes in zip((300, 100), figure.subplots(1, 2, sharey=True), strict=True):
        for method, published in DOMINANT.items():
            scores = args.kept(ten_folds)(method)[0]
            one, mixed = ([scores[name][2] for name in group] for group in donor_groups(least))
            sizes, p = f"{len(one)} / {len(mixed)}", randomisation_test(one, mixed)
            rows.append([method, least, sizes, np.mean(one), np.mean(mixed), p, *published[least]])
        columns = list(zip(*rows[-len(DOMINANT) :], strict=True))
        bars(axes, list(DOMINANT), {"dominant donor": columns[3], "mixed": columns[4]})
        axes.set(title=f"At least {least} loans", xlabel="F1")
    header = "method", "least loans", "languages", "F1 dominant", "F1 mixed", "p"
    show(rows, *header, "published dominant", "published mixed")


def entropies(args, figure):
    differences, rows = np.array(args.kept(ten_folds)(args.model)[1]), []
    for language, axes in zip(PLOTTED, figure.subplots(1, 3), strict=True):
        for kind, loan in (("inherited", False), ("loans", True)):
            own = differences[[f.language == language and f.label.loan == loan for f in wold()]]
            rows.append([language, kind, len(own), own.mean(), own.std(), (own > 0).mean()])
            axes.hist(own.clip(-3, 3), np.linspace(-3, 3, 49), alpha=0.6, label=kind)
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set(title=language, xlabel="entropy difference, bits a sound")
        axes.legend()
    show(rows, "language", "held-out words", "number", "mean", "SD", "share above 0")


def augmented(args, figure):
    runs = {way or "none": args.kept(augmented_folds)(args.model, way) for way in AUGMENTED}
    rows = zip(runs.items(), AUGMENTED.values(), strict=True)
    show(
        [[way, *mean(run), paper] for (way, run), paper in rows], "added", *MEASURES, "published F1"
    )
    series = {way: [f1 for *_, f1 in run.values()] for way, run in runs.items()}
    bars(axes := figure.subplots(), list(runs["none"]), series)
    axes.set_xlabel("F1, by what is added to the loans")


EXPERIMENTS = {f.__name__: f for f in (real, seeded, factors, dominant, entropies, augmented)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("experiments", nargs="+", choices=EXPERIMENTS)
    add("--figures", type=Path, default=Path(), help="the folder for the figures")
    add("--cache", type=Path, help="a folder that keeps the runs; empty it when the code changes")
    add("--model", default="competing-transformer", help="for entropies and augmented")
    add("--german", type=Path, default=Path(os.environ.get("SABOR_MIRROR", ""), "german.tsv"))
    args = parser.parse_args()
    memory = Memory(args.cache, verbose=0)
    args.kept = cache(lambda function: cache(memory.cache(function)))
    for name in args.experiments:
        figure = Figure((11, 4.5), layout="constrained")
        EXPERIMENTS[name](args, figure)
        figure.savefig(args.figures / f"{name}.png", dpi=110)


if __name__ == "__main__":
    main()

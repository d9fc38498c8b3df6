"""The data and the protocol that the monolingual benchmarks share."""

import csv
from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
from tabulate import tabulate

from sabor.datasets.sources import fetch
from sabor.datasets.upstream import table, wold_words
from sabor.evaluation.scores import count
from sabor.learn.folds import deal
from sabor.sounds.segments import clean, letters
from sabor.wordlist import Form, Label, Wordlist

MEASURES = ("precision", "recall", "f1")


@cache
def wold():
    """WOLD's 41 languages. As in the papers, a loan is a word that is "clearly borrowed"."""
    folder = fetch("wold")
    languages = [row["ID"] for row in table(folder, "languages")]
    concepts = {row["Concepticon_ID"] for row in table(folder, "parameters")}
    forms = []
    for word in wold_words(folder, languages, concepts):
        label = Label(word.score == 1)
        if label.loan and word.borrowings:
            label = Label(True, word.borrowings[0].donor, word.borrowings[0].word)
        if sounds := clean(word.segments):
            meaning = word.concepticon_id
            names = word.upstream_id, word.language, meaning, word.form
            forms.append(Form(*names, word.segments, sounds, meaning, label=label))
    return Wordlist(tuple(forms))


def without_concepts(wordlist):
    return Wordlist(tuple(replace(form, concept="", concepticon_id="") for form in wordlist))


def tuning_languages():
    """Every other language: those on which the default method's settings were chosen."""
    return wold().languages[::2]


def emakhuwa(part):
    """The `train` or `test` words. Every other column of these files gives the label away."""
    path = fetch("emakhuwa") / f"datasets/loanwords/data/ML/{part}.csv"
    with path.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    forms = []
    for number, row in enumerate(rows):
        spelt = letters(row["word"])
        label = Label(True, "Portuguese", row["reference"]) if row["label"] == "1" else Label(False)
        forms.append(
            Form(f"{part}-{number}", "Emakhuwa", "", row["word"], spelt, spelt, label=label)
        )
    return Wordlist(tuple(forms))


def folds(wordlist, by="row", k=10, seed=2020):
    """A fold for each word, language by language. By `form`, equal forms share one."""
    numbers = {}
    for forms in wordlist.by_language.values():
        keys = [form.id if by == "row" else form.sounds for form in forms]
        numbers |= zip((form.id for form in forms), deal(keys, k, seed), strict=True)
    return np.array([numbers[form.id] for form in wordlist])


def by_language(wordlist, predictions, numbers):
    """Each language's precision, recall and F1, averaged over its folds as in the papers."""
    verdicts = defaultdict(lambda: defaultdict(list))
    for form, prediction, fold in zip(wordlist, predictions, numbers, strict=True):
        if fold >= 0:
            verdicts[form.language][fold].append((form.label.loan, prediction.detected))
    scores = {}
    for language, parts in verdicts.items():
        tallies = [count(*zip(*part, strict=True)) for part in parts.values()]
        scores[language] = [np.mean([getattr(t, name) for t in tallies]) for name in MEASURES]
    return scores


def mean(scores):
    return np.mean(list(scores.values()), axis=0).tolist()


def show(rows, *headers):
    print(tabulate(rows, headers, "github", floatfmt=".3f", missingval=""), end="\n\n", flush=True)

"""The review round, with WOLD's labels as the reviewer.

    python benchmarks/detect_review.py

F1 on the words not yet reviewed, after 0, 25, 50 and 100 verdicts a language: in the workbook's
order, and at random. The workbook asks about hard words, which alone makes the rest look better,
so `untaught` scores the same remaining words by the first run, which had no verdict.
"""

import random
from dataclasses import replace
from statistics import fmean

from detect_contacts import is_from, model_for, recipients

from sabor.detect import build_detector
from sabor.evaluation.folds import without_labels
from sabor.evaluation.loans import score_loans
from sabor.experiments.tables import show
from sabor.report import review_order
from sabor.wordlist import Label, Wordlist

DONORS = ("Spanish", "Russian", "English")
VERDICTS = (25, 50, 100)


def detect(donor, wordlist, taught=None):
    taught = taught or without_labels(wordlist)
    return build_detector(taught, [donor], model=model_for(donor)).fit(taught).analyse(taught)


def scored(donor, wordlist, predictions):
    """By language. A word that WOLD doubts counts as no loan."""
    pairs = {language: [] for language in wordlist.languages}
    for form, found in zip(wordlist, predictions, strict=True):
        label = Label(True, donor) if is_from(donor, form) else form.label or Label(False)
        pairs[form.language].append((replace(form, label=label), found))
    return pairs


def at_random(analysis):
    left = [form for form in analysis.wordlist if not form.label]
    return random.Random(1).sample(left, len(left))


def remaining(donor, wordlist, analysis, asked):
    languages = scored(donor, wordlist, analysis.predictions).values()
    return [
        score_loans((v for v in some if v[0].id not in asked), [donor]).f1 for some in languages
    ]


def review(donor, wordlist, first, order):
    analysis, asked, done = first, set(), 0
    for total in VERDICTS:
        queue = order(analysis)
        for language in wordlist.languages:
            asked.update([form.id for form in queue if form.language == language][: total - done])
        answers = (
            replace(form, label=(form.label or Label(False)) if form.id in asked else None)
            for form in wordlist
        )
        analysis, done = detect(donor, wordlist, Wordlist(tuple(answers))), total
        yield total, [remaining(donor, wordlist, run, asked) for run in (analysis, first)]


def main():
    scores = {total: [[], [], [], []] for total in (0, *VERDICTS)}
    for donor in DONORS:
        wordlist = recipients(donor)
        first = detect(donor, wordlist)
        for column in scores[0]:
            column += remaining(donor, wordlist, first, ())
        for place, order in ((0, review_order), (2, at_random)):
            for total, (taught, untaught) in review(donor, wordlist, first, order):
                scores[total][place] += taught
                scores[total][place + 1] += untaught
    rows = [[total, *map(fmean, columns)] for total, columns in scores.items()]
    show(["verdicts", "workbook", "untaught", "random", "untaught"], rows, ".3f")


if __name__ == "__main__":
    main()

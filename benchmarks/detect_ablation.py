"""What each part of `detect` earns: mean F1 on the contact languages without it.

    python benchmarks/detect_ablation.py

Evidence is left out by fitting the combiner again. The other parts are taken from the detector
as it runs, under the full model.
"""

from dataclasses import replace
from functools import cache
from statistics import fmean
from unittest.mock import patch

import numpy as np
from detect_data import CONTACTS, model_without, recipients, scored
from scipy.special import logit

from sabor.detect import adaptation, build_detector, detector, judging
from sabor.detect.combiner import Combiner
from sabor.detect.features import unsquash
from sabor.evaluation.folds import without_labels
from sabor.evaluation.loans import score_loans
from sabor.experiments.tables import show

EVIDENCE = {
    "shape of the alignment": (
        "matched", "coverage", "donor coverage", "prefix", "suffix", "prefix marked",
        "suffix marked", "compound", "dropped", "added", "lost", "likeness", "consonants kept",
        "consonants changed",
    ),
    "how foreign a word sounds": ("foreign", "strange"),
    "loans among synonyms, neighbours and equal forms": (
        "neighbours", "equal form", "synonym", "synonyms", "source here",
    ),
    "what other languages borrowed": (
        "asked elsewhere", "meaning elsewhere", "use elsewhere", "source elsewhere",
    ),
}  # fmt: skip


def posterior(_combiner, evidence):
    """The generative model's own verdict."""
    return unsquash(evidence["posterior"])


def entries(change):
    def apply(found):
        found.lexicons = [
            replace(each, entries=tuple(filter(None, map(change, each.entries))))
            for each in found.lexicons
        ]

    return apply


def setting(name, value):
    return lambda found: setattr(found, name, value(getattr(found, name)))


PARTS = {
    "loan rates of concepts": setting(
        "model", lambda model: replace(model, concepts=dict.fromkeys(model.concepts, logit(0.18)))
    ),
    "frequent words": entries(lambda entry: entry if entry.glosses else None),
    "guessed senses of frequent words": entries(lambda entry: replace(entry, senses={})),
    "reading by letters": entries(lambda entry: replace(entry, spelt=())),
    "neighbouring concepts": setting("neighbours", lambda _: {}),
    "search of the whole lexicon": setting("floor", lambda floor: floor + np.inf),
}
PATCHES = {
    "learning the channel": {"_STRENGTH": 1e9, "_PLACED": 1e9, "_EDITS": 1e9},
    "adaptation by a sound's place": {"_PLACED": 1e9},
    "affixes": {"_PREFIX": (-50, -50), "_SUFFIX": (-50, -50)},
}


@cache
def lists(donor):
    return recipients(donor), without_labels(recipients(donor))


def measure(change=None, evidence=()):
    scores = []
    for donor in CONTACTS:
        wordlist, plain = lists(donor)
        found = build_detector(plain, [donor], model=model_without(donor, evidence), jobs=1)
        if change:
            change(found)
        verdicts = scored(wordlist, found.predict(plain)).values()
        scores += [score_loans(some, [donor]).f1 for some in verdicts]
    return fmean(scores[:7]), fmean(scores[7:])


def main():
    searches = {}

    def search_once(sample, *rest):
        if sample.name not in searches:
            searches[sample.name] = judging.search_language(sample, *rest)
        return searches[sample.name]

    with patch.object(detector, "search_language", search_once):
        rows = [["nothing", *measure()]]
        rows += [[name, *measure(evidence=features)] for name, features in EVIDENCE.items()]
        with patch.object(Combiner, "log_odds", posterior):
            rows.append(["the combiner", *measure()])
        with patch.object(judging, "with_compounds", lambda judgements, _: judgements):
            rows.append(["the rule for compounds", *measure()])
    rows += [[name, *measure(change)] for name, change in PARTS.items()]
    for name, constants in PATCHES.items():
        with patch.multiple(adaptation, **constants):
            rows.append([name, *measure()])
    show(["without", "Spanish", "others"], rows, ".3f")


if __name__ == "__main__":
    main()

"""Make sabor/monolingual/weights.json, the default method's starting point, from WOLD.

The weights of the clues come from every other language, so that the rest can test them. The
leaning of each concept towards loans comes from all 41, and serves only lists of one language.
"""

import json
from collections import defaultdict
from importlib.resources import files

import numpy as np
from monolingual_data import tuning_languages, wold

from sabor.learn.logistic import fit_logistic
from sabor.monolingual.combine import centred
from sabor.monolingual.elsewhere import clues_from_elsewhere
from sabor.monolingual.folds import NOT_JUDGED, Folds, Vocabulary
from sabor.monolingual.stacked import all_clues


def taught_whole(forms):
    """One model, taught by all words but the first, which it judges."""
    return Folds.of(forms, np.r_[0, np.full(len(forms) - 1, NOT_JUDGED)])


def usual_weights(clues, vocabularies):
    """One regression over the languages, with an intercept for each: weight and spread by clue."""
    table = np.vstack([centred(one, 0) for one in clues])
    sizes = [len(vocabulary.words) for vocabulary in vocabularies]
    intercepts = np.repeat(np.eye(len(sizes)), sizes, axis=0)
    loans = np.concatenate([vocabulary.loans[:, 0] for vocabulary in vocabularies])
    spreads = table.std(axis=0)
    pull = np.r_[30 * spreads**2, np.full(len(sizes), 0.01)]
    weights = fit_logistic(np.c_[table, intercepts], loans, precision=pull)
    pairs = np.c_[weights[: len(spreads)], spreads].round(3).tolist()
    return dict(zip(clues[0], pairs, strict=True))


def concept_leanings(languages):
    """The clue `meaning elsewhere` for a language that is not in WOLD."""
    sums = defaultdict(lambda: np.array([0.0, 1.0]))
    for language in languages:
        rate = language.loan.mean()
        for concept, loan in zip(language.concepts, language.loan, strict=True):
            sums[concept] += loan - rate, rate * (1 - rate)
    return {key: round(a / b, 2) for key, (a, b) in sorted(sums.items()) if key}


def main():
    languages = {name: taught_whole(forms) for name, forms in wold().by_language.items()}
    elsewhere = dict(zip(languages, clues_from_elsewhere(list(languages.values())), strict=True))
    tuned = {name: Vocabulary.of(languages[name]) for name in tuning_languages()}
    every = [all_clues(languages[name], tuned[name], elsewhere[name]) for name in tuned]
    fitted = {
        "all": usual_weights(every, tuned.values()),
        "concepts": concept_leanings(languages.values()),
    }
    lines = (f' "{name}": {json.dumps(part)}' for name, part in fitted.items())
    target = files("sabor.monolingual").joinpath("weights.json")
    target.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()

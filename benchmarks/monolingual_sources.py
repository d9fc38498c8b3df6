"""The guess at a loan's source word: its weights, and how it does on WOLD's loans from Spanish.

    python benchmarks/monolingual_sources.py spanish spanish-few spanish-bare
    python benchmarks/monolingual_sources.py weights

`weights` fits on Emakhuwa's training words and on every other language that has many loans from
Spanish. The rest of those languages are scored, in three folds: `spanish` learns from the other
two, `spanish-few` from 30 of their pairs, and `spanish-bare` hides the words' meanings.
"""

import argparse
from functools import cache

import numpy as np
from monolingual_data import show, wold
from monolingual_emakhuwa import inner_trials, parted, sources
from scipy.optimize import minimize
from scipy.special import log_softmax

from sabor.lexicons.lexicon import meaning
from sabor.monolingual.donor import Donor, spelt
from sabor.monolingual.guessing import WEIGHTS, Guesser
from sabor.monolingual.lookalikes import find_lookalikes

MANY, FEW = 100, 30  # pairs
FOLDS = 3
PULL = 0.1  # of each weight towards 0, since some clues say nearly the same


@cache
def spanish():
    return Donor.named("Spanish")


def borrowers():
    """For each language with many loans from Spanish, its words and its pairs."""
    found = []
    for forms in wold().by_language.values():
        loans = (f for f in forms if f.label.source and f.label.donor == "Spanish")
        pairs = sorted({(f.tokens, tuple(spelt(f.label.source))) for f in loans})
        if len(pairs) >= MANY:
            found.append((forms, pairs))
    return found


def spanish_trials(languages, meanings=True):
    trials = []
    for forms, pairs in languages:
        concepts = [meaning(form) if meanings else "" for form in forms]
        alike = find_lookalikes([form.tokens for form in forms], concepts, spanish().lexicons)
        trials += [(*parted(pairs, FOLDS, fold), spanish(), alike) for fold in range(FOLDS)]
    return trials


def with_few_pairs(trials):
    return [(taught[:: len(taught) // FEW][:FEW], *rest) for taught, *rest in trials]


def weights():
    """The weights under which the right candidates are likeliest."""
    trials, choices = spanish_trials(borrowers()[::2]), []
    for taught, held, *donor in [*inner_trials(range(4)), *trials, *with_few_pairs(trials)]:
        offered = map(Guesser(taught, *donor).candidates, [word for word, _ in held])
        for (words, clues), (_, source) in zip(offered, held, strict=True):
            if "".join(source) in words:
                choices.append((clues, words.index("".join(source))))

    def loss(x):
        value, slope = PULL * x @ x / 2, PULL * x
        for clues, right in choices:
            logs = log_softmax(clues @ x)
            value, slope = value - logs[right], slope + np.exp(logs) @ clues - clues[right]
        return value, slope

    fitted = minimize(loss, np.zeros(2 * len(WEIGHTS)), jac=True).x.reshape(-1, 2).round(2)
    rows = zip(WEIGHTS, *fitted.T, strict=True)
    show(rows, "clue", "with doubtful lookalikes", "with trusted ones")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    choices = ["spanish", "spanish-few", "spanish-bare", "weights"]
    parser.add_argument("what", nargs="+", choices=choices)
    for what in parser.parse_args().what:
        if what == "weights":
            weights()
        else:
            trials = spanish_trials(borrowers()[1::2], meanings=what != "spanish-bare")
            sources(with_few_pairs(trials) if what == "spanish-few" else trials)


if __name__ == "__main__":
    main()

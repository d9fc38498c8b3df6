"""What each kind of evidence earns: the trees are grown again without it.

    python benchmarks/detect_ablation.py

Each area is judged by trees from the other three. The evidence is gathered once, with the sound
weights of all areas and the loan rates of other families, so compare the rows only with each other.
"""

from statistics import fmean

import numpy as np
from detect_data import AREA_OF, AREAS, FAMILIES, lists

from sabor._util.parallel import Workers
from sabor.detect.train import Training, loan_trees
from sabor.detect.weighed import GROUPS, LOAN_FEATURES
from sabor.experiments.tables import show


def main():
    examples = Training(list(lists().values())).examples
    whole = {wordlist.languages: name for name, wordlist in lists().items()}
    areas_of = {}
    for name, wordlist in lists().items():
        for language in wordlist.languages:
            areas_of.setdefault(language, set()).add(AREA_OF[name])
    scored = {whole[e.languages]: e for e in examples if e.kind == "whole"}

    def figures(log_odds):
        scores, losses = {}, []
        for name, each in scored.items():
            known = ~np.isnan(each.loan)
            loan, odds = each.loan[known] == 1, log_odds[name][known]
            scores[name] = 2 * np.sum(loan & (odds >= 0)) / (loan.sum() + np.sum(odds >= 0))
            losses += np.logaddexp(0, np.where(loan, -odds, odds)).tolist()
        wold = [score for name, score in scores.items() if name not in FAMILIES]
        return fmean(wold), fmean(scores[name] for name in FAMILIES), fmean(losses)

    guesses = {name: each.weighing.of_words["first guess"] for name, each in scored.items()}
    rows = [["the trees", *figures(guesses)]]
    tables = {name: each.weighing.tables(each.weighing.guess)[0] for name, each in scored.items()}
    others = {
        area: [e.rows[0] for e in examples if not any(area in areas_of[x] for x in e.languages)]
        for area in AREAS
    }
    for group, names in {"nothing": [], **GROUPS}.items():
        kept = [name for name in LOAN_FEATURES if name not in names]
        tasks = {area: (others[area], kept) for area in AREAS}
        trees = dict(Workers(-1, processes=False).map(loan_trees, AREAS, tasks.get, group))
        log_odds = {n: t["caution"] + trees[AREA_OF[n]].log_odds(t) for n, t in tables.items()}
        rows.append([group, *figures(log_odds)])
        if group == "nothing":  # this is added to what the trees say
            unrecorded = {name: log_odds[name] - t["on record"] for name, t in tables.items()}
            rows.append(["the word's own record", *figures(unrecorded)])
    show(["without", "WOLD", "families", "log loss"], rows, ".3f")


if __name__ == "__main__":
    main()

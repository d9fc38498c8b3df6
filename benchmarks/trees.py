"""Whether taking loans out gives better trees, on IE-CoR and UraLex.

    python benchmarks/trees.py iecor/cldf uralex/cldf

The folders are the CLDF datasets lexibank/iecor and lexibank/uralex. `detect` runs with no labels
and no donor named; with `--keep FOLDER` its reports stay there and are used again.

Cognate sets are automatic. The distance of two languages is the share of their common concepts for
which they have no word in one set, and the tree is joined by neighbours. A loan is missing data.

- GQD, the generalised quartet distance: of the quartets that Glottolog resolves, the share that
  the tree resolves otherwise (Pompei, Loreto and Tria 2011).
- Delta: 0 where the distances fit a tree, 1 where they fit none (Holland and others 2002).

Both are taken over a seeded sample of quartets. The intervals are of the difference from all
words, over samples of concepts. As a control, as many words as sabor took out go at random.
"""

import argparse
import csv
import random
import tempfile
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path

import numpy as np

from sabor.catalogs import glottolog
from sabor.cli import main as sabor
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.report.trees.cognates import automatic_sets
from sabor.report.trees.matrix import Matrix

QUARTETS = 50_000
RESAMPLES = 200


def experts_loans(folder, words):
    """IE-CoR marks whole cognate sets; UraLex marks words, and clear and probable ones count."""
    if not (folder / "loans.csv").exists():
        return {word.id for word in words if word.label and word.label.loan}
    with (folder / "loans.csv").open(encoding="utf-8", newline="") as table:
        borrowed = {row["Cognateset_ID"] for row in csv.DictReader(table)}
    return {word.id for word in words if word.cognate_set in borrowed}


def sabors_loans(folder, reports):
    report = reports / f"{folder.resolve().parent.name}.tsv"
    if not report.exists():
        with redirect_stdout(StringIO()):
            if sabor(["detect", str(folder), "--labels", "ignore", "--output", str(report)]):
                raise SystemExit(1)
    found = read_wordlist(report, keep_output=True, labels="ignore")
    return {word.id for word in found if word.cells["DETECTED"] == "1"}


def by_concept(words, loans, languages, concepts):
    """For each concept and pair of languages: whether they share a set, and whether we can tell."""
    matrix = Matrix.of((word, word.id in loans) for word in words)
    shared, known = np.zeros((2, len(concepts), len(languages), len(languages)), np.float32)
    for n, concept in enumerate(concepts):
        if characters := matrix.concepts.get(concept):
            present = np.array([[name in c.present for name in languages] for c in characters])
            told = present.any(axis=0)
            shared[n], known[n] = present.T @ present, np.outer(told, told)
    return shared, known


def neighbour_joining(distances):
    """The number of edges between each two leaves of the tree (Saitou and Nei 1987)."""
    size = len(distances)
    distances, edges, depths = distances.astype(float), np.zeros((size, size)), np.zeros(size)
    groups = [[leaf] for leaf in range(size)]
    while len(groups) > 1:
        sums = distances.sum(axis=1)
        cost = (len(groups) - 2) * distances - sums[:, None] - sums
        np.fill_diagonal(cost, np.inf)
        a, b = sorted(np.unravel_index(cost.argmin(), cost.shape))
        depths[groups[a] + groups[b]] += 1
        edges[np.ix_(groups[a], groups[b])] = depths[groups[a], None] + depths[groups[b]]
        distances[a] = distances[:, a] = (distances[a] + distances[b] - distances[a, b]) / 2
        distances = np.delete(np.delete(distances, b, 0), b, 1)
        groups[a] += groups.pop(b)
    return edges + edges.T


def pairings(distances, quartets):
    """The three sums of the four-point condition. In a tree, the least pairs the sisters."""
    a, b, c, d = quartets.T
    pairs = ((a, b, c, d), (a, c, b, d), (a, d, b, c))
    return np.stack([distances[w, x] + distances[y, z] for w, x, y, z in pairs], axis=1)


def measure(tables, weights, quartets, truth):
    shared, known = (np.tensordot(weights, table, 1) for table in tables)
    distances = 1 - shared / np.maximum(known, 1)
    np.fill_diagonal(distances, 0)
    resolved = truth.min(axis=1) < truth.max(axis=1)
    ours = pairings(neighbour_joining(distances), quartets[resolved]).argmin(axis=1)
    least, middle, most = np.sort(pairings(distances, quartets), axis=1).T
    delta = (most - middle) / np.maximum(most - least, 1e-9)
    return np.mean(ours != truth[resolved].argmin(axis=1)), delta.mean()


def compare(folder, reports):
    words = read_wordlist(folder)
    experts, found = experts_loans(folder, words), sabors_loans(folder, reports)
    lineages = {
        name: set(place.lineage)
        for name, forms in words.by_language.items()
        if (place := glottolog.languoid(forms[0].glottocode)) and place.level != "family"
    }
    words = words.where(lambda word: word.language in lineages)
    ids = [word.id for word in words]
    experts, found = experts.intersection(ids), found.intersection(ids)
    sets = automatic_sets(words)
    words = [replace(word, cognate_set=sets[word.id]) for word in words]
    languages, concepts = sorted(lineages), sorted({word.concept for word in words})

    draw = np.random.default_rng(0)
    quartets = draw.random((QUARTETS, len(languages))).argpartition(4, axis=1)[:, :4]
    # The more ancestors two languages share, the nearer they are.
    nearness = np.array([[len(lineages[a] & lineages[b]) for b in languages] for a in languages])
    truth = pairings(-nearness, quartets)
    samples = draw.multinomial(len(concepts), [1 / len(concepts)] * len(concepts), RESAMPLES)
    weights = np.vstack([np.ones(len(concepts)), samples]).astype(np.float32)

    taken = {
        "none": set(),
        "sabor's loans": found,
        "as many at random": set(random.Random(0).sample(ids, len(found))),
        "the experts' loans": experts,
    }
    scores = {}
    for name, loans in taken.items():
        tables = by_concept(words, loans, languages, concepts)
        scores[name] = np.array([measure(tables, row, quartets, truth) for row in weights])
    print(
        f"\n{folder}: {len(languages)} languages, {len(concepts)} concepts, {len(words):,} words; "
        f"{len(found & experts):,} of sabor's loans are the experts' too"
    )
    rows = []
    for name, score in scores.items():
        low, high = np.percentile((score - scores["none"])[1:], [2.5, 97.5], axis=0)
        gqd, delta = ((score[0, n], f"{low[n]:+.3f} to {high[n]:+.3f}") for n in (0, 1))
        rows.append([name, len(taken[name]), *gqd, *delta])
    show(["Taken out", "Words", "GQD", "change, 95%", "Delta", "change, 95%"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for folder in args.folders:
            compare(folder, args.keep or Path(scratch))

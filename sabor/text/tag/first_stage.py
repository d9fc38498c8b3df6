"""Fit the judge of single words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from sabor._util.progress import progress
from sabor.errors import SaborError
from sabor.learn.network import Network
from sabor.learn.trees import Trees
from sabor.text.tag import features
from sabor.text.tag.context import Passage
from sabor.text.tag.corpus import Mention
from sabor.text.tag.judge import Judge
from sabor.text.tag.memory import UNSEEN, Memory
from sabor.text.tag.model import corpus_free_model

FOLDS = 5
# Of each word with one label and case, only so many uses teach. Otherwise the few common
# borrowings would drown out the rare ones, which are what new words are like.
_USES = 6
_USES_AS_IF_NEW = 2  # these are shown again with the memory blank, and again with the case hidden
_DECAY = 0.5
_EPOCHS = 12
_TREE_SETTINGS = {
    "num_iterations": 150,
    "learning_rate": 0.13,
    "num_leaves": 16,
    "feature_fraction": 0.25,
    "lambda_l2": 3.0,
    "max_bin": 31,
    "extra_trees": True,
}


class Shares(NamedTuple):
    """Of the main source's log-odds. The rest is that of the networks fitted to the corpus."""

    trees: float
    corpus_free: float


class LabelledSentence(NamedTuple):
    passage: Passage
    mentions: Sequence[Mention]
    memory: Memory  # of all other sentences
    places: list[int]  # of its candidates
    fold: int


Case = tuple[LabelledSentence, int]  # a candidate, by its place in a sentence


def targets_of(cases: Sequence[Case], sources: Sequence[str]) -> np.ndarray:
    """For each candidate and source, whether the corpus marks it as from there."""
    targets = np.zeros((len(cases), len(sources)), bool)
    for number, (sentence, at) in enumerate(cases):
        for start, end, source in sentence.mentions:
            targets[number, sources.index(source)] |= start <= at < end
    return targets


def fit_judge(
    cases: Sequence[Case], targets: np.ndarray, columns: list[str], shares: Shares
) -> tuple[Judge, np.ndarray]:
    """The judge, and each candidate's log-odds from the part of it that never saw that sentence.

    The second stage is fitted to those, so that its probabilities hold for new text.
    """
    folds = np.array([sentence.fold for sentence, _ in cases])
    if not cases or min(len(set(folds[targets[:, 0] == kind])) for kind in (True, False)) < 2:
        raise SaborError(
            "too few sentences of the corpus have different foreign-looking words, marked and "
            "unmarked; check the language, and that blank lines part the sentences"
        )
    kept = [features.COLUMNS.index(name) for name in columns]
    described = progress(cases, "Describing words")
    rows = np.array([features.row(s.passage, at, s.memory) for s, at in described], float)[:, kept]

    # With no memory to recall the common borrowings, the judge must learn them as well.
    usual = _a_few_uses(cases, targets, _USES if UNSEEN.keys() & columns else len(cases))
    again = _a_few_uses(cases, targets, _USES_AS_IF_NEW)
    hidden = np.array([_with_case_hidden(*cases[number]) for number in again], float)[:, kept]
    as_if_new = np.vstack([rows[again], hidden])
    for name in UNSEEN.keys() & columns:
        as_if_new[:, columns.index(name)] = UNSEEN[name]
    shown, origins = np.vstack([rows[usual], as_if_new]), np.array([*usual, *again, *again])

    judges, odds = [], np.zeros(targets.shape)
    for fold in progress(range(FOLDS), "Training"):
        others = folds[origins] != fold
        judges.append(_judge(columns, shown[others], targets[origins[others]], shares, fold))
        odds[folds == fold] = judges[-1].odds(rows[folds == fold])
    return Judge.mean_of(judges), odds


def _a_few_uses(cases: Sequence[Case], targets: np.ndarray, most: int) -> list[int]:
    """The numbers of up to `most` cases, drawn at random, for each word, case and label."""
    uses: Counter[tuple[object, ...]] = Counter()
    chosen = []
    for number in np.random.default_rng(0).permutation(len(cases)).tolist():
        sentence, at = cases[number]
        word = sentence.passage.words[at]
        kind = word.stem, word.case == "lower", word.native, targets[number].tobytes()
        uses[kind] += 1
        if uses[kind] <= most:
            chosen.append(number)
    return sorted(chosen)


def _with_case_hidden(sentence: LabelledSentence, at: int) -> list[float]:
    """Such rows teach to tell names from borrowings by other signs than capitals."""
    return features.row(sentence.passage.without_case, at, sentence.memory)


def _judge(
    columns: list[str], rows: np.ndarray, targets: np.ndarray, shares: Shares, seed: int
) -> Judge:
    main = np.eye(targets.shape[1])[0]
    network = Network.fit(rows, targets, seed, decay=_DECAY, epochs=_EPOCHS)
    networks = [network.scaled(1 - main * sum(shares))]
    trees, met = None, rows
    if shares.trees:
        table, weights = dict(zip(columns, rows.T, strict=True)), np.ones(len(rows))
        settings: dict[str, Any] = _TREE_SETTINGS | {"seed": seed}
        grown = Trees.fit(table, targets[:, 0], weights, rising=features.RISING, **settings)
        trees = Trees.sum_of([grown], shares.trees)
    if shares.corpus_free:
        general = corpus_free_model().judge
        spread = np.array([[name == other for other in general.columns] for name in columns])
        network = replace(general.network, hidden=spread @ general.network.hidden)
        networks.append(network.scaled(main * shares.corpus_free))
        met = np.vstack([rows, general.limits @ spread.T])
    limits = np.array([met.min(axis=0), met.max(axis=0)])
    return Judge(columns, limits, Network.sum_of(networks), trees)

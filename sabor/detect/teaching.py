"""What the list's own labels add to the general model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from sabor.detect.donor_index import Neighbours
from sabor.detect.features import squash
from sabor.detect.judgement import Judgement
from sabor.detect.opinion import Opinion
from sabor.detect.recipient import Recipient
from sabor.monolingual.grams import numbered
from sabor.monolingual.sounds import foreign_log_odds

_FEWEST = 5  # labels of each kind, below which nothing is refitted
# Unlabelled words hold the fit to the general model. Without them, a user who labels loans and
# little else would teach that every word is a loan.
_ANCHOR = 0.1
_EQUAL_FORM = 2.5  # log-odds; the same form is nearly always the same word
_SHARED, _OWN = 8.0, 25.0  # penalties on the weights that languages share, and on their own
# Languages differ in these: for instance, in whether a compound with a loan in it counts as one.
_OWN_FEATURES = ("coverage", "compound", "prefix", "suffix", "source here", "best is gloss")


@dataclass(frozen=True)
class Lesson:
    """One language's words with labels of 1, 0 or NaN."""

    words: Recipient
    log_odds: np.ndarray  # of the general model
    evidence: Mapping[str, np.ndarray]
    lent: np.ndarray  # by one of the donors
    loan: np.ndarray  # from anywhere


def _surprise(group: np.ndarray, words: Recipient, errors: np.ndarray) -> np.ndarray:
    """By how much the labels of other forms in a word's group belie the general model."""
    own = numbered(zip(group.tolist(), words.shape.tolist(), strict=True))
    known = ~np.isnan(errors)
    total, count = (
        np.bincount(group, values)[group] - np.bincount(own, values)[own]
        for values in (np.where(known, errors, 0), known)
    )
    return total / (count + 1)


def prepare(
    opinions: Sequence[Opinion], judgement: Judgement, lent: np.ndarray, loan: np.ndarray
) -> Lesson:
    """Each word's evidence for its likeliest donor, and what the labels say of its sounds."""
    words, log_odds = opinions[0].contact.words, logit(judgement.lent)
    donor, word = judgement.whose.argmax(0), np.arange(len(words))
    seen = {
        name: np.array([o.evidence[name] for o in opinions], float)[donor, word]
        for name in opinions[0].evidence
    }
    entry = np.array([sources.entry for sources in judgement.sources])[donor, word]
    errors = lent - expit(log_odds)
    seen["same source"] = _surprise(numbered(entry * len(opinions) + donor), words, errors)
    seen["general"] = squash(2 * log_odds)

    def sounds(labels: np.ndarray) -> np.ndarray:
        given = [None if np.isnan(label) else bool(label) for label in labels]
        odds = foreign_log_odds(words.tokens, given)
        return odds.clip(-7, 7)

    seen["sounds"] = sounds(lent)
    seen["any sounds"] = seen["sounds"] if np.array_equal(lent, loan, True) else sounds(loan)
    return Lesson(words, log_odds, seen, lent, loan)


def _by_meaning(
    lessons: Sequence[Lesson], errors: Sequence[np.ndarray], neighbours: Neighbours
) -> dict[str, np.ndarray]:
    """Surprises at a word's concept in other languages, and at its neighbours in its own."""
    keys = {key: i for i, key in enumerate(sorted({k for s in lessons for k in s.words.meanings}))}
    links = [(i, keys[n]) for key, i in keys.items() for n in neighbours.get(key, ()) if n in keys]
    rows, columns = np.array(links, np.int64).reshape(-1, 2).T
    near = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(keys), len(keys)))
    concepts = [np.array([keys[key] for key in lesson.words.meanings]) for lesson in lessons]
    sums = [
        np.column_stack([np.bincount(c, v, len(keys)) for v in (np.nan_to_num(e), ~np.isnan(e))])
        for c, e in zip(concepts, errors, strict=True)
    ]
    everywhere = sum(sums)

    def mean(totals: np.ndarray) -> np.ndarray:
        return totals[:, 0] / (totals[:, 1] + 3)

    pairs = list(zip(sums, concepts, strict=True))
    return {
        "concept labels": np.concatenate([mean((everywhere - own)[c]) for own, c in pairs]),
        "neighbour labels": np.concatenate([mean((near @ own)[c]) for own, c in pairs]),
    }


def _refit(
    shared: Mapping[str, np.ndarray],
    own: Sequence[str],
    language: np.ndarray,
    offset: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """A logistic regression on top of `offset`, with shared weights and each language's own."""
    from scipy.optimize import minimize

    table = np.column_stack(list(shared.values()))
    # Only doubtful words move the fit, so features are centred where those lie.
    doubt = expit(offset) * expit(-offset)
    table -= np.average(table, axis=0, weights=doubt)
    table /= np.sqrt(np.average(table**2, axis=0, weights=doubt)) + 0.05
    ones = np.ones((len(table), 1))
    local = np.hstack([2 * ones, table[:, [list(shared).index(name) for name in own]]])
    table = np.hstack([2 * ones, table])
    size, width = table.shape[1], local.shape[1]
    starts = np.flatnonzero(np.diff(language, prepend=-1))
    penalty = np.repeat([_SHARED, _OWN], [size, len(starts) * width])

    def odds(x: np.ndarray) -> np.ndarray:
        return (
            offset
            + table @ x[:size]
            + np.einsum("wf,wf->w", local, x[size:].reshape(-1, width)[language])
        )

    def loss(x: np.ndarray) -> tuple[float, np.ndarray]:
        z = odds(x)
        slope = weights * (expit(z) - labels)
        gradient = np.append(slope @ table, np.add.reduceat(local * slope[:, None], starts))
        return weights @ (
            np.logaddexp(0, z) - labels * z
        ) + penalty @ x**2 / 2, gradient + penalty * x

    return odds(minimize(loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B").x)


def _equal_forms(lesson: Lesson) -> np.ndarray:
    """From 1 where the same form is a labelled loan under other meanings to -1 where it is none."""
    shape, known = lesson.words.shape, ~np.isnan(lesson.lent)
    votes = np.bincount(shape, np.where(known, 2 * lesson.lent - 1, 0))
    return (votes / np.maximum(np.bincount(shape, known), 1))[shape]


def _enough(labels: np.ndarray) -> bool:
    return min(np.sum(labels == 1), np.sum(labels == 0)) >= _FEWEST


def teach(lessons: Sequence[Lesson], neighbours: Neighbours) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each language, the chance of a loan from the donors, and of one from elsewhere."""
    sizes = [len(lesson.words) for lesson in lessons]
    language = np.repeat(np.arange(len(lessons)), sizes)
    log_odds, lent, loan = (
        np.concatenate([getattr(lesson, name) for lesson in lessons])
        for name in ("log_odds", "lent", "loan")
    )
    seen = {
        k: np.concatenate([lesson.evidence[k] for lesson in lessons]) for k in lessons[0].evidence
    }
    share = np.concatenate([lesson.words.share for lesson in lessons])

    def fitted(
        features: Mapping[str, np.ndarray],
        own: Sequence[str],
        offset: np.ndarray,
        labels: np.ndarray,
    ) -> np.ndarray:
        errors = np.split(labels - expit(offset), np.cumsum(sizes)[:-1])
        features = {**features, **_by_meaning(lessons, errors, neighbours)}
        unknown = np.isnan(labels)
        targets = np.where(unknown, expit(offset), labels)
        return _refit(
            features, own, language, offset, targets, share * np.where(unknown, _ANCHOR, 1)
        )

    if _enough(lent):
        log_odds = fitted(seen, ("general", "sounds", *_OWN_FEATURES), log_odds, lent)
    elsewhere = np.zeros(len(lent))
    if _enough(other := np.where(lent == 1, np.nan, loan)):
        features = {name: seen[name] for name in ("any sounds", "concept", "compound", "length")}
        # A language with no such label gets no such verdict.
        found = np.bincount(language, other == 1) >= _FEWEST
        elsewhere = found[language] * expit(
            fitted(features, list(features), np.full(len(lent), -3.0), other)
        )
    twins = np.concatenate([_equal_forms(lesson) for lesson in lessons])
    lent_chance = expit((log_odds + _EQUAL_FORM * twins).clip(-14, 7))
    columns = (lent_chance, (1 - lent_chance) * elsewhere)
    return list(zip(*(np.split(column, np.cumsum(sizes)[:-1]) for column in columns), strict=True))

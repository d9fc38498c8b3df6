"""What the list's own labels add. A label is an origin that was observed.

It takes the place of the first belief in its word, so it reaches the other words by the same roads
as that would. The labels then also tilt the model, since each list draws its own line: say, around
compounds that contain a loan.
"""

import numpy as np
from scipy import sparse
from scipy.special import expit

from sabor.detect.context import mean_of_others
from sabor.detect.origin import Judge, Origins, Weighing
from sabor.detect.spread import Features
from sabor.learn.codes import joint
from sabor.learn.logistic import fit_logistic

INNER_FOLDS = 3
_FEWEST = 5  # labels of each kind, below which the model is not tilted
# Unlabelled words hold the fit to the general model. Without them, a user who labels loans and
# little else would teach that every word is a loan.
_ANCHOR = 0.1
_SHARED, _OWN = 8.0, 20.0  # precisions of the weights that languages share, and of their own
_PICKED = 20.0  # the scale of that column, which frees its weight from the prior
_EQUAL_FORM = 2.5  # log-odds; the same form is nearly always the same word
_OWN_FEATURES = (
    "general", "looks foreign", "boundaries", "pair: coverage", "pair: prefix", "pair: suffix",
    "pair: source here", "pair: tier", "part borrowed",
)  # fmt: skip
_FEATURES = (
    *_OWN_FEATURES, "sounds foreign", "concept", "concept elsewhere", "neighbouring concepts",
    "length", "strange", "synonym", "age", "loans with its first 4", "loans with its last 2",
    "loans with its last 3", "pair: total", "pair: same meaning", "pair: likeness",
    "pair: frequency", "pair: donor coverage", "pair: prefix marked", "pair: suffix marked",
    "pair: donor's weight", "pair: use elsewhere", "pair: consonants changed", "same source",
    "same concept", "pair: near meaning", "pair: foreign", "in families", "first guess",
    "pair: age there", "pair: direction", "pair: prior", "pair: screen", "pair: ratio per sound",
    "pair: source strange", "pair: wear", "relative length", "in a second family",
    "unlike its donor's word",
)  # fmt: skip
_BY_DONOR = 0.7  # the precision of what the labels add to a donor's weight


def supervised(weighing: Weighing, judge: Judge, loan: np.ndarray, donor: np.ndarray) -> Origins:
    """The origins, given labels by word and by pair. A labelled word's own are hidden from it."""
    word = weighing.sources.word
    by_word, by_pair = weighing.tables(weighing.guess)
    whose = judge.whose.log_odds(by_pair)
    if np.isnan(loan).all():
        return Origins(judge.log_odds(by_word), weighing.shares(whose))
    hidden_with = np.where(np.isnan(loan), -1, weighing.context.fold % INNER_FOLDS)
    found = Origins(np.zeros(len(loan)), np.zeros(len(word)))
    for fold in np.unique(hidden_with):
        asked = hidden_with == fold
        known = np.where(asked, np.nan, loan)
        by_word, _ = weighing.tables(np.where(np.isnan(known), weighing.guess, known))
        found.log_odds[asked] = _loans(weighing, by_word, judge.log_odds(by_word), known)[asked]
        tilted = _donors(weighing, whose, np.where(asked[word], np.nan, donor))
        found.share[asked[word]] = weighing.shares(tilted)[asked[word]]
    return found


def _loans(
    weighing: Weighing, table: Features, log_odds: np.ndarray, known: np.ndarray
) -> np.ndarray:
    context, labelled = weighing.context, ~np.isnan(known)
    if min(np.sum(known == 1), np.sum(known == 0)) >= _FEWEST:
        surprise = np.where(labelled, known - expit(log_odds), 0)
        entry = np.append(weighing.sources.entry + 1, 0)[weighing.claimant]
        entry *= table["pair: total"] > -1
        table = table | {
            "general": log_odds,
            "same source": mean_of_others(
                joint(context.language, entry), context.shape, surprise, labelled * (entry > 0), 1
            ),
            "same concept": mean_of_others(
                context.meaning, context.language, surprise, labelled * (context.meaning > 0), 3
            ),
        }
        columns = {name: np.arcsinh(table[name].clip(-12) / 2) for name in _FEATURES}
        targets = np.where(labelled, known, expit(log_odds))
        weights = context.share * np.where(labelled, 1, _ANCHOR)
        by_language = map(context.split, (expit(log_odds), labelled))
        picked = np.concatenate(list(map(_selectiveness, *by_language)))
        log_odds = _tilted(columns, context.language, log_odds, targets, weights, picked)
    votes = np.bincount(context.shape, np.where(labelled, 2 * known - 1, 0))
    return (
        log_odds
        + _EQUAL_FORM * (votes / np.maximum(np.bincount(context.shape, labelled), 1))[context.shape]
    )


def _selectiveness(chance: np.ndarray, labelled: np.ndarray) -> np.ndarray:
    """By word of one language: for a labelled one, how far those are from a fair sample.

    An author who marks the loans and a few inherited words does not say that most words are loans.
    """
    if labelled.all() or not labelled.any():
        return np.zeros(len(chance))
    gap = abs(chance[labelled].mean() - chance[~labelled].mean())
    noise = chance.std() * np.sqrt(1 / labelled.sum() + 1 / (~labelled).sum())
    return labelled * max(gap - 2 * noise, 0)


def _tilted(
    columns: Features,
    language: np.ndarray,
    offset: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    picked: np.ndarray,
) -> np.ndarray:
    """A logistic regression on top of `offset`, with shared weights and each language's own.

    What `picked` explains is due to the choice of words to label, and holds for no other word.
    """
    table = np.column_stack(list(columns.values())).astype(float)
    # Only doubtful words move the fit, so features are centred where those lie.
    doubt = expit(offset) * expit(-offset) + 1e-6
    table -= np.average(table, axis=0, weights=doubt)
    table /= np.sqrt(np.average(table**2, axis=0, weights=doubt)) + 0.05
    table = np.column_stack([np.full(len(table), 2.0), table.clip(-4, 4)])
    both = np.column_stack([table, _PICKED * picked])
    *shared, bias = fit_logistic(both, targets, weights=weights, offset=offset, precision=_SHARED)
    log_odds, own = offset + table @ shared, table[:, : len(_OWN_FEATURES) + 1]
    for words in np.split(np.arange(len(table)), np.flatnonzero(np.diff(language)) + 1):
        tilt = fit_logistic(
            own[words],
            targets[words],
            weights=weights[words],
            offset=log_odds[words] + bias * both[words, -1],
            precision=_OWN,
        )
        log_odds[words] += own[words] @ tilt
    return log_odds


def _donors(weighing: Weighing, whose: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The labels raise or lower each donor's weight in each language."""
    labelled = np.flatnonzero(~np.isnan(known))
    if not len(labelled):
        return whose
    contact = weighing.contact
    table = sparse.csr_array((np.ones(len(whose)), (np.arange(len(whose)), contact)))
    tilt = fit_logistic(
        table[labelled], known[labelled], offset=whose[labelled], precision=_BY_DONOR
    )
    return whose + tilt[contact]

"""Layers of loans: two groups, each with its own way of rendering several of the donor's sounds.

One sound with two reflexes proves nothing. But if the loans that turn x into ʃ are also those that
turn f into p and d into t, they form a group. Such a group is reported only if the reflexes go
together more closely than they do once each sound's reflexes are shuffled among the loans.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sabor.report.adaptation.laws import Law, Site
from sabor.report.adaptation.loans import GAP, Loan

LEAST_LOANS = 5  # with a reflex, for it to compete; and in each layer with a sound that marks them
SHUFFLES = 999
LEVEL = 0.01  # of the permutation test
SURE = 0.8  # the chance from which a loan is put in a layer
MARKED = 0.3  # by so much a reflex's share must differ between the layers for it to mark one
_ROUNDS = 100  # of expectation and maximisation
_PSEUDOCOUNT = 0.5


@dataclass(frozen=True)
class Marker:
    """A law whose sound is rendered differently in the two layers."""

    law: Law
    reflexes: tuple[Counter[str], Counter[str]]  # the number of loans with each, in each layer


@dataclass(frozen=True)
class Layering:
    layers: tuple[list[Loan], list[Loan]]  # first the one that keeps fewer of the donor's sounds
    markers: list[Marker]
    p_value: float


class _Choices:
    """A table of loans by competing reflexes, with a 1 where the loan has the reflex."""

    def __init__(self, loans: Sequence[Loan], laws: Sequence[Law]) -> None:
        # Two forms of one source word share their reflexes without being evidence of anything.
        first = {loan.source.form: loan for loan in reversed(loans)}
        self.independent = np.array([first[loan.source.form] is loan for loan in loans])
        self.laws: list[Law] = []
        self.reflexes: list[str] = []  # of each column
        owners, columns = [], []
        for law in laws:
            chosen = _reflex_by_loan(law)
            counts = Counter(chosen.get(loan) for loan in first.values())
            rivals = [reflex for reflex in law.reflexes if counts[reflex] >= LEAST_LOANS]
            if len(rivals) > 1:
                owners += [len(self.laws)] * len(rivals)
                columns += [[chosen.get(loan) == reflex for loan in loans] for reflex in rivals]
                self.reflexes += rivals
                self.laws.append(law)
        self.owners = np.array(owners)  # the law of each column
        self.same_law = self.owners[:, None] == self.owners
        self.table = np.array(columns, float).T


def find_layers(loans: Sequence[Loan], laws: Sequence[Law]) -> Layering | None:
    """The two layers, if there are any. Loans that show too little belong to neither."""
    choices = _Choices(loans, laws)
    if len(choices.laws) < 2:
        return None
    residuals, weights = _residuals(choices)
    p_value = _permutation_test(choices, residuals, weights)
    if p_value > LEVEL:
        return None
    from scipy.special import expit  # slow to import, and most lists stop before here

    leaning = residuals @ np.linalg.eigh(residuals.T @ residuals * weights)[1][:, -1]
    odds = _odds(choices, expit(leaning))
    members = sorted(
        (expit(odds) >= SURE, expit(-odds) >= SURE), key=lambda rows: _share_kept(choices, rows)
    )
    markers = _markers(choices, members)
    if len(markers) < 2:
        return None
    clearest_first = np.argsort(-abs(odds).round(6), kind="stable").tolist()
    one, other = ([loans[row] for row in clearest_first if rows[row]] for rows in members)
    return Layering((one, other), markers, p_value)


def _reflex_by_loan(law: Law) -> dict[Loan, str]:
    """A loan that has the sound twice, with two reflexes, tells nothing."""
    seen: dict[Loan, set[str]] = {}
    for site in filter(_stands_alone, law.sites if law.donor_sound != GAP else ()):
        seen.setdefault(site.loan, set()).add(site.reflex)
    return {loan: reflexes.pop() for loan, reflexes in seen.items() if len(reflexes) == 1}


def _stands_alone(site: Site) -> bool:
    """A lost syllable, or `ie` becoming `i`, is one change, and not two that go together."""
    columns = site.loan.columns
    beside = columns[max(site.place - 1, 0) : site.place] + columns[site.place + 1 : site.place + 2]
    return not any(GAP in column for column in beside)


def _residuals(choices: _Choices) -> tuple[np.ndarray, np.ndarray]:
    """How far each loan departs from the usual reflexes, and what each pair of columns weighs."""
    table = choices.table[choices.independent]
    has_sound = table @ choices.same_law
    rates = table.sum(axis=0) / has_sound.sum(axis=0)
    together = has_sound.T @ has_sound
    return (table - rates) * has_sound / np.sqrt(rates), ~choices.same_law / np.sqrt(together + 1)


def _permutation_test(choices: _Choices, residuals: np.ndarray, weights: np.ndarray) -> float:
    """How often shuffled reflexes go together as closely. It stops once the answer is `too often`.

    The measure is the largest eigenvalue of the associations between different sounds' reflexes,
    which is high where one division of the loans accounts for many of them.
    """

    def closeness(table: np.ndarray) -> float:
        return np.linalg.eigvalsh(table.T @ table * weights)[-1]

    blocks = []
    for law in range(len(choices.laws)):
        columns = choices.owners == law
        cells = np.ix_(residuals[:, columns].any(axis=1), columns)
        blocks.append((cells, residuals[cells]))
    observed, shuffled = closeness(residuals), residuals.copy()
    chance, as_close = np.random.default_rng(0), 1
    for _ in range(SHUFFLES):
        for cells, block in blocks:
            shuffled[cells] = chance.permutation(block)
        as_close += closeness(shuffled) >= observed - 1e-9
        if as_close > LEVEL * (SHUFFLES + 1):
            return 1.0
    return float(as_close / (SHUFFLES + 1))


def _odds(choices: _Choices, chances: np.ndarray) -> np.ndarray:
    """Fit a mixture of two layers, and give the log-odds that each loan's own reflexes supply.

    The layers' sizes are left out of these, or the larger would get every loan that shows nothing.
    """
    from scipy.special import expit

    table = choices.table[choices.independent]
    for _ in range(_ROUNDS):
        counts = np.array([chances, 1 - chances]) @ table + _PSEUDOCOUNT
        one, other = np.log(counts / (counts @ choices.same_law))
        sizes = np.log((chances.sum() + 1) / ((1 - chances).sum() + 1))
        chances = expit(table @ (one - other) + sizes)
    return choices.table @ (one - other)


def _share_kept(choices: _Choices, rows: np.ndarray) -> float:
    donor_sounds = [choices.laws[owner].donor_sound for owner in choices.owners]
    counts = choices.table[rows].sum(axis=0)
    return counts[np.array(donor_sounds) == np.array(choices.reflexes)].sum() / max(counts.sum(), 1)


def _markers(choices: _Choices, members: Sequence[np.ndarray]) -> list[Marker]:
    """The laws that tell the layers apart, those that do so for most loans first."""
    found = []
    for number, law in enumerate(choices.laws):
        columns = np.flatnonzero(choices.owners == number)
        counts = np.array([choices.table[np.ix_(rows, columns)].sum(axis=0) for rows in members])
        totals = counts.sum(axis=1, keepdims=True)
        if totals.min() < LEAST_LOANS:
            continue
        if (difference := np.ptp(counts / totals, axis=0).max()) >= MARKED:
            names = [choices.reflexes[column] for column in columns]
            one, other = (+Counter(dict(zip(names, map(int, n), strict=True))) for n in counts)
            found.append((-difference * totals.min(), number, Marker(law, (one, other))))
    return [marker for *_, marker in sorted(found)]

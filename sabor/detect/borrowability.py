"""How often each concept is borrowed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean

import numpy as np
from scipy.special import expit

from sabor.catalogs.meanings import gloss_of
from sabor.catalogs.neighbours import neighbours
from sabor.lexicons.meanings import content_words
from sabor.wordlist import Form

_USUAL = -1.6  # log-odds for an ordinary concept, in a vocabulary of which a fifth is borrowed
_UNKNOWN = -1.0  # for a concept with no Concepticon id: mostly cultural ones
_PRECISION = 1.3  # of a concept's log-odds around those of its neighbours
_GLOSS_WORDS = 2
_ROUNDS = 25
_LEVEL_PRECISION = 0.3  # of a language's own level around `_USUAL`
_NEARNESS = 0.25  # less of it makes a neighbour count e times less
_WELL_KNOWN = 3  # answers, with which a neighbour counts half
_ORDINARY = 0.15  # the pull of an ordinary concept, beside that of the neighbours


def concept_odds(families: Sequence[Sequence[Form]]) -> dict[str, float]:
    """Log-odds of a loan by Concepticon id, apart from how much each language borrows.

    Rare concepts lean on their neighbours. Relatives share their loans, so each counts for less.
    """
    answers: dict[tuple[int, str, str], list[bool]] = defaultdict(list)
    for number, forms in enumerate(families):
        for form in forms:
            if form.label and form.concepticon_id:
                answers[number, form.language, form.concepticon_id].append(form.label.loan)
    if not answers:
        return {}
    keys = sorted(answers)
    ids = sorted({*neighbours(), *(concept for *_, concept in keys)})
    place = {concept: i for i, concept in enumerate(ids)}
    concept = np.array([place[key[2]] for key in keys])
    language = np.unique([f"{key[0]} {key[1]}" for key in keys], return_inverse=True)[1]
    loan = np.array([sum(answers[key]) / len(answers[key]) for key in keys])
    family_concept = np.array([key[0] for key in keys]) * len(ids) + concept
    weight = np.bincount(family_concept)[family_concept] ** -0.5
    links = [
        (place[c], place[o], n)
        for c in ids
        for o, n in neighbours().get(c, {}).items()
        if o in place
    ]
    one, other = np.array(links)[:, :2].T.astype(int)
    known = np.bincount(concept, weight, len(ids))
    pull = np.exp((np.array(links)[:, 2] - 1) / _NEARNESS) * (known / (known + _WELL_KNOWN))[other]

    odds, levels = np.zeros(len(ids)), np.zeros(language.max() + 1)
    for _ in range(_ROUNDS):  # Newton's steps, by turns for the languages and the concepts
        around = np.bincount(one, pull * odds[other], len(ids)) / (
            np.bincount(one, pull, len(ids)) + _ORDINARY
        )
        for group, values, mean, precision in (
            (language, levels, _USUAL, _LEVEL_PRECISION),
            (concept, odds, around, _PRECISION),
        ):
            chance = expit(levels[language] + odds[concept])
            slope = np.bincount(group, weight * (loan - chance), len(values))
            curve = np.bincount(group, weight * chance * (1 - chance), len(values))
            values += np.clip((slope - precision * (values - mean)) / (curve + precision), -1, 1)
    return dict(zip(ids, (odds + _USUAL).round(2).tolist(), strict=True))


@cache
def _concepts_by_word() -> dict[str, list[str]]:
    found = defaultdict(list)
    for concept in neighbours():
        if len(words := content_words(gloss_of(concept))) <= _GLOSS_WORDS:
            for word in words:
                found[word].append(concept)
    return dict(found)


def _by_wording(gloss: str, odds: Mapping[str, float]) -> float:
    """A gloss that is no concept's is like the concepts whose names share its first words."""
    words = content_words(gloss)[:_GLOSS_WORDS]
    alike = ([odds[c] for c in _concepts_by_word().get(word, ()) if c in odds] for word in words)
    known = [fmean(some) for some in alike if some]
    return (sum(known) + _UNKNOWN / 2) / (len(known) + 1 / 2)


def odds_of(meanings: Sequence[str], odds: Mapping[str, float]) -> np.ndarray:
    return np.array([odds[key] if key in odds else _by_wording(key, odds) for key in meanings])

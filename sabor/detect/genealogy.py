"""How close languages are to each other, measured on their basic vocabulary."""

from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sabor._util.files import cache_dir, replacing
from sabor._util.progress import progress
from sabor.detect.borrower import Borrower
from sabor.detect.inheritance import BASIC, STABLE, contact_prior, kinship_prior, relate
from sabor.detect.lects import Lect, Lects
from sabor.detect.recipient import Recipient, Word
from sabor.detect.screen import UNASKED, screen
from sabor.detect.semantics import Meanings
from sabor.detect.substitutions import FIRST_WEIGHTS
from sabor.lexicons.index import Index
from sabor.lexicons.library import Library

_FEWEST = 8  # of those words in a dictionary, for a measure
_TELLING = 40  # basic words, below which what a list shares with others counts for less
_IDENTICAL = 0.55  # share of a word's own information, from which a match is next to the same word
# Shares of basic vocabulary that make kinship likely: with one language, or with three of a family.
_LIKE_ONE, _LIKE_SEVERAL = 0.13, 0.06
_VERSION = 3
_UNLIKE = 1.5  # words that do not match, from which a share starts


class Likeness(NamedTuple):
    """Of one language to each lexicon."""

    closeness: np.ndarray
    shared: np.ndarray  # the share of basic words, whether by descent or by contact
    identical: np.ndarray  # the share of those that are all but the same, with a cautious prior


def likeness(
    lect: Lect,
    basic: list[Word],
    odds: np.ndarray,
    indexes: list[Index],
    lects: Lects,
    spellings: np.ndarray | None = None,
) -> Likeness:
    """`indexes` hold the lexicons of `lects`: the dictionaries, and then any of the list's."""
    words, relation = Recipient(basic), lects.relation(lect)
    borrower = Borrower(words, odds, FIRST_WEIGHTS, indexes)
    first = len(indexes[0].first_entry) - 1
    listed = np.arange(len(lects)) >= first
    contact = contact_prior(lects, lect, listed)
    score, ratio, entry = screen(
        borrower, Meanings(words.meanings).same, indexes, relation, contact
    )
    found = relate(score, words, odds, kinship_prior(relation, listed, len(words)), contact)
    same = ratio > -_IDENTICAL * words.total(borrower.phonotactics.plain)[:, None]
    if spellings is not None:
        same[:, :first] |= indexes[0].spelling[entry[:, :first]] == spellings[:, None]
    asked, stable = score > UNASKED, odds < STABLE + 1
    return Likeness(
        found.closeness,
        stable @ (found.cognate + found.loan) / max(stable.sum(), _TELLING),
        1.0 * stable @ (same & asked) / (1.0 * stable @ asked + _UNLIKE),
    )


def clusters(lects: Lects, shared: np.ndarray) -> list[str]:
    """By lexicon, a name that is the same for those which are probably related.

    `shared` has a row for each of the last lexicons. Two distant relatives share next to nothing,
    but each shares something with others, and so a chain of likenesses finds the family.
    """
    group = list(range(len(lects)))

    def root(number: int) -> int:
        while group[number] != number:
            group[number] = group[group[number]]
            number = group[number]
        return number

    families = defaultdict(list)
    for number, lect in enumerate(lects.all):
        if name := lects.top[number] or lect.family:
            families[name].append(number)
    for number, row in enumerate(shared, len(lects) - len(shared)):
        if lects.top[number]:
            continue
        others = np.where(np.arange(len(row)) == number, 0, row)
        ties = np.flatnonzero(others > _LIKE_ONE).tolist()
        ties += [
            m[0] for m in families.values() if np.sort(others[m])[-3:].sum() > 3 * _LIKE_SEVERAL
        ]
        for other in ties:
            group[root(other)] = root(number)
    for first, *members in families.values():
        for other in members:
            group[root(other)] = root(first)
    return [f"cluster {root(number)}" for number in range(len(lects))]


def basic_entries(lexicon: Index) -> list[tuple[int, str]]:
    """A dictionary's usual word for each basic concept, with that concept."""
    return [(int(entry), c) for c in sorted(BASIC) for entry in lexicon.entries_for(c)[:1]]


@lru_cache(maxsize=4)
def dictionaries_closeness(library: Library) -> np.ndarray:
    """[dictionary, dictionary], measured once and kept in the cache."""
    name, size = f"{library.fingerprint}-{_VERSION}.npy", len(library.donors)
    with suppress(OSError, ValueError, EOFError):
        return np.load(cache_dir("closeness") / name).reshape(size, size)
    lects = Lects(list(map(Lect.of_donor, library.donors)))
    table = np.zeros((size, size), np.float32)
    for number in progress(range(size), "Comparing the lexicons"):
        lexicon = library.lexicon(number)
        basic = [Word(lexicon.word(entry).spoken, c) for entry, c in basic_entries(lexicon)]
        if len(basic) >= _FEWEST:
            odds = np.full(len(basic), STABLE)
            table[number] = likeness(lects[number], basic, odds, [library.index()], lects).closeness
    table = (table + table.T) / 2
    with suppress(OSError), replacing(cache_dir("closeness") / name) as scratch:
        np.save(scratch, table)
    return table

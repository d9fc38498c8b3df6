"""A donor's lexicon as arrays, with the words that each meaning is likely to borrow."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sabor.detect.alignment import CONSONANT, EDGE, KINDS, NASAL, VOWEL, Readings, build_trie
from sabor.lexicons.lexicon import Entry, Lexicon
from sabor.sounds.features import describe, split_phones

SAME, NEAR, ANY = range(3)  # how a donor word's meaning stands to the loan's
LONGEST = 24  # phones of a reading; what follows is never needed to tell a source
# The chance that a loan comes from a gloss of its concept, from a frequent word of like sense,
# from a word for a neighbouring concept, or from any word.
_GLOSS, _SENSE, _NEIGHBOUR, _OTHER = 0.66, 0.12, 0.16, 0.06
_PER_MEANING = 120

Neighbours = Mapping[str, Mapping[str, float]]


class Candidates(NamedTuple):
    """Pairs of a recipient's word and a reading, sorted by word."""

    word: np.ndarray
    reading: np.ndarray
    prior: np.ndarray  # of the reading's entry, given the word's meaning
    tier: np.ndarray

    def take(self, pairs: np.ndarray) -> "Candidates":
        return Candidates(*(column[pairs] for column in self))


def spans(starts: np.ndarray, which: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the spans `which`, cut at `starts`: each item's place in `which`, and the item."""
    sizes = starts[which + 1] - starts[which]
    owner = np.repeat(np.arange(len(which)), sizes)
    return owner, np.arange(len(owner)) + (starts[which] - np.cumsum(sizes) + sizes)[owner]


def _kind(phone: str) -> int:
    return {"": VOWEL, "nasal": NASAL}.get(describe(phone).manner, CONSONANT)


def _matrix(rows: Iterable[Mapping[str, float]], keys: Mapping[str, int]) -> sparse.csr_array:
    rows = list(rows)
    columns = [keys[key] for row in rows for key in row]
    values = [value for row in rows for value in row.values()]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((values, columns, starts), (len(rows), len(keys)), float)


def _shares(matrix: sparse.csr_array, unknown: float) -> sparse.csr_array:
    """Rows as probabilities, with the weight `unknown` set aside for what a row lacks."""
    return sparse.csr_array(sparse.diags_array(1 / (matrix.sum(1) + unknown)) @ matrix)


def _derivatives(entries: Sequence[Entry]) -> sparse.csr_array:
    """For each gloss, the words that differ from it only in their ending: `haba`, `habas`."""
    order = sorted(range(len(entries)), key=lambda i: entries[i].word)
    words = [entries[i].word for i in order]
    pairs = []
    for i, entry in enumerate(entries):
        if entry.glosses and len(entry.word) >= 4:
            stem = entry.word[: max(4, len(entry.word) - 2)]
            for place in range(bisect_left(words, stem), bisect_left(words, stem + "\uffff")):
                if order[place] != i and len(words[place]) <= len(entry.word) + 2:
                    pairs.append((i, order[place]))
    rows, columns = np.array(pairs, np.int64).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(pairs)), (rows, columns)), (len(entries),) * 2)


class Donor:
    """A lexicon made ready for the search, for a list with the given meanings."""

    def __init__(self, lexicon: Lexicon, meanings: Iterable[str], neighbours: Neighbours) -> None:
        self.name, self.family, self.rival = lexicon.name, lexicon.family, lexicon.rival
        self.zipf = np.array([entry.zipf for entry in lexicon.entries])
        self.lemma = np.array([entry.lemma for entry in lexicon.entries])
        self.glossed = np.array([bool(entry.glosses) for entry in lexicon.entries])
        self._read(lexicon.entries)
        usual = 10 ** (0.35 * (np.maximum(self.zipf, 2) - 4)) * np.where(self.lemma, 1, 0.15)
        weight = usual * np.where(self.glossed, 4, 1)
        # A small lexicon is a sample of the language, and its words are no likelier for that.
        self.any_prior = _OTHER * weight / max(weight.sum(), 5000)
        self._index()
        self._weigh(lexicon.entries, sorted(set(meanings)), neighbours, usual)

    def _read(self, entries: Sequence[Entry]) -> None:
        shapes, owners, spelt = [], [], []
        for i, entry in enumerate(entries):
            first, second = (split_phones(s)[0][:LONGEST] for s in (entry.spoken, entry.spelt))
            for shape in filter(None, (first, second if second != first else None)):
                shapes.append(shape)
                owners.append(i)
                spelt.append(shape is second)
        self.phones = sorted({phone for shape in shapes for phone in shape})
        code = {phone: i for i, phone in enumerate(self.phones)}
        codes = np.array([code[phone] for shape in shapes for phone in shape], np.int64)
        starts = np.cumsum([0, *map(len, shapes)])
        # A phone is adapted by its place: s may survive before a vowel and not in a cluster.
        kind = np.array([_kind(phone) for phone in self.phones], np.int64)
        before, after = np.roll(kind[codes], 1), np.roll(kind[codes], -1)
        before[starts[:-1]] = after[starts[1:] - 1] = EDGE
        after[after == NASAL] = CONSONANT
        placed, codes = np.unique((codes * KINDS + before) * KINDS + after, return_inverse=True)
        self.phone, self.before, self.after = np.unravel_index(placed, (len(kind), KINDS, KINDS))
        self.readings = Readings(codes, starts, kind[self.phone])
        self.lengths = np.diff(self.readings.starts)
        self.entry, self.spelt = np.array(owners, np.int64), np.array(spelt, bool)
        self._readings_of = np.searchsorted(self.entry, np.arange(len(entries) + 1))
        self.twofold = np.diff(self._readings_of)[self.entry] > 1

    def _index(self) -> None:
        owner, item = spans(self.readings.starts, np.arange(len(self.entry)))
        padded = np.zeros((LONGEST, len(self.entry)), np.int16)
        padded[item - self.readings.starts[owner], owner] = self.readings.codes + 1
        order = np.lexsort([-self.any_prior[self.entry], *padded[::-1]])
        self.trie = build_trie(self.readings, order)

    def _weigh(
        self, entries: Sequence[Entry], wanted: list[str], neighbours: Neighbours, usual: np.ndarray
    ) -> None:
        near = [neighbours.get(key, {}) for key in wanted]
        known = [*(e.glosses for e in entries), *(e.senses for e in entries), *near, wanted]
        keys = {key: i for i, key in enumerate(sorted(set().union(*known)))}
        gloss = _matrix((entry.glosses for entry in entries), keys).T.tocsr()
        gloss = _shares(gloss.power(0.7), 0.2)
        sense = _matrix((entry.senses for entry in entries), keys)
        sense.data = np.exp((np.minimum(sense.data, 0.85) - 0.85) / 0.12)
        sense = _shares(sparse.csr_array((sense.T + gloss @ _derivatives(entries)) * usual), 0.3)
        shift = _matrix(near, keys)
        shift.data = np.exp((np.minimum(shift.data, 1.1) - 1) / 0.22)
        rows = [keys[key] for key in wanted]
        same = gloss[rows]
        # Where the lexicon has no gloss, the loan must come from one of the other words.
        spare = sparse.diags_array(1 + 1.5 * (1 - same.sum(1)))
        others = _SENSE * sense[rows] + _NEIGHBOUR * _shares(shift, 0.1) @ (
            0.7 * gloss + 0.3 * sense
        )
        prior = sparse.coo_array(_GLOSS * same + spare @ others)
        row, entry = prior.coords
        order = np.lexsort([entry, -prior.data, row])
        rank = np.arange(len(order)) - np.searchsorted(row[order], row[order])
        keep = order[rank < _PER_MEANING]
        self._row = {key: i for i, key in enumerate(wanted)}
        self._starts = np.searchsorted(row[keep], np.arange(len(wanted) + 1))
        self._entries = entry[keep]
        self._priors = prior.data[keep] + self.any_prior[self._entries]
        glossed = sparse.coo_array(same).coords
        is_same = np.isin(
            *(r.astype(np.int64) * len(entries) + e for r, e in (prior.coords, glossed))
        )
        self._tiers = np.where(is_same[keep], SAME, NEAR)

    def candidates(self, meanings: Sequence[str], least: float = 0.0) -> Candidates:
        """The readings that suit each of the meanings, from the prior `least` upwards."""
        word, item = spans(self._starts, np.array([self._row[key] for key in meanings]))
        likely = self._priors[item] >= least
        word, item = word[likely], item[likely]
        pair, reading = spans(self._readings_of, self._entries[item])
        item = item[pair]
        return Candidates(word[pair], reading, self._priors[item], self._tiers[item])

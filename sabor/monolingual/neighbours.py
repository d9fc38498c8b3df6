"""What the labels of similar words, and of words for similar meanings, say in one language."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy import sparse

from sabor.catalogs.meanings import semantic_field
from sabor.learn.codes import numbered
from sabor.monolingual.combine import Clues
from sabor.monolingual.folds import Vocabulary
from sabor.monolingual.sounds import BOUNDARIES
from sabor.wordlist import Segments

MOST_COMPARED = 20_000  # labelled forms; keeps the time linear in the size of a dictionary
LEAST_SIMILARITY = 0.45
SHORTEST_PART, LONGEST_PART = 3, 15
_BLOCK = 500  # forms compared at a time, since their table of similarities is dense


def _as_strings(words: Sequence[Segments]) -> list[str]:
    """One character a sound, and none for a boundary."""
    codes = dict.fromkeys(BOUNDARIES, "")
    return ["".join([codes.setdefault(s, chr(len(codes))) for s in word]) for word in words]


def _similar(strings: list[str], known: np.ndarray) -> sparse.csr_array:
    """Forms by known forms: how much each counts as the other's neighbour."""
    others, blocks = [strings[at] for at in known], []
    for at in range(0, len(strings), _BLOCK):
        block = cdist(
            strings[at : at + _BLOCK],
            others,
            scorer=Levenshtein.normalized_similarity,
            dtype=np.float32,
        )
        rows, columns = np.divmod(np.flatnonzero(block > LEAST_SIMILARITY), len(others))
        weights = np.exp(10 * (block[rows, columns] - 0.6)) * (rows + at != known[columns])
        blocks.append(sparse.csr_array((weights, (rows, columns)), block.shape))
    return sparse.vstack(blocks)


def _longest_part(string: str, strings: set[str]) -> int:
    """The length of the longest other word inside this one."""
    for length in range(min(len(string) - 1, LONGEST_PART), SHORTEST_PART - 1, -1):
        if any(string[at : at + length] in strings for at in range(len(string) - length + 1)):
            return length
    return 0


def form_clues(vocabulary: Vocabulary) -> Clues:
    """The labels of the words that are few edits away, and whether a word is built on another."""
    strings = _as_strings(vocabulary.words)
    known = np.flatnonzero(vocabulary.taught.any(axis=1))
    known = known[:: len(known) // MOST_COMPARED + 1]
    similar, rate = _similar(strings, known), vocabulary.rate

    def vote(weights: sparse.csr_array, doubt: float) -> np.ndarray:
        loans = weights @ vocabulary.loans[known] + doubt * rate
        return np.log(loans / (weights @ vocabulary.inherited[known] + doubt * (1 - rate)))

    whole = set(strings)
    return {
        "similar forms": vote(similar, 0.5),
        "closest forms": vote(similar.power(2), 2.0),
        "derived": np.log1p([[_longest_part(string, whole) / 2] for string in strings]),
    }


def _field_leaning(vocabulary: Vocabulary, fields: Sequence[str]) -> np.ndarray:
    """By how much loans abound among the other forms of each form's semantic field."""
    columns = numbered(fields, "")
    member = sparse.csr_array((columns > 0, (vocabulary.places, columns))).astype(float)
    own = member.sum(axis=1)[:, None]

    def others(values: np.ndarray) -> np.ndarray:
        return (member @ (member.T @ values) - own * values) / np.maximum(own, 1)

    rate, taught = vocabulary.rate, vocabulary.taught
    return others(vocabulary.loans - taught * rate) / (others(taught * rate * (1 - rate)) + 2)


def meaning_clues(vocabulary: Vocabulary, concepts: Sequence[str]) -> Clues:
    """The labels in a form's semantic field, and how many meanings and synonyms it has."""
    places, size = vocabulary.places, len(vocabulary.words)
    numbers = numbered(concepts, "")
    given, counts = numbers > 0, np.bincount(numbers)
    meanings = np.maximum(np.bincount(places, given, size), 1)
    synonyms = np.maximum(np.bincount(places, given * counts[numbers], size) / meanings, 1)
    return {
        "field": _field_leaning(vocabulary, [semantic_field(concept) for concept in concepts]),
        "meanings": np.log(meanings)[:, None],
        "synonyms": np.log(synonyms)[:, None],
    }

"""Labels as observed origins: 1 for yes, 0 for no, NaN where they do not say."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sabor.catalogs.glottolog import family_named, languoid
from sabor.catalogs.languages import same_language
from sabor.detect.lects import Lect
from sabor.detect.world import Vocabulary
from sabor.lexicons.names import donors_in
from sabor.wordlist import Label

_IN_THE_BRANCH = 0.25  # how right it is to name Bulgarian, for a word labelled as from Slavic
_NO_DONOR = ("", "unidentified", "unknown")


def labels_of(vocabularies: Sequence[Vocabulary]) -> list[Label | None]:
    """By word, end to end. Rows of one word that disagree leave it unknown."""
    found = []
    for forms in (forms for vocabulary in vocabularies for forms in vocabulary.forms):
        labels = [form.label for form in forms if form.label]
        agreed = len({label.loan for label in labels}) == 1
        found.append(max(labels, key=lambda label: label.donor) if agreed else None)
    return found


def are_loans(labels: Sequence[Label | None]) -> np.ndarray:
    return np.array([label.loan if label else np.nan for label in labels], float)


@lru_cache(maxsize=1 << 16)
def is_donor(lect: Lect, label: str) -> float:
    """How far this is the donor that a label names."""
    if label.casefold() in _NO_DONOR:
        return np.nan
    if same_language(lect.name, label) or same_language(lect.language, label):
        return 1.0
    if any(Lect.of_donor(donor).language == lect.language for donor in donors_in(label)):
        return 1.0
    named = family_named(label) or languoid(label)
    if not named or named.glottocode not in (*lect.lineage, lect.ancestor_of):
        return 0.0
    if named.level != "family" or named.glottocode == lect.ancestor_of:
        return 1.0
    return _IN_THE_BRANCH if len(named.lineage) > 1 else 0.0


def are_donors(
    labels: Sequence[Label | None], lects: Sequence[Lect], word: np.ndarray, donor: np.ndarray
) -> np.ndarray:
    """By pair of a word and a donor; NaN but for the loans whose label names one."""
    found = np.full(len(word), np.nan)
    pairs = np.flatnonzero(are_loans(labels)[word] == 1)
    names = [label.donor if label else "" for label in labels]
    asked = zip(word[pairs].tolist(), donor[pairs].tolist(), strict=True)
    found[pairs] = [is_donor(lects[number], names[w]) for w, number in asked]
    return found

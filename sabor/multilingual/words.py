"""A word list as the published methods see it: donor words, recipient words and their distances."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from sabor.catalogs.languages import language_key
from sabor.errors import SaborError
from sabor.sounds.classes import fuse
from sabor.sounds.distances import edit_between, sca_between
from sabor.wordlist import Form, Segments, Wordlist

SCA_MODES = {"sca": "global", "sca_ov": "overlap", "sca_lo": "local"}
_fused = lru_cache(maxsize=1 << 16)(fuse)


class Pairs(NamedTuple):
    """Donor words and the recipient words they may have given, as indices into `Words.forms`."""

    donor: np.ndarray
    word: np.ndarray


def labelled_donor(form: Form, donors: Sequence[str]) -> str:
    """The one of `donors` that the word's label names, if any."""
    if not (form.label and form.label.loan):
        return ""
    named = language_key(form.label.donor)
    return next((donor for donor in donors if language_key(donor) == named), "")


def has_loans(wordlist: Wordlist, donors: Sequence[str]) -> bool:
    """Whether a label names one of the donors."""
    return any(labelled_donor(form, donors) for form in wordlist if form.language not in donors)


def can_teach(wordlist: Wordlist, donors: Sequence[str]) -> bool:
    """Whether the labels show both sides: loans from one of the donors, and other words."""
    labelled = (form for form in wordlist if form.label and form.language not in donors)
    return has_loans(wordlist, donors) and not all(labelled_donor(w, donors) for w in labelled)


def require_donors(wordlist: Wordlist, donors: Collection[str]) -> None:
    if missing := [donor for donor in donors if donor not in wordlist.by_language]:
        raise SaborError(
            f"the list has no words of the donor {', '.join(missing)}; its languages are "
            f"{', '.join(wordlist.languages)} (`sabor detect` needs no donor in the list)"
        )


@dataclass(frozen=True)
class Words:
    """The words in an order of their own, so that no tie is decided by the order of the rows."""

    wordlist: Wordlist
    donors: Sequence[str]

    @cached_property
    def forms(self) -> list[Form]:
        return sorted(self.wordlist, key=lambda w: (w.concept, w.language, w.tokens, w.form, w.id))

    @cached_property
    def concepts(self) -> dict[str, list[int]]:
        groups = defaultdict(list)
        for index, form in enumerate(self.forms):
            groups[form.concept].append(index)
        return dict(groups)

    @cached_property
    def languages(self) -> np.ndarray:
        return np.array([form.language for form in self.forms], object)

    @cached_property
    def is_donor(self) -> np.ndarray:
        return np.array([form.language in self.donors for form in self.forms], bool)

    @cached_property
    def teaches(self) -> np.ndarray:
        """Which words are labelled words of a recipient."""
        return np.array([form.label is not None for form in self.forms], bool) & ~self.is_donor

    @cached_property
    def true_donors(self) -> np.ndarray:
        """For each word, the one of the donors that its label names; else empty."""
        return np.array([labelled_donor(form, self.donors) for form in self.forms], object)

    def same_concept(self) -> Pairs:
        """Each recipient word with each donor word of its concept, ordered by recipient word."""
        is_donor = self.is_donor.tolist()
        pairs = [
            (donor, word)
            for members in self.concepts.values()
            for donors in [[member for member in members if is_donor[member]]]
            for word in members
            if not is_donor[word]
            for donor in donors
        ]
        return Pairs(*np.array(pairs, np.int64).reshape(-1, 2).T)

    def distances(
        self, first: np.ndarray, second: np.ndarray, function: str, scheme: str = "pairwise"
    ) -> np.ndarray:
        """`ned` or one of `SCA_MODES`, between the words at two arrays of indices.

        The published distances count boundaries and tones, which can hide a plain loan. So
        words that have such marks are also compared without them, and the lower distance holds.
        """
        found = _measure([form.tokens for form in self.forms], first, second, function, scheme)
        marked = self._marked[first] | self._marked[second]
        if marked.any():
            used, places = np.unique([first[marked], second[marked]], return_inverse=True)
            sounds = [self.forms[index].sounds for index in used.tolist()]
            ones, others = places.reshape(2, -1)
            bare = _measure(sounds, ones, others, function, scheme)
            found[marked] = np.minimum(found[marked], bare)
        return found

    @cached_property
    def _marked(self) -> np.ndarray:
        return np.array([form.tokens != form.sounds for form in self.forms], bool)


def _measure(
    words: list[Segments], first: np.ndarray, second: np.ndarray, function: str, scheme: str
) -> np.ndarray:
    if function == "ned":
        return edit_between(words, first, second)
    if scheme == "pairwise":
        words = [_fused(word) for word in words]
    return sca_between(words, first, second, SCA_MODES[function], scheme)

"""A headword's own romanisation, which the dictionaries leave among those of its inflections."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
import regex
from anyascii import anyascii

from sabor.sounds.scripts import script_of

_MOST_HOMOGRAPHS = 3
_PARADIGM = 10  # more forms than this are a paradigm, in which a near miss is an inflection
_HEADING = 20  # no romanisation belongs to so many words
_ABJADS = ("Arabic", "Hebrew", "Syriac")
_IS_ROMANISATION = regex.compile(r"[\p{Latin}\p{M}\p{Lm}θχγβ'’‘°₁₂¹² .:-]+")
_NO_CONSONANT = re.compile(r"[^b-df-hj-np-tvxz]")
_DOUBLED = re.compile(r"(.)\1")
_ENDING = regex.compile(r"[-aeiouyëəāīūēōâáéíóú\p{M}]+$")
_GRAVE, _ACUTE = 0x300, 0x301  # they mark stress
_LETTERS = 120  # of a script, the commonest; the rest count as one
_EXAMPLES = 3000
_LEAST_SPREAD = 0.02  # even a letter that is always foreseen may be missing once


def _skeleton(form: str) -> str:
    return _DOUBLED.sub(r"\1", _NO_CONSONANT.sub("", anyascii(form).lower()))


def _codes(texts: Sequence[str]) -> np.ndarray:
    joined = unicodedata.normalize("NFD", "\n".join(texts).lower() + "\n")
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
    return codes[(codes != _GRAVE) & (codes != _ACUTE)]


class _Letters:
    """Describes words by how often they have each letter, and by their first and last."""

    def __init__(self, examples: Sequence[str]) -> None:
        codes, counts = np.unique(_codes(examples), return_counts=True)
        self._alphabet = np.sort(codes[np.argsort(-counts, kind="stable")[:_LETTERS]])

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        codes, size = _codes(texts), len(self._alphabet) + 1
        letter = np.searchsorted(self._alphabet, codes).clip(max=size - 2)
        letter[self._alphabet[letter] != codes] = size - 1
        ends = np.flatnonzero(codes == ord("\n"))
        rows = np.arange(len(texts))
        found = np.zeros((len(texts), 3 * size), np.float32)
        np.add.at(found, (np.repeat(rows, np.diff(ends, prepend=-1)), letter), 1)
        found[rows, size + letter[ends - 1]] = 1
        found[rows, 2 * size + letter[np.append(0, ends[:-1] + 1)]] = 1
        return found


def _surprises(words: Sequence[str], forms: Sequence[list[str]]) -> Iterator[list[float]]:
    """How badly each form fits its word's letters.

    The words that have one form only show which Latin letters go with which of their own.
    """
    sure = [place for place, some in enumerate(forms) if len(some) == 1] or [0]
    sure = sure[:: len(sure) // _EXAMPLES + 1]
    written, romanised = [words[i] for i in sure], [forms[i][0] for i in sure]
    theirs, ours = _Letters(written), _Letters(romanised)
    x, y = theirs(written).astype(float), ours(romanised).astype(float)
    weights = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ y)
    spread = np.square(y - x @ weights).mean(axis=0) + _LEAST_SPREAD
    for start in range(0, len(words), _EXAMPLES):
        batch = forms[start : start + _EXAMPLES]
        sizes = list(map(len, batch))
        expected = (theirs(words[start : start + _EXAMPLES]) @ weights).astype(np.float32)
        found = ours([form for some in batch for form in some])
        costs = np.square(found - np.repeat(expected, sizes, axis=0)) @ (1 / spread)
        rest = iter(costs.round(2).tolist())
        yield from (list(islice(rest, size)) for size in sizes)


def _best(word: str, forms: list[str], surprises: list[float]) -> list[str]:
    if len(forms) == 1:
        return forms
    best, *others = (form for _, form in sorted(zip(surprises, forms, strict=True)))
    found = [best]
    if others and len(forms) <= _PARADIGM and script_of(word) in _ABJADS:
        consonants = _skeleton(best)
        for form in others:
            inflected = _ENDING.sub("", form) in [_ENDING.sub("", other) for other in found]
            if not inflected and _skeleton(form) == consonants:
                found.append(form)
    return found[:_MOST_HOMOGRAPHS]


def romanisations(words: Sequence[str], forms: Sequence[Sequence[str]]) -> list[list[str]]:
    """For each word of a dictionary, that of its forms which is the word itself, if any.

    In a script without vowels, several words may share their letters, and each is given.
    """
    if not any(forms):
        return [[]] * len(words)
    forms = [[form.rstrip("-") for form in some] for some in forms]
    # The headings of inflection tables, such as "dative", are among the forms of many words.
    uses = Counter(chain.from_iterable(forms))
    kept = {form for form, n in uses.items() if n < _HEADING and _IS_ROMANISATION.fullmatch(form)}
    found = [[form for form in some if form in kept] for some in forms]
    places = [place for place, some in enumerate(found) if some]
    if places:
        surprises = _surprises([words[i] for i in places], [found[i] for i in places])
        for place, costs in zip(places, surprises, strict=True):
            found[place] = _best(words[place], found[place], costs)
    return found

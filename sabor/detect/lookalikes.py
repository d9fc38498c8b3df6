"""Words of one meaning with like consonants: a rough count of whom a language may have met."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

import numpy as np
from scipy import sparse

from sabor.lexicons.lexicon import Lexicon, meaning
from sabor.sounds.features import describe, split_phones
from sabor.wordlist import Form, Segments, Wordlist

_LIKELIEST = 3  # languages of the list that are tried as donors to each language
_CLOSEST = 2

Key = tuple[str, str]


@cache
def _class(phone: str) -> str:
    sound = describe(phone)
    if sound.vowel:
        return ""
    return sound.manner if sound.manner in ("nasal", "lateral") else str(sound.place // 2.4)


def _outset(sounds: Segments) -> str:
    """The broad classes of a word's first two or three consonants; loans mostly keep them."""
    classes = list(filter(None, map(_class, split_phones(sounds)[0])))
    return " ".join(classes[:3]) if len(classes) >= 2 else ""


def _keys(forms: Iterable[Form]) -> set[Key]:
    return {(meaning(form), outset) for form in forms if (outset := _outset(form.sounds))}


class Likeness:
    """Which lexicons have most look-alikes of a language's words for the given meanings."""

    def __init__(self, lexicons: Iterable[Lexicon], meanings: Collection[str]) -> None:
        self._keys = {
            lexicon.name: {
                (key, outset)
                for entry in lexicon.entries
                for key in entry.glosses
                if key in meanings
                for outset in filter(None, map(_outset, (entry.spoken, entry.spelt)))
            }
            for lexicon in lexicons
        }

    def closest(self, forms: Sequence[Form]) -> list[str]:
        ours = _keys(forms)
        # A large lexicon has more by chance.
        score = {name: len(keys & ours) ** 2 / (len(keys) + 1) for name, keys in self._keys.items()}
        return sorted(score, key=score.__getitem__, reverse=True)[:_CLOSEST]


def likely_lenders(wordlist: Wordlist) -> dict[str, list[str]]:
    """For each language, the few others with most look-alikes. Trying all would take too long."""
    keys: dict[Key, int] = {}
    cells = [
        (row, keys.setdefault(key, len(keys)))
        for row, forms in enumerate(wordlist.by_language.values())
        for key in _keys(forms)
    ]
    names = wordlist.languages
    rows, columns = np.array(cells, np.int64).reshape(-1, 2).T
    has = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(names), len(keys)))
    shared = (has @ has.T).toarray()
    families = np.array([forms[0].family for forms in wordlist.by_language.values()])
    shared[(families[:, None] == families) & (families != "")] = 0
    np.fill_diagonal(shared, 0)
    best = np.argsort(-shared, axis=1, kind="stable")[:, :_LIKELIEST]
    return {name: [names[j] for j in best[i] if shared[i, j]] for i, name in enumerate(names)}

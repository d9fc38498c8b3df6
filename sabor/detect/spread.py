"""What the rest of the list has borrowed from a donor. A word lent once is soon lent again."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from sabor.detect.contact import Contact, Matches
from sabor.detect.donor import Candidates

_SAME_USE, _OTHER_USE = 0.5, 0.12  # prior mass for words lent under this meaning, and under any


def _lent(contact: Contact, matches: Matches) -> list[tuple[str, int, float]]:
    """Each word's meaning, its best source, and the chance that it comes from just that."""
    entry = contact.donor.entry[matches.pairs.reading]
    word = matches.pairs.word
    sure = np.exp(matches.total_of(entry == entry[matches.best][word]) - matches.total)
    chances = (matches.loan * sure).tolist()
    return list(zip(contact.words.meanings, entry[matches.best].tolist(), chances, strict=True))


class Spread:
    """Counts over languages, in which each language counts at most once."""

    def __init__(self, contacts: Iterable[tuple[Contact, Matches]]) -> None:
        self.asked: Counter[str] = Counter()
        self.meanings: Counter[str] = Counter()
        self.uses: Counter[tuple[str, int]] = Counter()
        self.entries: Counter[int] = Counter()
        for contact, matches in contacts:
            lent = sorted((use for use in _lent(contact, matches) if use[2] > 0.05), key=_chance)
            self.asked.update(set(contact.words.meanings))
            self.meanings.update({key: chance for key, _, chance in lent})
            self.uses.update({(key, entry): chance for key, entry, chance in lent})
            self.entries.update({entry: chance for _, entry, chance in lent})


def _chance(use: tuple[str, int, float]) -> float:
    return use[2]


class Elsewhere:
    """The spread as one language sees it: with its own share taken out."""

    def __init__(self, spread: Spread, contact: Contact, matches: Matches) -> None:
        own, keys = Spread([(contact, matches)]), contact.words.meanings
        self.asked = np.array([spread.asked[key] - 1 for key in keys])
        self.meaning = np.array([max(spread.meanings[k] - own.meanings[k], 0) for k in keys])
        word, entry = matches.pairs.word, contact.donor.entry[matches.pairs.reading]
        lent = np.zeros(len(contact.donor.zipf))
        lent[list(spread.entries)] = list(spread.entries.values())
        lent[list(own.entries)] -= list(own.entries.values())
        # By pair: other languages that took this donor word at all, and for this meaning.
        self.entry = np.maximum(lent[entry], 0)
        self.use = np.zeros(len(word))
        for pair in np.flatnonzero(self.entry > 0.01).tolist():
            use = (keys[word[pair]], int(entry[pair]))
            self.use[pair] = max(spread.uses[use] - own.uses[use], 0)
        # And other words of this language that come from it.
        _, sources, chances = map(np.array, zip(*_lent(contact, matches), strict=True))
        here = np.bincount(sources, chances, len(lent))
        self.here = np.maximum(here[entry] - chances[word] * (sources[word] == entry), 0)
        anywhere = (self.entry + np.minimum(self.here, 1)) / (spread.entries.total() + 100)
        alike = self.use / (self.meaning[word] + 2)
        prior = matches.pairs.prior + _SAME_USE * alike + _OTHER_USE * anywhere
        self.pairs = Candidates(word, matches.pairs.reading, prior, matches.pairs.tier)

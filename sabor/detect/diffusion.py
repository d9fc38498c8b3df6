"""What the rest of the list has borrowed from a donor. A word lent once is soon lent again."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from sabor.detect.donor_index import Candidates
from sabor.detect.matching import Contact, Matches

_SAME_USE, _OTHER_USE = 0.5, 0.12  # prior mass for words lent under this meaning, and under any


def _lent(contact: Contact, matches: Matches) -> tuple[np.ndarray, np.ndarray]:
    """Each word's best source, and the chance that it comes from just that."""
    entry = contact.donor.entry[matches.pairs.reading]
    word = matches.pairs.word
    sure = np.exp(matches.total_of(entry == entry[matches.best][word]) - matches.total)
    return entry[matches.best], matches.loan * sure


@dataclass
class Spread:
    """Counts over languages, in which each language counts at most once."""

    asked: Counter[str] = field(default_factory=Counter)
    meanings: Counter[str] = field(default_factory=Counter)
    uses: Counter[tuple[str, int]] = field(default_factory=Counter)
    entries: Counter[int] = field(default_factory=Counter)

    @classmethod
    def of(cls, contact: Contact, matches: Matches) -> "Spread":
        sources, chances = _lent(contact, matches)
        order = np.argsort(chances, kind="stable")  # so that the surest of equal keys stays
        lent = [
            (contact.words.meanings[w], int(sources[w]), float(chances[w]))
            for w in order[chances[order] > 0.05]
        ]
        spread = cls(Counter(set(contact.words.meanings)))
        spread.meanings.update({key: chance for key, _, chance in lent})
        spread.uses.update({(key, entry): chance for key, entry, chance in lent})
        spread.entries.update({entry: chance for _, entry, chance in lent})
        return spread

    def add(self, other: "Spread") -> None:
        for name, counts in vars(self).items():
            counts.update(getattr(other, name))


class Elsewhere:
    """The spread as one language sees it: with its own share taken out."""

    def __init__(self, spread: Spread, own: Spread, contact: Contact, matches: Matches) -> None:
        keys = contact.words.meanings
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
        sources, chances = _lent(contact, matches)
        here = np.bincount(sources, chances, len(lent))
        self.here = np.maximum(here[entry] - chances[word] * (sources[word] == entry), 0)
        anywhere = (self.entry + np.minimum(self.here, 1)) / (spread.entries.total() + 100)
        alike = self.use / (self.meaning[word] + 2)
        prior = matches.pairs.prior + _SAME_USE * alike + _OTHER_USE * anywhere
        self.pairs = Candidates(word, matches.pairs.reading, prior, matches.pairs.tier)

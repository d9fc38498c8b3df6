"""The frequency baseline of Bali et al. (2014): a word against its translation, in the press."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sabor.text.rank.posts import word_key
from sabor.text.tokens import tokenize


class Pair(NamedTuple):
    """The ways in which the native press would write a foreign word, and its translations."""

    spellings: frozenset[str]
    translations: frozenset[str]


def press_counts(pairs: Mapping[str, Pair], lines: Iterable[str]) -> dict[str, tuple[int, int]]:
    """How often a text has each word and its translation. Either may be several words long."""
    terms = {term: _tokens(term) for pair in pairs.values() for side in pair for term in side}
    wanted = set(terms.values()) - {()}
    starts = {term[0] for term in wanted}
    lengths = {len(term) for term in wanted}
    found: Counter[tuple[str, ...]] = Counter()
    for line in lines:
        tokens = _tokens(line)
        for i in (i for i, token in enumerate(tokens) if token in starts):
            found.update({tokens[i : i + length] for length in lengths} & wanted)

    def total(side: Iterable[str]) -> int:
        return sum(found[tokens] for tokens in {terms[term] for term in side})

    return {word: (total(pair.spellings), total(pair.translations)) for word, pair in pairs.items()}


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(word_key(text)))

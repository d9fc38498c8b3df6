"""Guessed senses of frequent words, from the tables that scripts/make_meanings.py fits."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from sabor.catalogs.meanings import english_readings, gloss_of, part_of_speech
from sabor.catalogs.neighbours import Nearness, nearness_rows, neighbours
from sabor.lexicons.frequencies import english

DATA = Path(__file__).parent / "data"
_SHORT = 5  # plain Latin letters; a longer word is seldom one of another language too
_BEGINNING = 3  # letters, by which a word is taken for a form of an attested one
_BASIC = 60  # a concept that so many lists ask for is basic vocabulary


def guessed_senses(
    code: str, words: Sequence[str], otherwise: int
) -> Iterator[tuple[str, Nearness, bool]]:
    """Of wordfreq's `words` for a language, those in its table: with senses, and whether a lemma.

    Where it has no table, the first `otherwise` are given, with no senses.
    """
    path = DATA / f"senses-{code}.npz"
    if not path.exists():
        yield from ((word, {}, True) for word in words[:otherwise])
        return
    with np.load(path) as table:
        places = np.cumsum(table["steps"], dtype=np.int64).tolist()
        for place, senses, lemma in zip(
            places, nearness_rows(table), table["lemma"].tolist(), strict=True
        ):
            if place < len(words):
                yield words[place], senses, lemma


@cache
def english_senses() -> Mapping[str, Nearness]:
    """The concepts near to each English word, for glosses that Concepticon lacks."""
    return {word: near for word, near, _ in guessed_senses("en", list(english()), 0)}


@cache
def _is_basic(concept: str) -> bool:
    name = gloss_of(concept).lower().partition(" (")[0]
    readings = english_readings().get(name)
    lists = readings[concept] if readings else 0
    return lists >= _BASIC or part_of_speech(concept) == "numeral"


def plausible(
    guessed: Mapping[str, Nearness], attested: Mapping[str, Mapping[str, float]]
) -> Iterator[tuple[str, Nearness]]:
    """Each word with those of its guessed senses that what is attested does not tell against.

    The encoder takes many a short word for one of another language, such as Spanish *lima* for
    Malay 'five'. So where the words for a basic concept are known, a short word may be guessed to
    mean it only if it begins like them. A word with an attested meaning keeps the guesses near it.
    """
    beginnings = {
        (concept, word[:_BEGINNING]) for word, named in attested.items() for concept in named
    }
    known = {concept for concept, _ in beginnings if _is_basic(concept)}
    for word, senses in guessed.items():
        wrong = set()
        if len(word) <= _SHORT and word.isascii():
            wrong = {c for c in senses if c in known and (c, word[:_BEGINNING]) not in beginnings}
        if wrong and max(senses, key=senses.__getitem__) in wrong:
            wrong = set(senses)  # the other guesses only follow from the first
        elif named := attested.get(word):
            near = {other for concept in named for other in neighbours().get(concept, ())}
            wrong |= senses.keys() - near
        yield word, {concept: value for concept, value in senses.items() if concept not in wrong}

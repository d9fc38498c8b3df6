"""A corpus with its borrowings marked in BIO tags."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sabor._util.progress import progress
from sabor.catalogs.languages import lookup
from sabor.errors import SaborError
from sabor.text.conll import Sentence, read_conll
from sabor.text.lines import name_of
from sabor.text.tokens import tokenize

# BIOES and BILOU only add what the next tag says anyway.
_BEGINS = ("B", "S", "U")
_CONTINUES = ("I", "E", "L")
UNNAMED = "Unknown"


class Mention(NamedTuple):
    start: int  # in tokens
    end: int
    source: str


class Example(NamedTuple):
    tokens: tuple[str, ...]
    mentions: tuple[Mention, ...]


def read_corpus(path: Path, language: str = "") -> list[Example]:
    """The sentences of a CoNLL file, cut into tokens as raw text will be."""
    sentences = progress(read_conll(path, language=language), "Reading the corpus")
    return [_recut(sentence.words, _mentions(sentence, name_of(path))) for sentence in sentences]


def _mentions(sentence: Sentence, name: str) -> list[Mention]:
    mentions: list[Mention] = []
    for at, tag in enumerate(sentence.tags):
        if tag.upper() == "O":
            continue
        place, _, label = tag.replace("_", "-", 1).partition("-")
        if place.upper() not in _BEGINS + _CONTINUES:
            raise SaborError(
                f"{name}, line {sentence.lines[at]}: {tag[:40]!r} is no BIO tag; write O, or "
                "B-ENG for the first word of a borrowing from English and I-ENG for the rest"
            )
        source = _source(label)
        if place.upper() in _CONTINUES and mentions and mentions[-1][1:] == (at, source):
            mentions[-1] = mentions[-1]._replace(end=at + 1)
        else:
            mentions.append(Mention(at, at + 1, source))
    return mentions


def _source(label: str) -> str:
    """English for ENG, en or english; Other for OTHER."""
    language = lookup(label.lower()) if label else None
    return language.name if language else label.capitalize() or UNNAMED


@lru_cache(maxsize=50_000)
def _parts(word: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(word, split_hyphens=True))


def _recut(words: Sequence[str], mentions: Sequence[Mention]) -> Example:
    tokens: list[str] = []
    starts = [0]
    for word in words:
        tokens += _parts(word)
        starts.append(len(tokens))
    moved = (Mention(starts[start], starts[end], source) for start, end, source in mentions)
    return Example(tuple(tokens), tuple(m for m in moved if m.start < m.end))

"""The features of the two stages: numbers for the networks, named attributes for the CRF.

A stored tagger names the columns and attributes that it was trained on. To change what one
means, add it under a new name.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from math import exp

from sabor.text.tag.context import HYPHENS, WINDOW, Case, Neighbour, Passage, Quotation, Run
from sabor.text.tag.memory import Memory, Recollection
from sabor.text.tag.words import Frequency, Morphology, Spelling

GROUPS = {
    "frequency": Frequency._fields,
    "spelling": Spelling._fields,
    "morphology": Morphology._fields,
    "case": Case._fields,
    "quotation": Quotation._fields,
    "neighbours": (
        *Run._fields,
        *(f"{name}{offset:+}" for offset in WINDOW for name in Neighbour._fields),
    ),
    "memory": Recollection._fields,
}
COLUMNS = [name for names in GROUPS.values() for name in names]
# The CRF's attributes that hold word forms, and their values: smaller ones are trusted less.
LEXICAL = {"token": 0.5, "trigrams": 0.25, "context": 0.6}

_REMEMBERED = 4.0
_WORTH_DECODING = -4.6  # log-odds of one in a hundred
Odds = dict[int, list[float]]  # for each candidate's place, the log-odds of each source


def candidates(passage: Passage, memory: Memory) -> list[int]:
    """The places of the words that could be borrowings; about one word in eight."""
    return [
        at for at, word in enumerate(passage.words) if word.suspect or memory.borrowed(word.stem)
    ]


def row(passage: Passage, at: int, memory: Memory) -> list[float]:
    """The values of `COLUMNS` for one candidate."""
    values = [*passage.words[at].evidence, *passage.case(at), *passage.quotation(at)]
    values += passage.run(at)
    for offset in WINDOW:
        values += passage.neighbour(at + offset)
    values += memory.recall(passage, at)
    return values


def stretches(passage: Passage, odds: Odds) -> Iterator[range]:
    """The parts of a passage that the CRF reads: the likelier candidates, and a token each side."""
    likely = (at for at, sources in odds.items() if max(sources) > _WORTH_DECODING)
    near = {at + step for at in likely for step in (-1, 0, 1)}
    places = sorted(at for at in near if 0 <= at < len(passage.words))
    for _, group in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
        row = [at for _, at in group]
        yield range(row[0], row[-1] + 1)


def attributes(
    passage: Passage, stretch: Sequence[int], odds: Odds, memory: Memory, lexical: Collection[str]
) -> list[dict[str, float]]:
    """What the CRF sees of each token of a stretch."""
    return [_attributes(passage, at, odds, memory, lexical) for at in stretch]


def _attributes(
    passage: Passage, at: int, odds: Odds, memory: Memory, lexical: Collection[str]
) -> dict[str, float]:
    word = passage.words[at]
    found = {"bias": 1.0}
    for step in (-1, 1):
        if at + step in odds:
            found[f"chance{step:+}"] = 1 / (1 + exp(-max(odds[at + step])))
    if at not in odds:
        found["hyphen" if word.key in HYPHENS else f"plain {passage.shape(at)}"] = 2.0
        return found
    for source, value in enumerate(odds[at]):
        found[f"odds {source}"] = value
        # A minor source has too few words for the networks to learn to trust the memory.
        if share := memory.share(word.stem, source):
            found[f"remembered {source}"] = _REMEMBERED * share
    quotation = passage.quotation(at)
    found["opens quote"] = quotation.opens_quote
    found["in quote"] = quotation.quoted - quotation.opens_quote
    found["name"] = passage.like_a_name(at)
    if "token" in lexical:
        found[f"token {word.key}"] = LEXICAL["token"]
    if "trigrams" in lexical:
        padded = f"^{word.key}$"
        for start in range(len(word.key)):
            found[f"letters {padded[start : start + 3]}"] = LEXICAL["trigrams"]
    if "context" in lexical:
        found[f"after {passage.beside(at, -1)}"] = LEXICAL["context"]
        found[f"before {passage.beside(at, 1)}"] = LEXICAL["context"]
    return found

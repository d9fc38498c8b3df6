"""The features of the two stages: numbers for the networks, named attributes for the CRF.

A stored tagger names the columns and attributes that it was trained on. To change what one
means, add it under a new name.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from math import exp

from sabor.text.tag.context import HYPHENS, WINDOW, Case, Neighbour, Passage, Phrase, Quotation, Run
from sabor.text.tag.memory import Memory, Recollection
from sabor.text.tag.words import Derivation, Frequency, Morphology, Paradigm, Spelling

GROUPS = {
    "frequency": Frequency._fields,
    "spelling": Spelling._fields,
    "morphology": (*Morphology._fields, *Derivation._fields, *Paradigm._fields),
    "case": Case._fields,
    "quotation": Quotation._fields,
    "neighbours": (
        *Run._fields,
        *Phrase._fields,
        *(f"{name}{offset:+}" for offset in WINDOW for name in Neighbour._fields),
    ),
    "memory": Recollection._fields,
}
COLUMNS = [name for names in GROUPS.values() for name in names]
_FOR = """lead gain total_gain most_gain final_gain verb compound head tail base_lead family_lead
    derivatives plural_gain plural_lead ends_in_ing lower run_has_lower run_fills_quote seen_alone
    share_borrowed joined_left joined_right odds_after odds_before paradigm_gain
    paradigm_total_gain paradigm_most_gain"""
_AGAINST = "seen_native seen_as_name like_a_name run_has_name run_names quote_names"
# Evidence that can only speak for a borrowing (1) or only against one (-1). A corpus has too few
# different borrowings to show that.
RISING = dict.fromkeys(_FOR.split(), 1) | dict.fromkeys(_AGAINST.split(), -1)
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
    values += (*passage.run(at), *passage.phrase(at))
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
    for step in (-1, 1):
        found.update(_bond(passage, at, step, odds))
    if (phrase := passage.phrase(at)).run_fills_quote:
        found["later in term" if phrase.run_before else "first in term"] = 1.0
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


def _bond(passage: Passage, at: int, step: int, odds: Odds) -> dict[str, float]:
    """Signs that a candidate and the one before or after it are one borrowing, as in dark web."""
    words, other = passage.words, at + step
    hyphen = 0 <= other < len(words) and words[other].key in HYPHENS
    other += step * hyphen
    if other not in odds:
        return {}
    lesser, greater = sorted((odds[at][0], odds[other][0]))
    return {
        f"{'hyphenated' if hyphen else 'pair'}{step:+}": 1.0,
        f"lesser lead{step:+}": max(min(words[at].lead, words[other].lead, 1.5), -1.0),
        f"lesser odds{step:+}": lesser / 3,
        f"greater odds{step:+}": greater / 3,
        f"same case{step:+}": words[at].case == words[other].case,
    }

"""The words that a donor has to lend."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sabor.wordlist import Form, Segments

LISTED = 6.0  # a word from the user weighs as much as a gloss that six concept lists agree on


@dataclass(slots=True)  # not frozen, which would double the cost of making a million
class Entry:
    word: str  # as spelt
    spoken: Segments
    spelt: Segments = ()  # a second reading, letter by letter
    glosses: Mapping[str, float] = field(default_factory=dict)  # meaning -> lists that attest it
    senses: Mapping[str, float] = field(default_factory=dict)  # guessed meaning -> nearness, to 1
    zipf: float = 0.0  # log10 of uses in a billion words; 0 where unknown
    lemma: bool = True
    romanised: str = ""  # where `word` is not in the Latin script
    gloss: str = ""  # the dictionary's own, in English; senses are parted by "; "


def meaning(form: Form) -> str:
    """What two words share when they mean the same: a Concepticon id, or else their gloss."""
    return form.concepticon_id or (f"'{form.concept.casefold()}'" if form.concept else "")

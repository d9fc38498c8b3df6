"""How a corpus labelled each word, as counts.

In training, a sentence is judged by the counts of all the others. A word that occurs once is
then as new to the model as an unseen word will be, so the model learns how far to trust them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log, log1p
from typing import NamedTuple

from sabor.text.tag.context import Passage
from sabor.text.tag.corpus import Mention

_USUAL_RATE = 0.05  # of borrowings among suspect words
_PRIOR_WEIGHT = 5


class Recollection(NamedTuple):
    seen_alone: float  # as a borrowing of one word
    seen_as_part: float
    seen_capitalised: float
    seen_from_others: float  # from another donor than the main one
    seen_native: float
    seen_as_name: float
    seen_opening: float  # unmarked, with a capital that may be a name's or not
    share_borrowed: float
    joined_left: float
    joined_right: float
    left_borrowed: float
    right_borrowed: float
    odds_after: float  # that a suspect word is a borrowing, after the word on its left
    odds_before: float


# What is recalled of a word that the corpus lacks, whatever stands beside it.
UNSEEN = {
    **{name: 0.0 for name in Recollection._fields if name.startswith(("seen", "joined"))},
    "share_borrowed": 0.5,
}


def observe(passage: Passage, mentions: Sequence[Mention], sources: Sequence[str]) -> Counter[str]:
    """The counts of one labelled sentence. The main one of `sources` comes first."""
    counts: Counter[str] = Counter()
    marked = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
    for at, word in enumerate(passage.words):
        mention = marked.get(at)
        if mention and at > mention.start:
            counts[f"joined {passage.words[at - 1].stem} {word.stem}"] += 1
        if word.case == "mark":
            continue
        if mention:
            kinds = ["alone" if mention.end - mention.start == 1 else "part"]
            kinds += ["capitalised"] * passage.like_a_name(at)
            if source := sources.index(mention.source):
                kinds += ["others", f"source-{source}"]
        elif word.case == "lower":
            kinds = ["native"]
        else:
            kinds = ["name" if passage.like_a_name(at) else "opening"]
        counts.update(f"{kind} {word.stem}" for kind in kinds)
        if word.suspect and not passage.like_a_name(at):
            outcome = "hit" if mention else "miss"
            counts[f"{outcome}-after {passage.beside(at, -1)}"] += 1
            counts[f"{outcome}-before {passage.beside(at, 1)}"] += 1
    return counts


class Memory:
    def __init__(self, counts: Mapping[str, int], own: Mapping[str, int] | None = None) -> None:
        """`own` are the counts of the sentence in hand, which are left out."""
        self._counts, self._own = counts, own or {}

    def borrowed(self, stem: str) -> bool:
        return self._count(f"alone {stem}") > 0

    def is_new(self, stem: str) -> bool:
        """Whether the corpus gives no ruling on the word itself, outside names and phrases."""
        return not (self.borrowed(stem) or self._count(f"native {stem}"))

    def share(self, stem: str, source: int) -> float:
        """Of a word's uses in lower case or as a borrowing, those marked as from a minor source."""
        if marked := self._count(f"source-{source} {stem}"):
            uses = sum(self._count(f"{kind} {stem}") for kind in ("alone", "part", "native"))
            return marked / max(uses, marked)
        return 0.0

    def recall(self, passage: Passage, at: int) -> Recollection:
        words, count = passage.words, self._count
        stem = words[at].stem
        left = words[at - 1].stem if at else ""
        right = words[at + 1].stem if at + 1 < len(words) else ""
        alone, native = count(f"alone {stem}"), count(f"native {stem}")
        return Recollection(
            seen_alone=log1p(alone),
            seen_as_part=log1p(count(f"part {stem}")),
            seen_capitalised=log1p(count(f"capitalised {stem}")),
            seen_from_others=log1p(count(f"others {stem}")),
            seen_native=log1p(native),
            seen_as_name=log1p(count(f"name {stem}")),
            seen_opening=log1p(count(f"opening {stem}")),
            share_borrowed=(alone + 0.01) / (alone + native + 0.02),
            joined_left=count(f"joined {left} {stem}") > 0,
            joined_right=count(f"joined {stem} {right}") > 0,
            left_borrowed=self.borrowed(left) or count(f"part {left}") > 0,
            right_borrowed=self.borrowed(right) or count(f"part {right}") > 0,
            odds_after=self._odds(f"after {passage.beside(at, -1)}"),
            odds_before=self._odds(f"before {passage.beside(at, 1)}"),
        )

    def _count(self, event: str) -> int:
        return self._counts.get(event, 0) - self._own.get(event, 0)

    def _odds(self, place: str) -> float:
        hits = self._count(f"hit-{place}") + _PRIOR_WEIGHT * _USUAL_RATE
        return log(hits / (self._count(f"miss-{place}") + _PRIOR_WEIGHT))

"""Where a word stands: capitals, quotation marks and the words around it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from sabor.text.tag.words import Word

HYPHENS = frozenset("-‐‑")
# Marks that can close one another; languages disagree on which of them opens.
QUOTES = {mark: kind for kind in ("'‘’‚`´", '"“”„', "«»", "‹›", "「」") for mark in kind}
_SENTENCE_ENDS = frozenset((".", "?", "!", "...", "|", "。", "؟", "।"))
_OPENERS = frozenset((":", "¿", "¡", *QUOTES))
_ASIDES = HYPHENS | frozenset("–—(•*")
_CAPITALS = frozenset(("title", "upper", "mixed"))
CAPITALISE_NOUNS = ("de",)
_LONGEST_QUOTE = 60
_MAYBE_FOREIGN = -0.3
WINDOW = (-2, -1, 1, 2)


class Case(NamedTuple):
    lower: float
    title: float
    upper: float
    mixed: float  # all four are 0 where the case is hidden, as in a sentence's first word
    caseless: float
    opening: float  # 2 at the start of a sentence, 1 after a colon or a quotation mark
    like_a_name: float  # capitalised where no capital is due


class Quotation(NamedTuple):
    quoted: float = 0.0
    quote_length: float = 0.0
    quote_capital: float = 0.0
    quote_lead: float = 0.0
    opens_quote: float = 0.0
    closes_quote: float = 0.0


class Run(NamedTuple):
    """The unbroken row of words, none plainly commoner in the language, that a word is in."""

    run_length: float = 0.0
    run_has_name: float = 0.0
    run_has_lower: float = 0.0
    run_capital: float = 0.0
    run_lead: float = 0.0


class Neighbour(NamedTuple):
    absent: float = 0.0
    mark: float = 0.0
    hyphen: float = 0.0
    number: float = 0.0
    colon: float = 0.0
    capital: float = 0.0
    like_a_name: float = 0.0
    native: float = 0.0
    lead: float = 0.0
    gain: float = 0.0


class Passage:
    """A sentence or paragraph of described words."""

    def __init__(self, words: Sequence[Word], caseless: bool = False) -> None:
        """`caseless` says that capitals tell nothing, as in German, where all nouns have them."""
        self.words = words
        written = [word.case for word in words]
        shouted = "lower" not in written and len(written) - written.count("mark") > 3
        self._caseless = caseless or shouted
        hidden = ("title", "upper") if shouted else ("title", "lower") if caseless else ()
        self._opening = _openings(words)
        self._cases = [
            "hidden" if case in hidden or (case == "title" and opening == 2) else case
            for case, opening in zip(written, self._opening, strict=True)
        ]

    def like_a_name(self, at: int) -> bool:
        return self._cases[at] in _CAPITALS and not self._opening[at]

    def shape(self, at: int) -> str:
        """The token's case, a capital that tells nothing counting as lower case."""
        return "lower" if self._cases[at] == "hidden" else self._cases[at]

    def case(self, at: int) -> Case:
        case = self._cases[at]
        kinds = (case == "lower", case == "title", case == "upper", case == "mixed")
        return Case(*kinds, self._caseless, self._opening[at], self.like_a_name(at))

    def quotation(self, at: int) -> Quotation:
        return self._quotations.get(at) or Quotation()

    def run(self, at: int) -> Run:
        return self._runs.get(at) or Run()

    def neighbour(self, at: int) -> Neighbour:
        if not 0 <= at < len(self.words):
            return Neighbour(absent=1.0)
        key, _, case, native, lead, gain, _, _ = self.words[at]
        if case == "mark":
            return Neighbour(0.0, 1.0, key in HYPHENS, key[:1].isdigit(), key == ":")
        capital, name = self._cases[at] in _CAPITALS, self.like_a_name(at)
        return Neighbour(0.0, 0.0, 0.0, 0.0, 0.0, capital, name, native, lead, gain)

    def beside(self, at: int, step: int) -> str:
        """The token before (-1) or after (1), seen past a quotation mark; empty at the edge."""
        for other in (at + step, at + 2 * step):
            if 0 <= other < len(self.words) and self.words[other].key not in QUOTES:
                return self.words[other].key
        return ""

    @cached_property
    def _quotations(self) -> dict[int, Quotation]:
        found: dict[int, Quotation] = {}
        opened: dict[str, int] = {}
        for end, word in enumerate(self.words):
            if (kind := QUOTES.get(word.key)) is None:
                continue
            if kind not in opened:
                opened[kind] = end + 1
            elif (start := opened.pop(kind)) < end <= start + _LONGEST_QUOTE:
                leads = [inner.lead for inner in self.words[start:end] if inner.case != "mark"]
                capital = self._cases[start] in _CAPITALS
                whole = (1.0, min(end - start, 8), capital, sum(leads) / max(len(leads), 1))
                for at in range(start, end):
                    found.setdefault(at, Quotation(*whole, at == start, at == end - 1))
        return found

    @cached_property
    def _runs(self) -> dict[int, Run]:
        inside = [
            word.key in HYPHENS if word.case == "mark" else word.lead > _MAYBE_FOREIGN
            for word in self.words
        ]
        found: dict[int, Run] = {}
        for is_run, group in groupby(range(len(inside)), inside.__getitem__):
            if is_run:
                places = list(group)
                run = Run(
                    run_length=min(len(places), 7),
                    run_has_name=any(map(self.like_a_name, places)),
                    run_has_lower=any(self._cases[at] == "lower" for at in places),
                    run_capital=self._cases[places[0]] in _CAPITALS,
                    run_lead=max(self.words[at].lead for at in places),
                )
                found.update(dict.fromkeys(places, run))
        return found


def _openings(words: Sequence[Word]) -> list[int]:
    """How surely a capital is due at each token, name or not."""
    openings, opening = [], 2
    for word in words:
        openings.append(opening)
        if word.key in _SENTENCE_ENDS:
            opening = 2
        elif word.key in _OPENERS:
            opening = max(opening, 1)
        elif word.key not in _ASIDES:
            opening = 0
    return openings

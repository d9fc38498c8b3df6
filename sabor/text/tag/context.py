"""Where a word stands: capitals, quotation marks and the words around it."""

from collections.abc import Sequence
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
_CAPITALISE_NOUNS = ("de",)
_LONGEST_QUOTE = 60
_MAYBE_FOREIGN = -0.3
WINDOW = (-2, -1, 1, 2)


class Case(NamedTuple):
    lower: float
    title: float
    upper: float
    mixed: float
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

    def __init__(self, words: Sequence[Word], language: str) -> None:
        self.words = words
        self._opening = _openings(words, language)
        self._names = [
            word.case in _CAPITALS and not opening
            for word, opening in zip(words, self._opening, strict=True)
        ]
        self._quotations = self._find_quotations()
        self._runs = self._find_runs()

    def like_a_name(self, at: int) -> bool:
        return self._names[at]

    def case(self, at: int) -> Case:
        case = self.words[at].case
        kinds = (case == "lower", case == "title", case == "upper", case == "mixed")
        return Case(*kinds, self._opening[at], self._names[at])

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
        capital = case in _CAPITALS
        return Neighbour(0.0, 0.0, 0.0, 0.0, 0.0, capital, self._names[at], native, lead, gain)

    def beside(self, at: int, step: int) -> str:
        """The token before (-1) or after (1), seen past a quotation mark; empty at the edge."""
        for other in (at + step, at + 2 * step):
            if 0 <= other < len(self.words) and self.words[other].key not in QUOTES:
                return self.words[other].key
        return ""

    def _find_quotations(self) -> dict[int, Quotation]:
        found: dict[int, Quotation] = {}
        opened: dict[str, int] = {}
        for end, word in enumerate(self.words):
            if (kind := QUOTES.get(word.key)) is None:
                continue
            if kind not in opened:
                opened[kind] = end + 1
            elif (start := opened.pop(kind)) < end <= start + _LONGEST_QUOTE:
                leads = [inner.lead for inner in self.words[start:end] if inner.case != "mark"]
                capital = self.words[start].case in _CAPITALS
                whole = (1.0, min(end - start, 8), capital, sum(leads) / max(len(leads), 1))
                for at in range(start, end):
                    found.setdefault(at, Quotation(*whole, at == start, at == end - 1))
        return found

    def _find_runs(self) -> dict[int, Run]:
        inside = [
            word.key in HYPHENS if word.case == "mark" else word.lead > _MAYBE_FOREIGN
            for word in self.words
        ]
        found: dict[int, Run] = {}
        for is_run, group in groupby(range(len(inside)), inside.__getitem__):
            if is_run:
                places = list(group)
                words = [self.words[at] for at in places]
                run = Run(
                    run_length=min(len(places), 7),
                    run_has_name=any(self._names[at] for at in places),
                    run_has_lower=any(word.case == "lower" for word in words),
                    run_capital=words[0].case in _CAPITALS,
                    run_lead=max(word.lead for word in words),
                )
                found.update(dict.fromkeys(places, run))
        return found


def _openings(words: Sequence[Word], language: str) -> list[int]:
    """How surely a capital is due at each token, name or not."""
    cases = [word.case for word in words if word.case != "mark"]
    all_capitals = len(cases) > 3 and "lower" not in cases
    least = int(all_capitals or language in _CAPITALISE_NOUNS)
    openings, opening = [], 2
    for word in words:
        openings.append(opening)
        if word.key in _SENTENCE_ENDS:
            opening = 2
        elif word.key in _OPENERS:
            opening = max(opening, 1)
        elif word.key not in _ASIDES:
            opening = least
    return openings

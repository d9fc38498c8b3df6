"""Where a word stands: capitals, quotation marks and the words around it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from sabor.text.tag.words import Word

HYPHENS = frozenset("-‐‑")
# Marks that can close one another; languages disagree on which of them opens.
QUOTES = {mark: kind for kind in ("'‘’‚`´", '"“”„', "«»", "‹›", "「」") for mark in kind}
_SENTENCE_ENDS = frozenset((".", "?", "!", "..", "...", "....", "…", "|", "。", "؟", "।"))
_OPENERS = frozenset((":", "¿", "¡", *QUOTES))
_ASIDES = HYPHENS | frozenset("–—(•*")
_CAPITALS = frozenset(("title", "upper", "mixed"))
CAPITALISE_NOUNS = ("de",)
_LONGEST_QUOTE = 60  # tokens; marks further apart are not taken for a pair
_LONGEST_RUN = 7
_MAYBE_FOREIGN = -0.3  # Zipf units: at least half as common in the donor as in the language
# How surely a capital is due. Stored taggers were trained on these values.
_MID_SENTENCE, _AFTER_OPENER, _SENTENCE_START = 0, 1, 2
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


class Phrase(NamedTuple):
    """More on a word's run and quotation: is it a term in quotes, or part of a title?"""

    run_fills_quote: float = 0.0
    run_names: float = 0.0  # the share of its words that look like names
    run_mean_lead: float = 0.0
    run_before: float = 0.0  # words
    run_after: float = 0.0
    quote_names: float = 0.0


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
            "hidden" if case in hidden or (case == "title" and opening == _SENTENCE_START) else case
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
        if not (places := self._quoted.get(at)):
            return Quotation()
        leads = [self.words[inner].lead for inner in places if self.words[inner].case != "mark"]
        capital = self._cases[places[0]] in _CAPITALS
        lead = sum(leads) / max(len(leads), 1)
        return Quotation(1.0, min(len(places), 8), capital, lead, at == places[0], at == places[-1])

    def run(self, at: int) -> Run:
        return self._runs[self._run_places[at]] if at in self._run_places else Run()

    def phrase(self, at: int) -> Phrase:
        quoted = self._quoted.get(at, range(0))
        names = self._share_of_names(quoted)
        run = self._run_places.get(at, range(at, at + 1))
        near = range(max(run.start, at - _LONGEST_RUN), min(run.stop, at + _LONGEST_RUN + 1))
        leads = [self.words[other].lead for other in near if self.words[other].case != "mark"]
        # A comma or full stop often stands before the closing mark.
        rest = self.words[run.stop : quoted.stop] if quoted.start == run.start else ()
        return Phrase(
            bool(quoted) and quoted.start == run.start and all(w.case == "mark" for w in rest),
            self._share_of_names(near),
            sum(leads) / max(len(leads), 1),
            at - near.start,
            near.stop - at - 1,
            names,
        )

    @cached_property
    def without_case(self) -> "Passage":
        return Passage(self.words, caseless=True)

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

    def _share_of_names(self, places: range) -> float:
        words = [at for at in places if self.words[at].case != "mark"]
        return sum(map(self.like_a_name, words)) / max(len(words), 1)

    @cached_property
    def _quoted(self) -> dict[int, range]:
        """For each token in quotation marks, the places of the innermost quotation around it."""
        found: dict[int, range] = {}
        opened: dict[str, int] = {}
        for end, word in enumerate(self.words):
            if (kind := QUOTES.get(word.key)) is None:
                continue
            if kind not in opened:
                opened[kind] = end + 1
            elif (start := opened.pop(kind)) < end <= start + _LONGEST_QUOTE:
                for at in range(start, end):
                    found.setdefault(at, range(start, end))
        return found

    @cached_property
    def _run_places(self) -> dict[int, range]:
        inside = [
            word.key in HYPHENS if word.case == "mark" else word.lead > _MAYBE_FOREIGN
            for word in self.words
        ]
        found: dict[int, range] = {}
        for is_run, group in groupby(range(len(inside)), inside.__getitem__):
            if is_run:
                places = list(group)
                found.update(dict.fromkeys(places, range(places[0], places[-1] + 1)))
        return found

    @cached_property
    def _runs(self) -> dict[range, Run]:
        return {
            places: Run(
                run_length=min(len(places), _LONGEST_RUN),
                run_has_name=any(map(self.like_a_name, places)),
                run_has_lower=any(self._cases[at] == "lower" for at in places),
                run_capital=self._cases[places[0]] in _CAPITALS,
                run_lead=max(self.words[at].lead for at in places),
            )
            for places in set(self._run_places.values())
        }


def _openings(words: Sequence[Word]) -> list[int]:
    """How surely a capital is due at each token, name or not."""
    openings, opening = [], _SENTENCE_START
    for word in words:
        openings.append(opening)
        if word.key in _SENTENCE_ENDS:
            opening = _SENTENCE_START
        elif word.key in _OPENERS:
            opening = max(opening, _AFTER_OPENER)
        elif word.key not in _ASIDES:
            opening = _MID_SENTENCE
    return openings

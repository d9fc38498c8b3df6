r"""Tables of spelling rules, and the one mechanism that applies them.

    >>> reading("spanish")("chile")
    ('tʃ', 'i', 'l', 'e')

A table is a tab-separated file in `tables/` with a rule on each line:

    letters   sounds   left   right   when
    ch        tʃ
    c         s               {E}
    c q       k
    h         NULL     #

letters: what is written, in lower case. Several spellings are parted by spaces.
sounds: what it stands for, in IPA. NULL is no sound.
left, right: regular expressions for what must be written before and after. `#` is the word's edge.
when: regular expressions, parted by spaces, that over 2% of the list's words must match for the
    rule to hold; with `!` in front, they must not. This is how `x` can be ʃ only in a spelling that
    has no `sh`. Another share goes in front, as in `50%ng$`.

A word is read from the left. At each place the longest letters that fit win, and of equally long
ones the first in the table. What no rule takes stays as it is. Letters may also be a regular
expression, whose groups the sounds can repeat as `\1`, and the whole as `\0`; such rules are tried
before the plain ones.

Lines that start with `#` are comments. Those that start with `@` are these:

    @E        [eiéí]     names a regular expression, to be used as {E}; the first such line counts
    @include  latin      goes on with the lines of another table, from its own folder or `tables/`
    @step     tones      starts another pass, which reads what the rules above have written
    @decompose           the same, with accents and Hangul blocks taken apart first
    @cased               keeps capitals apart from small letters
    @note     some text  says what this reading cannot know, for the user to be told
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import zip_longest
from pathlib import Path

import regex

from sabor.sounds.segments import segment_ipa
from sabor.wordlist import Segments

TABLES = Path(__file__).with_name("tables")
_SOME = 2  # per cent of a list's words: more than its typing errors and foreign names account for

_IS_PATTERN = regex.compile(r"[][\\(){}|?*+.^$]")
_NAMED = regex.compile(r"(?<!\\[pP])\{([A-Za-z]\w*)\}")
_GROUP = regex.compile(r"\\(\d)")
_CONDITION = regex.compile(r"(!?)(?:([\d.]+)%)?(.+)")
_EDGE = r"[\s+=_-]"
# Transcriptions borrow single Greek letters and ә; any other letter but Latin has not been read.
_UNREAD = regex.compile(r"[^\p{Latin}\p{Common}\p{Inherited}\p{Greek}ә]|\p{Greek}{3}")


@dataclass(frozen=True, slots=True)
class Rule:
    letters: str
    sounds: str
    left: str = ""
    right: str = ""
    when: str = ""
    is_pattern: bool = False


class Step:
    """Rules that are applied in one pass over a word."""

    def __init__(self, rules: Iterable[Rule], *, decompose: bool = False) -> None:
        self._decompose = decompose
        # A plain rule is found again by its letters, any other by an empty group at its end.
        self._plain: dict[str, str] = {}
        self._by_group: dict[int, Callable[[regex.Match[str]], str]] = {}
        choices, groups = [], 0
        for rule in sorted(rules, key=lambda r: (0, 0) if r.is_pattern else (1, -len(r.letters))):
            if rule.is_pattern or rule.left or rule.right:
                pattern, writer = _pattern(rule, groups), _writer(rule, groups)
                own_groups = regex.compile(_pattern(rule, 0)).groups if "(" in pattern else 0
                groups += own_groups + 1
                self._by_group[groups] = writer
                choices.append(f"{pattern}()")
            elif rule.letters not in self._plain:
                self._plain[rule.letters] = rule.sounds
                choices.append(regex.escape(rule.letters))
        self._any = regex.compile("|".join(choices) or "(?!)")

    def _write(self, match: regex.Match[str]) -> str:
        group = match.lastindex
        return self._by_group[group](match) if group else self._plain[match[0]]

    def __call__(self, text: str) -> str:
        if self._decompose:
            text = unicodedata.normalize("NFD", text)
        return self._any.sub(self._write, text)

    def pieces(self, text: str) -> Iterator[tuple[str, str | None]]:
        """Each stretch of a word with its sounds, or with None where no rule takes it."""
        end = 0
        for match in self._any.finditer(text):
            if match.start() > end:
                yield text[end : match.start()], None
            yield match[0], self._write(match)
            end = match.end()
        if text[end:]:
            yield text[end:], None


def _pattern(rule: Rule, groups_before: int) -> str:
    letters = f"(?:{rule.letters})" if rule.is_pattern else regex.escape(rule.letters)
    left, right = (f"(?<={rule.left})" * bool(rule.left), f"(?={rule.right})" * bool(rule.right))
    if rule.left and not rule.is_pattern:  # the letters rule out most places, and more quickly
        left = f"(?={letters}){left}"
    return _GROUP.sub(lambda n: rf"\g<{int(n[1]) + groups_before}>", f"{left}{letters}{right}")


def _writer(rule: Rule, groups_before: int) -> Callable[[regex.Match[str]], str]:
    if not rule.is_pattern:
        return lambda _: rule.sounds
    parts = [
        (int(part) and int(part) + groups_before) if place % 2 else part
        for place, part in enumerate(_GROUP.split(rule.sounds))
    ]
    return lambda match: "".join(p if isinstance(p, str) else match[p] or "" for p in parts)


@dataclass(frozen=True)
class Reading:
    """A table, ready to read words."""

    steps: tuple[Step, ...]
    note: str = ""
    cased: bool = False

    def rewrite(self, word: str) -> str:
        """The text that the last step leaves."""
        text = unicodedata.normalize("NFC", word if self.cased else word.lower())
        for step in self.steps:
            text = step(text)
        return text

    def __call__(self, word: str) -> Segments:
        """The tokens of a word; none where it has letters of a script that the table lacks."""
        text = self.rewrite(word)
        return () if _UNREAD.search(text) else segment_ipa(text)


@dataclass
class _Table:
    steps: list[tuple[bool, list[Rule]]] = field(default_factory=lambda: [(False, [])])
    names: dict[str, str] = field(default_factory=dict)
    note: str = ""
    cased: bool = False

    def read(self, path: Path) -> None:
        for line in path.read_text("utf-8").splitlines():
            first, *cells = (line + "\t" * 4).split("\t")
            if first == "@include":
                beside = path.with_name(f"{cells[0]}.tsv")
                self.read(beside if beside != path and beside.exists() else TABLES / beside.name)
            elif first in ("@step", "@decompose"):
                self.steps.append((first == "@decompose", []))
            elif first == "@cased":
                self.cased = True
            elif first == "@note":
                self.note = self.note or cells[0]
            elif first.startswith("@"):
                self.names.setdefault(first[1:], cells[0])
            elif first and not first.startswith("#") and (first, cells[0]) != ("letters", "sounds"):
                self.steps[-1][1].append(Rule(first, cells[0], cells[1], cells[2], cells[3]))

    def _expand(self, pattern: str) -> str:
        return _NAMED.sub(lambda name: f"(?:{self._expand(self.names[name[1]])})", pattern)

    def spelt_out(self, line: Rule, decomposed: bool) -> Iterator[Rule]:
        """A rule for each spelling on a line, with names and edges replaced by what they mean."""
        for letters in line.letters.split(" "):
            is_pattern = bool(_IS_PATTERN.search(letters))
            sounds = line.sounds if is_pattern else line.sounds.replace(r"\0", letters)
            yield Rule(
                letters=unicodedata.normalize(
                    "NFD" if decomposed else "NFC", self._expand(letters)
                ),
                sounds="" if line.sounds == "NULL" else sounds,
                left=self._expand(line.left).replace("#", f"(?:^|{_EDGE})"),
                right=self._expand(line.right).replace("#", f"(?:$|{_EDGE})"),
                when=self._expand(line.when),
                is_pattern=is_pattern,
            )


@cache
def _load(path: Path) -> _Table:
    table = _Table()
    table.read(path)
    table.steps = [
        (decomposed, [rule for line in lines for rule in table.spelt_out(line, decomposed)])
        for decomposed, lines in table.steps
    ]
    return table


def share(pattern: str, words: Sequence[str]) -> float:
    """The share of words that a regular expression is found in."""
    found = regex.compile(pattern).search
    return sum(1 for word in words if found(word)) / max(len(words), 1)


def holds(when: str, words: Sequence[str]) -> bool:
    """Whether some words meet the conditions of a `when` cell."""
    conditions = (_CONDITION.findall(condition)[0] for condition in when.split())
    return all(
        (100 * share(pattern, words) > float(least or _SOME)) != bool(negated)
        for negated, least, pattern in conditions
    )


def read_rows(path: Path) -> list[dict[str, str]]:
    """The lines of a table that has a header and comments, by heading."""
    lines = path.read_text("utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return [dict(zip_longest(header, row, fillvalue="")) for row in rows]


def reading(table: str | Path, sample: Sequence[str] = ()) -> Reading:
    """By the name of a table in `tables/`, or by its path.

    `sample` is some of the words to be read, in lower case; it settles the rules with a `when`.
    """
    path = table if isinstance(table, Path) else TABLES / f"{table}.tsv"
    return _reading(path, frozenset(when for when in _conditions(path) if holds(when, sample)))


@cache
def _conditions(path: Path) -> frozenset[str]:
    return frozenset(rule.when for _, rules in _load(path).steps for rule in rules if rule.when)


@lru_cache(maxsize=256)
def _reading(path: Path, holding: frozenset[str]) -> Reading:
    table = _load(path)
    steps = (
        Step((rule for rule in rules if not rule.when or rule.when in holding), decompose=apart)
        for apart, rules in table.steps
        if rules or apart
    )
    return Reading(tuple(steps), table.note, table.cased)

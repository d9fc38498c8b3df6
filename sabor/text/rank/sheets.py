"""The user's small tables: words to rank, word pairs for the baseline, and judgements."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from sabor._util.wording import quoted
from sabor.catalogs.languages import fold
from sabor.io import delimited, layout, limits, sheets, workbook
from sabor.io.cells import is_gap, tidy
from sabor.io.notices import Findings
from sabor.text.lines import decode_lines, read_lines
from sabor.text.rank.agreement import Vote
from sabor.text.rank.baseline import Pair
from sabor.text.rank.posts import word_key

YOUNG = 30  # the paper's first age group is under this
_CHOICES = {"word": 1, "foreign": 1, "translation": -1, "native": -1, "neither": 0}


class Sheet:
    """A table with a WORD column, as text or as a workbook. Headings match in any case."""

    def __init__(self, path: Path, language: str = ""):
        """`language` says how to decode a file saved as "ANSI"."""
        self.findings = Findings(str(path))
        data = limits.read_bytes(path)
        if data.startswith(workbook.SIGNATURES):
            grid = sheets.fullest(workbook.parse(data, self.findings), self.findings)
        else:
            text = "\n".join(decode_lines(data, str(path), language))
            grid = delimited.parse(text, self.findings)
        start = next((n for n, (_, cells) in enumerate(grid) if "word" in map(fold, cells)), None)
        if start is None:
            self.findings.refuse("no column named WORD")
        header = grid[start][1]
        body = [row for row in grid[start + 1 :] if row[1] != header]
        table = layout.plain_table([grid[start], *body], self.findings)
        for problem in self.findings.problems_by_line():
            self.findings.refuse(problem.text, *problem.lines)
        if not table.lines:
            self.findings.refuse("there is nothing under the header")
        self._lines = table.lines
        self._columns = {fold(name): cells for name, cells in table.columns.items()}
        self._line = grid[start][0]

    def has(self, *names: str) -> bool:
        return all(fold(name) in self._columns for name in names)

    def rows(self, *names: str) -> Iterator[list[str]]:
        """Each row's word and its cells in some columns; empty where there is no such column."""
        columns = [self._columns.get(fold(name), [""] * len(self._lines)) for name in names]
        for line, word, *cells in zip(self._lines, self._columns["word"], *columns, strict=True):
            self._line = line
            word, cells = tidy(word), [tidy(cell) for cell in cells]
            if word and not word.startswith("#"):
                yield [word_key(word), *cells]
            elif any(cells) and not word:
                self.refuse("the WORD is missing")

    def number(self, name: str, cell: str, *, signed: bool = False) -> int:
        if not re.fullmatch(rf"{'[-−+]?' * signed}\d{{1,15}}([.,]00?)?", cell):
            self.refuse(f"{name} must be a whole number, with no separators, not {quoted(cell)}")
        return int(re.split("[.,]", cell.replace("−", "-"))[0])

    def refuse(self, cause: str) -> NoReturn:
        """Name the line that is being read."""
        self.findings.refuse(cause, self._line)


def read_words(path: Path, language: str = "") -> set[str]:
    """One word a line."""
    return {word_key(line) for line in read_lines(path, language)} - {""}


def read_pairs(path: Path, language: str = "") -> dict[str, Pair]:
    """WORD, TRANSLATION and, if the press spells the word otherwise, TRANSLITERATION."""
    sheet = Sheet(path, language)
    if not sheet.has("TRANSLATION"):
        sheet.refuse("no column named TRANSLATION")
    pairs: dict[str, Pair] = {}
    for word, spelling, translation in sheet.rows("TRANSLITERATION", "TRANSLATION"):
        if not _variants(translation):
            sheet.refuse(f"{quoted(word)} has no TRANSLATION")
        known = pairs.get(word, Pair(frozenset(), frozenset()))
        pairs[word] = Pair(
            known.spellings | (_variants(spelling) or {word}),
            known.translations | _variants(translation),
        )
    return pairs


def read_press_counts(path: Path, language: str = "") -> dict[str, tuple[int, int]]:
    """WORD with F_WORD and F_TRANSLATION, counted elsewhere."""
    sheet = Sheet(path, language)
    if not sheet.has("F_WORD", "F_TRANSLATION"):
        sheet.refuse(
            "give the columns F_WORD and F_TRANSLATION, or a text to count in with --press"
        )
    counts = {}
    for word, own, translated in sheet.rows("F_WORD", "F_TRANSLATION"):
        if word in counts:
            sheet.refuse(f"{quoted(word)} comes a second time")
        counts[word] = sheet.number("F_WORD", own), sheet.number("F_TRANSLATION", translated)
    return counts


def read_votes(path: Path, language: str = "") -> list[Vote]:
    """WORD with CHOICE, a row for each vote, or with LPF; and AGE or GROUP, if known."""
    sheet = Sheet(path, language)
    if sheet.has("CHOICE") == sheet.has("LPF"):
        sheet.refuse("give either a column CHOICE, with a row for each vote, or a column LPF")
    votes = []
    for word, choice, lpf, age, group in sheet.rows("CHOICE", "LPF", "AGE", "GROUP"):
        if is_gap(choice) and is_gap(lpf):
            continue  # not answered
        if choice and fold(choice) not in _CHOICES:
            sheet.refuse(f"CHOICE must be word, translation or neither, not {quoted(choice)}")
        value = _CHOICES[fold(choice)] if choice else sheet.number("LPF", lpf, signed=True)
        if not group and not is_gap(age):
            years = sheet.number("AGE (for ranges, use GROUP)", age)
            group = f"under {YOUNG}" if years < YOUNG else f"{YOUNG} and over"
        votes.append(Vote(word, value, group.lower()))
    if not votes:
        sheet.findings.refuse("there are no judgements")
    return votes


def _variants(cell: str) -> frozenset[str]:
    return frozenset(filter(None, map(word_key, re.split("[,;/]", cell))))

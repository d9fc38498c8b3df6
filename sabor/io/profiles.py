"""The user's orthography profiles, and which language each is for."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from sabor._util.wording import SOME, listed
from sabor.catalogs.languages import fold, lookup, same_language
from sabor.errors import SaborError
from sabor.io import delimited, layout
from sabor.io.cells import tidy
from sabor.io.notices import Findings
from sabor.io.table import Table
from sabor.sounds.profile import Profile, context
from sabor.sounds.rules import Rule

ANY = ""  # the key of a profile that names no language
_SOUNDS = ("ipa", "clts", "bipa", "afi", "mapping", "sound", "phoneme")
_LANGUAGE = ("languageid", "language", "doculect")


def _is_header(line: str) -> bool:
    """Unlike a title above it."""
    headings = list(filter(None, map(fold, re.split("[\t;,]", line[:1000]))))
    return len(headings) > 1 and not {"grapheme", "grafema"}.isdisjoint(headings)


def _read_table(path: Path, findings: Findings) -> tuple[Table, int]:
    """With the line of its header."""
    text = delimited.read_text(path, findings)
    # A profile lists # and " as letters, so it has neither comments nor the usual quoting.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    start = next((n for n, line in enumerate(lines) if _is_header(line)), 0)
    delimiter = next((mark for mark in "\t;," if mark in lines[start]), "\t")
    rows = delimited.parse("\n" * start + "\n".join(lines[start:]), findings, delimiter)
    grid = [row for row in rows if any(row[1])]
    width = len(grid[0][1]) if grid else 0
    even = [(line, (cells + [""] * width)[:width]) for line, cells in grid]
    return layout.plain_table(even, findings), start + 1


def _read_rules(path: Path) -> list[tuple[str, Rule]]:
    """Each line of a profile, with the language that it is for; most are for any.

    The columns are Grapheme and IPA, as the segments package and Lexibank have them, and perhaps
    Left, Right and Class, as in Moran & Cysouw 2018.
    """
    findings = Findings(str(path))
    table, header = _read_table(path, findings)
    names = {fold(name): name for name in table.columns}

    def column(*headings: str) -> list[str]:
        name = next((names.pop(heading) for heading in headings if heading in names), "")
        return table[name] if name else []

    graphemes = [cell and (cell.strip() or " ") for cell in column("grapheme", "grafema")]
    has_graphemes = len(names) < len(table.columns)
    lefts, rights, kinds, languages = (
        [tidy(cell) for cell in column(*headings)] or [""] * len(table)
        for headings in (["left"], ["right"], ["class"], _LANGUAGE)
    )
    if not has_graphemes or not names:
        findings.refuse("an orthography profile needs the columns Grapheme and IPA", header)
    if not any(graphemes):
        findings.refuse("the profile lists no grapheme")
    sounds = map(tidy, column(*_SOUNDS, *names))
    classes: dict[str, list[str]] = defaultdict(list)
    for kind, grapheme in zip(kinds, graphemes, strict=True):
        classes[kind] += [grapheme] * bool(kind and grapheme)
    rules = []
    for line, language, grapheme, ipa, *sides in zip(
        table.lines, languages, graphemes, sounds, lefts, rights, strict=True
    ):
        try:
            left, right = (context(side, classes) for side in sides)
        except ValueError as error:
            findings.refuse(f"Left and Right hold regular expressions or classes; {error}", line)
        if grapheme:
            rules.append((language, Rule(grapheme, ipa, left, right)))
    return rules


def _profiles_in(path: Path, languages: Collection[str]) -> dict[str, Profile]:
    """A file is for the languages that it has lines for, or is named after, or else for any."""
    rules = _read_rules(path)
    common = [rule for language, rule in rules if not language]
    profiles = (
        dict.fromkeys(_named(path.stem, languages) or [ANY], Profile(common)) if common else {}
    )
    owners = {owner: _named(owner, languages) for owner in {owner for owner, _ in rules} - {""}}
    for name in languages:
        if own := [rule for owner, rule in rules if name in owners.get(owner, ())]:
            profiles[name] = Profile(own + common)
    if not profiles:
        raise SaborError(
            f"{path}: its lines are for {listed(sorted(owners), SOME)}, and none for a language "
            "of the list"
        )
    return profiles


def _named(text: str, languages: Collection[str]) -> list[str]:
    known = lookup(text)
    return (
        [name for name in languages if name == text]
        or [name for name in languages if fold(name) == fold(text) and same_language(name, text)]
        or [name for name in languages if known and lookup(name) == known]
    )


def read_profiles(path: Path, languages: Collection[str]) -> dict[str, Profile]:
    """By language, from one file or from a folder with a file for each."""
    if not path.is_dir():
        return _profiles_in(path, languages)
    profiles: dict[str, Profile] = {}
    for file in sorted(path.iterdir()):
        if file.suffix in (".tsv", ".csv", ".txt", ".prf") and _named(file.stem, languages):
            profiles |= _profiles_in(file, languages)
    if not profiles:
        raise SaborError(f"{path}: no profile in it is named after a language of the list")
    return profiles

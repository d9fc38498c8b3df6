"""The user's orthography profiles, and which language each is for."""

import re
from collections.abc import Collection
from pathlib import Path

from sabor.catalogs.languages import fold, lookup
from sabor.errors import SaborError
from sabor.io import delimited, layout
from sabor.io.cells import tidy
from sabor.io.notices import Findings
from sabor.sounds.spelling import Profile

ANY = ""  # the key of a profile that names no language
_SOUNDS = ("ipa", "clts", "bipa", "afi", "mapping", "sound", "phoneme")


def _is_header(line: str) -> bool:
    """Unlike a title above it."""
    headings = list(filter(None, map(fold, re.split("[\t;,]", line[:1000]))))
    return len(headings) > 1 and not {"grapheme", "grafema"}.isdisjoint(headings)


def read_profile(path: Path) -> Profile:
    """A table with the columns Grapheme and IPA, as the segments package and Lexibank have it."""
    findings = Findings(str(path))
    text = delimited.read_text(path, findings)
    # A profile lists # and " as letters, so it has neither comments nor the usual quoting.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    start = next((n for n, line in enumerate(lines) if _is_header(line)), 0)
    delimiter = next((mark for mark in "\t;," if mark in lines[start]), "\t")
    rows = delimited.parse("\n" * start + "\n".join(lines[start:]), findings, delimiter)
    grid = [row for row in rows if any(row[1])]
    width = len(grid[0][1]) if grid else 0
    table = layout.plain_table([(n, (cells + [""] * width)[:width]) for n, cells in grid], findings)
    names = {fold(name): name for name in table.columns}
    spelling = names.pop("grapheme", None) or names.pop("grafema", None)
    if not spelling or not names:
        findings.refuse("an orthography profile needs the columns Grapheme and IPA", start + 1)
    if not any(table[spelling]):
        findings.refuse("the profile lists no grapheme")
    sounds = next((names[name] for name in _SOUNDS if name in names), next(iter(names.values())))
    rules = zip(table[spelling], map(tidy, table[sounds]), strict=True)
    return Profile({grapheme.strip() or " ": ipa for grapheme, ipa in rules if grapheme})


def read_profiles(path: Path, languages: Collection[str]) -> dict[str, Profile]:
    """By language. A file is for the language that it is named after, or else for any."""

    def named(file: Path) -> list[str]:
        known = lookup(file.stem)
        exact = [name for name in languages if fold(name) == fold(file.stem)]
        return exact or [name for name in languages if known and lookup(name) == known]

    if not path.is_dir():
        return dict.fromkeys(named(path) or [ANY], read_profile(path))
    files = sorted(
        file for file in path.iterdir() if file.suffix in (".tsv", ".csv", ".txt", ".prf")
    )
    profiles = {name: read_profile(file) for file in files for name in named(file)}
    if not profiles:
        raise SaborError(f"{path}: no profile in it is named after a language of the list")
    return profiles

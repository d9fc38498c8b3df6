"""Which languages the names in a list stand for."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from sabor._util.wording import SOME, listed, quoted
from sabor.catalogs import glottolog
from sabor.catalogs.languages import Language, lookup, same_language
from sabor.io.cells import content, each, tidy
from sabor.io.notices import Findings
from sabor.io.table import Table
from sabor.wordlist import Wordlist

# Where fewer of a list's names are those of languages, the list is one of villages or speakers.
_MOSTLY_LANGUAGES = 2 / 3
CODE_LENGTH = 3  # letters of an ISO code; so short a cell may well be a word, such as `new`


def language_meant(cell: str) -> Language | None:
    """The language that a heading, a cell or a sheet's name surely stands for."""
    return lookup(cell) if len(cell) > CODE_LENGTH else None


def is_language(cell: str) -> bool:
    return language_meant(cell) is not None


def _loosely(name: str, *, accents: bool = False) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("’", "'")).rstrip(".,; ")
    return "".join(
        c for c in letters if c not in " _" and (accents or not unicodedata.combining(c))
    )


def unify(table: Table, findings: Findings) -> None:
    """Names that differ only in case, accents, spaces or a full stop are one, as most written."""
    names = each(tidy, table["DOCULECT" if "DOCULECT" in table else "GLOTTOCODE"])
    kept: dict[str, list[str]] = defaultdict(list)
    variants: dict[str, list[str]] = defaultdict(list)
    read_as = {}
    for name, _ in Counter(names).most_common():
        alike = kept[_loosely(name)]
        usual = next((one for one in alike if not _are_two(one, name, names, table)), None)
        read_as[name] = name if usual is None else usual
        (alike if usual is None else variants[usual]).append(name)
    for usual, others in variants.items():
        findings.note(f"{listed([quoted(name) for name in others], SOME)} read as {quoted(usual)}")
    table["DOCULECT"] = [read_as[name] for name in names]


def _are_two(usual: str, other: str, names: list[str], table: Table) -> bool:
    """Whether an accent parts two languages, as with Bari and Barí, and is no slip in typing."""
    if _loosely(usual, accents=True) == _loosely(other, accents=True):
        return False
    if not same_language(usual, other):
        return True

    def cells(column: str) -> list[set[str]]:
        rows = list(zip(names, each(content, table[column]), strict=True))
        return [{cell for name, cell in rows if name == one and cell} for one in (usual, other)]

    given = (cells("GLOTTOCODE"), cells("LANGUAGE_FAMILY"))
    if any(first and second and first.isdisjoint(second) for first, second in given):
        return True
    # Two languages answer the same questions; two spellings of one name share them out.
    first, second = cells("CONCEPT")
    return not lookup(usual) and len(first & second) > len(first | second) / 2


def recognise(
    names: list[str], codes: Mapping[str, str], families: Mapping[str, str], findings: Findings
) -> dict[str, Language | None]:
    """The language of each name. `codes` and `families` are what the user has given, by name."""
    known = {name: _by_code_or_known_name(name, codes.get(name, "")) for name in names}
    found = {
        name: language
        for name in names
        if not known[name] and not codes.get(name) and (language := lookup(name, obscure=True))
        if _is_of(language, families.get(name, ""))
        # Half of all short words are ISO codes, `old` and `mix` among them.
        if name != language.iso or len(names) > 2
    }
    recognised = [*filter(None, known.values()), *found.values()]
    if len(recognised) < _MOSTLY_LANGUAGES * len(names):
        # Among villages, one that is named like a language is that language only by chance.
        members = Counter(language.family for language in recognised)
        found = {name: one for name, one in found.items() if members[one.family] > 1}
    if found:
        findings.note(
            "found in Glottolog by name; if you mean another language, fill in GLOTTOCODE",
            (f"{name} ({one.glottocode}, {one.family})" for name, one in found.items()),
        )
    return known | found


def about_unknown(wordlist: Wordlist) -> list[str]:
    """A notice of the languages with neither Glottocode nor family, if there are any."""
    placed = {form.language for form in wordlist if form.glottocode or form.family}
    unknown = [quoted(name) for name in wordlist.languages if name not in placed]
    notice = (
        f"sabor does not know {listed(unknown, SOME)}, and finds more loans where it knows a "
        "language's relatives and neighbours; fill in GLOTTOCODE, or use Glottolog's name "
        "(with --language, if the list has no column for it)"
    )
    return [notice] if unknown else []


def _by_code_or_known_name(name: str, glottocode: str) -> Language | None:
    named, coded = lookup(name), lookup(glottocode) if glottocode else None
    if named and (not coded or named.glottocode == glottocode):
        return named
    # A variety such as `Quechua (Huallaga)` has the family, but a Glottocode of its own.
    broader = lookup(name.partition("(")[0]) if "(" in name else None
    return coded or (broader and replace(broader, glottocode=""))


def _is_of(language: Language, family: str) -> bool:
    """Whether the family that the user gives, if any, can be that of this language."""
    given, found = glottolog.family_named(family), glottolog.languoid(language.glottocode)
    return not given or not found or given.lineage[0] == found.lineage[0]

"""Glottolog: the world's languages, dialects and families, with their descent and their places.

    >>> swahili = languoid("Kiswahili")
    >>> family_named("Bantu").glottocode in swahili.lineage
    True

The catalog is downloaded once, or read from `SABOR_MIRROR`, and kept in the cache in a form that
loads quickly. Where it cannot be had, the well-known languages still answer, with their top-level
family and no place.
"""

import csv
import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sabor._util import downloads
from sabor._util.cached import cached
from sabor.catalogs.well_known import Family, Language, fold, well_known, well_known_family
from sabor.errors import SaborError

RELEASE = downloads.Release(
    "catalogs/glottolog-cldf",
    "glottolog/glottolog-cldf",
    "b6d3ea20a1a305a94b1e8a1198943f26b7bd2756",
    "CC-BY-4.0",
    "Hammarström, Forkel, Haspelmath & Bank 2024, Glottolog 5.1",
)
_LANGUOIDS = "cldf/languages.csv"
_TREES = "cldf/classification.nex"
_CHECKSUMS = {
    _LANGUOIDS: "b5cb2e35d74d97d590469d3a219e16dd93629adf1e247c25a3da27327758c5e7",
    _TREES: "d88ef707b96549b310ade1b81c7e5268797773d9c516780ec8b0a3b20128e251",
}
_INDEX_VERSION = 3
_FEW_COUNTRIES = 3  # a language of more says little about where its own place lies

_BOOKKEEPING = "book1242"  # entries that turned out to be no languages
# Glottolog files these like families, but two pidgins or two sign languages are no relatives.
_NOT_BY_DESCENT = {
    _BOOKKEEPING, "arti1236", "mixe1287", "pidg1258", "sign1238", "spee1234", "unat1236", "uncl1493"
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Languoid:
    name: str
    glottocode: str
    iso: str  # ISO 639-3, or empty
    level: str  # family, language or dialect
    lineage: tuple[str, ...]  # Glottocodes, from the top-level family down to its own
    latitude: float | None
    longitude: float | None
    macroarea: str  # Africa, Australia, Eurasia, North America, Papunesia, South America or empty


class Homes(NamedTuple):
    """Where languages are spoken, with an item for each country of each."""

    country: Sequence[str] = ()  # ISO 3166
    latitude: Sequence[float] = ()
    longitude: Sequence[float] = ()


@dataclass(frozen=True)
class _Index:
    """Plain strings and numbers only, which is what makes it load quickly."""

    rows: dict[str, str]  # by Glottocode: name, ISO code, level, parent, place and macroarea
    names: dict[str, str]  # Glottocodes by folded name, with and without its bracketed part
    isos: dict[str, str]
    shared: list[str]  # languages whose whole name is a word in the name of an unrelated one
    homes: list[list]  # the columns of `Homes`

    def languoid(self, glottocode: str) -> Languoid:
        name, iso, level, parent, latitude, longitude, area = self.rows[glottocode].split("\t")
        lineage = [glottocode]
        while parent:
            lineage.append(parent)
            parent = self.rows[parent].split("\t")[3]
        north, east = (float(latitude), float(longitude)) if latitude else (None, None)
        return Languoid(name, glottocode, iso, level, tuple(lineage[::-1]), north, east, area)

    def named(self, name: str) -> list[Languoid]:
        return [self.languoid(code) for code in self.names.get(fold(name), "").split()]


def is_at_hand() -> bool:
    return _index() is not None


def homes() -> Homes:
    """Empty where the catalog cannot be had."""
    return Homes(*index.homes) if (index := _index()) else Homes()


def languoid(name_or_code: str) -> Languoid | None:
    """A language, dialect or family by name, Glottocode or ISO code; None if several are meant."""
    text, index = name_or_code.strip(), _index()
    known = well_known(text)
    if not index:
        return _without_glottolog(known) if known else _family_without_glottolog(text)
    if known and known.glottocode in index.rows:
        return index.languoid(known.glottocode)
    if known:  # a name for several languages, such as Nahuatl
        return _family(known.name, index)
    if text.lower() in index.rows:
        return index.languoid(text.lower())
    candidates = index.named(text)
    # Mon is a language's name; mon and MON may also be a code.
    if not text.istitle() and (coded := index.isos.get(text.lower())):
        return index.languoid(coded) if _all_are(candidates, coded) else None
    return _the_one_meant(text, candidates)


def language_named(name_or_iso: str) -> Languoid | None:
    """As `languoid`, but only where the answer is sure enough to be published.

    Dialects are left out, since most are named after a village or a point of the compass. So is a
    name such as Toba, a language of Argentina, that may be short for another: Batak Toba.
    """
    index, found = _index(), languoid(name_or_iso)
    if not index or not found or found.level == "family":
        return None
    if name_or_iso == found.iso:
        return found
    is_language = found.level == "language" or found.iso
    by_name = is_language and fold(name_or_iso) == fold(found.name)
    return found if by_name and found.glottocode not in index.shared else None


def top_family(found: Languoid) -> str:
    """The name of a languoid's top-level family. That of an isolate is its own."""
    top = languoid(found.lineage[0])
    family = well_known_family(found.lineage[0])
    return family.name if family else top.name if top else found.name


def needs_its_accents(name: str) -> bool:
    """Whether this name, without its accents, is that of another language."""
    found, bare = languoid(name), languoid(fold(name).title())
    return bool(found and bare and found != bare)


def family_named(name: str) -> Languoid | None:
    """A family at any level, as people write it: Germanic, Austro-Asiatic, Niger-Congo, Tupí.

    An isolate, such as Basque, is a family of its own.
    """
    index = _index()
    # `Indo-European, Germanic` and `Bantu (Niger-Congo)` name the narrower of the two.
    parts = [name] if index and index.named(name) else re.split(r"[,;:>/()]", name)
    parts = [re.sub(r"(?i)\s+(languages?|family|group|branch)\s*$", "", part) for part in parts]
    found = [family for part in parts if (family := _family(part.strip(), index))]
    narrowest = max(found, key=lambda family: len(family.lineage), default=None)
    return (
        narrowest if narrowest and all(f.glottocode in narrowest.lineage for f in found) else None
    )


def _family(name: str, index: _Index | None) -> Languoid | None:
    if known := well_known_family(name):
        in_index = index and known.glottocode in index.rows
        return index.languoid(known.glottocode) if index and in_index else _as_languoid(known)
    if not index:
        return None
    if name.lower() in index.rows:
        return index.languoid(name.lower())
    families = [one for one in index.named(name) if one.level == "family" or len(one.lineage) == 1]
    return _the_one_meant(name, [f for f in families if f.glottocode not in _NOT_BY_DESCENT])


def _all_are(candidates: list[Languoid], glottocode: str) -> bool:
    return all(one.glottocode == glottocode for one in candidates if one.level == "language")


def _the_one_meant(name: str, candidates: list[Languoid]) -> Languoid | None:
    """Of languoids with like names, the only one, or else the one that is written just so.

    Bari and Barí are two languages, and each name finds its own. Maria finds none, though one
    dialect has just that name, since there are `Maria (India)` and `Maria (Papua New Guinea)`.
    """
    alike = [one for one in candidates if _spelt(name) in _spellings(one.name)] or candidates
    if len(alike) == 1:  # a bracket in Glottolog's name says that the name has other bearers
        return alike[0] if fold(alike[0].name) == fold(name) else None
    languages = [one for one in alike if one.level == "language"]
    exact = [one for one in languages or alike if _spelt(one.name) == _spelt(name)]
    return exact[0] if len(exact) == 1 and len(languages) <= 1 else None


def _spelt(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold().replace("’", "'")).strip()


def _spellings(name: str) -> set[str]:
    return {_spelt(name), _spelt(name.partition("(")[0])}


def _as_languoid(family: Family) -> Languoid:
    lineage = tuple(filter(None, (family.top, family.glottocode)))
    return Languoid(family.name, family.glottocode, "", "family", lineage, None, None, "")


def _family_without_glottolog(name: str) -> Languoid | None:
    family = well_known_family(name)
    return _as_languoid(family) if family else None


def _without_glottolog(language: Language) -> Languoid | None:
    if not language.glottocode:
        return None
    family = well_known_family(language.family)
    codes = (family.glottocode, language.glottocode) if family else (language.glottocode,)
    lineage = tuple(dict.fromkeys(codes))
    return Languoid(
        language.name, language.glottocode, language.iso, "language", lineage, None, None, ""
    )


def _index() -> _Index | None:
    try:
        return _load(downloads.folder_of(RELEASE))
    except OSError:  # the cache cannot be made
        return None


@cache
def _load(folder: Path) -> _Index | None:
    source = hashlib.sha256(f"{RELEASE.pin} {folder}".encode(errors="replace")).hexdigest()[:16]
    try:
        return cached(
            "glottolog",
            f"{source}-{_INDEX_VERSION}",
            lambda: vars(_build(downloads.fetch(RELEASE, _CHECKSUMS))),
            lambda kept: _Index(**kept),
        )
    except (SaborError, OSError, ValueError, KeyError, csv.Error):
        return None


def _build(folder: Path) -> _Index:
    with (folder / _LANGUOIDS).open(encoding="utf-8", newline="") as table:
        languoids = {row["ID"]: row for row in csv.DictReader(table, restval="")}
    parents = _parents((folder / _TREES).read_text("utf-8"))
    rows, names, isos = {}, defaultdict(list), {}
    for code, row in languoids.items():
        parent = row["Language_ID"] or parents.get(code, "")
        if parent not in languoids or (row["Family_ID"] in _NOT_BY_DESCENT and code in parents):
            parent = ""
        language = languoids.get(row["Language_ID"], row)
        placed = row if row["Latitude"] else language
        place = [
            placed[axis] and f"{float(placed[axis]):.3f}" for axis in ("Latitude", "Longitude")
        ]
        area = row["Macroarea"] or language["Macroarea"]
        rows[code] = "\t".join(
            [row["Name"], row["ISO639P3code"], row["Level"], parent, *place, area]
        )
        if row["Family_ID"] != _BOOKKEEPING:
            for name in {fold(spelling) for spelling in _spellings(row["Name"])} - {""}:
                names[name].append(code)
            if row["ISO639P3code"]:
                isos[row["ISO639P3code"]] = code
    by_name = {name: " ".join(codes) for name, codes in names.items()}
    return _Index(rows, by_name, isos, _shared_names(languoids), _homes(languoids))


def _homes(languoids: dict[str, dict[str, str]]) -> list[list]:
    found = [
        (country, round(float(row["Latitude"]), 1), round(float(row["Longitude"]), 1))
        for row in languoids.values()
        if row["Level"] == "language" and row["Latitude"] and row.get("Countries")
        if len(countries := row["Countries"].split(";")) <= _FEW_COUNTRIES
        for country in countries
    ]
    return list(map(list, zip(*found, strict=True)))


def _shared_names(languoids: dict[str, dict[str, str]]) -> list[str]:
    languages = [row for row in languoids.values() if row["Level"] == "language"]
    families = defaultdict(set)
    for row in languages:
        if row["Family_ID"] not in _NOT_BY_DESCENT:
            for word in row["Name"].casefold().partition("(")[0].split():
                families[word].add(row["Family_ID"] or row["ID"])
    return [row["ID"] for row in languages if len(families[row["Name"].casefold()]) > 1]


def _parents(trees: str) -> dict[str, str]:
    """The parent of each node of Newick trees such as `((a:1,b:1)c:1,d:1)e:1`."""
    parents = {}
    for tree in re.findall(r"\[&R\](.*);", trees):
        ancestors: list[str] = []
        # Read from the right, a node comes just before the bracket that holds its children.
        for opens, closes, node in reversed(re.findall(r"(\()|(\)?)(\w{8}):", tree)):
            if opens:
                ancestors.pop()
                continue
            if ancestors:
                parents[node] = ancestors[-1]
            if closes:
                ancestors.append(node)
    return parents

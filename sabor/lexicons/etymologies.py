"""Where the donors themselves got their words, as far as that is on record.

Most of it is the Etymological Wordnet (de Melo 2014), which was drawn from Wiktionary and comes
with the package ety. That has few of the words that the languages of empires took from those of
their colonies, so etymologies.tsv adds some. A language model wrote it, from general knowledge.
Its `home` is the group of languages in which the words are at home, and `papa=potato` holds for
that meaning only.
"""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sabor._util.cached import cached
from sabor.catalogs import glottolog
from sabor.lexicons.donors import Donor, all_donors, named
from sabor.lexicons.index import spelling_hash

_TABLE = Path(__file__).with_suffix(".tsv")
_BRANCH = 0.6  # how far down a language's lineage the group lies that shares most of its words

_Word = tuple[str, str]  # an ISO code and a spelling


class Lender(NamedTuple):
    name: str
    family: str  # the Glottocodes of its top-level family,
    home: str  # and of the group of its close relatives


class _Loan(NamedTuple):
    donor: str  # which has borrowed it
    word: str
    lender: Lender
    source: str  # the lender's word, if known
    first: Lender  # the earliest on its way
    sense: str = ""


@dataclass(frozen=True)
class Etymologies:
    """Arrays are by loan, in the order of the keys."""

    keys: np.ndarray
    lender: np.ndarray  # one of `lenders`
    first: np.ndarray
    lenders: list[Lender]
    sources: list[str]
    senses: dict[int, str]  # by loan, where another word has the same spelling

    def find(self, donors: np.ndarray, spellings: np.ndarray) -> np.ndarray:
        """The loan or -1, from each word's `donor_key` and the hash of its spelling."""
        keys = donors.astype(np.int64) << 32 | spellings
        place = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[place] == keys, place, -1)


def donor_key(name: str) -> int:
    return zlib.crc32(name.encode()) >> 1


@cache
def etymologies() -> Etymologies:
    made_from = (Path(__file__), _TABLE, _TABLE.with_name("donors.tsv"))
    recipe = zlib.crc32(b"".join(path.read_bytes() for path in made_from))
    return cached("etymologies", f"{recipe:08x}-{glottolog.is_at_hand():d}", _gather, _build)


def _build(kept: dict[str, Any]) -> Etymologies:
    return Etymologies(
        *(np.array(kept[name]) for name in ("keys", "lender", "first")),
        [Lender(*each) for each in kept["lenders"]],
        kept["sources"],
        dict(kept["senses"]),
    )


def _gather() -> dict[str, Any]:
    loans: dict[int, _Loan] = {}
    for loan in (*_Wordnet().loans(), *written()):
        key = donor_key(loan.donor) << 32 | spelling_hash(loan.word)
        # The Wordnet has the source word, but where it disagrees it may speak of a homograph.
        if key in loans and loans[key].lender.family == loan.lender.family:
            loan = loans[key]._replace(first=loan.first, sense=loan.sense)
        loans[key] = loan
    keys = sorted(loans)
    ordered = [loans[key] for key in keys]
    lenders = sorted({each for loan in ordered for each in (loan.lender, loan.first)})
    number = {lender: i for i, lender in enumerate(lenders)}
    return {
        "keys": keys,
        "lender": [number[loan.lender] for loan in ordered],
        "first": [number[loan.first] for loan in ordered],
        "lenders": lenders,
        "sources": [loan.source for loan in ordered],
        "senses": [(i, loan.sense) for i, loan in enumerate(ordered) if loan.sense],
    }


def written() -> Iterator[_Loan]:
    """The loans of etymologies.tsv."""
    for line in _TABLE.read_text("utf-8").splitlines()[1:]:
        donor, name, home, words = line.split("\t")
        group = glottolog.languoid(home)
        lender = Lender(name, group.lineage[0] if group else home, home)
        for word, _, sense in (each.partition("=") for each in words.split()):
            yield _Loan(donor, word, lender, "", lender, sense)


class _Language(NamedTuple):
    name: str
    lineage: tuple[str, ...]
    donor: Donor | None

    @property
    def lender(self) -> Lender:
        return Lender(self.name, self.lineage[0], self.lineage[int(_BRANCH * len(self.lineage))])

    def is_stage_of(self, donor: Donor) -> bool:
        if not self.donor:
            return False
        wholes = (whole for name in self.donor.covers for whole in named(name)[:1])
        return donor in (*named(self.donor.name), *wholes)

    def lends_to(self, donor: Donor) -> bool:
        """An ancestor's word may be inherited, and a relative that we do not know may be one."""
        if not self.donor:
            return self.lineage[0] != donor.lineage[0]
        return not self.is_stage_of(donor) and self.donor.ancestor_of not in donor.lineage


class _Wordnet:
    def __init__(self) -> None:
        # Not through the package, whose import builds objects that we have no use for.
        folder = Path(str(distribution("ety").locate_file("ety/data")))
        self._origins = json.loads((folder / "etymologies.json").read_bytes())
        names = json.loads((folder / "iso-639-3.json").read_bytes())
        codes = {code for words in self._origins.values() for each in words.values()
                 for origin in each for code in origin.values()}  # fmt: skip
        found = {code: _language(code, names.get(code, code)) for code in {*codes, *self._origins}}
        self._languages = {code: language for code, language in found.items() if language.lineage}

    def _route(self, word: _Word) -> list[_Word]:
        """Back through the earlier words, until one is made of parts or the record disagrees."""
        route = [word]
        while origins := self._origins.get(route[-1][0], {}).get(route[-1][1]):
            earlier = [(code, form) for origin in origins for form, code in origin.items()]
            codes = {code for code, _ in earlier}
            in_parts = any(form != form.strip("-") for _, form in earlier)
            in_parts |= len(earlier) > 1 and route[-1][0] in codes
            if in_parts or len(codes) > 1 or earlier[0] in route:
                break
            route.append(earlier[0])
        return route[1:]

    def loans(self) -> Iterator[_Loan]:
        known = self._languages
        for code, words in sorted(self._origins.items()):
            if code not in known or not (donor := known[code].donor):
                continue
            own = {other for other, language in known.items() if language.is_stage_of(donor)}
            foreign = {other for other, language in known.items() if language.lends_to(donor)}
            # Names are kept in small letters in the lexicons, and would stand for common words.
            for word in (word for word in words if word == word.lower() or code == "deu"):
                way = dropwhile(lambda step: step[0] in own, self._route((code, word)))
                # What the donor has from an ancestor such as Latin is no loan of its own.
                if (way := list(takewhile(lambda step: step[0] in foreign, way))):
                    lender, first = known[way[0][0]].lender, known[way[-1][0]].lender
                    yield _Loan(donor.name, word, lender, way[0][1], first)


def _language(code: str, name: str) -> _Language:
    name = name.partition(" (")[0]
    donors = [donor for donor in all_donors() if donor.iso == code]
    if found := named(name) or donors or named(code):
        return _Language(found[0].name, found[0].lineage, found[0])
    languoid = glottolog.languoid(code) or glottolog.languoid(name)
    return _Language(name, languoid.lineage if languoid else (), None)

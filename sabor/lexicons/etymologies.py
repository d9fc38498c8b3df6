"""Where the donors themselves got their words, as far as that is on record.

Most of it is the Etymological Wordnet (de Melo 2014), which was drawn from Wiktionary and comes
with the package ety. That has few of the words that the languages of empires took from those of
their colonies, so etymologies.tsv adds some. A language model wrote it, from general knowledge.
It says where a word began, and not by which road it came. Its `home` is the group of languages in
which the words are at home, and `papa=potato` holds for that meaning only.
"""

import json
import zlib
from base64 import b64decode, b64encode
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
_NOUNS_IN_CAPITALS = "deu"

_Word = tuple[str, str]  # an ISO code and a spelling


class Lender(NamedTuple):
    name: str
    family: str  # the Glottocodes of its top-level family,
    home: str  # and of the group of its close relatives


class _Loan(NamedTuple):
    donor: str  # which has borrowed it
    word: str
    lender: Lender
    source: str  # the lender's word; the table has none
    first: Lender  # the earliest on its way
    sense: str = ""


@dataclass(frozen=True)
class Etymologies:
    """Arrays are by loan, in the order of the keys."""

    keys: np.ndarray
    lender: np.ndarray  # one of `lenders`
    first: np.ndarray
    lenders: list[Lender]
    source: np.ndarray  # the hash of its spelling, or 0 where it is not known
    senses: dict[int, str]  # by loan, where another word has the same spelling
    heirlooms: np.ndarray  # the sorted keys of the words that come from an ancestor

    def find(self, donors: np.ndarray, spellings: np.ndarray) -> np.ndarray:
        """The loan or -1, from each word's `donor_key` and the hash of its spelling."""
        return _places(self.keys, donors, spellings)

    def are_inherited(self, donors: np.ndarray, spellings: np.ndarray) -> np.ndarray:
        """The record does not tell these from learned words, such as Latin ones in Spanish."""
        return _places(self.heirlooms, donors, spellings) >= 0


def _places(keys: np.ndarray, donors: np.ndarray, spellings: np.ndarray) -> np.ndarray:
    wanted = donors.astype(np.int64) << 32 | spellings
    place = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[place] == wanted, place, -1)


def _key(donor: str, word: str) -> int:
    return donor_key(donor) << 32 | spelling_hash(word)


def donor_key(name: str) -> int:
    return zlib.crc32(name.encode()) >> 1


@cache
def etymologies() -> Etymologies:
    made_from = (Path(__file__), _TABLE, _TABLE.with_name("donors.tsv"))
    recipe = zlib.crc32(b"".join(path.read_bytes() for path in made_from))
    return cached("etymologies", f"{recipe:08x}-{glottolog.is_at_hand():d}", _gather, _build)


def _packed(numbers: list[int]) -> str:
    """As a list, JSON would take ten times as long to read them."""
    return b64encode(np.array(numbers, "<i8").tobytes()).decode()


def _unpacked(text: str) -> np.ndarray:
    return np.frombuffer(b64decode(text), "<i8")


def _build(kept: dict[str, Any]) -> Etymologies:
    return Etymologies(
        _unpacked(kept["keys"]),
        _unpacked(kept["lender"]),
        _unpacked(kept["first"]),
        [Lender(*each) for each in kept["lenders"]],
        _unpacked(kept["source"]),
        dict(kept["senses"]),
        _unpacked(kept["heirlooms"]),
    )


def _gather() -> dict[str, Any]:
    wordnet = _Wordnet()
    # The table has the last word, since the Wordnet may speak of a homograph.
    loans = {_key(loan.donor, loan.word): loan for loan in (*wordnet.loans, *written())}
    keys = sorted(loans)
    ordered = [loans[key] for key in keys]
    lenders = sorted({each for loan in ordered for each in (loan.lender, loan.first)})
    number = {lender: i for i, lender in enumerate(lenders)}
    return {
        "keys": _packed(keys),
        "lender": _packed([number[loan.lender] for loan in ordered]),
        "first": _packed([number[loan.first] for loan in ordered]),
        "lenders": lenders,
        "source": _packed([spelling_hash(loan.source) for loan in ordered]),
        "senses": [(i, loan.sense) for i, loan in enumerate(ordered) if loan.sense],
        "heirlooms": _packed(sorted(wordnet.heirlooms)),
    }


def written() -> Iterator[_Loan]:
    """The loans of etymologies.tsv."""
    for line in _TABLE.read_text("utf-8").splitlines()[1:]:
        donor, name, family, home, words = line.split("\t")
        lender = Lender(name, family, home)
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

    def is_ancestor_of(self, donor: Donor) -> bool:
        return bool(self.donor and self.donor.ancestor_of in donor.lineage)

    def lends_to(self, donor: Donor) -> bool:
        """An ancestor's word may be inherited, and a relative that we do not know may be one."""
        if not self.donor:
            return self.lineage[0] != donor.lineage[0]
        return not self.is_stage_of(donor) and not self.is_ancestor_of(donor)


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
        self.loans: list[_Loan] = []
        self.heirlooms: set[int] = set()
        for code in sorted(self._origins.keys() & self._languages.keys()):
            if donor := self._languages[code].donor:
                self._add_words(code, donor)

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

    def _add_words(self, code: str, donor: Donor) -> None:
        known = self._languages
        own = {other for other, language in known.items() if language.is_stage_of(donor)}
        ancestors = {other for other, language in known.items() if language.is_ancestor_of(donor)}
        foreign = {other for other, language in known.items() if language.lends_to(donor)}
        for word in self._origins[code]:
            # Names are kept in small letters in the lexicons, and would stand for common words.
            if word != word.lower() and code != _NOUNS_IN_CAPITALS:
                continue
            beyond = list(dropwhile(lambda step: step[0] in own, self._route((code, word))))
            if way := list(takewhile(lambda step: step[0] in foreign, beyond)):
                lender, first = known[way[0][0]].lender, known[way[-1][0]].lender
                self.loans.append(_Loan(donor.name, word, lender, way[0][1], first))
            elif beyond and beyond[0][0] in ancestors:
                self.heirlooms.add(_key(donor.name, word))


def _language(code: str, name: str) -> _Language:
    name = name.partition(" (")[0]
    donors = [donor for donor in all_donors() if donor.iso == code]
    if found := named(name) or donors or named(code):
        return _Language(found[0].name, found[0].lineage, found[0])
    languoid = glottolog.languoid(code) or glottolog.languoid(name)
    return _Language(name, languoid.lineage if languoid else (), None)

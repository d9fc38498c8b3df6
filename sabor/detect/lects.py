"""What is known of a language before its words are seen: its descent, place and time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile

import numpy as np

from sabor.catalogs import glottolog
from sabor.catalogs.glottolog import family_named, languoid
from sabor.catalogs.languages import fold
from sabor.catalogs.places import kilometres
from sabor.lexicons.donors import Donor, named
from sabor.wordlist import Form

LOCAL, WIDE, WORLD = range(3)  # how far from home a language lends
UNRELATED, UNKNOWN, RELATED = -1, 0, 1
NOWHERE = -1.0  # the distance where a place is not known
_VARIETIES = 6  # a name that covers more donors is a family's
# The year by which a stage so named had ended. Outside Eurasia, "Old" may be last century's.
_STAGES = {"Proto": 1200, "Ancient": 1200, "Old": 1350, "Middle": 1600}


@dataclass(frozen=True)
class Lect:
    """A donor, or a language of the list."""

    name: str
    language: str  # the same for all stages and varieties of one language
    lineage: tuple[str, ...] = ()  # Glottocodes, from the top-level family down
    family: str = ""  # where Glottolog does not know it: as the user gave it, or as words show
    latitude: float | None = None
    longitude: float | None = None
    reach: int = LOCAL
    since: float = -np.inf
    until: float = np.inf
    ancestor_of: str = ""

    @classmethod
    @cache
    def of_donor(cls, donor: Donor) -> "Lect":
        return cls(
            donor.name,
            _language_of(donor),
            donor.lineage,
            "",
            donor.latitude,
            donor.longitude,
            ("local", "wide", "world").index(donor.reach),
            donor.since,
            np.inf if donor.until is None else donor.until,
            donor.ancestor_of,
        )

    @classmethod
    def of_forms(cls, forms: Sequence[Form]) -> "Lect":
        name = forms[0].language
        code = min((form.glottocode for form in forms if form.glottocode), default="")
        family = min((form.family for form in forms if form.family), default="")
        found = languoid(code) if code else None
        lect, area = cls(name, name, family=fold(family)), found.macroarea if found else ""
        if found:
            lect = replace(
                lect, lineage=found.lineage, latitude=found.latitude, longitude=found.longitude
            )
        elif family and (group := family_named(family)):
            lect = replace(lect, lineage=group.lineage)
        if not (found and glottolog.is_at_hand()):
            # Without its files, Glottolog knows of a language only the family.
            known = lect.lineage[:1] if found else lect.lineage
            lect = replace(lect, lineage=_lineage(code or name, known))
        stage = re.split(r"[ -]", name)[0]
        if stage in _STAGES and (stage == "Proto" or area in ("", "Eurasia")):
            lect = replace(lect, until=_STAGES[stage])
        return lect

    def placed_like(self, other: "Lect") -> "Lect":
        """With what it lacks taken from a close relative."""
        place = self if self.latitude is not None else other
        return replace(
            self,
            lineage=self.lineage or other.lineage[:1],
            latitude=place.latitude,
            longitude=place.longitude,
        )

    def dated_like(self, other: "Lect") -> "Lect":
        """As a variety of `other`: it has ended with that, and then has its descendants too."""
        if np.isinf(other.until):
            return self
        return replace(self, until=min(self.until, other.until), ancestor_of=other.ancestor_of)


def _lineage(name: str, known: tuple[str, ...]) -> tuple[str, ...]:
    """That of the donor with this Glottocode, or what those so called share, if it tells more."""
    donors = [donor for donor in named(name) if donor.lineage[-1] == name] or named(name)
    levels = zip(*(donor.lineage for donor in donors), strict=False)
    common = tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))
    return common if set(common) >= set(known) else known


def _language_of(donor: Donor) -> str:
    """Old French is French and Cantonese is Mandarin's Chinese, but Tatar is not Turkish."""
    for name in (*donor.covers, donor.name):
        main, *others = named(name) or [donor]
        if 0 < len(others) < _VARIETIES and (main.name == name or main.reach != "local"):
            return main.name
    return donor.name


class Lects:
    """The same facts as arrays, to compare one language with all."""

    def __init__(self, lects: Sequence[Lect]) -> None:
        self.all = list(lects)
        self.top = np.array([lect.lineage[0] if lect.lineage else "" for lect in lects], str)
        self.stock = np.unique(self.top, return_inverse=True)[1]  # the same as numbers
        self.family = np.array([lect.family for lect in lects], str)
        self.language = np.unique([lect.language for lect in lects], return_inverse=True)[1]
        self.reach = np.array([lect.reach for lect in lects])
        self.since = np.array([lect.since for lect in lects])
        self.until = np.array([lect.until for lect in lects])
        self.is_placed = np.array([len(lect.lineage) > 1 for lect in lects])
        nodes: dict[str, list[int]] = {}
        self._ancestors: dict[str, list[int]] = {}
        for number, lect in enumerate(lects):
            self._ancestors.setdefault(lect.ancestor_of, []).append(number)
            for node in lect.lineage:
                nodes.setdefault(node, []).append(number)
        self._nodes = {node: np.array(members) for node, members in nodes.items()}
        self._relations: dict[tuple[str, str], np.ndarray] = {}
        self._depths: dict[tuple[str, ...], np.ndarray] = {}
        self._place = np.array([(x.latitude, x.longitude) for x in lects], float)

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, number: int) -> Lect:
        return self.all[number]

    def relation(self, lect: Lect) -> np.ndarray:
        """Two families that Glottolog does not know may be branches of one."""
        top = lect.lineage[0] if lect.lineage else ""
        if (top, lect.family) not in self._relations:
            placed = (self.top != "") & bool(top)
            same = np.where(
                placed, self.top == top, (self.family == lect.family) & bool(lect.family)
            )
            found = np.where(same, RELATED, np.where(placed, UNRELATED, UNKNOWN))
            self._relations[top, lect.family] = found.astype(np.int8)
        return self._relations[top, lect.family]

    def shared_depth(self, lect: Lect) -> np.ndarray:
        """How many nodes of its lineage each has too."""
        if lect.lineage not in self._depths:
            members = [self._nodes[node] for node in lect.lineage if node in self._nodes]
            depth = np.bincount(np.concatenate([np.zeros(0, int), *members]), minlength=len(self))
            self._depths[lect.lineage] = depth.astype(np.int8)
        return self._depths[lect.lineage]

    def distance(self, lect: Lect) -> np.ndarray:
        """In kilometres."""
        return np.nan_to_num(kilometres(lect.latitude, lect.longitude, self._place), nan=NOWHERE)

    def descendants(self, lect: Lect) -> np.ndarray:
        found = np.zeros(len(self), bool)
        found[self._nodes.get(lect.ancestor_of, [])] = True
        return found

    def ancestors(self, lect: Lect) -> np.ndarray:
        found = np.zeros(len(self), bool)
        found[[n for node in lect.lineage for n in self._ancestors.get(node, ())]] = True
        return found

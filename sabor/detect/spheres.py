"""Where each donor has lent: the languages of state, religion and trade, country by country.

spheres.tsv names the countries in whose languages a donor is a chief source of loans, and those
where it is a lesser one, or a source in one region only. A language model wrote it, from general
history. It only says where to look first: a loan is still found by the evidence on the word.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from sabor.catalogs import glottolog
from sabor.catalogs.places import kilometres
from sabor.detect.lects import WORLD, Lect, Lects

_CHIEF, _LESSER = 1.0, 0.4
SOME_SWAY, MUCH_SWAY = 0.3, 0.6  # about that of a lesser and of a chief donor, near a border
_SOMEWHERE = 0.45  # a worldwide donor's sway over a language whose place is not known
_BORDER = 100  # kilometres; a language is in the countries of those about so near to it
_REMOTE = 10 * _BORDER  # in a steppe or a desert, the nearest may be so far away
# Kilometres. A lesser donor lends in the part of a country that is nearest to it: Persian in
# Dagestan, and not in Karelia.
_REGION = 2000
_DEGREE = 100  # kilometres, at the least, to a degree of latitude


@cache
def _table() -> dict[str, dict[str, float]]:
    """By donor and country. `*` stands for any other country."""
    lines = files("sabor.detect").joinpath("spheres.tsv").read_text("utf-8").splitlines()
    return {
        donor: dict.fromkeys(lesser.split(), _LESSER) | dict.fromkeys(chief.split(), _CHIEF)
        for donor, chief, lesser in (line.split("\t") for line in lines[1:])
    }


class _Homes(NamedTuple):
    """Where Glottolog's languages are spoken."""

    codes: list[str]  # of the countries
    country: np.ndarray
    places: np.ndarray

    @classmethod
    def of_glottolog(cls) -> "_Homes":
        homes = glottolog.homes()
        codes, country = np.unique(np.array(homes.country, str), return_inverse=True)
        return cls(codes.tolist(), country, np.array([homes.latitude, homes.longitude], float).T)

    def shares(self, lect: Lect) -> np.ndarray:
        """How far the language lies in each country; all 0 if it has no place."""
        if lect.latitude is None or lect.longitude is None:
            return np.zeros(len(self.codes))
        degrees = _REMOTE / _DEGREE
        near = np.flatnonzero(np.abs(self.places[:, 0] - lect.latitude) < degrees)
        east = np.abs((self.places[near, 1] - lect.longitude + 180) % 360 - 180)
        near = near[east * np.cos(np.radians(min(abs(lect.latitude) + degrees, 90))) < degrees]
        away = kilometres(lect.latitude, lect.longitude, self.places[near])
        weight = np.exp(-away / _BORDER) * (away < _REMOTE)
        return np.bincount(self.country[near], weight, len(self.codes)) / max(weight.sum(), 1e-9)

    def distance(self, lect: Lect, country: int) -> float:
        """To the country's nearest language."""
        places = self.places[self.country == country]
        return float(kilometres(lect.latitude, lect.longitude, places).min())


def sway(lects: Lects, names: Sequence[str]) -> np.ndarray:
    """[borrower, lender], from 0 to 1. `names` has each language's name as a donor."""
    homes, found = _Homes.of_glottolog(), np.zeros((len(lects),) * 2, np.float32)
    shares = np.array(list(map(homes.shares, lects.all)))
    for number, (lect, name) in enumerate(zip(lects.all, names, strict=True)):
        if not (sphere := _table().get(name)):
            continue
        by_country = np.array([sphere.get(code, sphere.get("*", 0)) for code in homes.codes])
        countries = np.flatnonzero(by_country)
        parts = shares[:, countries] * by_country[countries]
        if lect.reach != WORLD and lect.latitude is not None:
            away = lects.distance(lect)
            for part, country in zip(parts.T, countries, strict=True):
                if by_country[country] == _LESSER and part.any():
                    beyond = (away - homes.distance(lect, int(country))).clip(0)
                    part *= np.exp(-((beyond / _REGION) ** 2))
        elsewhere = _SOMEWHERE * (lect.reach == WORLD)
        found[:, number] = np.where(shares.any(1), parts.sum(1), elsewhere)
    return found

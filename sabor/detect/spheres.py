"""Where each donor has lent: the languages of state, religion and trade, country by country.

spheres.tsv names the countries in whose languages a donor is a chief source of loans, and those
where it is a lesser one, or a source in one region only. A language model wrote it, from general
history. It only says where to look first: a loan is still found by the evidence on the word.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from sabor.catalogs import glottolog
from sabor.detect.lects import WORLD, Lect, kilometres

_CHIEF, _LESSER = 1.0, 0.4
SOME_SWAY, MUCH_SWAY = 0.3, 0.6  # about that of a lesser and of a chief donor, near a border
_SOMEWHERE = 0.45  # a worldwide donor's sway over a language whose place is not known
_BORDER = 100  # kilometres; a language is in the countries of those about so near to it
_REMOTE = 5 * _BORDER


@cache
def _table() -> dict[str, dict[str, float]]:
    """By donor and country. `*` stands for any other country."""
    lines = files("sabor.detect").joinpath("spheres.tsv").read_text("utf-8").splitlines()
    return {
        donor: dict.fromkeys(lesser.split(), _LESSER) | dict.fromkeys(chief.split(), _CHIEF)
        for donor, chief, lesser in (line.split("\t") for line in lines[1:])
    }


def _countries(lects: Sequence[Lect]) -> tuple[list[str], np.ndarray]:
    """Country codes, and how far each language lies in each. Its row is 0 if it has no place."""
    homes = glottolog.homes()
    codes, country = np.unique(np.array(homes.country, str), return_inverse=True)
    places = np.array([homes.latitude, homes.longitude], float).T
    shares = np.zeros((len(lects), len(codes)))
    for row, lect in zip(shares, lects, strict=True):
        if lect.latitude is not None:
            near = np.flatnonzero(np.abs(places[:, 0] - lect.latitude) < _REMOTE / 100)
            away = kilometres(lect, places[near])
            row[:] = np.bincount(
                country[near], np.exp(-away / _BORDER) * (away < _REMOTE), len(row)
            )
    return codes.tolist(), shares / np.maximum(shares.sum(1, keepdims=True), 1e-9)


def sway(lects: Sequence[Lect], names: Sequence[str]) -> np.ndarray:
    """[borrower, lender], from 0 to 1. `names` has each language's name as a donor."""
    codes, shares = _countries(lects)
    placed, found = shares.any(1), np.zeros((len(lects),) * 2, np.float32)
    for number, (lect, name) in enumerate(zip(lects, names, strict=True)):
        if sphere := _table().get(name):
            by_country = [sphere.get(code, sphere.get("*", 0)) for code in codes]
            elsewhere = _SOMEWHERE * (lect.reach == WORLD)
            found[:, number] = np.where(placed, shares @ by_country, elsewhere)
    return found

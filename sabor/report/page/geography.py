"""Where the languages are spoken, and the coasts to draw them on."""

import json
from contextlib import suppress
from typing import Any

from sabor._util import downloads
from sabor.catalogs import glottolog
from sabor.errors import SaborError
from sabor.lexicons import donors
from sabor.report.summary import Summary
from sabor.report.table import Table
from sabor.wordlist import Form

COASTS = downloads.Release(
    "catalogs/natural-earth",
    "martynafford/natural-earth-geojson",
    "0b9a6ceb0a7032713abd9460ac1e995a9c60cd1e",
    "public domain",
    "Natural Earth",
)
_LAND = "110m/physical/ne_110m_land.json"
_CHECKSUM = "6c8b289fed7495ab9c9fdcf99baa24f58001807d0ad30d7726f76d6506f8204d"

Place = tuple[float, float]  # longitude and latitude


def geography(table: Table, summary: Summary) -> dict[str, Any] | None:
    """What the map is drawn from; None where no recipient has a place or there are no coasts."""
    places = _places(table)
    if not any(tally.name in places for tally in summary.languages) or not (land := _land()):
        return None
    for donor in summary.donors:
        if donor not in places and (place := _of_donor(donor)):
            places[donor] = place
    credit = (
        f"Coasts: {COASTS.credit}. Places: the list, or Glottolog ({glottolog.RELEASE.licence})."
    )
    return {"places": places, "land": land, "credit": credit}


def _places(table: Table) -> dict[str, Place]:
    """By the list's own Latitude and Longitude, if the report shows them, or else by Glottocode."""
    columns = {name.upper(): name for name in table.columns}
    own = [columns[name] for name in ("LONGITUDE", "LATITUDE") if name in columns]
    found = {
        language: _as_given(forms[0], own) or _in_glottolog(forms[0].glottocode)
        for language, forms in table.analysis.wordlist.by_language.items()
    }
    return {language: place for language, place in found.items() if place}


def _as_given(form: Form, columns: list[str]) -> Place | None:
    with suppress(ValueError):
        east, north = (float(form.cells.get(name, "").replace(",", ".")) for name in columns)
        if abs(east) <= 180 and abs(north) <= 90:
            return east, north
    return None


def _in_glottolog(glottocode: str) -> Place | None:
    return _place_of(glottolog.languoid(glottocode)) if glottocode else None


def _of_donor(name: str) -> Place | None:
    return _place_of(next(iter(donors.named(name)), None))


def _place_of(language: glottolog.Languoid | donors.Donor | None) -> Place | None:
    if language is None or language.longitude is None or language.latitude is None:
        return None
    return language.longitude, language.latitude


def _land() -> list[list[Place]]:
    """The outlines of the land, to a hundredth of a degree. A page does well without them."""
    try:
        features = json.loads((downloads.fetch(COASTS, {_LAND: _CHECKSUM}) / _LAND).read_bytes())
    except (SaborError, OSError):
        return []
    rings = (ring for land in features["features"] for ring in land["geometry"]["coordinates"])
    return [[(round(east, 2), round(north, 2)) for east, north in ring] for ring in rings]

"""Distances between the places where languages are spoken."""

import numpy as np
from numpy.typing import ArrayLike

_EARTH = 6371  # its radius in kilometres


def kilometres(latitude: float | None, longitude: float | None, places: ArrayLike) -> np.ndarray:
    """To rows of latitude and longitude; NaN where a place is not known."""
    north, east = np.radians(np.array([latitude, longitude], float))
    norths, easts = np.radians(places).T
    cosine = np.sin(north) * np.sin(norths) + np.cos(north) * np.cos(norths) * np.cos(east - easts)
    return _EARTH * np.arccos(cosine.clip(-1, 1))

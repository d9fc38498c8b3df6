"""Which donors' dictionaries a list needs, and getting them."""

import os
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from sabor._util import downloads
from sabor._util.progress import announce, progress
from sabor._util.wording import counted, megabytes
from sabor.errors import SaborError
from sabor.lexicons.donors import RELEASES, Donor, File, all_donors

# How far from home a donor is looked for, in km. Arabic has lent in the Philippines and Malay in
# Madagascar; a local language lends to its neighbours, who may since have moved.
REACH = {"world": float("inf"), "wide": 9000.0, "local": 1500.0}
RELATIVES = 3000.0  # local relatives tell inherited words from loans, so they count from further


@cache
def _pins() -> dict[File, tuple[int, str]]:
    """The size and SHA-256 of each file."""
    lines = files("sabor.lexicons").joinpath("files.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return {(release, path): (int(size), checksum) for release, path, size, checksum in rows}


def checksum(file: File) -> str:
    return _pins()[file][1]


def path_of(file: File) -> Path:
    return downloads.folder_of(RELEASES[file[0]]) / file[1]


def checked(file: File) -> Path:
    """The path of a file that is about to be read. One that was damaged is fetched again."""
    return downloads.fetch(RELEASES[file[0]], {file[1]: checksum(file)}) / file[1]


def _is_there(file: File) -> bool:
    try:
        return path_of(file).stat().st_size == _pins()[file][0]
    except OSError:
        return False


def at_hand(donor: Donor) -> bool:
    """Whether all its files are in the mirror or the cache. One that needs none is at hand."""
    return all(map(_is_there, donor.files))


def download_size(donor: Donor) -> int:
    """Of all its files, in bytes."""
    return sum(_pins()[file][0] for file in donor.files)


def get(donors: Iterable[Donor]) -> list[Donor]:
    """Download what these donors lack, where that is allowed. Gives those that still lack it."""
    missing = [donor for donor in donors if not at_hand(donor)]
    if missing and downloads.may_download():
        size = megabytes(sum(map(download_size, missing)))
        announce(f"Fetching the dictionaries of {counted(len(missing), 'donor')} ({size}).")
        for donor in progress(missing, "Getting dictionaries"):
            try:
                for file in donor.files:
                    checked(file)
            except (downloads.NoNetwork, OSError):  # or no room: the next would fail too
                break
            except SaborError:
                continue
    return [donor for donor in missing if not at_hand(donor)]


def obstacle() -> str:
    """Why `get` left some donors without their files, and the way out."""
    if os.environ.get("SABOR_MIRROR"):
        return "SABOR_MIRROR lacks them; add them there, or unset it to download them"
    if downloads.offline():
        return "SABOR_OFFLINE is set; unset it to download them"
    return "the download failed; try again with a network, and with room in the cache folder"


def needed(places: Collection[tuple[float, float]], families: Collection[str]) -> list[Donor]:
    """The donors that may matter to a list.

    `places` are the latitudes and longitudes of its languages, and `families` the Glottocodes of
    their top-level families. With no place, all that lend far from home are needed.
    """
    from sabor.catalogs.places import kilometres  # `sabor donors` starts sooner without NumPy

    def matters(donor: Donor) -> bool:
        related = donor.lineage[0] in families
        if not places:
            return related or donor.reach != "local"
        placed = donor.latitude is not None
        away = kilometres(donor.latitude, donor.longitude, list(places)).min() if placed else 0
        return away <= REACH[donor.reach] or (
            related and (away <= RELATIVES or donor.reconstructed)
        )

    return [donor for donor in all_donors() if matters(donor)]

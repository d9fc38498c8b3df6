"""The public data sets that sabor stands on, each pinned to one upstream release.

`fetch("wold")` gives a folder with the release's files under their upstream paths. They come
from the folder that `SABOR_MIRROR` names or else, once, from GitHub into the user's cache.
sources.tsv lists the files of each release with their SHA-256.
"""

from importlib.resources import files
from pathlib import Path

from sabor._util import downloads
from sabor._util.downloads import Release

RELEASES = {
    "wold": Release(
        "wold",
        "lexibank/wold",
        "v4.1",
        "CC-BY-4.0",
        "Haspelmath & Tadmor (eds.) 2009, World Loanword Database, and its vocabularies' authors",
    ),
    "keypano": Release(
        "keypano",
        "intercontinental-dictionary-series/keypano",
        "v0.1",
        "CC-BY-4.0",
        "Miller & List 2024; Key & Comrie (eds.), Intercontinental Dictionary Series",
    ),
    "sabor-published": Release(
        "sabor-published", "lexibank/sabor", "fdb1b40d", "CC-BY-4.0", "Miller & List 2023"
    ),
    "concepticon": Release(
        "catalogs/concepticon",
        "concepticon/concepticon-data",
        "v3.4.0",
        "CC-BY-4.0",
        "List et al. (eds.), CLLD Concepticon",
    ),
    "clts": Release(
        "catalogs/clts",
        "cldf-clts/clts",
        "v2.3.0",
        "CC-BY-4.0",
        "List et al., Cross-Linguistic Transcription Systems",
    ),
    "lazaro-headlines": Release(
        "text/lazaro-headlines",
        "lirondos/lazaro",
        "c3cce92e7c8f08f1173ac37af950f9845e6f2c80",
        "CC-BY-SA-3.0-US",
        "Álvarez Mellado 2020",
    ),
    "coalas": Release(
        "text/coalas",
        "lirondos/coalas",
        "b49e6cda91fe4e0ad736d8db16516a3f3d0586a5",
        "CC-BY-NC-SA-4.0",
        "Álvarez-Mellado & Lignos 2022",
    ),
    "emakhuwa": Release(
        "text/emakhuwa",
        "felerminoali/emakhuwa-nlp",
        "b8a4d2b2bf3686cbe8f01c7409fd7cdd79d66134",
        "MIT",
        "Ali, Lopes Cardoso & Sousa-Silva 2024",
    ),
    "borrowing-or-codeswitching": Release(
        "text/borrowing-or-codeswitching",
        "lirondos/borrowing-or-codeswitching",
        "47332f9fa005fb269713bda5faf3a4764150c23c",
        "CC-BY-NC-SA-4.0",
        "Álvarez-Mellado & Lignos 2022",
    ),
    "hinglid": Release(
        "text/hinglid",
        "l3cube-pune/code-mixed-nlp",
        "085a188b858ffc424cd0489e597fd105191597b9",
        "CC-BY-NC-SA-4.0",
        "Nayak & Joshi 2022",
    ),
}


def checksums(name: str) -> dict[str, str]:
    """The files of a release with their SHA-256, which is empty where none is known."""
    rows = (
        line.split("\t")
        for line in files("sabor.datasets").joinpath("sources.tsv").read_text("utf-8").splitlines()
    )
    return {path: checksum for release, checksum, path in rows if release == name}


def fetch(name: str) -> Path:
    """The folder of one of `RELEASES`. It is only to be read."""
    return downloads.fetch(RELEASES[name], checksums(name))

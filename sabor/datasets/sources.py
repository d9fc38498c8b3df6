"""The public data sets that sabor stands on, each pinned to one upstream release.

`fetch("wold")` gives a folder with the release's files under their upstream paths. They come
from the folder that `SABOR_MIRROR` names or else, once, from GitHub into the user's cache.
sources.tsv lists the files of each release with their SHA-256.
"""

import hashlib
import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from sabor._util.files import cache_dir
from sabor._util.progress import progress
from sabor.errors import SaborError

UPSTREAM = "https://raw.githubusercontent.com"
TIMEOUT = 30  # seconds of silence


@dataclass(frozen=True)
class Release:
    folder: str  # in a mirror
    repository: str
    pin: str  # a tag or a commit
    licence: str
    credit: str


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
    release = RELEASES[name]
    if mirror := os.environ.get("SABOR_MIRROR"):
        folder = Path(mirror, release.folder)
        if not folder.is_dir():
            raise SaborError(
                f"{folder}: no such folder in SABOR_MIRROR; put {release.repository} "
                f"{release.pin} there, or unset SABOR_MIRROR to download it"
            )
        return folder

    from filelock import FileLock

    folder = cache_dir("sources") / f"{name}-{release.pin}"
    with FileLock(f"{folder}.lock"):
        for path, checksum in progress(checksums(name).items(), f"Getting {name}"):
            _keep_whole(release, path, checksum, folder / path)
    return folder


def _keep_whole(release: Release, path: str, checksum: str, target: Path) -> None:
    """Download a file unless the cache holds it undamaged."""
    # A file with no pinned checksum is held to the one it had when it arrived.
    receipt = target.with_name(target.name + ".sha256")
    expected = checksum.encode() or (receipt.read_bytes() if receipt.exists() else None)
    if target.exists() and _sha256(target) == expected:
        return
    target.unlink(missing_ok=True)
    _download(release, path, checksum, target)
    if not checksum:
        receipt.write_bytes(_sha256(target))


def _sha256(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest().encode()


def _download(release: Release, path: str, checksum: str, target: Path) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    url = f"{UPSTREAM}/{release.repository}/{release.pin}/{path}"
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT, chunk_size=1 << 16)
    try:
        pooch.retrieve(url, checksum or None, target.name, target.parent, downloader=downloader)
        return
    except requests.HTTPError as error:
        cause = f"the server answered {getattr(error.response, 'status_code', 'with an error')}"
    except requests.exceptions.ChunkedEncodingError:
        cause = "the connection was cut"
    except requests.RequestException:
        cause = "no connection"
    except ValueError:
        cause = "what arrived is not the pinned file"
    raise SaborError(
        f"cannot download {url}: {cause}; try again with a network, or set SABOR_MIRROR to a "
        f"folder that has {release.repository} {release.pin} under {release.folder}/"
    )

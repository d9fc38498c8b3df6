"""Files of a public repository, pinned to one release and to their SHA-256.

They come from the folder that `SABOR_MIRROR` names or else, once, from GitHub into the user's
cache. With a mirror, or with `SABOR_OFFLINE=1`, no host is ever tried.
"""

import hashlib
import os
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from urllib.parse import quote

from sabor._util.files import cache_dir
from sabor._util.progress import progress
from sabor.errors import SaborError

UPSTREAM = "https://raw.githubusercontent.com"
FIRST_ANSWER = 6  # seconds; short, since most runs can go on without a download
TIMEOUT = 30  # seconds of silence, once the host has answered
_REMEMBERED = 20  # seconds for which a host that did not answer is not asked again


class NoNetwork(SaborError):
    """The host is out of reach or may not be tried, so that other files would fail too."""


@dataclass(frozen=True)
class Release:
    folder: str  # in a mirror
    repository: str
    pin: str  # a tag or a commit
    licence: str
    credit: str


def offline() -> bool:
    """Whether the user has forbidden every download."""
    return os.environ.get("SABOR_OFFLINE", "").strip().lower() not in ("", "0", "false", "no")


def may_download() -> bool:
    return not offline() and not os.environ.get("SABOR_MIRROR")


def folder_of(release: Release) -> Path:
    """Where a release's files are, or will be once fetched, under their upstream paths."""
    if mirror := os.environ.get("SABOR_MIRROR"):
        return Path(mirror, release.folder)
    return cache_dir("sources") / f"{Path(release.folder).name}-{release.pin}"


def fetch(release: Release, checksums: Mapping[str, str]) -> Path:
    """The folder that holds these files of a release. It is only to be read.

    `checksums` gives each path its SHA-256, or nothing where none is known.
    """
    folder = folder_of(release)
    if os.environ.get("SABOR_MIRROR"):
        if not folder.is_dir():
            raise NoNetwork(
                f"{folder}: no such folder in SABOR_MIRROR; put {release.repository} "
                f"{release.pin} there, or unset SABOR_MIRROR to download it"
            )
        return folder

    from filelock import FileLock

    with FileLock(f"{folder}.lock"):
        for path, checksum in progress(checksums.items(), f"Getting {Path(release.folder).name}"):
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


_answered: dict[str, tuple[float, bool]] = {}


def _answers(host: str) -> bool:
    """Asked in a thread, since no timeout covers the look-up of a name and all its addresses."""
    import requests

    when, found = _answered.get(host, (-inf, False))
    if found or time.monotonic() - when < _REMEMBERED:
        return found
    answers = []

    def ask() -> None:
        with suppress(requests.RequestException):
            answers.append(requests.head(host, timeout=FIRST_ANSWER))

    asking = threading.Thread(target=ask, daemon=True)
    asking.start()
    asking.join(FIRST_ANSWER)
    _answered[host] = time.monotonic(), bool(answers)
    return _answered[host][1]


def _download(release: Release, path: str, checksum: str, target: Path) -> None:
    url = f"{UPSTREAM}/{release.repository}/{release.pin}/{quote(path)}"
    mirror = (
        f"set SABOR_MIRROR to a folder that has {release.repository} {release.pin} "
        f"under {release.folder}/"
    )
    if offline():
        raise NoNetwork(f"cannot download {url}: SABOR_OFFLINE is set; unset it, or {mirror}")

    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT, chunk_size=1 << 16)
    kind = SaborError
    try:
        if not _answers(UPSTREAM):
            raise requests.ConnectionError
        pooch.retrieve(url, checksum or None, target.name, target.parent, downloader=downloader)
        return
    except requests.HTTPError as error:
        cause = f"the server answered {getattr(error.response, 'status_code', 'with an error')}"
    except requests.exceptions.ChunkedEncodingError:
        cause = "the connection was cut"
    except requests.RequestException:
        cause, kind = "no connection", NoNetwork
    except ValueError:
        cause = "what arrived is not the pinned file"
    raise kind(f"cannot download {url}: {cause}; try again with a network, or {mirror}")

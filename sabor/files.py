"""Where sabor writes, and how: whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from sabor.errors import SaborError


def cache_dir(name: str) -> Path:
    """A folder in the user's cache, which `SABOR_CACHE` moves. All in it can be made again."""
    folder = Path(os.environ.get("SABOR_CACHE") or user_cache_path("sabor"), name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def check_output(path: Path, *inputs: Path | None) -> None:
    """Refuse an output that cannot be written or would replace an input, before the work."""
    if not path.parent.is_dir():
        raise SaborError(f"{path}: the folder {path.parent} does not exist")
    if path.is_dir():
        raise SaborError(f"{path}: this is a folder; name a file")
    if not os.access(path.parent, os.W_OK):
        raise SaborError(f"{path}: the folder {path.parent} cannot be written to")
    if path.exists() and any(given and given.exists() and path.samefile(given) for given in inputs):
        raise SaborError(f"{path}: the output would replace the input; choose another name")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has succeeded."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".sabor-", dir=path.parent) as folder:
        scratch = Path(folder, path.name)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)

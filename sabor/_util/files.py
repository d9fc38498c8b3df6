"""Where sabor writes, and how: whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from sabor.errors import SaborError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def cache_dir(name: str) -> Path:
    """A folder in the user's cache, which `SABOR_CACHE` moves. All in it can be made again."""
    folder = Path(os.environ.get("SABOR_CACHE") or user_cache_path("sabor"), name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        error.strerror = f"{error.strerror}; set SABOR_CACHE to a folder that can be written to"
        raise
    return folder


def check_parent(path: Path) -> None:
    """Refuse a file or folder that could not be made where its name puts it."""
    parent = path.resolve().parent if path.exists() else path.parent
    if not parent.is_dir():
        raise SaborError(f"{path}: the folder {parent} does not exist")
    if not os.access(parent, os.W_OK):
        raise SaborError(f"{path}: the folder {parent} cannot be written to")


def check_place(path: Path, *inputs: Path | None) -> None:
    """Refuse an output that cannot be written or would replace an input, before the work."""
    if path.is_dir():
        raise SaborError(f"{path}: this is a folder; name a file")
    if path.exists() and not path.is_file():
        raise SaborError(f"{path}: this is a device or a pipe; name a file")
    check_parent(path)
    if path.exists() and any(given and given.exists() and path.samefile(given) for given in inputs):
        raise SaborError(f"{path}: the output would replace the input; choose another name")


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    """A free path of the same name, in a hidden folder from which it can be renamed to `path`."""
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".sabor-", dir=target.parent) as folder:
            yield Path(folder, target.name)
    except OSError as error:
        if error.errno in _NO_ROOM:
            error.filename = str(path)  # it names no file, or the scratch one
        raise


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has succeeded."""
    with _scratch_beside(path) as scratch:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path.resolve())


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder that takes the place of `path` once the block has succeeded.

    Its parent is scratch space too. Folders cannot be swapped in one step: a kill between the two
    renames leaves the earlier folder whole, in a hidden `.sabor-*` folder beside `path`.
    """
    with _scratch_beside(path) as new:
        path, earlier = path.resolve(), new.with_name(f"{new.name}.earlier")
        new.mkdir()
        yield new
        try:
            if path.exists():
                shutil.copymode(path, new)
                path.rename(earlier)
            new.rename(path)
        except BaseException:
            if earlier.exists() and not path.exists():
                earlier.rename(path)
            raise

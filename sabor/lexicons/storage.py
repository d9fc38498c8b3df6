"""Indexes in the cache, which only saves time: a full or read-only home folder stops nothing.

One lexicon is an archive, whose checksums show any damage. The index of all is too large to read
on every run, so it is a folder of arrays that are mapped into memory.
"""

import os
import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from sabor._util.files import cache_dir, replacing, replacing_folder
from sabor.lexicons.index import Index

KEPT = 4  # indexes of all lexicons, of up to 200 MB each
_SEAL = "seal"  # written last, so a file that is newer has been tampered with


def _load(path: Path) -> Index:
    if path.suffix:
        with np.load(path) as archive:
            return Index.from_arrays(dict(archive))
    files, sealed = list(path.glob("*.npy")), (path / _SEAL).stat().st_mtime_ns
    if any(file.stat().st_mtime_ns > sealed for file in files):
        raise ValueError("changed since it was written")
    # Read-only arrays would have the kernels compiled again, so these are copied on writing.
    return Index.from_arrays({f.stem: np.asarray(np.load(f, mmap_mode="c")) for f in files})


def _save(index: Index, path: Path) -> None:
    if path.suffix:
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, **index.arrays())
        return
    with replacing_folder(path) as scratch:
        for name, array in index.arrays().items():
            with replacing(scratch / f"{name}.npy") as part, part.open("wb") as file:
                np.save(file, array)
        (scratch / _SEAL).touch()


def _stored(name: str) -> Index | None:
    with suppress(OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile):
        return _load(cache_dir("indexes") / name)
    return None


def _make_room(kind: str, kept: int) -> None:
    for path in sorted(cache_dir("indexes").glob(f"{kind}-*"), key=os.path.getmtime)[::-1][kept:]:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)


def cached(name: str, make: Callable[[], Index]) -> Index:
    """`name` is KIND-VERSION.npz for one lexicon, and all-VERSION for all."""
    if (index := _stored(name)) is not None:
        return index
    from filelock import FileLock

    kind = name.partition("-")[0]
    with ExitStack() as held:
        with suppress(OSError):  # another run may be building the same
            held.enter_context(FileLock(cache_dir("indexes") / f"{kind}.lock"))
        if (index := _stored(name)) is not None:
            return index
        index = make()
        with suppress(OSError):
            _make_room(kind, KEPT - 1 if kind == "all" else 0)
            _save(index, cache_dir("indexes") / name)
        return index

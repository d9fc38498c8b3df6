"""Replacing a whole folder, as `sabor.files.replacing` does a file."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder that takes the place of `path` once the block has succeeded.

    Its parent is scratch space too. Folders cannot be swapped in one step: a kill between the two
    renames leaves the earlier folder whole, in a hidden `.sabor-*` folder beside `path`.
    """
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".sabor-", dir=path.parent) as scratch:
        new, earlier = Path(scratch, path.name), Path(scratch, f"{path.name}.earlier")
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

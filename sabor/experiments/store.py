"""The folder `store` under the working directory, where nothing is lost to a later run."""

import filecmp
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from sabor._util.files import check_place, replacing
from sabor._util.guard import Guard
from sabor.console import say

STORE = Path("store")


def prepare_store() -> None:
    """Refuse, before the work, where results could not be written."""
    STORE.mkdir(exist_ok=True)
    check_place(STORE / "any")


@contextmanager
def keeping_earlier(path: Path, *inputs: Path | None) -> Iterator[Path]:
    """Yield a scratch path for `path`. A different file of that name stays, as `NAME.~1~`."""
    check_place(path, *inputs)
    with replacing(path) as scratch:
        yield scratch
        Guard(path).remember(scratch)
        if path.exists() and not filecmp.cmp(path, scratch, shallow=False):
            names = (path.with_name(f"{path.name}.~{number}~") for number in count(1))
            backup = next(name for name in names if not name.exists())
            with replacing(backup) as copy:
                shutil.copy2(path, copy)
            say(f"Kept the earlier result as {backup}")
    say(f"Wrote {path}")

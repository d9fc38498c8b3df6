"""CLDF datasets. pycldf is slow to import, so only finding one is done here."""

import re
from pathlib import Path

from sabor.io import limits

_TABLES = ("forms.csv", "entries.csv")
_WORDS = re.compile(rb"#(?:Form|Entry)Table")


def find_metadata(path: Path) -> Path | None:
    """The metadata of a dataset that is named by its folder, its metadata or its table of words."""
    if path.suffix.lower() == ".json" and not path.is_dir():
        return path
    if path.is_dir():
        found = [*path.glob("*metadata.json"), *path.glob("cldf/*metadata.json")]
    else:
        found = list(path.parent.glob("*metadata.json")) if path.name in _TABLES else []
    return next((file for file in sorted(found) if _WORDS.search(limits.read_bytes(file))), None)

"""Tables that are slow to make, kept as JSON in the user's cache."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from sabor._util.files import cache_dir, replacing

T = TypeVar("T")


def cached(folder: str, name: str, make: Callable[[], Any], build: Callable[[Any], T]) -> T:
    """`build(make())`, where what `make` returns is kept for later runs.

    The name must change with all that the content rests on. A damaged file is made again, and a
    cache that cannot be written only costs time.
    """
    with suppress(OSError, ValueError, TypeError, KeyError):
        return build(json.loads((cache_dir(folder) / f"{name}.json").read_bytes()))
    text = json.dumps(make())
    with suppress(OSError), replacing(cache_dir(folder) / f"{name}.json") as scratch:
        scratch.write_text(text, "ascii")
    return build(json.loads(text))

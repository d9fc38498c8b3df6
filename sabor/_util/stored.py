"""The models that users keep: JSON that names its format and version, and never a pickle."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from sabor.errors import SaborError

T = TypeVar("T")


@dataclass(frozen=True)
class Format:
    name: str  # as the file gives it
    version: int  # that this release writes; it reads the earlier ones too
    command: str  # that writes such files

    @property
    def head(self) -> dict[str, Any]:
        """The keys that a file starts with."""
        return {"format": self.name, "version": self.version}

    def read(self, path: str | Path, text: bytes, build: Callable[[dict[str, Any]], T]) -> T:
        """What `build` makes of the content. It raises ValueError, say, for a wrong checksum."""
        try:
            content = json.loads(text)
            if content["format"] != self.name:
                raise self.damaged(path)
            if content["version"] > self.version:
                raise self.newer(path)
            return build(content)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
            raise self.damaged(path) from None

    def damaged(self, path: str | Path) -> SaborError:
        return SaborError(f"{path}: damaged, or not a model from `{self.command}`")

    def newer(self, path: str | Path) -> SaborError:
        return SaborError(f"{path}: this model was saved by a newer sabor; upgrade sabor to use it")

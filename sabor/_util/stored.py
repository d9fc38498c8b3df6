"""The models that users keep: JSON that names its format and version, and never a pickle.

text = FORMAT.dumps(state)
model = FORMAT.read(path, text, build)  # `build` gets the state back, its checksum verified
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from sabor.errors import SaborError

T = TypeVar("T")


def checksum(state: Any) -> str:
    """Of anything that JSON can hold and whose keys are strings, however it was laid out."""
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Format:
    name: str  # as the file gives it
    version: int  # that this release writes; it reads the earlier ones too
    command: str  # that writes such files

    @property
    def head(self) -> dict[str, Any]:
        """The keys that a file starts with."""
        return {"format": self.name, "version": self.version}

    def dumps(self, state: dict[str, Any]) -> str:
        content = self.head | {"sha256": checksum(state), "state": state}
        return json.dumps(content, ensure_ascii=False) + "\n"

    def read(self, path: str | Path, text: bytes, build: Callable[[dict[str, Any]], T]) -> T:
        """What `build` makes of the state and its `version`. It may raise ValueError, say."""
        try:
            content = json.loads(text)
            if content["format"] != self.name:
                raise self.damaged(path)
            if content["version"] > self.version:
                raise self.newer(path)
            if "state" not in content:  # an early version, from before `dumps`
                return build(content)
            if content["sha256"] != checksum(content["state"]):
                raise self.damaged(path)
            return build(content["state"] | {"version": content["version"]})
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
            raise self.damaged(path) from None

    def damaged(self, path: str | Path) -> SaborError:
        return SaborError(f"{path}: damaged, or not a model from `{self.command}`")

    def newer(self, path: str | Path) -> SaborError:
        return SaborError(f"{path}: this model was saved by a newer sabor; upgrade sabor to use it")

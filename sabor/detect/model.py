"""All that `sabor fit` learns from labels, and its file: JSON with numbers and no word form."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sabor import __version__
from sabor.detect.channel import WEIGHT_NAMES
from sabor.detect.combiner import Combiner
from sabor.errors import SaborError
from sabor.files import replacing

SHIPPED = Path(__file__).with_name("wold.model")
FORMAT, VERSION = "sabor detect model", 1
_LARGEST = 20_000_000  # bytes; a model takes about 150,000


@dataclass(frozen=True)
class Model:
    sounds: np.ndarray  # weights of the channel's prior, as in `WEIGHT_NAMES`
    concepts: Mapping[str, float]  # log-odds of a loan, by Concepticon id
    combiner: Combiner
    contacts: tuple[str, ...]  # what it was fitted on

    def _content(self) -> dict:
        return {
            "contacts": list(self.contacts),
            "sounds": dict(zip(WEIGHT_NAMES, self.sounds.tolist(), strict=True)),
            "concepts": dict(self.concepts),
            "features": list(self.combiner.features),
            "hidden": self.combiner.hidden.tolist(),
            "output": self.combiner.output.tolist(),
        }

    @property
    def checksum(self) -> str:
        return f"{zlib.crc32(json.dumps(self._content()).encode()):08x}"

    def save(self, path: Path) -> None:
        head = {
            "format": FORMAT,
            "version": VERSION,
            "sabor": __version__,
            "checksum": self.checksum,
        }
        with replacing(Path(path)) as scratch:
            scratch.write_text(json.dumps(head | self._content()) + "\n", encoding="ascii")

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "Model":
        with open(path, "rb") as file:
            text = file.read(_LARGEST)
        try:
            stored = json.loads(text)
            if stored["format"] == FORMAT and stored["version"] > VERSION:
                raise SaborError(
                    f"{path}: this model has format version {stored['version']} and this sabor "
                    f"reads up to {VERSION}; upgrade sabor"
                )
            model = cls(
                np.array([stored["sounds"][name] for name in WEIGHT_NAMES]),
                stored["concepts"],
                Combiner(
                    tuple(stored["features"]), *(np.array(stored[k]) for k in ("hidden", "output"))
                ),
                tuple(stored["contacts"]),
            )
            if stored["format"] == FORMAT and stored["checksum"] == model.checksum:
                return model
        except (ValueError, KeyError, TypeError, RecursionError):
            pass
        raise SaborError(f"{path}: this is not a model from `sabor fit`, or it is damaged")

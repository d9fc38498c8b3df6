"""All that `sabor fit` learns from labels, and its file: JSON with numbers and no word form."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sabor import __version__
from sabor._util.files import replacing
from sabor._util.stored import Format
from sabor.detect.adaptation import WEIGHT_NAMES
from sabor.detect.combiner import Combiner

SHIPPED = Path(__file__).with_name("wold.model")
FORMAT = Format("sabor detect model", 1, "sabor fit")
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

    def save(self, path: str | Path) -> None:
        head = FORMAT.head | {"sabor": __version__, "checksum": self.checksum}
        with replacing(Path(path)) as scratch:
            scratch.write_text(json.dumps(head | self._content()) + "\n", encoding="ascii")

    @classmethod
    def load(cls, path: str | Path = SHIPPED) -> "Model":
        with open(path, "rb") as file:
            return FORMAT.read(path, file.read(_LARGEST), cls._build)

    @classmethod
    def _build(cls, stored: dict) -> "Model":
        layers = np.array(stored["hidden"]), np.array(stored["output"])
        model = cls(
            np.array([stored["sounds"][name] for name in WEIGHT_NAMES]),
            stored["concepts"],
            Combiner(tuple(stored["features"]), *layers),
            tuple(stored["contacts"]),
        )
        if stored["checksum"] != model.checksum:
            raise ValueError("wrong checksum")
        return model

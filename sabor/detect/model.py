"""All that `sabor fit` learns from labels, and its file: JSON with numbers and no word form."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from sabor import __version__
from sabor._util.files import replacing
from sabor._util.stored import Format
from sabor.detect.descent import KINSHIPS, WITNESSES
from sabor.detect.origin import FEATURES, Judge
from sabor.detect.substitutions import WEIGHT_NAMES
from sabor.learn.trees import Trees

SHIPPED = Path(__file__).with_name("world.model")
FORMAT = Format("sabor detect model", 2, "sabor fit")
_LARGEST = 50_000_000  # bytes; a model takes about a million
_VERSION_1 = ("contacts", "sounds", "concepts", "features", "hidden", "output")


@dataclass(frozen=True)
class Model:
    sounds: np.ndarray  # weights of the channel's prior, as in `WEIGHT_NAMES`
    concepts: Mapping[str, float]  # log-odds of a loan, by Concepticon id
    descent: np.ndarray  # by kinship, weights of the `WITNESSES` on a word that a relative has too
    judge: Judge
    languages: tuple[str, ...]  # the names and Glottocodes of those that it was fitted on
    notice: str = ""  # where part of it had to be taken from the shipped model

    @cached_property
    def _state(self) -> dict:
        return {
            "sabor": __version__,
            "features": FEATURES,
            "languages": list(self.languages),
            "sounds": dict(zip(WEIGHT_NAMES, self.sounds.tolist(), strict=True)),
            "concepts": dict(self.concepts),
            "descent": {
                kinship: dict(zip(WITNESSES, weights, strict=True))
                for kinship, weights in zip(KINSHIPS, self.descent.tolist(), strict=True)
            },
            "trees": {f.name: getattr(self.judge, f.name).stored() for f in fields(Judge)},
        }

    @property
    def checksum(self) -> str:
        trees = (getattr(self.judge, field.name).value for field in fields(Judge))
        numbers = np.concatenate([self.sounds, list(self.concepts.values()), *self.descent, *trees])
        return f"{zlib.crc32(numbers.astype('<f8').tobytes()):08x}"

    def save(self, path: str | Path) -> None:
        with replacing(Path(path)) as scratch:
            scratch.write_text(FORMAT.dumps(self._state), encoding="utf-8")

    @classmethod
    def load(cls, path: str | Path = SHIPPED) -> "Model":
        return _shipped() if path == SHIPPED else _read(path)


@cache
def _shipped() -> Model:
    return _read(SHIPPED)


def _read(path: str | Path) -> Model:
    with open(path, "rb") as file:
        model = FORMAT.read(path, file.read(_LARGEST), _build)
    return replace(model, notice=model.notice and f"{path}: {model.notice}")


def _build(stored: dict) -> Model:
    sounds = np.array([stored["sounds"][name] for name in WEIGHT_NAMES], float)
    concepts = {key: float(odds) for key, odds in stored["concepts"].items()}
    if stored["version"] == 1:
        content = json.dumps({key: stored[key] for key in _VERSION_1})
        if stored["checksum"] != f"{zlib.crc32(content.encode()):08x}":
            raise ValueError("wrong checksum")
        languages = tuple(contact.partition(" in ")[2] for contact in stored["contacts"])
    else:
        languages = tuple(stored["languages"])
        if stored["features"] == FEATURES:
            trees = {name: Trees.from_stored(each) for name, each in stored["trees"].items()}
            weights = [stored["descent"][kinship] for kinship in KINSHIPS]
            descent = np.array([[each[name] for name in WITNESSES] for each in weights], float)
            return Model(sounds, concepts, descent, Judge(**trees), languages)
    # Its last step weighed other evidence than this release gathers.
    shipped = _shipped()
    notice = (
        "this model is from an earlier sabor; its sound changes and loan rates are used, and the "
        "weighing of the evidence is the shipped model's (`sabor fit` makes a whole new one)"
    )
    every = tuple(dict.fromkeys(languages + shipped.languages))
    concepts = {**shipped.concepts, **concepts}
    return replace(shipped, sounds=sounds, concepts=concepts, languages=every, notice=notice)

"""Everything that a tagger has learnt, and the file that keeps it: gzipped JSON."""

import gzip
import json
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from sabor._util.files import replacing
from sabor._util.stored import Format
from sabor.learn.network import Network
from sabor.text.tag.crf import Crf, begins
from sabor.text.tag.features import COLUMNS, LEXICAL
from sabor.text.tag.judge import Judge
from sabor.text.tag.version_1 import upgraded

if TYPE_CHECKING:
    from sabor.learn.trees import Trees

FORMAT = Format("sabor tagger", 2, "sabor tag --save")
MAX_UNPACKED = 200_000_000  # bytes
_LARGEST = 1e6  # of any number; sums of them must stay finite


@dataclass(frozen=True)
class Model:
    language: str
    donor: str  # the language that words are compared with
    sources: list[str]  # the names that spans get, the commonest first
    judge: Judge
    lexical: list[str]
    crf: Crf
    memory: dict[str, int]
    frequencies: dict[str, float]  # only for a language that wordfreq lacks
    rejoins: bool  # whether it reads e-mail as one word
    usual_odds: float | None  # of its corpus's new words; without them it adapts to no text


def to_json(model: Model) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return value.tolist()
        return value.stored() if hasattr(value, "stored") else vars(value)

    return FORMAT.dumps(json.loads(json.dumps(model, default=plain)))


def save_model(model: Model, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(gzip.compress(to_json(model).encode(), mtime=0))


def load_model(path: Path) -> Model:
    try:
        with gzip.open(path) as stream:
            return _from_json(stream.read(MAX_UNPACKED), path)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise FORMAT.damaged(path) from None


@cache
def corpus_free_model() -> Model:
    """The shipped model, which benchmarks/tag_corpus_free.py makes."""
    shipped = files(__package__).joinpath("corpus-free.json")
    return _from_json(shipped.read_bytes(), shipped.name)


def _from_json(text: bytes, name: str | Path) -> Model:
    def build(content: dict[str, Any]) -> Model:
        if not set(content["judge"]["columns"]) <= set(COLUMNS):
            raise FORMAT.newer(name)
        return _checked(upgraded(content) if content["version"] == 1 else content)

    return FORMAT.read(name, text, build)


def _checked(content: dict[str, Any]) -> Model:
    language, donor = _names([content["language"], content["donor"]])
    sources, crf = _names(content["sources"]), content["crf"]
    memory, frequencies = content["memory"], content["frequencies"]
    states = begins(len(sources))
    numbers = [*memory.values(), *frequencies.values()]
    if not sources or not all(0 <= number < 1e12 for number in numbers):
        raise ValueError("no sources, or a count out of range")
    return Model(
        language=language,
        donor=donor,
        sources=sources,
        judge=_judge(content["judge"], len(sources)),
        lexical=[name for name in LEXICAL if name in content["lexical"]],
        crf=Crf(
            {name: _array(weights, states) for name, weights in crf["weights"].items()},
            _array(crf["transitions"], states, states),
        ),
        memory=memory,
        frequencies=frequencies,
        rejoins=bool(content["rejoins"]),
        usual_odds=None if (usual := content["usual_odds"]) is None else float(_array(usual)),
    )


def _judge(content: dict[str, Any], sources: int) -> Judge:
    columns, layers, trees = _names(content["columns"]), content["network"], content["trees"]
    units = len(layers["hidden_bias"])
    network = Network(
        _array(layers["hidden"], len(columns), units),
        _array(layers["hidden_bias"], units),
        _array(layers["output"], units, sources),
        _array(layers["output_bias"], sources),
    )
    limits = _array(content["limits"], 2, len(columns))
    return Judge(columns, limits, network, None if trees is None else _trees(trees, columns))


def _trees(content: dict[str, Any], columns: list[str]) -> "Trees":
    from sabor.learn.trees import Trees

    values = _array(content["value"], len(content["column"]))
    return Trees.from_stored(content | {"features": columns, "value": values})


def _names(values: Any) -> list[str]:
    if not isinstance(values, list) or not all(value.isprintable() for value in values):
        raise ValueError("not a list of names")
    return values


def _array(values: Any, *shape: int) -> np.ndarray:
    array = np.array(values, float)
    if array.shape != shape or not (np.abs(array) < _LARGEST).all():
        raise ValueError("not the numbers that belong here")
    return array

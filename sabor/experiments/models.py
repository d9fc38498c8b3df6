"""A trained classifier as a file: JSON with a version and a checksum."""

import hashlib
import json
from pathlib import Path
from typing import Any

from sabor._util.files import replacing
from sabor._util.stored import Format
from sabor.multilingual import Classifier

FORMAT = Format("sabor classifier", 1, "sabor classifier --save")


def save_classifier(classifier: Classifier, path: Path) -> None:
    state = classifier.state()
    content = FORMAT.head | {"sha256": _checksum(state), "state": state}
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(content, ensure_ascii=False) + "\n", "utf-8")


def load_classifier(path: Path) -> Classifier:
    return FORMAT.read(path, path.read_bytes(), _checked)


def _checked(content: dict[str, Any]) -> Classifier:
    if content["sha256"] != _checksum(content["state"]):
        raise ValueError("wrong checksum")
    return Classifier.from_state(content["state"])


def _checksum(state: Any) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()

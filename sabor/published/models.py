"""A trained classifier as a file: JSON with a version and a checksum."""

import hashlib
import json
from pathlib import Path
from typing import Any

from sabor.errors import SaborError
from sabor.files import replacing
from sabor.multilingual import Classifier

FORMAT, VERSION = "sabor classifier", 1


def save_classifier(classifier: Classifier, path: Path) -> None:
    state = classifier.state()
    content = {"format": FORMAT, "version": VERSION, "sha256": _checksum(state), "state": state}
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(content, ensure_ascii=False) + "\n", "utf-8")


def load_classifier(path: Path) -> Classifier:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] == FORMAT and content["version"] > VERSION:
            raise SaborError(f"{path}: this classifier was saved by a newer sabor; please upgrade")
        if content["format"] == FORMAT and content["sha256"] == _checksum(content["state"]):
            return Classifier.from_state(content["state"])
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise SaborError(f"{path}: damaged, or not a file from `sabor classifier --save`")


def _checksum(state: Any) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()

"""A trained classifier as a file."""

from pathlib import Path

from sabor._util.files import replacing
from sabor._util.stored import Format
from sabor.multilingual import Classifier

FORMAT = Format("sabor classifier", 1, "sabor classifier --save")


def save_classifier(classifier: Classifier, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(FORMAT.dumps(classifier.state()), "utf-8")


def load_classifier(path: Path) -> Classifier:
    return FORMAT.read(path, path.read_bytes(), Classifier.from_state)

"""A small Spanish corpus, written for these tests."""

from pathlib import Path

import pytest

FRAMES = [
    "El {} llega a los pueblos de la sierra",
    "La empresa apuesta por el {} para crecer en otoño",
    "Así funciona el ' {} ' que preocupa a los vecinos",
    "Los jóvenes prefieren el {} , según una encuesta",
    "Un informe advierte del {} en las aulas de Madrid",
]
ENGLISH = [
    *("streaming", "coworking", "phishing", "crowdfunding", "networking", "storytelling"),
    *("feedback", "roaming", "bullying", "running", "prime time", "fast food", "big data"),
    *("know - how", "branding", "shopping"),
]
OTHER = ["savoir faire", "umami", "hygge", "schadenfreude"]
UNMARKED = [
    *("ferrocarril", "turismo rural", "comercio local", "control digital", "plan industrial"),
    *("sector nuclear", "director general", "club", "fútbol", "Google", "Washington Post"),
    *("Netflix", "New York Times", "Facebook", "hospital central", "teletrabajo"),
]


def rows(frame, words, label):
    before, after = frame.split("{}")
    tags = [f"{'I' if at else 'B'}-{label}" if label else "O" for at in range(len(words.split()))]
    yield from (f"{word}\tO\n" for word in before.split())
    yield from (f"{word}\t{tag}\n" for word, tag in zip(words.split(), tags, strict=True))
    yield from (f"{word}\tO\n" for word in after.split())
    yield "\n"


def corpus_text():
    kinds = {"ENG": ENGLISH, "OTHER": OTHER, "": UNMARKED}
    cases = [(f, words, label) for f in FRAMES for label in kinds for words in kinds[label]]
    return "".join(row for case in cases for row in rows(*case))


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.conll"
    path.write_text(corpus_text(), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def stored():
    """Trained on that corpus by the first release. It must never be made again."""
    return Path(__file__).parents[2] / "stored/tagger-1.tagger"

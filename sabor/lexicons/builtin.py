"""Lexicons made from sabor's dependencies: glosses, frequent words, and a voice to read them."""

import json
import zlib
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from sabor._util.files import cache_dir, replacing
from sabor.catalogs.meanings import words_for_concepts
from sabor.lexicons.letters import as_spelt
from sabor.lexicons.lexicon import Entry
from sabor.lexicons.senses import DATA, frequent_words
from sabor.sounds import espeak, rules, segments

_PACKAGES = ("pysem", "wordfreq", "espeakng-loader")


def origin() -> str:
    return ", ".join(f"{package} {version(package)}" for package in _PACKAGES)


def _make(voice: str, gloss_code: str, frequency_code: str) -> list[tuple]:
    named = words_for_concepts(gloss_code) if gloss_code else {}
    frequent = (
        {word: rest for word, *rest in frequent_words(frequency_code)} if frequency_code else {}
    )
    words = sorted({*named, *frequent})
    rows = []
    for word, spoken in zip(words, espeak.transcribe(words, voice), strict=True):
        senses, zipf, lemma = frequent.get(word, ({}, 0.0, True))
        readings = (segments.clean(r) for r in (spoken, as_spelt(word, voice.split("-")[0])))
        attested = dict(named.get(word, {}))
        rows.append(
            (word, *map(" ".join, readings), attested, senses, zipf, lemma or word in named)
        )
    return rows


def _fingerprint(frequency_code: str) -> int:
    """Changes with anything that a lexicon is made from, this code included."""
    files = [
        *sorted(Path(__file__).parent.glob("*.py")),
        Path(espeak.__file__),
        Path(segments.__file__),
        *sorted(rules.TABLES.iterdir()),
    ]
    files += DATA.glob(f"senses-{frequency_code}.npz")
    return zlib.crc32(b"".join([origin().encode(), *(path.read_bytes() for path in files)]))


def _entries(rows: list[tuple]) -> tuple[Entry, ...]:
    return tuple(
        Entry(word, tuple(spoken.split()), tuple(spelt.split()), *rest)
        for word, spoken, spelt, *rest in rows
        if spoken
    )


@lru_cache(maxsize=12)
def built_in_entries(voice: str, gloss_code: str, frequency_code: str) -> tuple[Entry, ...]:
    """The codes are pysem's and wordfreq's, and either may be empty. Made once, then cached."""
    name = f"{voice}-{gloss_code}-{frequency_code}-{_fingerprint(frequency_code):08x}.json"
    with suppress(OSError, ValueError, TypeError):
        return _entries(json.loads((cache_dir("lexicons") / name).read_bytes()))
    rows = _make(voice, gloss_code, frequency_code)
    # The cache only saves time, so a home folder that is full or read-only stops nothing.
    with suppress(OSError), replacing(cache_dir("lexicons") / name) as scratch:
        scratch.write_text(json.dumps(rows), encoding="ascii")
    return _entries(rows)

"""LingPy's sound classes, prosodic positions and scores (List 2012), without its import time.

This is the one module that imports lingpy. It reads the tables from the installed package once
and keeps them in the user's cache, since the import alone takes longer than most analyses.
"""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from types import ModuleType

from sabor._util.cached import cached
from sabor._util.files import cache_dir
from sabor.wordlist import Segments

UNKNOWN = "0"
VOWEL, TONE, BOUNDARY = 7, 8, 9  # the top of the sonority scale
POSITIONS = "ABCLMNXYZT_"


@dataclass(frozen=True)
class Tables:
    classes: Mapping[str, str]  # sound to SCA class
    sonority: Mapping[str, str]
    alphabet: str  # the classes, in the order of `scores`
    scores: Sequence[Sequence[float]]
    # Gap weights by prosodic position, for `pairwise`, `lexstat` and `lexstat-tonal`.
    weights: Mapping[str, Mapping[str, float]]
    vowels: str
    prefixes: str  # stress marks and diacritics, which may stand before a sound's letter


def import_lingpy() -> ModuleType:
    """Import lingpy quietly, leaving the logging set-up as it was.

    Its first import compiles models into its own cache, which two processes cannot do at once.
    """
    from filelock import FileLock

    root = logging.getLogger()
    handlers, level, silenced = root.handlers[:], root.level, root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with FileLock(cache_dir("lingpy") / "import.lock"):
            import lingpy
        lingpy.log.get_logger().setLevel(logging.ERROR)
    finally:
        root.handlers[:] = handlers
        root.setLevel(level)
        logging.disable(silenced)
    return lingpy


def _read_tables() -> Tables:
    lingpy = import_lingpy()
    sca = lingpy.rc("sca")
    alphabet = "".join(sca.scorer.chars2int)

    def weights(positions: str) -> dict[str, float]:
        return dict(zip(positions, lingpy.prosodic_weights(positions), strict=True))

    return Tables(
        classes=sca.converter,
        sonority=lingpy.rc("art").converter,
        alphabet=alphabet,
        scores=[[sca.scorer[a, b] for b in alphabet] for a in alphabet],
        weights={
            "pairwise": lingpy.rc("align_transform"),
            "lexstat": weights(POSITIONS.replace("T", "")),
            "lexstat-tonal": weights(POSITIONS),
        },
        vowels=lingpy.rc("vowels"),
        prefixes=lingpy.rc("stress") + lingpy.rc("diacritics"),
    )


@cache
def tables() -> Tables:
    name = f"tables-1-lingpy-{version('lingpy')}"
    return cached("lingpy", name, lambda: asdict(_read_tables()), lambda kept: Tables(**kept))


def _look_up(sound: str, table: Mapping[str, str]) -> str:
    keys = [sound, sound[:1]]
    if sound[:1] in tables().prefixes:
        keys += [sound[1:], sound[1:2]]
    return next((table[key] for key in keys if key in table), UNKNOWN)


@cache
def sound_class(sound: str) -> str:
    """The SCA class of a sound, such as `K` for `kʷ`; `UNKNOWN` if it has none."""
    return _look_up(sound, tables().classes)


@cache
def sonority(sound: str) -> int:
    """From 1 for a stop to `VOWEL`, then `TONE` and `BOUNDARY`; 0 if unknown."""
    return int(_look_up(sound, tables().sonority))


def prosody(word: Segments) -> str:
    """A letter of `POSITIONS` for each sound: `k a s a` gives `AXBZ`.

    A, B and C rise in sonority (opening the word, opening a syllable, further on); L, M and N
    fall (N ends the word); X, Y and Z are the first, a middle and a closing vowel.
    """
    levels = [BOUNDARY, *map(sonority, word), BOUNDARY]
    positions: list[str] = []
    opening = True  # the morpheme has had no peak or fall yet
    for before, level, after in zip(levels, levels[1:], levels[2:], strict=False):
        if level == BOUNDARY:
            position, opening = "_", True
        elif level == TONE:
            position = "T"
        elif level == VOWEL or before < level > after:
            position, opening = "X" if opening else "Z" if after == BOUNDARY else "Y", False
        elif before >= level >= after or after == TONE:
            position, opening = "A" if opening else "L", False
        elif before == BOUNDARY:
            position = "A"
        elif before >= level and after == BOUNDARY:
            position = "N"
        elif before >= level and positions[-1] != "A":
            position = "B"
            positions[-1] = positions[-1].replace("L", "M")
        else:
            position = "C"
        positions.append(position)
    return "".join(positions)


def gap_weights(positions: str, scheme: str) -> list[float]:
    """How dear a gap is at each prosodic position, for the scheme `pairwise` or `lexstat`."""
    tonal = scheme == "lexstat" and "T" in positions
    weights = tables().weights["lexstat-tonal" if tonal else scheme]
    return [weights[position] for position in positions]


def fuse(word: Segments) -> Segments:
    """Join runs of plain vowels, then doubled sounds: `k a i t t a` gives `k ai tt a`.

    LingPy did so before aligning up to 2.6.9, and the published figures rest on it.
    """
    vowels = tables().vowels
    runs: list[str] = []
    in_vowel = False
    for sound in word:
        is_vowel = len(sound) == 1 and sound in vowels
        if is_vowel and in_vowel:
            runs[-1] += sound
        else:
            runs.append(sound)
        in_vowel = is_vowel
    fused: list[str] = []
    for before, sound in zip([None, *runs], runs, strict=False):
        if sound == before:
            fused[-1] += sound
        else:
            fused.append(sound)
    return tuple(fused)

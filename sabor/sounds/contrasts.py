"""How the sounds of one inventory differ from those of another."""

from collections.abc import Sequence

import numpy as np

from sabor.sounds.features import MANNERS, NASALITY, describe

_MARKS = "ʰʼʲˤ"
# On the scale of `Phone.place`, and chosen with it: places further apart have different
# articulators, as p and t do; and beyond the second, a greater distance makes no difference.
_OTHER_ARTICULATOR, _FAR = 1.25, 1.5
_MANNER_PAIRS = [(a, b) for i, a in enumerate(MANNERS) for b in MANNERS[i + 1 :]]
CONTRASTS = (
    "same", "same letter", "added mark", "vowels", "height", "backness", "rounding",
    "reduced vowel", "place", "articulator", "devoicing", "voicing", "vowel and consonant",
    "glide and its vowel", *(f"{a} and {b}" for a, b in _MANNER_PAIRS),
)  # fmt: skip
# For two manners, their column in `CONTRASTS`; for equal ones -1, a spare that is cut off.
_MANNER_COLUMN = np.full((len(MANNERS), len(MANNERS)), -1)
_MANNER_COLUMN[np.triu_indices(len(MANNERS), 1)] = np.arange(len(CONTRASTS))[-len(_MANNER_PAIRS) :]
_MANNER_COLUMN = np.maximum(_MANNER_COLUMN, _MANNER_COLUMN.T)


def _columns(inventory: Sequence[str], shape: tuple[int, int]) -> dict[str, np.ndarray]:
    sounds = list(map(describe, inventory))
    quality = np.array([s.quality or (np.nan,) * 3 for s in sounds], float).reshape(-1, 3)
    columns = {
        "phone": np.array(inventory, str),
        "letter": np.array([s.letter for s in sounds], str),
        "marks": np.array(
            [sum(1 << i for i, m in enumerate(_MARKS) if m in s.marks) for s in sounds], int
        ),
        "vowel": np.array([s.vowel for s in sounds], bool),
        "manner": np.array([MANNERS.index(s.manner or MANNERS[0]) for s in sounds], int),
        "place": np.array([s.place for s in sounds], float),
        "voiced": np.array([s.voiced for s in sounds], bool),
        **dict(zip(("height", "backness", "rounding"), quality.T, strict=True)),
    }
    return {name: column.reshape(shape) for name, column in columns.items()}


def contrast_table(heard: Sequence[str], said: Sequence[str]) -> np.ndarray:
    """[donor's phone, recipient's phone, contrast], in the order of `CONTRASTS`."""
    a, b = _columns(heard, (len(heard), 1)), _columns(said, (1, len(said)))
    vowels, consonants = a["vowel"] & b["vowel"], ~a["vowel"] & ~b["vowel"]
    mixed = ~vowels & ~consonants
    gaps = {name: np.abs(a[name] - b[name]) for name in ("height", "backness", "rounding")}
    gap = gaps["height"] + gaps["backness"] + gaps["rounding"]  # NaN but for vowels and glides
    placeless = (a["phone"] == NASALITY) | (b["phone"] == NASALITY)
    distance = np.abs(a["place"] - b["place"]) * (consonants & ~placeless)
    added = b["marks"] & ~a["marks"]
    found = {
        "same": a["phone"] == b["phone"],
        "same letter": a["letter"] == b["letter"],
        "added mark": sum(added >> bit & 1 for bit in range(len(_MARKS))),
        "vowels": vowels,
        **{name: np.where(vowels, part, 0) for name, part in gaps.items()},
        "reduced vowel": np.where(vowels & ((a["letter"] == "ə") | (b["letter"] == "ə")), gap, 0),
        "place": np.minimum(distance, _FAR),
        "articulator": distance > _OTHER_ARTICULATOR,
        "devoicing": consonants & a["voiced"] & ~b["voiced"],
        "voicing": consonants & ~a["voiced"] & b["voiced"],
        "vowel and consonant": mixed,
        "glide and its vowel": mixed * np.fmax(1 - gap, 0),
    }
    table = np.zeros((len(heard), len(said), len(CONTRASTS) + 1))
    for name, values in found.items():
        table[..., CONTRASTS.index(name)] = values
    manners = _MANNER_COLUMN[a["manner"], b["manner"]]
    np.put_along_axis(table, manners[..., None], consonants[..., None], axis=2)
    return table[..., :-1]

"""The environments in which a law can hold, such as `V_V` or `_#`. They describe the source."""

from functools import cache
from itertools import product
from typing import NamedTuple

from sabor.sounds.features import describe, phones

EDGE = "#"
ANY = ""
NO_VOWEL = "{C,#}"
# The classes of sounds, as a law writes them.
CLASSES = {
    "V": "a vowel",
    "C": "a consonant",
    "N": "a nasal consonant",
    "V[front]": "a front vowel such as i or e",
    "V[back]": "a back vowel such as u or o",
    EDGE: "the edge of the word",
    NO_VOWEL: "a consonant or the edge",
}
_PLAIN = (ANY, EDGE, "V", "C")
# Bounds on a vowel's backness, which runs from 0 to 1; a and ə lie between them.
_FRONT, _BACK = 0.3, 0.7


class Environment(NamedTuple):
    left: str
    right: str

    def __str__(self) -> str:
        return f"{self.left}_{self.right}"

    @property
    def detail(self) -> int:
        """How much there is to say: `_V` is simpler than `V_V`, and that than `a_V`."""
        return sum(0 if side == ANY else 1 if side in _PLAIN else 2 for side in self)


@cache
def environments(before: str, after: str) -> frozenset[Environment]:
    """All the environments that describe the place between two sounds."""
    sides = product(_classes(before, -1), _classes(after, 0))
    return frozenset(Environment(*pair) for pair in sides if pair != (ANY, ANY))


def _classes(sound: str, nearest: int) -> list[str]:
    """Of a sound with several parts, such as `ai` or `ⁿd`, the part nearest to the site counts."""
    if sound == EDGE:
        return [ANY, EDGE, NO_VOWEL]
    parts = [part for part in phones(sound) if part != "ⁿ"]
    if not parts:
        return [ANY, sound]
    phone = describe(parts[nearest])
    if not phone.vowel or not phone.quality:
        return [ANY, sound, "C", NO_VOWEL, *(["N"] if phone.manner == "nasal" else [])]
    backness = phone.quality[1]
    row = ["V[front]"] if backness < _FRONT else ["V[back]"] if backness > _BACK else []
    return [ANY, sound, "V", *row]

"""A labelled list as users would bring it: shorter, nameless, without meanings, offline.

The model will meet lists unlike those that it was fitted on, so it is fitted on all of these.
The sizes, chances and weights below are our guess at what users bring.
"""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from sabor.detect.borrowability import odds_of
from sabor.detect.lects import Lect
from sabor.lexicons.lexicon import meaning
from sabor.wordlist import Form

Languages = Mapping[str, Sequence[Form]]

_LONG = 600  # concepts; a longer list is a dictionary's size, and a shorter one a survey's
_TOGETHER = 7  # languages that came alone, and are also tried as one list
_SAMPLED = 6  # languages of a survey that are also tried alone, and in twos and threes


@dataclass(frozen=True)
class Variant:
    kind: str
    languages: Languages
    offline: bool = False  # with no dictionaries
    weight: float = 1.0
    named: bool = False  # with donors named, mostly the true ones


class _Cutter:
    """Seeded by the languages' names, so that a list's variants do not depend on the others."""

    def __init__(self, languages: Languages, concepts: Mapping[str, float]) -> None:
        self.random, self._concepts = Random(zlib.crc32(" ".join(languages).encode())), concepts

    def cut(self, languages: Languages, size: int, *, basic: bool = False) -> Languages:
        keys = sorted({meaning(form) for forms in languages.values() for form in forms})
        if basic:  # a survey's list has mostly, but not only, concepts that are seldom borrowed
            odds = odds_of(keys, self._concepts)
            blurred = [value + self.random.gauss(0, 0.8) for value in odds]
            kept = {key for _, key in sorted(zip(blurred, keys, strict=True))[:size]}
        else:
            kept = set(self.random.sample(keys, min(size, len(keys))))
        cut = {name: [f for f in forms if meaning(f) in kept] for name, forms in languages.items()}
        return {name: forms for name, forms in cut.items() if forms}

    def perhaps_nameless(self, languages: Languages, chance: float) -> Languages:
        return _nameless(languages) if self.random.random() < chance else languages


def _changed(languages: Languages, **changes: Any) -> Languages:
    return {name: [replace(form, **changes) for form in forms] for name, forms in languages.items()}


def _nameless(languages: Languages) -> Languages:
    """The keys keep the true names, for the labels that name one of these as donor."""
    return {
        name: [replace(form, language=f"#{i}", glottocode="", family="") for form in forms]
        for i, (name, forms) in enumerate(languages.items())
    }


def _is_long(forms: Sequence[Form]) -> bool:
    return len({meaning(form) for form in forms}) > _LONG


def _of_one_language(alone: Languages, cutter: _Cutter) -> Iterator[Variant]:
    random = cutter.random
    short = cutter.perhaps_nameless(cutter.cut(alone, 220, basic=True), 0.4)
    yield Variant("short", short, weight=1.5, named=random.random() < 0.25)
    donors = Counter(
        f.label.donor for forms in alone.values() for f in forms if f.label and f.label.donor
    )
    main = max(sorted(donors), key=donors.__getitem__, default="")
    loans = {
        n: [f for f in forms if f.label and f.label.loan and f.label.donor == main]
        for n, forms in alone.items()
    }
    for size in (
        random.randint(1, 4),
        random.randint(3, 8),
        random.randint(6, 15),
        random.randint(15, 45),
        random.randint(30, 90),
    ):
        tiny = cutter.cut(alone, size)
        if size <= 15 and random.random() < 0.4:  # a few words are often the user's suspects
            suspects = cutter.cut(loans, size)
            tiny = {
                name: list(dict.fromkeys([*tiny[name], *suspects.get(name, ())])) for name in tiny
            }
        tiny = cutter.perhaps_nameless(tiny, 0.3)
        yield Variant(
            "tiny", tiny, offline=random.random() < 0.3, weight=2, named=random.random() < 0.5
        )
    if random.random() < 0.5:
        bare = _changed(cutter.cut(alone, random.randint(150, 1400)), concept="", concepticon_id="")
        yield Variant(
            "no meanings", bare, offline=random.random() < 0.2, named=random.random() < 0.5
        )
    elif random.random() < 0.3:
        free = _changed(cutter.cut(alone, 600), concepticon_id="")
        yield Variant("free glosses", free)


def _of_list(languages: Languages, concepts: Mapping[str, float]) -> Iterator[Variant]:
    cutter = _Cutter(languages, concepts)
    random, names = cutter.random, list(languages)
    long = [name for name in names if _is_long(languages[name])]
    surveyed = [name for name in names if name not in long]
    yield Variant("whole", languages)
    if surveyed:
        survey = {name: languages[name] for name in surveyed}
        yield Variant("nameless", _nameless(survey), weight=0.7)
        yield Variant("offline", _nameless(survey), offline=True, weight=0.7)
    for name in long:
        alone = {name: languages[name]}
        unplaced = cutter.perhaps_nameless(_changed(cutter.cut(alone, 800), glottocode=""), 0.4)
        yield Variant("offline", unplaced, offline=True, weight=0.7, named=random.random() < 0.25)
        yield Variant("named", cutter.cut(alone, 800), weight=0.7, named=True)
    for name in long + random.sample(surveyed, min(_SAMPLED, len(surveyed))):
        yield from _of_one_language({name: languages[name]}, cutter)
    for _ in range(_SAMPLED if len(surveyed) > 3 else 0):
        few = {name: languages[name] for name in random.sample(surveyed, random.randint(2, 3))}
        yield Variant(
            "few",
            cutter.perhaps_nameless(few, 0.6),
            offline=random.random() < 0.5,
            named=random.random() < 0.3,
        )


def variants(lists: Sequence[Languages], concepts: Mapping[str, float]) -> Iterator[Variant]:
    for languages in lists:
        yield from _of_list(languages, concepts)
    alone = {name: forms for each in lists if len(each) == 1 for name, forms in each.items()}
    west_to_east = sorted(alone, key=lambda name: (Lect.of_forms(alone[name]).longitude or 0, name))
    for first in range(0, len(alone) - 1, _TOGETHER):
        together = {name: alone[name] for name in west_to_east[first : first + _TOGETHER]}
        yield Variant(
            "together", _Cutter(together, concepts).cut(together, 500), named=first % 2 == 0
        )

"""Glosses to Concepticon's concept sets, from the gloss maps that pysem ships.

A gloss is mapped only where the lists behind Concepticon largely agree on it: `hoja` is LEAF,
but `light` stays unmapped, with its candidates named.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from sabor._util.cached import cached
from sabor.catalogs.glosses import SEPARATOR, bare, phrases, tidy, without_particles
from sabor.catalogs.languages import fold

MAJORITY = 3  # a reading must be this many times as common as the next
LEAST_SHARE = 0.3  # of a list's glosses that a language must know to be taken for theirs

_SAMPLE = 200  # glosses that tell their language
# Where English knows this share of enough glosses, no other language's glosses need be loaded.
_SURELY_ENGLISH, _ENOUGH = 0.75, 20
_MOSTLY_OWN_NAMES = 0.95  # of a list's glosses; those of Concepticon are then taken in any case
_COUNTING = 0.8  # numbers that fill this share of the range from 1 only count the concepts
_CANDIDATES = 3  # named for a gloss that stays unmapped
_OWN_NAME = 5  # a concept's own name counts as if this many lists used it
_MOST_PARTS = 2  # longer phrases explain a concept rather than name it
_IS_WORD = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
_SENSES = re.compile(r" ?; ?(?![^(]*\))")

Readings = Counter[str]  # how many lists use a gloss for each Concepticon id


@dataclass(frozen=True)
class Meanings:
    """How the glosses of one list were understood."""

    ids: Mapping[str, str]
    languages: tuple[str, ...] = ()  # pysem's codes; none for Concepticon's own glosses and ids
    # Each gloss that did not map, with the ids that it could stand for.
    unmapped: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


def _from_pysem(name: str, pick: Callable[[Mapping[str, Mapping[str, list[list]]]], Any]) -> Any:
    """A part of pysem's maps, kept by itself: loading them all takes longer than a short list."""
    from pysem import __version__
    from pysem.data import get_concepticon

    name = f"{name}-1-pysem-{__version__}"
    return cached("concepticon", name, lambda: pick(get_concepticon()), dict)


@cache
def _gloss_languages() -> list[str]:
    return list(_from_pysem("languages", dict.fromkeys))


@cache
def _glosses(language: str) -> dict[str, list[tuple[str, int]]]:
    """For each gloss, the Concepticon ids that lists give it, and how many lists do."""
    return _from_pysem(
        f"glosses-{language}",
        lambda maps: {
            gloss: [(number, lists) for number, _, lists, *_ in rows]
            for gloss, rows in maps[language].items()
        },
    )


@cache
def _concepts() -> dict[str, list[str]]:
    """The gloss and part of speech of each concept set."""
    return _from_pysem(
        "concepts",
        lambda maps: {
            number: (gloss, kind)
            for rows in maps["en"].values()
            for number, gloss, _, kind, _ in rows
        },
    )


@cache
def _ids() -> dict[str, str]:
    return {gloss: number for number, (gloss, _) in _concepts().items()}


@cache
def _fields() -> dict[str, str]:
    lines = files("sabor.catalogs").joinpath("semantic_fields.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return {number: name for name, numbers in rows for number in numbers.split()}


def gloss_of(concepticon_id: str) -> str:
    """Concepticon's gloss, such as HORSE for 615; empty for an unknown id."""
    return _concepts().get(concepticon_id, ("", ""))[0]


def id_of(concepticon_gloss: str) -> str:
    """The inverse of `gloss_of`."""
    return _ids().get(concepticon_gloss.upper(), "")


def part_of_speech(concepticon_id: str) -> str:
    """`noun`, `verb`, `adjective`, `numeral` or `other`; empty for an unknown id."""
    return _concepts().get(concepticon_id, ("", ""))[1]


def semantic_field(concepticon_id: str) -> str:
    """Concepticon's semantic field, such as Animals for 615; empty for an unknown id."""
    return _fields().get(concepticon_id, "")


def without_markers(gloss: str, language: str) -> str:
    """The word in a gloss, as written: `el caballo` is caballo, and `to run` is run."""
    small = gloss.replace("İ", "I").lower()  # İ alone becomes two characters in lower case
    word = bare(small, language)[0]
    start = len(small) - len(word) if small.endswith(word) else small.find(word)
    return gloss[start : start + len(word)] if start >= 0 else gloss


def _as_listed(gloss: str, language: str) -> Readings:
    """What a tidy gloss stands for in pysem's lists, which write it in any case."""
    readings: Readings = Counter()
    for written in dict.fromkeys((gloss, gloss.capitalize(), gloss.upper())):
        for number, lists in _glosses(language).get(written, ()):
            readings[number] += lists
    return readings


@cache
def _synonyms(language: str) -> dict[str, Readings]:
    """Each word of a gloss that lists several, also as typed without its accents."""
    index: dict[str, Readings] = defaultdict(Counter)
    # English has every word on its own already, and too many glosses to take apart.
    for gloss, rows in _glosses(language).items() if language != "en" else ():
        for word in (bare(part, language)[0] for part in SEPARATOR.split(tidy(gloss))):
            for number, lists in rows:
                for key in {word, fold(word)}:
                    index[key][number] += lists
    return dict(index)


@cache
def english_readings() -> Mapping[str, Readings]:
    """All that each bare English phrase may mean: `lime` has LIME (FRUIT) and LIME (MATERIAL)."""
    index: dict[str, Readings] = defaultdict(Counter)

    def add(gloss: str, number: str, lists: int) -> None:
        for phrase in phrases(gloss, "en"):
            readings = index[phrase]
            readings[number] = max(readings[number], lists, 1)

    for gloss, rows in _glosses("en").items():
        for number, lists in rows:
            add(gloss, number, lists)
    for number, (gloss, _) in _concepts().items():
        add(gloss, number, 1 if " OR " in gloss or "(" in gloss else _OWN_NAME)
    return dict(index)


def _script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]


def words_for_concepts(language: str) -> dict[str, Readings]:
    """The words of one of pysem's languages, each with the concepts that lists give it for."""
    words: dict[str, Readings] = defaultdict(Counter)
    for gloss, rows in _glosses(language).items():
        for phrase in phrases(gloss, language):
            word = without_particles(phrase, language)
            if _IS_WORD.fullmatch(word) and word.count(" ") < _MOST_PARTS:
                for number, lists in rows:
                    words[word][number] = max(words[word][number], lists)
    # Some lists gloss in transliteration, which is no spelling of the language.
    script = Counter(map(_script, words)).most_common(1)[0][0]
    keep = sorted(word for word in words if script == "LATIN" or _script(word) != "LATIN")
    return {word: words[word] for word in keep}


def _word_readings(gloss: str, language: str) -> Readings:
    if readings := _as_listed(gloss, language):
        return readings
    word, kind = bare(gloss, language)
    readings = _as_listed(word, language) or _synonyms(language).get(word, Counter())
    # A marked verb is never taken for a noun, nor the other way round.
    barred = {"verb": ("noun",), "noun": ("verb",), "adjective": ("noun", "verb")}.get(kind, ())
    return Counter(
        {
            number: lists
            for number, lists in readings.items()
            if _concepts()[number][1] not in barred
        }
    )


def _readings(gloss: str, language: str) -> Readings:
    """What a gloss may mean. Of several synonyms, only what all the known ones share."""
    if language == "en" and (gloss.isupper() or "(" in gloss) and id_of(gloss):
        return Counter({id_of(gloss): 1})
    text = tidy(gloss)
    if readings := _word_readings(text, language):
        return readings
    if len(senses := _SENSES.split(text)) > 1:  # a word goes by the first of them that is clear
        clear = (one for sense in senses if _choose(one := _readings(sense, language)))
        return _shared(text, language) or next(clear, Counter())
    return _shared(text, language)


def _shared(text: str, language: str) -> Readings:
    first, *others = (_word_readings(part, language) for part in SEPARATOR.split(text))
    for other in filter(None, others):
        first = first & other
    return first


def _languages_of(glosses: Collection[str]) -> list[str]:
    """The language that knows most of the glosses; several where they tie."""
    sample = sorted(glosses)[:: len(glosses) // _SAMPLE + 1]
    words = [SEPARATOR.split(tidy(gloss))[0].partition(" (")[0] for gloss in sample]

    def known(language: str) -> int:
        return sum(bool(_as_listed(bare(word, language)[0], language)) for word in words)

    if len(words) >= _ENOUGH and known("en") >= _SURELY_ENGLISH * len(words):
        return ["en"]
    votes = {language: known(language) for language in _gloss_languages()}
    most = max(votes.values())
    if not most or most < LEAST_SHARE * len(words):
        return []
    best = sorted(language for language in votes if votes[language] == most)
    return ["en"] if "en" in best else best


def _choose(readings: Readings) -> str:
    (best, most), (_, next_most) = [*readings.most_common(2), ("", 0), ("", 0)][:2]
    return best if most >= MAJORITY * next_most else ""


def _are_ids(glosses: Collection[str]) -> bool:
    """Numbers are Concepticon ids, unless they merely count the list's own concepts."""
    numbers = [int(gloss) for gloss in glosses if gloss in _concepts()]
    return len(numbers) > len(glosses) / 2 and len(numbers) < _COUNTING * max(numbers)


def _as_concepticon_has_them(glosses: Collection[str]) -> dict[str, str]:
    """Concepticon's own ids and glosses, where the list is made of those."""
    if _are_ids(glosses):
        return {gloss: gloss for gloss in glosses if gloss in _concepts()}
    in_any_case = {gloss: number for gloss in glosses if (number := id_of(gloss))}
    if len(in_any_case) > _MOSTLY_OWN_NAMES * len(glosses):
        return in_any_case
    # A few prove nothing: PAN, PIE and RED are also Spanish.
    exact = {gloss: number for gloss, number in in_any_case.items() if gloss in _ids()}
    return exact if len(exact) > len(glosses) / 2 else {}


def map_glosses(glosses: Iterable[str]) -> Meanings:
    """Map the glosses of one list, in whichever of pysem's languages they are written."""
    left = list(dict.fromkeys(glosses))
    if not left:
        return Meanings({})
    ids = _as_concepticon_has_them(left)
    left = [gloss for gloss in left if gloss not in ids]
    words = [gloss for gloss in left if not gloss.isdigit()]
    languages = ["en"] if ids else _languages_of(words)
    unmapped = {}
    for gloss in left:
        readings: Readings = Counter()
        for language in () if gloss.isdigit() else languages:
            readings.update(_readings(gloss, language))
        if number := _choose(readings):
            ids[gloss] = number
        else:
            unmapped[gloss] = tuple(number for number, _ in readings.most_common(_CANDIDATES))
    return Meanings(ids, tuple(languages) if len(unmapped) < len(left) else (), unmapped)

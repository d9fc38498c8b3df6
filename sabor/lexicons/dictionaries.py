"""The dictionaries' files, each read into articles: a headword with its English senses."""

import csv
import gzip
import re
import tarfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape
from pathlib import Path

Sense = tuple[str, str]  # Wiktionary's part of speech, or none, and the text


@dataclass(slots=True)
class Article:
    word: str
    senses: list[Sense]
    # Latin-script forms in no order: the word's romanisation, and those of its inflections.
    forms: Sequence[str] = ()


_INDEX = re.compile(rb"([^\0]*)\0(.{4})(.{4})", re.DOTALL)
# A record of the .syn file. Only keys that begin with a Latin letter or a modifier are caught.
_KEY = re.compile(
    rb"(?:((?:[a-zA-Z'\xc3-\xca]|\xe1[\xb8-\xbb]|\xe2\x80[\x98\x99])[^\0]*)|[^\0]*)\0(.{4})",
    re.DOTALL,
)
_PARTS = re.compile(r"<(i|li)>([^<]*(?:<(?!/\1>)[^<]*)*)")


def _stardict_files(paths: Sequence[Path], endings: Sequence[str]) -> dict[str, bytes]:
    if not paths[0].name.endswith(".tar.gz"):
        return {path.suffix: path.read_bytes() for path in paths}
    found = {}
    with tarfile.open(paths[0], "r|gz") as archive:
        for member in archive:
            if (ending := Path(member.name).suffix) in endings and (
                stream := archive.extractfile(member)
            ):
                found[ending] = stream.read()
            if len(found) == len(endings):
                break
    return found


def stardict(paths: Sequence[Path], *, forms: bool) -> list[Article]:
    """A StarDict archive, or its unpacked files. `forms` are slow to read, and often not needed."""
    files = _stardict_files(paths, (".idx", ".dz", ".syn") if forms else (".idx", ".dz"))
    bodies = gzip.decompress(files[".dz"])
    articles = []
    for word, offset, size in _INDEX.findall(files[".idx"]):
        start = int.from_bytes(offset)
        kind, senses = "", []
        for tag, text in _PARTS.findall(bodies[start : start + int.from_bytes(size)].decode()):
            if tag == "i":
                kind = text
            else:
                senses.append((kind, unescape(text) if "&" in text else text))
        articles.append(Article(word.decode(), senses))
    keys: dict[bytes, list[str]] = {}
    for key, place in _KEY.findall(files.get(".syn", b"")):
        if key:
            keys.setdefault(place, []).append(key.decode())
    for place, found in keys.items():
        articles[int.from_bytes(place)].forms = found
    return articles


def wiktionary_table(path: Path) -> Iterator[Article]:
    with path.open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream):
            yield Article(row["L2_orth"], [("", row["L2_gloss"].partition("\n")[0])])


_BUCKWALTER = "'|>&<}AbptvjHxd*rzs$SDTZEgfqklmnhwYy{"
_ARABIC = str.maketrans(_BUCKWALTER, "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىيا", "FNKaiuo~`_")
_ROMAN = str.maketrans(
    dict(zip("'>&<}vHx*$SDTZEgAY`", "ʾʾʾʾʾṯḥḵḏšṣḍṭẓʿḡāāā", strict=True))
    | {"|": "ʾā", "F": "an", "N": "un", "K": "in", "o": "", "p": "", "{": "", "_": ""}
)
# Letters that only carry a vowel or mark its length, in the order in which they are resolved.
_VOWEL_LETTERS = [
    (re.compile(pattern), sounds)
    for pattern, sounds in (
        (r"^A(?=[aiu])", ""),
        (r"^Al", "al"),
        (r"AF|F[AY]", "F"),
        (r"(.)~", r"\1\1"),
        (r"a?[AY`]+", "A"),
        (r"iy(?![aiuAy])|iyy$", "ī"),
        (r"uw(?![aiuAw])", "ū"),
    )
]
_LEMMA = re.compile(r"^;; (\S+?)(?:-\w+?)?_\d+\s*\n((?:[^;].*\n)+)", re.MULTILINE)
_REMARK = re.compile(r"\s*<pos>.*")


def buckwalter(path: Path) -> Iterator[Article]:
    """Buckwalter's stems: each vowelled lemma, with the glosses of its first stem."""
    for lemma, stems in _LEMMA.findall(path.read_text("latin-1")):
        category, glosses = (stems.partition("\n")[0] + "\t" * 3).split("\t")[2:4]
        kind = "verb" if category[:2] in ("PV", "IV", "CV") else ""
        glosses = _REMARK.sub("", glosses).strip().replace("_", " ")
        if category == "Nprop" or glosses[:1].isupper():
            kind = "name"
        elif category.startswith("N"):
            kind = "nominal"
        # Wiktionary cites a verb with the ending that Buckwalter leaves off.
        roman = lemma + "a" * (kind == "verb" and not lemma.endswith(("A", "Y")))
        for pattern, sounds in _VOWEL_LETTERS:
            roman = pattern.sub(sounds, roman)
        sense = (kind, glosses.replace(";", ", "))
        yield Article(lemma.translate(_ARABIC), [sense], [roman.translate(_ROMAN)])

"""The list of Miller & List 2023: Spanish and seven languages of Latin America.

It is made from WOLD and KeyPano on first use and then kept in the user's cache.
"""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from sabor._util.files import cache_dir, replacing
from sabor.datasets.sources import RELEASES, fetch
from sabor.datasets.spanish import PROFILE
from sabor.wordlist import Wordlist

DONOR = "Spanish"
RECIPIENTS = (
    "Yaqui",
    "ZinacantanTzotzil",
    "Qeqchi",
    "Otomi",
    "ImbaburaQuechua",
    "Wichi",
    "Mapudungun",
)
COLUMNS = (
    "ID",
    "DOCULECT",
    "LANGUAGE_FAMILY",
    "CONCEPT",
    "VALUE",
    "FORM",
    "TOKENS",
    "BORROWED_SCORE",
    "DONOR_LANGUAGE",
    "DONOR_VALUE",
    "GLOTTOCODE",
    "CONCEPTICON_ID",
)


def bundled_wordlist() -> Wordlist:
    """The 12,100 words, labelled as WOLD has them."""
    from sabor.io import read_wordlist

    return read_wordlist(bundled_path())


def bundled_path() -> Path:
    """The list as a LingPy file, which is only to be read."""
    folder, recipe = cache_dir("bundled"), _recipe()
    for path in folder.glob(f"{recipe}-*.tsv"):
        if path.stem == f"{recipe}-{_digest(path.read_bytes())}":
            return path
    lines = ("\t".join(" ".join(cell.split()) for cell in row) for row in (COLUMNS, *_rows()))
    content = "".join(f"{line}\n" for line in lines).encode()
    path = folder / f"{recipe}-{_digest(content)}.tsv"
    with replacing(path) as scratch:
        scratch.write_bytes(content)
    return path


def bundled_languages() -> dict[str, dict[str, str]]:
    """Upstream's row for each language: Name, Glottocode, Family, Latitude, Longitude and more."""
    from sabor.datasets.upstream import table

    rows = {
        row["ID"]: row for name in ("keypano", "wold") for row in table(fetch(name), "languages")
    }
    return {language: rows[language] for language in (DONOR, *RECIPIENTS)}


def _rows() -> Iterator[tuple[str, ...]]:
    from sabor.datasets.upstream import concepts, keypano_words, wold_words

    wold, keypano = fetch("wold"), fetch("keypano")
    languages, glosses = bundled_languages(), concepts(keypano)
    words = [*keypano_words(keypano, [DONOR]), *wold_words(wold, RECIPIENTS, glosses)]
    for number, word in enumerate(words, 1):
        yield (
            str(number),
            word.language,
            languages[word.language]["Family"],
            glosses[word.concepticon_id],
            word.value,
            word.form,
            " ".join(word.segments),
            "" if word.score is None else str(word.score),
            word.borrowings[0].donor if word.borrowings else "",
            word.borrowings[0].word if word.borrowings else "",
            languages[word.language]["Glottocode"],
            word.concepticon_id,
        )


def _recipe() -> str:
    """Changes with anything that the list is made from: code, profile, pins and mirror."""
    here = Path(__file__)
    parts = [*sorted(filter(Path.is_file, here.parent.iterdir())), PROFILE]
    origin = (RELEASES["wold"].pin, RELEASES["keypano"].pin, os.environ.get("SABOR_MIRROR", ""))
    return _digest(repr(origin).encode() + b"".join(map(Path.read_bytes, parts)))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]

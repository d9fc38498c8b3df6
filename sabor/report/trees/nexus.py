"""The matrix as a NEXUS file for BEAST, MrBayes, SplitsTree and their like."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from commonnexus import Block, Nexus

from sabor._util.files import replacing
from sabor.errors import SaborError
from sabor.prediction import Analysis
from sabor.report.summary import provenance
from sabor.report.trees.cognates import is_loan, with_cognates
from sabor.report.trees.matrix import Matrix

_LONGEST_NAME = 60  # MrBayes takes 99 characters


def write(analysis: Analysis, path: Path, loans: str = "missing") -> None:
    analysis = with_cognates(analysis)
    borrowed = list(map(is_loan, analysis.wordlist, analysis.predictions))
    matrix = Matrix.of(zip(analysis.wordlist, borrowed, strict=True), loans)
    if len(matrix.languages) < 2 or not matrix.concepts:
        raise SaborError(f"{path.name}: a tree needs cognate sets in two languages or more")
    taxa = _plain_names(matrix.languages, "language")
    remarks = provenance(analysis) | {"Loans": f"{sum(borrowed)} words, treated as {loans}"}
    remarks |= {taxa[name]: name for name in taxa if not name.isascii()}
    heading = "\n".join(f"{key}: {text}" for key, text in remarks.items())
    nexus = Nexus.from_blocks(_data(matrix, taxa, heading), _character_sets(matrix))
    with replacing(path) as scratch:
        scratch.write_text(f"{nexus}\n", encoding="utf-8", newline="\n")


def _data(matrix: Matrix, taxa: dict[str, str], heading: str) -> Block:
    """MrBayes stops at the NEWTAXA and CHARSTATELABELS that `Data.from_data` would write."""
    characters, width = matrix.characters, max(map(len, taxa.values()))
    rows = (
        f"\n{taxa[language]:{width}} " + "".join(c.state(language) or "?" for c in characters)
        for language in matrix.languages
    )
    commands = [
        ("DIMENSIONS", f"NTAX={len(taxa)} NCHAR={len(characters)}"),
        ("FORMAT", 'DATATYPE=STANDARD MISSING=? GAP=- SYMBOLS="01"'),
        ("MATRIX", "".join(rows) + "\n"),
    ]
    return Block.from_commands(commands, name="DATA", comment=_as_comment(heading))


def _character_sets(matrix: Matrix) -> Block:
    """One for each concept, after a comment that names its cognate sets in order."""

    def commands() -> Iterator[tuple[str, str, str]]:
        last = 0
        for concept, name in _plain_names(matrix.concepts, "concept").items():
            characters = matrix.concepts[concept]
            first, last = last + 1, last + len(characters)
            sets = f"sets of {concept}: {', '.join(character.name for character in characters)}"
            yield "CHARSET", f"{name} = {first}-{last}", _as_comment(sets)

    return Block.from_commands(commands(), name="SETS")


def _plain_names(names: Iterable[str], kind: str) -> dict[str, str]:
    """Distinct names of ASCII letters, digits and `_`: tree programs differ on all else."""
    plain: dict[str, str] = {}
    taken = set()
    for name in names:
        letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        stem = "_".join(re.findall("[A-Za-z0-9]+", letters))[:_LONGEST_NAME]
        stem = stem if stem[:1].isalpha() else f"{kind}_{stem}".rstrip("_")
        tries = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        plain[name] = next(one for one in tries if one.lower() not in taken)
        taken.add(plain[name].lower())
    return plain


def _as_comment(text: str) -> str:
    """Without what would end a comment, or in some programs a command. MrBayes reads only ASCII."""
    plain = text.translate(str.maketrans("[];'\"‘’“”", "(),``````"))
    return plain.encode("ascii", "backslashreplace").decode()

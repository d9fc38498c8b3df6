"""A question about one word: read it as a list's word is read, and rank its possible sources."""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory

from sabor._util.wording import quoted
from sabor.detect import Model
from sabor.detect.lookup import Candidate, candidates
from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.sounds.encoding import readable
from sabor.wordlist import Form


def read_word(form: str, language: str = "", meaning: str = "") -> Form:
    cells = {"DOCULECT": language.strip() or "Unknown", "CONCEPT": meaning.strip(), "FORM": form}
    cells = {name: cell for name, cell in cells.items() if cell or name == "FORM"}
    with TemporaryDirectory() as folder:
        path = Path(folder, "word.csv")
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows([cells, cells.values()])
        try:
            found = read_wordlist(path, needs=("DOCULECT", "TOKENS"), labels="ignore").forms
        except SaborError:
            found = ()
    if len(found) > 1:
        raise SaborError(f"{quoted(form)} is several words; ask about one, or use `sabor detect`")
    if not found or not readable(found[0].tokens):
        raise SaborError(f"{quoted(form)} cannot be read as a word; write it in IPA")
    return found[0]


def find_sources(
    form: str, language: str = "", meaning: str = "", most: int = 10
) -> list[Candidate]:
    """The words of all donors that `form` may come from, the likeliest first."""
    return candidates(read_word(form, language, meaning), Model.load(), most)[0]

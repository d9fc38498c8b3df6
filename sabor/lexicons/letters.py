"""Words read letter by letter.

Many loans come through writing, or from a time when the spelling still matched the speech, so
donors whose spelling has drifted get this second reading, from the tables `letters-*.tsv`.
"""

from functools import cache

from sabor.sounds.rules import TABLES, Reading, reading
from sabor.wordlist import Segments


@cache
def _reading(code: str) -> Reading | None:
    return reading(f"letters-{code}") if (TABLES / f"letters-{code}.tsv").exists() else None


def as_spelt(word: str, code: str) -> Segments:
    """The reading of `word` in the language `code`; empty where spelling and speech agree."""
    read = _reading(code)
    return read(word) if read else ()

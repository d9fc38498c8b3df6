"""Strangers' text made plain, and words in the form by which they are counted."""

import re
import unicodedata

# Terminal escapes, lone surrogates, soft hyphens and the marks that reverse the writing direction.
_UNPRINTABLE = re.compile(
    r"[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff"
    r"\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)


def plain(text: str) -> str:
    """One line of printable text."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def headword(text: str) -> str:
    """`Big  Data` and `big data` are one word."""
    # Python writes a lower-case İ as i and a dot above.
    return plain(text.lower().replace("i\u0307", "i").replace("’", "'"))

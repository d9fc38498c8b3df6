"""Files to `Wordlist`: one reader behind every command."""

from sabor.io.donor_columns import translations
from sabor.io.reader import read_wordlist

__all__ = ["read_wordlist", "translations"]

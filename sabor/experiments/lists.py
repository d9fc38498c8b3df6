"""The lists that a command works on, read by the published rule for labels."""

from argparse import Namespace
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from sabor.catalogs.languages import fold, language_key
from sabor.console import say
from sabor.datasets.bundled import bundled_path
from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.wordlist import Wordlist


def read_list(path: Path | None) -> Wordlist:
    """The user's list, or else the bundled one."""
    if path is None:
        return read_wordlist(bundled_path(), labels="published")
    wordlist = read_wordlist(path, labels="published")
    say(*wordlist.notices)
    return wordlist


@dataclass(frozen=True)
class Lists:
    """A training list and a test list, cut to the chosen languages, with their donors' names."""

    parts: dict[str, Wordlist]  # `train`, `test` or both
    donors: list[str]

    @classmethod
    def of(cls, args: Namespace, *, training: bool = True) -> "Lists":
        """Read `--file` and `--testfile`. With no `training`, the latter may stand alone."""
        parts = {}
        if training or args.file or not args.testfile:
            parts["train"] = read_list(args.file)
        if args.testfile:
            parts["test"] = read_list(args.testfile)
        return cls.select(parts, args.donor, args.language)

    @classmethod
    def select(
        cls, parts: dict[str, Wordlist], donors: Sequence[str], languages: Sequence[str] | None
    ) -> "Lists":
        """Match the names whatever their spelling; an exact name comes first."""
        present = sorted({name for part in parts.values() for name in part.languages})

        def spelt(name: str) -> str:
            keys = (str, fold, language_key)
            return next((one for key in keys for one in present if key(one) == key(name)), name)

        donors = list(dict.fromkeys(map(spelt, donors)))
        if languages and list(languages) != ["all"]:
            if unknown := [name for name in languages if spelt(name) not in present]:
                raise SaborError(
                    f"the list has no language {', '.join(unknown)}; it has {', '.join(present)}"
                )
            kept = {*map(spelt, languages), *donors}
            parts = {key: part.where(lambda w: w.language in kept) for key, part in parts.items()}
        for key, part in parts.items():
            if set(part.languages) <= set(donors):
                raise SaborError(f"the {key} list has no words to judge besides the donor's")
        return cls(parts, donors)

    @property
    def training(self) -> Wordlist:
        return self.parts["train"]

    def others(self, known: Collection[str]) -> list[str]:
        """The recipients that are not among the `known` languages."""
        present = {name for part in self.parts.values() for name in part.languages}
        return sorted(present - {*known, *self.donors})

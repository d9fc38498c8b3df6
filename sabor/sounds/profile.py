"""Orthography profiles (Moran & Cysouw 2018): the user's own table of spellings and sounds."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import regex

from sabor._util.wording import quoted
from sabor.sounds.rules import Rule, Step
from sabor.sounds.segments import PUNCTUATION, segment_ipa, split_tokens
from sabor.wordlist import Segments


def context(cell: str, classes: Mapping[str, Sequence[str]]) -> str:
    """The regular expression for a cell of Left or Right; a ValueError where it is none."""
    if cell == "#":
        return "[ _^$]"
    # A profile sees the edges of a word as the letters ^ and $, and so must its contexts.
    parts = (
        f"(?:{'|'.join(map(regex.escape, classes[part]))})"
        if classes.get(part)
        else regex.sub(r"(?<![\[\\])[$^]", r"\\\g<0>", part)
        for part in cell.split()
    )
    pattern = unicodedata.normalize("NFC", "".join(parts))
    try:
        regex.compile(pattern)
        if not regex.compile(f"(?={pattern})").groupindex:
            return pattern
    except regex.error:
        pass
    raise ValueError(f"{quoted(cell)} is neither")


class Profile:
    """The longest grapheme that fits wins, and of equal ones the first that has a context.

    The segments package cuts words in the same way, but as of 2.4 it tries every way to cut them,
    and does not finish on a long word under a profile with both `a` and `aa`.
    """

    def __init__(self, rules: Iterable[Rule]) -> None:
        composed = [replace(r, letters=unicodedata.normalize("NFC", r.letters)) for r in rules]
        self._step = Step(sorted(composed, key=lambda rule: not (rule.left or rule.right)))
        self._cased = any(rule.letters != rule.letters.lower() for rule in composed)

    def _cut(self, word: str) -> list[tuple[str, str | None]]:
        """Lexibank's profiles write ^ and $ for the edges of a word."""
        pieces = list(self._step.pieces(f"^{word}$")) if self._cased else []
        if not pieces or any(ipa is None and text != text.lower() for text, ipa in pieces):
            pieces = list(self._step.pieces(f"^{word.lower()}$"))
        return pieces

    def uncovered(self, word: str) -> str:
        """The letters of a word that the profile has no line for."""
        lacking = "".join(text for text, ipa in self._cut(word) if ipa is None)
        return "".join(filter(str.isalpha, lacking))

    def __call__(self, word: str) -> Segments:
        tokens: list[str] = []
        for text, ipa in self._cut(word):
            if ipa is None:
                tokens += segment_ipa(PUNCTUATION.sub("", text.strip("^$")).replace(" ", "_"))
            elif ipa != "NULL":
                tokens += split_tokens(ipa)
        return tuple(tokens)

"""Hyphens inside a word: e-mail is read like email, and e-scooter like scooter."""

from collections.abc import Collection, Iterator, Sequence

from sabor.text.tag.context import HYPHENS
from sabor.text.tag.corpus import Example, Mention
from sabor.text.tag.words import Vocabulary
from sabor.text.tokens import Token


def rejoined_tokens(tokens: Sequence[Token], vocabulary: Vocabulary) -> list[Token]:
    """A token that takes in a letter before it has the text of its longer part."""
    found: list[Token] = []
    for word, first, last in _units([token.text for token in tokens], vocabulary):
        start = tokens[first].start
        if _is_prefix(found[-2:], start):
            start = found[-2].start
            del found[-2:]
        found.append(Token(word, start, tokens[last].end))
    return found


def rejoined_example(example: Example, vocabulary: Vocabulary) -> Example:
    edges = {edge for mention in example.mentions for edge in mention[:2]}
    units = list(_units(example.tokens, vocabulary, edges))
    moved = {first: at for at, (_, first, _) in enumerate(units)}
    moved[len(example.tokens)] = len(units)
    return Example(
        tuple(word for word, _, _ in units),
        tuple(Mention(moved[start], moved[end], source) for start, end, source in example.mentions),
    )


def _is_prefix(before: Sequence[Token], start: int) -> bool:
    """Whether these are one letter and a hyphen, with no space up to `start`."""
    if len(before) < 2 or before[1].text not in HYPHENS:
        return False
    return before[0].start == start - 2 and before[0].text.isascii() and before[0].text.isalpha()


def _units(
    tokens: Sequence[str], vocabulary: Vocabulary, edges: Collection[int] = ()
) -> Iterator[tuple[str, int, int]]:
    """Each word with its first and last token. No word reaches across one of the `edges`."""
    at = 0
    while at < len(tokens):
        word, last = tokens[at], at
        if at + 2 < len(tokens) and tokens[at + 1] in HYPHENS:
            joined = word + tokens[at + 2]
            if vocabulary.is_donors(joined) and at + 1 not in edges and at + 2 not in edges:
                word, last = f"{word}-{tokens[at + 2]}", at + 2
        yield word, at, last
        at = last + 1

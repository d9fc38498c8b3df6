"""A post with a language for each word, and what can be read off that sequence."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

# A post's languages are a string, with one of these letters for each token.
NATIVE, FOREIGN, OTHER = "N", "F", "-"
EDGE = "$"
CONTEXTS = ("FF", "NN", "FN", "NF", "$F", "F$", "$N", "N$")
_ONE_LANGUAGE = 90  # per cent of its words; a post with more is not mixed (Patro et al.)
_QUOTES = frozenset("\"'‘’“”„«»‹›")


class PostClass(IntEnum):
    FOREIGN = 0  # En in the paper
    NATIVE = 1  # Hi
    MIXED_FOREIGN = 2  # CME
    MIXED_NATIVE = 3  # CMH
    MIXED_EQUAL = 4  # CMEQ
    SWITCHED = 5  # CS


MIXED = (PostClass.MIXED_FOREIGN, PostClass.MIXED_NATIVE, PostClass.MIXED_EQUAL)


@dataclass(frozen=True)
class Post:
    words: list[str]
    languages: str
    author: str = ""
    phrases: str = ""  # the language of each token's phrase, where the user's tagger gave one


def word_key(word: str) -> str:
    """The form by which a word is counted and looked up."""
    return " ".join(unicodedata.normalize("NFC", word).lower().replace("’", "'").split())


def classify(languages: str) -> PostClass | None:
    """A post's class, by its native and foreign words; None if it has neither."""
    words = languages.replace(OTHER, "")
    foreign, native = words.count(FOREIGN), words.count(NATIVE)
    if not words:
        return None
    if 100 * foreign > _ONE_LANGUAGE * len(words):
        return PostClass.FOREIGN
    if 100 * native > _ONE_LANGUAGE * len(words):
        return PostClass.NATIVE
    if min(foreign, native) >= 2 and words.count("NF") + words.count("FN") == 1:
        return PostClass.SWITCHED
    if foreign == native:
        return PostClass.MIXED_EQUAL
    return PostClass.MIXED_FOREIGN if foreign > native else PostClass.MIXED_NATIVE


def contexts(languages: str) -> list[str]:
    """For each foreign word, the languages of its neighbours; names and marks are skipped."""
    words = f"{EDGE}{languages.replace(OTHER, '')}{EDGE}"
    return [words[i - 1] + words[i + 1] for i, language in enumerate(words) if language == FOREIGN]


def phrases(post: Post) -> list[tuple[int, str]]:
    """For each foreign word, its phrase's number and language.

    Unless the post says otherwise, a phrase is a run of words in one language, and a lone
    foreign word beside native ones is part of their phrase.
    """
    languages, given = post.languages, post.phrases
    if not given:
        languages = languages.replace(OTHER, "")
        runs = ["".join(run) for _, run in groupby(languages)]
        given = "".join(NATIVE if run == FOREIGN and len(runs) > 1 else run for run in runs)
    numbered = [(number, tag) for number, (tag, run) in enumerate(groupby(given)) for _ in run]
    return [phrase for phrase, own in zip(numbered, languages, strict=True) if own == FOREIGN]


def embeddedness(post: Post) -> list[float]:
    """For each foreign word, from 0 to 1, how far it sits inside a native clause.

    A borrowing fills a slot of the native grammar, while a switch brings its own grammar and
    tends to start or end at a clause's edge. So a run of foreign words earns a third, and a third
    more for each side on which a native word touches it; its words share that.
    """
    runs = [(language, len(list(run))) for language, run in groupby(_clauses(post))]
    values = []
    for i, (language, length) in enumerate(runs):
        if language == FOREIGN:
            sides = sum(side == NATIVE for side, _ in runs[max(0, i - 1) : i + 2])
            values += [(1 + sides) / 3 / length] * length
    return values


def _clauses(post: Post) -> Iterator[str]:
    """Languages, with an edge at each mark. Names, numbers and quotation marks part nothing."""
    for word, language in zip(post.words, post.languages, strict=True):
        if language != OTHER:
            yield language
        elif not any(map(str.isalnum, word)) and word not in _QUOTES:
            yield EDGE

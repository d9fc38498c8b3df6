"""Every use of a foreign word, as one table, and the measures that are counted from it."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from itertools import compress

import numpy as np

from sabor.text.rank import posts
from sabor.text.rank.posts import CONTEXTS, FOREIGN, MIXED, NATIVE, Post, PostClass, word_key

LEVELS = ("LOW", "MID", "HIGH")
_MID_FROM, _HIGH_ABOVE = 7, 20  # per cent of an author's posts that are mixed (Patro et al.)
_CONTEXT = {context: number for number, context in enumerate(CONTEXTS)}
_PHRASE = {NATIVE: PostClass.NATIVE, FOREIGN: PostClass.FOREIGN}
_NONE = -1


@dataclass(frozen=True)
class Uses:
    """Columns with a row for each use of a foreign word."""

    word: np.ndarray
    post: np.ndarray
    post_class: np.ndarray
    author: np.ndarray  # -1 where unknown
    voice: np.ndarray  # the author, or else the post's text
    phrase: np.ndarray
    phrase_class: np.ndarray  # PostClass.NATIVE or FOREIGN, or -1
    context: np.ndarray  # a position in CONTEXTS, or -1
    embeddedness: np.ndarray

    def where(self, mask: np.ndarray) -> "Uses":
        return Uses(*(getattr(self, column.name)[mask] for column in fields(self)))


@dataclass(frozen=True)
class Usage:
    """The measures are arrays with a value for each of `words`; NaN where undefined."""

    words: list[str]
    uses: Uses
    post_class: np.ndarray  # of every post that has a native or foreign word
    post_author: np.ndarray
    as_native: np.ndarray  # how often each word's spelling is tagged native

    @property
    def has_authors(self) -> bool:
        return bool((self.post_author != _NONE).any())

    def counts(self) -> np.ndarray:
        return self._total(self.uses.word)

    def score(self) -> np.ndarray:
        """Mean embeddedness, drawn towards that of the average word by one imagined use.

        A voice that uses a word n times counts as √n uses, so that no habit of one author and
        no post copied many times decides.
        """
        word, pair, times = _pairs(self.uses.word, self.uses.voice)
        weight = np.sqrt(times)
        weights = self._total(word, weight)
        sums = self._total(word, np.bincount(pair, self.uses.embeddedness) / weight)
        used = weights > 0
        prior = np.mean(sums[used] / weights[used]) if used.any() else 0.0
        return np.where(used, (sums + prior) / (weights + 1), np.nan)

    def authors(self, kind: PostClass) -> np.ndarray:
        """How many authors use each word in posts of a class."""
        mask = (self.uses.post_class == kind) & (self.uses.author != _NONE)
        return self._distinct(self.uses.author, mask)

    def posts(self, kind: PostClass) -> np.ndarray:
        return self._distinct(self.uses.post, self.uses.post_class == kind)

    def phrases(self, kind: PostClass) -> np.ndarray:
        return self._distinct(self.uses.phrase, self.uses.phrase_class == kind)

    def context_vectors(self) -> np.ndarray:
        """For each mixed class, the shares of a word's eight contexts there: 24 values a word."""
        blocks = []
        for kind in MIXED:
            uses = self.uses.where(self.uses.post_class == kind)
            table = np.zeros((len(self.words), len(CONTEXTS)))
            np.add.at(table, (uses.word, uses.context), 1)
            blocks.append(table / np.maximum(table.sum(axis=1, keepdims=True), 1))
        return np.hstack(blocks)

    def mixed_counts(self) -> np.ndarray:
        return self._total(self.uses.word[np.isin(self.uses.post_class, MIXED)])

    def author_levels(self) -> np.ndarray:
        """Each author's place in LEVELS: under 7%, 7 to 20%, or over 20% of posts mixed."""
        known = self.post_author != _NONE
        written = np.bincount(self.post_author[known])
        mixed = np.bincount(self.post_author[known], np.isin(self.post_class[known], MIXED))
        return (100 * mixed >= _MID_FROM * written).astype(int) + (
            100 * mixed > _HIGH_ABOVE * written
        )

    def by_level(self) -> dict[str, "Usage"]:
        """The same words as each group of authors uses them."""
        levels = np.append(self.author_levels(), _NONE)[self.uses.author]
        return {
            name: replace(self, uses=self.uses.where(levels == n)) for n, name in enumerate(LEVELS)
        }

    def _total(self, word: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(word, values, minlength=len(self.words))

    def _distinct(self, items: np.ndarray, mask: np.ndarray) -> np.ndarray:
        return self._total(_pairs(self.uses.word[mask], items[mask])[0])


def count_usage(stream: Iterable[Post]) -> Usage:
    """Read posts once; only numbers are kept."""
    words: dict[str, int] = {}
    authors: dict[str, int] = {}
    voices: dict[int, int] = {}
    rows, values, by_post = array("i"), array("d"), array("i")
    native: Counter[str] = Counter()
    first_phrase = 0
    for post in stream:
        if (kind := posts.classify(post.languages)) is None:
            continue
        number = len(by_post) // 2
        author = authors.setdefault(post.author, len(authors)) if post.author else _NONE
        by_post.extend((kind, author))
        native.update(compress(post.words, map(NATIVE.__eq__, post.languages)))
        if FOREIGN not in post.languages:
            continue
        voice = voices.setdefault(hash(post.author or tuple(post.words)), len(voices))
        foreign = compress(post.words, map(FOREIGN.__eq__, post.languages))
        phrases = posts.phrases(post)
        for word, (phrase, language), context in zip(
            foreign, phrases, posts.contexts(post.languages), strict=True
        ):
            rows.extend((words.setdefault(word_key(word), len(words)), number, kind, author, voice))
            rows.extend((first_phrase + phrase, _PHRASE.get(language, _NONE)))
            rows.append(_CONTEXT.get(context, _NONE))
        first_phrase += phrases[-1][0] + 1
        values.extend(posts.embeddedness(post))
    columns = [*np.asarray(rows).reshape(-1, len(fields(Uses)) - 1).T, np.asarray(values)]
    as_native = np.zeros(len(words), int)
    for word, count in native.items():
        if (key := word_key(word)) in words:
            as_native[words[key]] += count
    post_class, post_author = np.asarray(by_post).reshape(-1, 2).T
    return Usage(list(words), Uses(*columns), post_class, post_author, as_native)


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Infinite where only `below` is 0, NaN where both are."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return above / below


def _pairs(word: np.ndarray, item: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of the distinct (word, item) pairs: each one's word, each row's pair, each one's count."""
    keys = word.astype(np.int64) << 32 | item
    pairs, of_row, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return pairs >> 32, of_row, counts

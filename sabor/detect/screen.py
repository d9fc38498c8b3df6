"""Every word against the words of like meaning in every lexicon, with no channel learnt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sabor._util.compiled import kernel
from sabor.detect.borrower import Borrower
from sabor.detect.lects import UNRELATED
from sabor.detect.recipient import Recipient
from sabor.detect.semantics import SAME, Keys, slots
from sabor.lexicons.index import VOWEL, Index, Items
from sabor.lexicons.keys import skeletons
from sabor.lexicons.outlines import may_match
from sabor.lexicons.postings import Postings

UNASKED = -30.0  # the score where a lexicon has no word to compare
_UNLIKE = -8.0  # and where its words are not worth aligning
# Prices in nats, near those of the channel's prior. Cognates have lost and gained more than loans.
_DROP, _ADD = (-3.0, -2.0), (-3.3, -2.3)  # a consonant, a vowel
_PREFIX, _SUFFIX, _AT_BOUNDARY, _AFFIX_SOUND = -3.0, -1.4, -1.6, -0.3  # in the word
_THEIR_PREFIX, _THEIR_SUFFIX, _THEIR_SOUND = -3.0, -0.9, -0.8
_KEEP, _WHOLE = -0.12, -0.5
_TEMPER = 0.85  # of the channel's prior, which is made for fresh loans
# With an unrelated language whose chance of contact is below this, only a plain match could count.
# Its words are aligned if they share so much of their consonants' order.
_REMOTE, _PLAINLY = 0.01, 0.7


class Screen(NamedTuple):
    """By word and lexicon, the best match."""

    score: np.ndarray  # log-likelihood ratio against chance, with the prior of the lexicon's word
    ratio: np.ndarray  # without that prior
    entry: np.ndarray


class _Prices(NamedTuple):
    outline: np.ndarray  # by word
    native: np.ndarray  # by place, as are the next three
    begin: np.ndarray
    finish: np.ndarray
    add: np.ndarray
    keep: np.ndarray  # [phone, lexicon's phone]
    drop: np.ndarray  # by the lexicon's phone


def _prices(borrower: Borrower, index: Index) -> _Prices:
    words, native = borrower.words, borrower.phonotactics.plain
    prefix = np.where(words.joint, _AT_BOUNDARY, _PREFIX + _AFFIX_SOUND * words.offset)
    suffix = np.where(words.joint, _AT_BOUNDARY, _SUFFIX + _AFFIX_SOUND * words.rest)
    columns = (
        native,
        np.where(words.offset, prefix, 0),
        np.where(words.rest, suffix, _WHOLE - native),
        np.take(_ADD, words.vowel[words.codes]),
        np.log(borrower.substitutions(index.phones, _TEMPER)).T + _KEEP,
        np.take(_DROP, index.kind == VOWEL),
    )
    return _Prices(words.outline, *(np.ascontiguousarray(column, np.float32) for column in columns))


@kernel(nogil=True, fastmath=True, inline="always")
def _align(
    gains: np.ndarray,
    edges: np.ndarray,
    drop: np.ndarray,
    phones: np.ndarray,
    first: int,
    last: int,
    row: np.ndarray,
) -> np.float32:
    """The best alignment of any stretch of the word with any stretch of `phones[first:last]`.

    `edges` has the word's prices to begin, finish and add, and `row` is room to work in.
    """
    size, best = gains.shape[1], np.float32(UNASKED)
    for j in range(size + 1):
        row[j] = edges[0, j]
    for i in range(last - first):
        phone, left = phones[first + i], last - first - 1 - i
        dropped = drop[phone]
        ending = np.float32(_THEIR_SUFFIX + _THEIR_SOUND * left if left else 0)
        diagonal = row[0]
        cell = row[0] = max(diagonal + dropped, np.float32(_THEIR_PREFIX + _THEIR_SOUND * i))
        closed = np.float32(UNASKED)
        for j in range(size):
            matched = diagonal + gains[phone, j]
            diagonal = row[j + 1]
            cell = row[j + 1] = max(max(matched, diagonal + dropped), cell + edges[2, j])
            closed = max(closed, matched + edges[1, j + 1])
        best = max(best, closed + ending)
    return best


@kernel(nogil=True, fastmath=True)
def _screen(
    codes: np.ndarray,
    starts: np.ndarray,
    prices: _Prices,
    keys: Keys,
    slots: np.ndarray,
    postings: Postings,
    items: Items,
    least: np.ndarray,
    found: Screen,
) -> None:
    for w in range(len(starts) - 1):
        start, size = starts[w], starts[w + 1] - starts[w] - 1
        gains = np.empty((len(prices.drop), size), np.float32)
        edges, row = np.empty((3, size + 1), np.float32), np.empty(size + 1, np.float32)
        for j in range(size + 1):
            at = start + j
            edges[0, j], edges[1, j], edges[2, j] = (
                prices.begin[at],
                prices.finish[at],
                prices.add[at],
            )
            for phone in range(len(gains) if j < size else 0):
                gains[phone, j] = prices.keep[codes[at], phone] - prices.native[at]
        for k in range(keys.starts[w], keys.starts[w + 1]):
            if slots[k] < 0:
                continue
            for item in range(postings.starts[slots[k]], postings.starts[slots[k] + 1]):
                entry, column = postings.entry[item], items.lexicon[item]
                if not may_match(prices.outline[w], items.outline[item], least[column]):
                    if found.score[w, column] == UNASKED:
                        found.score[w, column], found.entry[w, column] = _UNLIKE, entry
                    continue
                prior = np.log(keys.weight[k] * postings.share[item])
                last = np.int64(items.starts[item])
                for reading in range(2 if items.lengths[item, 1] else 1):
                    first, last = last, last + items.lengths[item, reading]
                    ratio = _align(gains, edges, prices.drop, items.phones, first, last, row)
                    score = max(ratio + prior, _UNLIKE)
                    if score > found.score[w, column]:
                        found.score[w, column], found.ratio[w, column] = score, ratio
                        found.entry[w, column] = entry


def _by_shape(words: Recipient, unglossed: np.ndarray) -> Keys:
    """A word with no meaning meets those that have its consonants, perhaps after a prefix."""
    sounds = words.sounds
    table = np.column_stack(
        [
            skeletons(sounds.phones, sounds.phone, sounds.starts, skip, size)
            for skip in (0, 1)
            for size in (3, 4)
        ]
    )
    size = table.size
    keys = Keys(np.arange(0, size + 1, 4), table.ravel(), np.ones(size), np.full(size, SAME))
    return keys.only(((table != np.roll(table, 1, axis=1)) & unglossed[:, None]).ravel())


def screen(
    borrower: Borrower,
    keys: Keys,
    indexes: Sequence[Index],
    relation: np.ndarray,
    contact: np.ndarray,
) -> Screen:
    """`relation` and `contact` are by lexicon, through all the indexes."""
    least = np.where((relation == UNRELATED) & (contact < _REMOTE), _PLAINLY, 0)
    parts = np.split(least, np.cumsum([len(index.first_entry) - 1 for index in indexes]))
    found = [_through(borrower, keys, *each) for each in zip(indexes, parts, strict=False)]
    return Screen(*map(np.hstack, zip(*found, strict=True)))


def _through(borrower: Borrower, keys: Keys, index: Index, least: np.ndarray) -> Screen:
    words = borrower.words
    shape = len(words), len(index.first_entry) - 1
    found = Screen(
        np.full(shape, UNASKED, np.float32), np.zeros(shape, np.float32), np.zeros(shape, np.int32)
    )
    prices = _prices(borrower, index)
    unglossed = np.diff(keys.starts) == 0
    for some in (keys, _by_shape(words, unglossed)) if unglossed.any() else (keys,):
        _screen(
            words.codes,
            words.starts,
            prices,
            some,
            slots(some.key, index.postings),
            index.postings,
            index.items,
            least,
            found,
        )
    return found

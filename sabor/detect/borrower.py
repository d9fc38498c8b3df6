"""How a language is expected to adapt loans, before those of any one donor have taught anything."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from sabor.detect.alignment import NEVER, Words
from sabor.detect.phonotactics import Phonotactics
from sabor.detect.recipient import Recipient
from sabor.detect.substitutions import chances, nearest_sounds
from sabor.lexicons.index import CONSONANT, EDGE, KINDS, NASAL, VOWEL, Index
from sabor.sounds.features import describe

# The price of a new affix in nats: at a marked boundary, elsewhere, and there for each phone.
_PREFIX, _SUFFIX, _AFFIX_SOUND = (-2.0, -3.5), (-0.8, -1.3), -0.3
_NO_PREFIX, _NO_SUFFIX = -0.15, -0.4
_LEAST = -200  # nats for a stretch of a word, beyond which its chance would round to 0
# The chance that a sound is added: anywhere, and a vowel after a consonant, by what follows that.
_ANYWHERE, _AFTER_A_CONSONANT = 0.012, {EDGE: 0.12, NASAL: 0.04, CONSONANT: 0.03}
# And so much more where the language has no such clusters, or no word that begins with a vowel.
_REPAIR, _ONSET = 0.6, 0.7
_RARE = 0.03  # the share of its places from which a language allows a sequence
_ALLOWED, _CONSONANTS, _WORDS = 2, 20, 10  # a count starts from that many, out of so many


@lru_cache(maxsize=4)
def _rows(*inventories: tuple[str, ...]) -> dict[str, int]:
    """A number for each phone. All languages of a list meet the same ones."""
    return {phone: row for row, phone in enumerate(dict.fromkeys(chain(*inventories)))}


class Borrower:
    """All that a language's contacts have in common."""

    def __init__(
        self, words: Recipient, odds: np.ndarray, sounds: np.ndarray, lexicons: Sequence[Index]
    ) -> None:
        """`odds` is by word, the log-odds that its concept is borrowed. `sounds` are a model's."""
        self.words, self.odds, self.phonotactics = words, odds, Phonotactics(words)
        self._row = _rows(*(index.phones for index in lexicons))
        self._nearest = nearest_sounds(words, tuple(self._row), sounds)

    def substitutions(self, heard: Sequence[str], temper: float = 1.0) -> np.ndarray:
        """[donor phone, phone]: the chance of each. A `temper` below 1 allows for more change."""
        logits = self._nearest[np.fromiter(map(self._row.__getitem__, heard), int, len(heard))]
        return chances(temper * logits, len(self.words))

    @cached_property
    def gaps(self) -> np.ndarray:
        """[gap, phone]: the chance that it is added there. The last column is for none."""
        added = _additions(self.words)
        return np.column_stack([added, 1 - added.sum(1)])

    def around(self, native: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By place, the log-probabilities of what precedes it in its word, and of the rest."""
        words, before = self.words, np.cumsum(native) - native
        before -= before[words.starts[words.word_of_place]]
        after = words.total(native)[words.word_of_place] - before
        return np.maximum(before, _LEAST), np.maximum(after, _LEAST)

    def new_affixes(self, native: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By place, the scores for a stem that begins there and for one that ends there."""
        words = self.words
        prefix = np.where(words.joint, _PREFIX[0], _PREFIX[1] + _AFFIX_SOUND * words.offset)
        suffix = np.where(words.joint, _SUFFIX[0], _SUFFIX[1] + _AFFIX_SOUND * words.rest)
        return (
            np.where(words.offset, prefix, _NO_PREFIX),
            np.where(words.rest, suffix, _NO_SUFFIX - native),
        )

    def to_align(
        self, native: np.ndarray, begin: np.ndarray, finish: np.ndarray, fold: np.ndarray
    ) -> Words:
        words = self.words
        begin = np.where(words.rest, begin, NEVER)
        return Words(words.codes, words.mark, native, begin, finish, words.starts, fold)

    @cached_property
    def untaught(self) -> Words:
        """Where nothing has been learnt, one fold serves for all words."""
        native = self.phonotactics.plain
        return self.to_align(native, *self.new_affixes(native), 0 * self.words.fold)


def _additions(words: Recipient) -> np.ndarray:
    """[gap, phone]: a language without clusters or final consonants will add vowels."""
    vowel, end = words.vowel[words.codes], words.codes == words.end
    nasal = np.array([describe(p).manner == "nasal" for p in words.phones] + [False])[words.codes]
    consonant = ~vowel & ~end
    shares = np.bincount(words.codes)[: words.end] + 1.0
    vowels, others = (shares * mask[: words.end] + 1e-9 for mask in (words.vowel, ~words.vowel))
    vowels, others = (part / (part.sum() + 1) for part in (vowels, others))
    table = np.tile(_ANYWHERE * (vowels + others), (KINDS, KINDS, 1))
    for kind, these in ((NASAL, nasal), (CONSONANT, consonant & ~nasal)):
        for after, usual in _AFTER_A_CONSONANT.items():
            those = end if after == EDGE else consonant
            allowed = (np.sum(these[:-1] & those[1:]) + _ALLOWED) / (these.sum() + _CONSONANTS)
            table[kind, after] += (usual + _REPAIR * np.exp(-allowed / _RARE)) * vowels
    allowed = (vowel[words.starts[:-1]].sum() + _ALLOWED) / (len(words) + _WORDS)
    table[EDGE, VOWEL] += _ONSET * np.exp(-allowed / _RARE) * others
    return table.reshape(KINDS * KINDS, -1)

"""How a recipient adapts a donor's words: which sounds it swaps, drops and adds, and its affixes.

Each fold's channel is estimated from the other folds, so a chance match cannot vouch for itself.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from sabor.detect.alignment import ADDED, DROPPED, KEPT, LOST, Costs, Words
from sabor.detect.borrower import Borrower
from sabor.detect.donor_index import DonorIndex
from sabor.detect.recipient import FOLDS, Recipient
from sabor.lexicons.index import CONSONANT, EDGE, KINDS, VOWEL
from sabor.sounds.features import NASALITY

# How many counts the prior weighs: of substitutions, of those of an allophone, and of the rest.
_STRENGTH, _PLACED, _EDITS = 4.0, 8.0, 8.0
_AFFIX_STRENGTH, _SLIP = 12.0, 0.6  # the same for affixes, and what is taken off the count of each
_SILENT = 0.01  # the chance of a loan below which a word teaches no allophone anything
_PROSODY = 12.0  # counts before length and tone begin to tell
# The chance that a sound is dropped: at the start, and after a vowel, a nasal or another consonant.
_CONSONANT_DROPPED = np.array([0.03, 0.03, 0.08, 0.08])
_VOWEL_DROPPED = np.array([0.12, 0.25, 0.03, 0.03])
_IN_A_CLUSTER, _WEAK = 0.05, 0.2  # and so much more before a consonant, and for a weak sound
_VOWEL_LOST, _CONSONANT_LOST = 0.22, 0.13  # the chance that a last sound is cut off
_UNSEEN_MARK = 0.01  # counts


class Alignments(NamedTuple):
    """Every word's alignment with one reading, a step an item."""

    word: np.ndarray
    step: np.ndarray
    heard: np.ndarray  # place in the reading
    said: np.ndarray  # place in the word, or -1
    gap: np.ndarray
    allophone: np.ndarray
    phone: np.ndarray
    mark: np.ndarray
    begin: np.ndarray  # by word: where the stem lies
    end: np.ndarray

    @classmethod
    def of(
        cls, steps: np.ndarray, words: Recipient, donor: DonorIndex, reading: np.ndarray
    ) -> "Alignments":
        word, step, heard, said, gap = np.ascontiguousarray(
            steps[::-1][np.argsort(steps[::-1, 0], kind="stable")].T
        )
        begin, end = words.lengths.copy(), np.zeros(len(words), np.int64)
        np.minimum.at(begin, word[said >= 0], said[said >= 0])
        np.maximum.at(end, word, said + 1)
        allophone = donor.readings.codes[donor.readings.starts[reading[word]] + heard]
        place = words.starts[word] + np.maximum(said, 0)
        phone, mark = (each[place].astype(np.int32) for each in (words.codes, words.mark))
        return cls(word, step, heard, said, gap, allophone, phone, mark, begin, end)

    def number_of(self, step: int) -> np.ndarray:
        return np.bincount(self.word[self.step == step], minlength=len(self.begin))


def _drop_prior(donor: DonorIndex) -> np.ndarray:
    """By allophone. Clusters, diphthongs and weak sounds are what gets simplified."""
    consonant = _CONSONANT_DROPPED[donor.before] + _IN_A_CLUSTER * (donor.after == CONSONANT)
    vowel = _VOWEL_DROPPED[donor.before]
    weak = np.isin(donor.phones, [NASALITY, "ə", "h", "ʔ"])[donor.phone]
    return np.where(donor.readings.kind == VOWEL, vowel, consonant) + _WEAK * weak


def _either(chance: np.ndarray) -> np.ndarray:
    return np.stack([1 - chance, chance], axis=-1)


def _costs(
    keep: np.ndarray, drop: np.ndarray, gaps: np.ndarray, lose: np.ndarray, prosody: np.ndarray
) -> Costs:
    """The first and the last are in logs already."""
    add, skip = np.log(gaps[..., :-1]), np.log(gaps[..., -1])
    return Costs(*map(np.ascontiguousarray, (keep, np.log(drop), add, skip, np.log(lose), prosody)))


class Channel:
    def __init__(self, borrower: Borrower, donor: DonorIndex) -> None:
        self._borrower, self._words, self._donor = borrower, borrower.words, donor
        self.keep_prior = borrower.substitutions(donor.phones)
        self._drop_prior = _either(_drop_prior(donor))
        vowel = donor.readings.kind == VOWEL
        self._lose_prior = _either(np.where(vowel, _VOWEL_LOST, _CONSONANT_LOST))

    def untaught(self) -> Costs:
        """The priors, as the one fold of `Borrower.untaught`."""
        phone = self._donor.phone
        return _costs(
            np.log(self.keep_prior)[None, phone],
            self._drop_prior[None],
            self._borrower.gaps[None],
            self._lose_prior[None],
            np.zeros((1, len(phone), len(self._words.marks))),
        )

    def _elsewhere(
        self, word: np.ndarray, weights: np.ndarray, cells: tuple[np.ndarray, ...], *shape: int
    ) -> np.ndarray:
        """For each fold, the weighted counts of the other folds."""
        index = self._words.fold[word]
        for cell, size in zip(cells, shape, strict=True):
            index = index * size + cell
        counts = np.bincount(index, weights[word], FOLDS * prod(shape)).reshape(FOLDS, *shape)
        return counts.sum(0) - counts

    def costs(self, found: Alignments, weights: np.ndarray) -> Costs:
        """The channel, given how far each word's alignment is to be believed."""

        def counts(mask: np.ndarray, cells: tuple[np.ndarray, ...], *shape: int) -> np.ndarray:
            cells = tuple(cell[mask] for cell in cells)
            return self._elsewhere(found.word[mask], weights, cells, *shape)

        def smooth(seen: np.ndarray, prior: np.ndarray, strength: float) -> np.ndarray:
            return (seen + strength * prior) / (seen.sum(-1, keepdims=True) + strength)

        def by_allophone(prior: np.ndarray) -> np.ndarray:
            """An allophone behaves as its phone does elsewhere, until its own counts say not."""
            phone = self._donor.phone
            pooled = counts(kept, (phone[found.allophone], found.phone), *prior.shape)
            logs = np.log(smooth(pooled, prior, _STRENGTH)).take(phone, axis=1)
            # Most allophones have no counts of their own.
            taught = kept & (weights[found.word] > _SILENT)
            is_met = np.bincount(found.allophone[taught], minlength=len(phone)) > 0
            met, place = np.flatnonzero(is_met), np.cumsum(is_met)[found.allophone] - 1
            own, theirs = counts(taught, (place, found.phone), len(met), said), phone[met]
            elsewhere = smooth(pooled[:, theirs] - own, prior[theirs], _STRENGTH)
            logs[:, met] = np.log(smooth(own, elsewhere, _PLACED))
            return logs

        heard, said = len(self._donor.phone), self._words.end
        kept, dropped, added, lost = (found.step == s for s in (KEPT, DROPPED, ADDED, LOST))
        last = np.zeros(len(kept), bool)
        places = np.flatnonzero(kept)
        last[places[np.diff(found.word[places], append=-1) != 0]] = True
        drop = counts(kept | dropped, (found.allophone, dropped), heard, 2)
        lose = counts(lost | last, (found.allophone, lost), heard, 2)
        # The last column counts the gaps passed with nothing more added.
        gaps = counts(~lost, (found.gap, np.where(added, found.phone, said)), KINDS**2, said + 1)
        final = self._donor.readings.kind[found.allophone] * KINDS + EDGE
        gaps[..., -1] += counts(last, (final,), KINDS**2)
        return _costs(
            by_allophone(self.keep_prior),
            smooth(drop, self._drop_prior, _EDITS),
            smooth(gaps, self._borrower.gaps, _EDITS),
            smooth(lose, self._lose_prior, _EDITS),
            self._prosody(found, weights),
        )

    def _prosody(self, found: Alignments, weights: np.ndarray) -> np.ndarray:
        """What a donor sound's length and tone tell of the loan's. Where nothing, it comes to 0."""
        words, donor = self._words, self._donor
        ours, theirs = (np.array([m[:1] == "V" for m in side.marks]) for side in (words, donor))
        comparable = theirs[:, None] == ours
        usual = comparable * np.bincount(words.mark[words.codes != words.end], minlength=len(ours))
        usual = usual + _UNSEEN_MARK
        usual /= usual.sum(1, keepdims=True)
        kept = found.step == KEPT
        cells = donor.mark[found.allophone[kept]], found.mark[kept]
        seen = self._elsewhere(found.word[kept], weights, cells, *usual.shape) * comparable
        gain = (seen / usual + _PROSODY) / (seen.sum(-1, keepdims=True) + _PROSODY)
        return (np.log(gain) * comparable).take(donor.mark, axis=1)

    def affixes(self, found: Alignments, weights: np.ndarray, native: np.ndarray) -> Words:
        """The words with their affixes: those that other loans have, or else new ones."""
        borrower, words = self._borrower, self._words
        everyone, fold = np.arange(len(words)), words.fold[words.word_of_place]

        def score(
            affix: np.ndarray, cut: np.ndarray, new: np.ndarray, as_native: np.ndarray
        ) -> np.ndarray:
            # Few of a language's possible affixes are in use. All the others share the last column.
            used, own = np.unique(affix[words.starts[:-1] + cut], return_inverse=True)
            seen = self._elsewhere(everyone, weights, (own,), len(used) + 1)
            column = np.full(affix.max() + 1, -1)
            column[used] = np.arange(len(used))
            # An affix that one loan alone has is more likely a slip of the alignment.
            known = np.maximum(seen - _SLIP, 0)[fold, column[affix]]
            total = seen.sum(1)[fold] + _AFFIX_STRENGTH
            return np.log((known * np.exp(-as_native) + _AFFIX_STRENGTH * np.exp(new)) / total)

        (prefix, suffix), (before, after) = borrower.new_affixes(native), borrower.around(native)
        begin = score(words.prefix, found.begin, prefix, before)
        finish = score(words.suffix, found.end, suffix, after)
        return borrower.to_align(native, begin, finish, words.fold)

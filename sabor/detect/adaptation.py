"""How a recipient adapts a donor's words: which sounds it swaps, drops and adds, and its affixes.

Each fold's channel is estimated from the other folds, so a chance match cannot vouch for itself.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, softmax

from sabor.detect.alignment import ADDED, DROPPED, KEPT, LOST, NEVER, Costs
from sabor.detect.donor_index import DonorIndex
from sabor.detect.recipient import FOLDS, Recipient
from sabor.lexicons.index import CONSONANT, EDGE, KINDS, NASAL, VOWEL
from sabor.sounds.contrasts import CONTRASTS, contrast_table
from sabor.sounds.features import NASALITY, describe

# How many counts the prior weighs: of substitutions, of those of an allophone, and of the rest.
_STRENGTH, _PLACED, _EDITS = 4.0, 8.0, 8.0
_AFFIX_STRENGTH = 12.0
_SILENT = 0.01  # the chance of a loan below which a word teaches no allophone anything
_PROSODY = 12.0  # counts before length and tone begin to tell
# The price of a new affix in nats: at a marked boundary, elsewhere, and there for each phone.
_PREFIX, _SUFFIX, _AFFIX_SOUND = (-2.0, -3.5), (-0.8, -1.3), -0.3
# A first guess, on which `fit` improves. The weights left out are those of changes in manner.
_GUESS = {
    "same": 0.7, "same letter": 1.0, "added mark": -1.0, "vowels": 0.0, "height": -3.0,
    "backness": -2.5, "rounding": -1.0, "reduced vowel": 1.0, "place": -1.0, "articulator": -1.5,
    "devoicing": -1.2, "voicing": -1.8, "vowel and consonant": -7.0, "glide and its vowel": 5.0,
    "frequency": 0.4,
}  # fmt: skip
WEIGHT_NAMES = (*CONTRASTS, "frequency")
FIRST_WEIGHTS = np.array([_GUESS.get(name, -2.5) for name in WEIGHT_NAMES])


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


def substitution_features(words: Recipient, heard: Sequence[str]) -> np.ndarray:
    """[donor phone, phone, feature]. A softmax over phones sends a sound to the nearest one."""
    table = contrast_table(heard, words.phones)
    frequency = np.broadcast_to(_log_frequencies(words)[:, None], (*table.shape[:2], 1))
    return np.concatenate([table, frequency], axis=2)


def _log_frequencies(words: Recipient) -> np.ndarray:
    counts = np.bincount(words.codes, words.share[words.word_of_place])[: words.end] + 3
    return np.log(counts / counts.sum())


@lru_cache(maxsize=64)
def _known_contrasts(_heard: tuple[str, ...], _weights: bytes) -> dict[str, np.ndarray]:
    """To be filled by phone. The languages of a list have most of theirs in common."""
    return {}


def nearest_sounds(words: Recipient, heard: Sequence[str], weights: np.ndarray) -> np.ndarray:
    """[donor phone, phone]: the chance of each substitution, before any loan has been seen."""
    known = _known_contrasts(tuple(heard), weights.tobytes())
    if new := [phone for phone in words.phones if phone not in known]:
        weighed = np.einsum("hsc,c->sh", contrast_table(heard, new), weights[:-1])
        known.update(zip(new, weighed, strict=True))
    logits = np.column_stack([known[phone] for phone in words.phones])
    logits += weights[-1] * _log_frequencies(words)
    # A short list may not show the phone that the language would really use.
    unseen = np.full((len(logits), 1), np.max(logits, initial=0) - np.log1p(len(words) / 8) - 1)
    return 0.99 * softmax(np.hstack([logits, unseen]), axis=1)[:, :-1] + 0.01 / (words.end + 10)


def _gap_prior(words: Recipient) -> np.ndarray:
    """[gap, phone]: a language without clusters or final consonants will add vowels."""
    vowel, end = words.vowel[words.codes], words.codes == words.end
    nasal = np.array([describe(p).manner == "nasal" for p in words.phones] + [False])[words.codes]
    consonant = ~vowel & ~end
    shares = np.bincount(words.codes)[: words.end] + 1.0
    vowels, others = (shares * mask[: words.end] + 1e-9 for mask in (words.vowel, ~words.vowel))
    vowels, others = (part / (part.sum() + 1) for part in (vowels, others))
    table = np.tile(0.012 * vowels + 0.012 * others, (KINDS, KINDS, 1))
    for kind, these in ((NASAL, nasal), (CONSONANT, consonant & ~nasal)):
        for after, those, usual in (
            (EDGE, end, 0.12),
            (NASAL, consonant, 0.04),
            (CONSONANT, consonant, 0.03),
        ):
            allowed = (np.sum(these[:-1] & those[1:]) + 2) / (these.sum() + 20)
            table[kind, after] += (usual + 0.6 * np.exp(-allowed / 0.03)) * vowels
    first = words.offset == 0
    table[EDGE, VOWEL] += (
        0.7 * np.exp(-(vowel[first].sum() + 2) / (len(words) + 10) / 0.03) * others
    )
    return table.reshape(KINDS * KINDS, -1)


def _drop_prior(donor: DonorIndex) -> np.ndarray:
    """By allophone. Clusters, diphthongs and weak sounds are what gets simplified."""
    consonant = np.array([0.03, 0.03, 0.08, 0.08])[donor.before] + 0.05 * (donor.after == CONSONANT)
    vowel = np.array([0.12, 0.25, 0.03, 0.03])[donor.before]
    weak = np.isin(donor.phones, [NASALITY, "ə", "h", "ʔ"])[donor.phone]
    return np.where(donor.readings.kind == VOWEL, vowel, consonant) + 0.2 * weak


class Channel:
    def __init__(self, words: Recipient, donor: DonorIndex, weights: np.ndarray) -> None:
        self._words, self._donor = words, donor
        self.keep_prior = nearest_sounds(words, donor.phones, weights)
        self._gap_prior = _gap_prior(words)
        self._drop_prior = _drop_prior(donor)
        self._lose_prior = np.where(donor.readings.kind == VOWEL, 0.22, 0.13)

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

        def either(chance: np.ndarray) -> np.ndarray:
            return np.stack([1 - chance, chance], axis=-1)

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
        gap_prior = np.column_stack([self._gap_prior, 1 - self._gap_prior.sum(1)])
        gaps = np.log(smooth(gaps, gap_prior, _EDITS))
        return Costs(
            by_allophone(self.keep_prior),
            np.log(smooth(drop, either(self._drop_prior), _EDITS)),
            np.ascontiguousarray(gaps[..., :-1]),
            np.ascontiguousarray(gaps[..., -1]),
            np.log(smooth(lose, either(self._lose_prior), _EDITS)),
            self._prosody(found, weights),
        )

    def _prosody(self, found: Alignments, weights: np.ndarray) -> np.ndarray:
        """What a donor sound's length and tone tell of the loan's. Where nothing, it comes to 0."""
        words, donor = self._words, self._donor
        ours, theirs = (np.array([m[:1] == "V" for m in side.marks]) for side in (words, donor))
        comparable = theirs[:, None] == ours
        usual = comparable * np.bincount(words.mark[words.codes != words.end], minlength=len(ours))
        usual = (usual + 0.01) / (usual + 0.01).sum(1, keepdims=True)
        kept = found.step == KEPT
        cells = donor.mark[found.allophone[kept]], found.mark[kept]
        seen = self._elsewhere(found.word[kept], weights, cells, *usual.shape) * comparable
        gain = (seen / usual + _PROSODY) / (seen.sum(-1, keepdims=True) + _PROSODY)
        return (np.log(gain) * comparable).take(donor.mark, axis=1)

    def affixes(
        self, found: Alignments, weights: np.ndarray, native: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """By place, the scores for a stem that begins there and for one that ends there.

        An affix is one that other loans have, or else native material at a price.
        """
        words = self._words
        word, offset = words.word_of_place, words.offset
        before = np.cumsum(native) - native
        before -= before[words.starts[word]]
        after = words.total(native)[word] - before
        rest = words.lengths[word] - offset
        everyone = np.arange(len(words))

        def score(
            affix: np.ndarray, cut: np.ndarray, new: np.ndarray, as_native: np.ndarray
        ) -> np.ndarray:
            seen = self._elsewhere(
                everyone, weights, (affix[words.starts[:-1] + cut],), affix.max() + 1
            )
            # An affix that one loan alone has is more likely a slip of the alignment.
            known = np.maximum(seen[words.fold[word], affix] - 0.6, 0)
            total = seen.sum(1)[words.fold[word]] + _AFFIX_STRENGTH
            return np.log((known * np.exp(-as_native) + _AFFIX_STRENGTH * np.exp(new)) / total)

        prefix = np.where(words.joint, _PREFIX[0], _PREFIX[1] + _AFFIX_SOUND * offset)
        suffix = np.where(words.joint, _SUFFIX[0], _SUFFIX[1] + _AFFIX_SOUND * rest)
        before, after = np.maximum(before, -200), np.maximum(after, -200)
        begin = score(words.prefix, found.begin, np.where(offset, prefix, -0.15), before)
        finish = score(words.suffix, found.end, np.where(rest, suffix, -0.4 - after), after)
        return np.where(rest, begin, NEVER), finish


def no_alignments(words: Recipient) -> Alignments:
    none = np.zeros(0, np.int64)
    return Alignments(
        none, none, none, none, none, none, none, none, 0 * words.lengths, words.lengths
    )


def fit_weights(samples: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """The prior that best foretells each contact's substitutions.

    A sample is a contact's `substitution_features`, and its counts by donor phone and phone.
    """
    from scipy.optimize import minimize

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        away = weights - FIRST_WEIGHTS
        value, gradient = away @ away / 2, away.copy()
        for features, counts in samples:
            # The prior matters where counts are few, so common sounds must not drown rare ones.
            counts = counts / np.sqrt(counts.sum(1, keepdims=True) + 1)
            logs = log_softmax(features @ weights, axis=1)
            value -= np.sum(counts * logs)
            excess = np.exp(logs) * counts.sum(1, keepdims=True) - counts
            gradient += np.einsum("hs,hsf->f", excess, features)
        return value, gradient

    return minimize(loss, FIRST_WEIGHTS, jac=True, method="L-BFGS-B").x.round(3)

"""What remains of a donor's opinion once the weighing is done: each word's best source."""

from dataclasses import dataclass

import numpy as np

from sabor.detect.alignment import KEPT
from sabor.detect.features import unsquash
from sabor.detect.matching import best_pairs, log_total
from sabor.detect.opinion import THRESHOLD, Opinion

CLOSE = 0.15  # a runner-up's chance, as a share of the winner's


@dataclass(frozen=True)
class Sources:
    """Arrays by word. It holds no donor and no candidates, and so is quick to send and small."""

    donor: str
    related: bool  # to the recipient
    entry: np.ndarray  # of the donor's lexicon
    spelt: np.ndarray  # whether it was read letter by letter
    tier: np.ndarray
    second: np.ndarray  # the entry of a close runner-up, or -1
    total: np.ndarray
    margin: np.ndarray  # nats by which the match beats a foreign word whose source is unknown
    inherited: np.ndarray  # whether the word matches, and is likelier a cognate than a loan
    begin: np.ndarray  # where the stem lies
    end: np.ndarray
    _kept: np.ndarray  # places in word and source of each aligned phone, word after word
    _starts: np.ndarray

    @classmethod
    def of(cls, opinion: Opinion) -> "Sources":
        matches, donor = opinion.matches, opinion.contact.donor
        word, entries = matches.pairs.word, donor.entry[matches.pairs.reading]
        best, found = entries[matches.best], matches.alignments
        other = entries != best[word]
        score = np.where(other, matches.score, -np.inf)
        second = best_pairs(word, score)
        winner = log_total(word[~other], matches.score[~other], len(best))
        kept = found.step == KEPT
        return cls(
            donor.name,
            opinion.kinship.related > THRESHOLD,
            best,
            donor.spelt[matches.reading],
            matches.pairs.tier[matches.best],
            np.where(score[second] - winner > np.log(CLOSE), entries[second], -1),
            matches.total,
            matches.total - np.maximum(unsquash(opinion.evidence["foreign"]), 0) / 2,
            (matches.loan > THRESHOLD) & (opinion.kinship.loan < THRESHOLD),
            found.begin,
            found.end,
            np.column_stack([found.said[kept], found.heard[kept]]).astype(np.int16),
            np.searchsorted(found.word[kept], np.arange(len(best) + 1)),
        )

    def kept(self, word: int) -> list[tuple[int, int]]:
        return self._kept[self._starts[word] : self._starts[word + 1]].tolist()

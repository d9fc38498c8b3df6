"""Loans inside compounds: `waka+βakɨ` ‘calf’, in a language that took `waka` ‘cow’ from Spanish.

Word lists disagree on whether such a word counts as a loan. Here it does, unless the list's own
labels show that it should not.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sabor.detect.judgement import Judgement
from sabor.detect.labels import Labels
from sabor.detect.opinion import THRESHOLD
from sabor.detect.recipient import Recipient

_SHORTEST = 4  # phones; shorter parts are too often equal by chance
_FITS = -1.0  # the score below which the part's meaning is too far from the whole's
_USUAL, _STRENGTH = 0.8, 2.0  # how often the part really is that loan, and that guess in labels


def _parts(judgement: Judgement, words: Recipient) -> np.ndarray:
    """By word, the chance that its matched part is a loan when it stands alone."""
    chances = np.zeros(len(judgement.lent))
    starts = words.starts[:-1]
    # A form that is also a native word, under another meaning, vouches for less.
    chance = np.bincount(words.shape, judgement.lent * words.share)[words.shape]
    for donor, found in enumerate(judgement.sources):
        theirs = (judgement.whose.argmax(0) == donor) & (found.total > _FITS)
        entry = found.entry
        alone = {
            (words.codes[starts[w] : starts[w] + words.lengths[w]].tobytes(), entry[w]): chance[w]
            for w in np.flatnonzero(chance >= THRESHOLD)
        }
        opens = words.joint[starts + found.begin] | (found.begin == 0)
        closes = words.joint[starts + found.end] | (found.end == words.lengths)
        size = found.end - found.begin
        for w in np.flatnonzero(
            theirs & opens & closes & (size >= _SHORTEST) & (size < words.lengths)
        ):
            part = words.codes[starts[w] + found.begin[w] : starts[w] + found.end[w]]
            chances[w] = alone.get((part.tobytes(), entry[w]), 0)
    return chances


def with_compounds(judgements: Sequence[Judgement], labels: Sequence[Labels]) -> list[Judgement]:
    """The languages' labels together say how often such a word counts."""
    parts = [_parts(j, known.words) for j, known in zip(judgements, labels, strict=True)]
    told = np.concatenate(
        [
            known.loan[(part > 0) & (j.lent < THRESHOLD)]
            for known, part, j in zip(labels, parts, judgements, strict=True)
        ]
    )
    rate = (np.nansum(told) + _USUAL * _STRENGTH) / (np.sum(~np.isnan(told)) + _STRENGTH)
    if rate < THRESHOLD:
        return list(judgements)
    lifted = [np.maximum(j.lent, rate * part) for j, part in zip(judgements, parts, strict=True)]
    return [
        replace(j, lent=lent, elsewhere=j.elsewhere * (1 - lent) / (1 - j.lent))
        for j, lent in zip(judgements, lifted, strict=True)
    ]

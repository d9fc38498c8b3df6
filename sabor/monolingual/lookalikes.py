"""The donor's words that each word may come from, as `detect` finds them.

The search uses no label. It is thus made once for a language, and serves the models of all folds.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sabor.lexicons.index import Index
from sabor.sounds import spelling
from sabor.sounds.encoding import readable
from sabor.sounds.segments import letters
from sabor.wordlist import Segments

HOPELESS = -12.0  # a score at which a donor word is as good as none


class Lookalike(NamedTuple):
    spelling: str
    romanised: str
    score: float  # nats by which it explains the word better than the language's own sounds do


Lookalikes = Mapping[Segments, Sequence[Lookalike]]  # by form, the best first


def _sounds(forms: Sequence[Segments]) -> Sequence[Segments]:
    """A list without TOKENS has its letters for segments, and these may need to be read."""
    written = ["".join(form).replace("_", " ") for form in forms]
    if list(map(letters, written)) != forms or spelling.is_ipa(written) is not False:
        return forms
    return spelling.transcribe(written, written, spelling.Setting())[1]


def find_lookalikes(
    forms: Sequence[Segments], concepts: Sequence[str], lexicons: Sequence[Index]
) -> Lookalikes:
    """For one language's words and their meanings, in one donor's lexicons."""
    if not lexicons:
        return {}
    from sabor.detect.borrower import Borrower
    from sabor.detect.donor_index import DonorIndex
    from sabor.detect.matching import Contact
    from sabor.detect.model import Model
    from sabor.detect.recipient import Recipient, Word
    from sabor.detect.semantics import Meanings

    distinct = sorted(set(forms))
    sounds = dict(zip(distinct, _sounds(distinct), strict=True))
    rows = sorted({row for row in zip(forms, concepts, strict=True) if readable(sounds[row[0]])})
    if not rows:
        return {}
    words = Recipient([Word(sounds[form], concept) for form, concept in rows])
    donor = DonorIndex(lexicons, np.arange(sum(map(len, lexicons))))
    borrower = Borrower(words, np.zeros(len(rows)), Model.load().sounds, lexicons)
    contact = Contact(borrower, donor)
    meanings = Meanings(words.meanings)
    matches = contact.widened(contact.by_meaning(meanings), meanings).shortlist()

    found: dict[Segments, dict[str, Lookalike]] = {}
    order = np.argsort(-matches.score, kind="stable")
    columns = matches.pairs.word, donor.owner[matches.pairs.reading], matches.score
    for row, entry, score in zip(*(column[order].tolist() for column in columns), strict=True):
        if score > HOPELESS:
            word = donor.index.word(entry)
            lookalike = Lookalike(word.spelling, word.romanised, score)
            found.setdefault(rows[row][0], {}).setdefault(word.spelling, lookalike)
    return {form: list(some.values()) for form, some in found.items()}


def best_scores(forms: Sequence[Segments], lookalikes: Lookalikes) -> np.ndarray:
    return np.array([some[0].score if (some := lookalikes.get(f)) else HOPELESS for f in forms])

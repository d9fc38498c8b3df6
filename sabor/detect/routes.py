"""Where a donor itself got a word: the same question, asked of the donor's own dictionary."""

from collections.abc import Iterable

import numpy as np

from sabor.catalogs.meanings import gloss_of
from sabor.detect.genealogy import basic_entries
from sabor.detect.world import World
from sabor.sounds.segments import clean
from sabor.wordlist import Form

_DONORS = 4  # the main ones, whose words are followed further back
SURE = 0.75  # the chance from which an earlier source is given


def donors_words(world: World, loans: Iterable[tuple[int, Form]]) -> list[Form]:
    """The dictionaries' words behind these loans, as a list whose IDs are their entries.

    Each comes with the loan's meaning, where it has that, and among its language's basic words.
    """
    meanings: dict[int, set[str]] = {}
    for entry, loan in loans:
        if entry < world.first_entry[world.first_listed]:
            meanings.setdefault(entry, set()).add(loan.concepticon_id)
    entries = np.array(sorted(meanings), int)
    donors, counts = np.unique(owner := world.lexicon_of(entries), return_counts=True)
    forms = []
    for number in donors[np.argsort(-counts, kind="stable")[:_DONORS]].tolist():
        lexicon, first, donor = (
            world.part(number),
            world.first_entry[number],
            world.library.donors[number],
        )
        wanted = dict(basic_entries(lexicon))
        for entry in entries[owner == number].tolist():
            attested = (
                c for c in sorted(meanings[entry]) if entry - first in lexicon.entries_for(c)
            )
            wanted[entry - first] = next(attested, "")
        for place, concept in wanted.items():
            word = lexicon.word(place)
            gloss = gloss_of(concept) or word.gloss.partition("; ")[0]
            sounds = word.spoken, clean(word.spoken)
            forms.append(
                Form(
                    str(first + place),
                    donor.name,
                    gloss,
                    word.spelling,
                    *sounds,
                    concept,
                    donor.glottocode,
                )
            )
    return forms

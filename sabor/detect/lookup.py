"""The likeliest sources of one word, among all donors."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sabor._util.parallel import Workers
from sabor.detect.borrowability import odds_of
from sabor.detect.borrower import Borrower
from sabor.detect.citations import Citations, cite
from sabor.detect.contacts import Neighbourhood
from sabor.detect.explain import aligned
from sabor.detect.genealogy import basic_entries
from sabor.detect.lects import RELATED, WORLD, Lect
from sabor.detect.matching import Contact
from sabor.detect.model import Model
from sabor.detect.recipient import Recipient, Word
from sabor.detect.search import sources_of
from sabor.detect.semantics import SAME
from sabor.detect.world import Vocabulary, World, library_for
from sabor.lexicons.donors import named
from sabor.lexicons.library import Library
from sabor.prediction import Source
from sabor.wordlist import Form, Segments

_WORTH_SHOWING = 1.0  # nats
_RELATIVE = 5.0  # nats against a relative, which may have inherited the word or borrowed it too
_STAND_INS = 15  # basic words of each worldwide donor, for a language that has no dictionary


@dataclass(frozen=True)
class Candidate:
    source: Source
    fit: float  # the log of how much likelier the word is as this one than by chance
    related: bool  # if so, the two may as well be cognates
    form_aligned: Segments
    source_aligned: Segments


def _background(lect: Lect, library: Library) -> list[Word]:
    """One word shows too few of its language's sounds, so these words stand beside it."""
    own = [donor for donor in named(lect.name)[:1] if donor in library.donors]
    worldwide = [donor for donor in library.donors if Lect.of_donor(donor).reach == WORLD]
    lexicons = [library.lexicon(library.donors.index(donor)) for donor in own or worldwide]
    found = (
        Word(lexicon.word(entry).spoken, concept)
        for lexicon in lexicons
        for entry, concept in basic_entries(lexicon)[: None if own else _STAND_INS]
    )
    return list(found)


def candidates(form: Form, model: Model, most: int) -> tuple[list[Candidate], list[str]]:
    """One word of each language, by fit and by how likely the contact is; and any notices."""
    lect, vocabulary = Lect.of_forms([form]), Vocabulary([form])
    library = library_for([lect], ())
    background = [word for word in _background(lect, library) if word.tokens != form.tokens]
    words = [*vocabulary.words, *background]
    odds = odds_of([word.meaning for word in words], model.concepts)
    world = World(library, [vocabulary], [odds[:1]], Workers(-1, processes=False))
    near = Neighbourhood(world, world.first_listed, words, np.arange(1), odds, model.sounds)
    score = np.where(near.possible, near.score[0], -np.inf)
    related = (near.relation == RELATED) & np.isin(world.lects.top, lect.lineage)
    order = np.argsort(_RELATIVE * related - score - 2 * np.log(near.contact), kind="stable")
    order = order[score[order] > _WORTH_SHOWING]
    donors = order[np.sort(np.unique(world.lects.language[order], return_index=True)[1])][:most]
    if not len(donors):
        return [], library.notices()

    # The word is aligned once with each source, as if it were so many words.
    entries, place = np.unique(near.entry[0, donors], return_inverse=True)
    copies, each = Recipient(words[:1] * len(donors) + background), np.arange(len(donors))
    selection = world.selection(entries)
    borrower = Borrower(copies, np.zeros(len(copies)), model.sounds, world.indexes)
    contact = Contact(borrower, selection)
    pairs = selection.readings_of(each, place, np.ones(len(each)), np.full(len(each), SAME))
    found, citations = (
        sources_of(contact, contact.learn(pairs, 1), each, donors),
        Citations(world, [vocabulary], {}),
    )
    return [
        Candidate(
            citations.source(int(found.entry[i]), form),
            round(float(score[donor]), 1),
            bool(related[donor]),
            *aligned(
                form.sounds,
                citations.sounds(found.entry[i], found.spelt[i]),
                found.said[i],
                *found.stem[i],
            ),
        )
        for i, donor in enumerate(donors)
    ], library.notices()


def described(form: Form, found: Sequence[Candidate]) -> Iterator[str]:
    """Lines for a terminal."""
    yield f"{form.form}, read as [{' '.join(form.sounds)}]"
    for rank, each in enumerate(found, 1):
        remark = "; a relative, so perhaps a cognate" if each.related else ""
        yield f"{rank:2}. {cite(each.source)} (fit {each.fit}{remark})"
        rows = each.source_aligned, each.form_aligned
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            padded = (s + " " * (width - _width(s)) for s, width in zip(row, widths, strict=True))
            yield f"      {' '.join(padded)}".rstrip()
    if found:
        yield "These are look-alikes, not findings: a fit under about 6 is often chance."
    else:
        yield "No donor has a word that fits." + " Try --meaning." * (not form.concept)


def _width(sound: str) -> int:
    return sum(not unicodedata.combining(character) for character in sound)

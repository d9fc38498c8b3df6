"""A lexicon's entry as a report cites it."""

from collections.abc import Mapping, Sequence

import numpy as np

from sabor.catalogs.languages import same_language
from sabor.detect.record import recorded_source
from sabor.detect.world import Vocabulary, World
from sabor.lexicons.etymologies import etymologies
from sabor.lexicons.index import spelling_hash
from sabor.lexicons.lexicon import meaning
from sabor.lexicons.meanings import content_words
from sabor.prediction import Source
from sabor.sounds.segments import clean
from sabor.wordlist import Form, Segments


def cite(source: Source) -> str:
    romanised = f" ({source.romanised})" if source.romanised else ""
    gloss = source.concept.lower() if source.concept.isupper() else source.concept
    return f"{source.language} {source.form}{romanised}{f' ‘{gloss}’' if gloss else ''}".strip()


def _sense(gloss: str, concept: str, *, means_it: bool) -> str:
    """Of a dictionary's senses, the one likest to the loan's: Latin liber is ‘book’ or ‘free’.

    A gloss keeps only the first senses, so a word may have a meaning that is not among them.
    """
    wanted = set(content_words(concept))

    def likeness(sense: str) -> float:
        words = content_words(sense)
        return len(wanted.intersection(words)) / max(len(wanted.union(words)), 1)

    likest = max(gloss.split("; "), key=likeness)
    unshown = means_it and not likeness(likest) and (not gloss or "; " in gloss)
    return "; ".join(filter(None, [likest, concept * unshown]))


class Citations:
    """`names` says what to call some of the donors, by their numbers."""

    def __init__(
        self, world: World, vocabularies: Sequence[Vocabulary], names: Mapping[int, str]
    ) -> None:
        self._world, self._names = world, names
        self._rows = [forms for vocabulary in vocabularies for forms in vocabulary.forms]
        self._dictionaries, self._first = world.library.index(), world.first_listed_entry
        # The user's own rows of each donor, by their spelling.
        self._given: dict[tuple[int, int], list[Form]] = {}
        donors = world.twin[world.listed.lexicon + world.first_listed].tolist()
        for donor, forms in zip(donors, self._rows, strict=True):
            for form in forms if donor < world.first_listed else ():
                self._given.setdefault((donor, spelling_hash(form.form)), []).append(form)
        self._twins = {int(world.twin[n]): world.lects[n].name for n in world.languages}

    def donor(self, number: int) -> str:
        """A language of the list keeps its own name, unless that is one of its dictionary's."""
        known = self._world.lects[number].name
        listed = self._twins.get(number, known)
        return self._names.get(number) or (known if same_language(known, listed) else listed)

    def source(self, entry: int, loan: Form) -> Source:
        donor = int(self._world.twin[self._world.lexicon_of(np.array(entry))])
        if entry >= self._first:
            rows = self._rows[entry - self._first]
            rows = self._given.get((donor, spelling_hash(rows[0].form)), rows)
        else:
            word = self._dictionaries.word(entry)
            if not (rows := self._given.get((donor, spelling_hash(word.spelling)), [])):
                name = self._names.get(donor) or self._world.lects[donor].name
                means_it = entry in self._dictionaries.entries_for(meaning(loan))
                gloss = word.gloss if word.gloss != word.spelling else ""
                gloss = _sense(gloss, loan.concept, means_it=means_it)
                return Source(name, word.spelling, gloss, romanised=word.romanised)
        row = next((row for row in rows if meaning(row) == meaning(loan)), rows[0])
        return Source(self.donor(donor), row.form, row.concept, row.id)

    def recorded(self, number: int, loan: Form) -> Source | None:
        """The source of one of the `etymologies`, on the way to `loan`."""
        known = etymologies()
        if not known.source[number]:
            return Source(known.lenders[known.lender[number]].name)
        entry = recorded_source(self._world, number, meaning(loan))
        return self.source(entry, loan) if entry >= 0 else None

    def sounds(self, entry: int, spelt: bool) -> Segments:
        listed = entry - self._first
        word = self._world.listed.word(listed) if listed >= 0 else self._dictionaries.word(entry)
        return clean(word.spelt if spelt else word.spoken)

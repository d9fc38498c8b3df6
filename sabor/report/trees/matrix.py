"""The binary matrix of a list: which language has a word in which cognate set.

Suppose that the only word of Chuvash for 'fish' is a loan. Each way to treat loans then fills
Chuvash's cells for the sets of 'fish' differently:

    missing     ???    we do not know what it had before
    dropped     000    it has none of these words
    singletons  0001   it has none of these, but one that no other language has
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sabor.wordlist import Form

TREATMENTS = ("missing", "dropped", "singletons")


@dataclass(frozen=True)
class Character:
    """A cognate set within one concept."""

    name: str
    present: frozenset[str]  # the languages with a word in the set
    known: frozenset[str]  # those of which we can tell

    def state(self, language: str) -> str | None:
        return str(int(language in self.present)) if language in self.known else None


@dataclass(frozen=True)
class Matrix:
    languages: list[str]
    concepts: dict[str, list[Character]]

    @classmethod
    def of(cls, words: Iterable[tuple[Form, bool]], loans: str = "missing") -> "Matrix":
        """From words, each with whether it is a loan. Languages with no set at all are left out."""
        if loans not in TREATMENTS:
            raise ValueError(f"loans must be one of {TREATMENTS}, not {loans!r}")
        sets: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        known: dict[str, set[str]] = defaultdict(set)
        languages = set()
        for form, is_loan in words:
            if form.cognate_set and form.concept:
                languages.add(form.language)
            if not is_loan and form.cognate_set:
                sets[form.concept][form.cognate_set].add(form.language)
            elif is_loan and loans == "singletons":
                sets[form.concept][f"loan {form.id}"].add(form.language)
            elif not (is_loan and loans == "dropped"):
                continue
            known[form.concept].add(form.language)
        concepts = {}
        for concept in sorted(filter(None, sets)):
            told = frozenset(known[concept])
            named = sorted(sets[concept].items())
            found = [
                Character(name, frozenset(who), told) for name, who in named if who & languages
            ]
            if found:
                concepts[concept] = found
        return cls(sorted(languages), concepts)

    @property
    def characters(self) -> list[Character]:
        return [character for characters in self.concepts.values() for character in characters]

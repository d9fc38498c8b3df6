"""From the matches of all languages to a judgement on each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sabor.detect.compounds import with_compounds
from sabor.detect.contact import FLOOR, Contact, Matches
from sabor.detect.donor import Donor, Neighbours
from sabor.detect.labels import Labels
from sabor.detect.model import Model
from sabor.detect.opinion import Judgement, form_opinion, reconsider, settle
from sabor.detect.parallel import Workers
from sabor.detect.rates import odds_of
from sabor.detect.recipient import Recipient
from sabor.detect.spread import Elsewhere, Spread
from sabor.detect.teaching import Lesson, prepare, teach
from sabor.wordlist import Form


@dataclass(frozen=True)
class Search:
    """One language's first matches with one donor."""

    contact: Contact
    matches: Matches
    spread: Spread


def search_language(
    forms: Sequence[Form],
    donors: Iterable[Donor],
    sounds: np.ndarray,
    concepts: Mapping[str, float],
    floor: np.ndarray = FLOOR,
) -> list[Search]:
    words = Recipient(forms)
    odds, searches = odds_of(words.meanings, concepts), []
    for donor in donors:
        contact = Contact(words, donor, sounds, odds)
        matches = contact.search(floor)
        searches.append(Search(contact, matches, Spread.of(contact, matches)))
    return searches


@dataclass(frozen=True)
class _Context:
    model: Model
    neighbours: Neighbours
    spreads: Mapping[str, Spread]
    borrowed: Mapping[str, np.ndarray]

    def weigh(
        self, searches: Sequence[Search], labels: Labels | None
    ) -> tuple[Judgement, Lesson | None]:
        opinions = []
        for search in searches:
            contact, first, donor = search.contact, search.matches, search.contact.donor.name
            elsewhere = Elsewhere(self.spreads[donor], search.spread, contact, first)
            pins = labels.lent_by([donor], first.total) if labels else None
            matches, seen = reconsider(contact, first, elsewhere, self.neighbours, pins)
            opinions.append(form_opinion(contact, matches, seen, self.model))
        judgement = settle(opinions, self.borrowed)
        if not labels:
            return judgement, None
        best = np.max([opinion.matches.total for opinion in judgement.opinions], axis=0)
        lent = labels.lent_by([opinion.contact.donor.name for opinion in judgement.opinions], best)
        return judgement, prepare(judgement, lent, labels.loan)


class Judge:
    """Weighs the same searches under any choice of labels. `settle` explains `borrowed`."""

    def __init__(
        self,
        languages: Sequence[Sequence[Search]],
        model: Model,
        neighbours: Neighbours,
        borrowed: Mapping[str, np.ndarray],
        workers: Workers,
    ) -> None:
        self._languages, self._workers = languages, workers
        spreads: dict[str, Spread] = defaultdict(Spread)
        for searches in languages:
            for search in searches:
                spreads[search.contact.donor.name].add(search.spread)
        self._context = _Context(model, neighbours, dict(spreads), borrowed)

    def __call__(self, labels: Sequence[Labels]) -> list[Judgement]:
        labelled = any(language.any() for language in labels)
        tasks = [
            (searches, language if labelled else None)
            for searches, language in zip(self._languages, labels, strict=True)
        ]
        weighed = self._workers.map(self._context.weigh, tasks, "Weighing")
        judgements = [judgement for judgement, _ in weighed]
        if labelled:
            taught = teach([lesson for _, lesson in weighed if lesson], self._context.neighbours)
            judgements = [
                replace(judgement, lent=lent, elsewhere=other)
                for judgement, (lent, other) in zip(judgements, taught, strict=True)
            ]
        return with_compounds(judgements, [language.loan for language in labels])

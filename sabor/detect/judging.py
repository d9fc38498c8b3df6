"""From the matches of all languages to a judgement on each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sabor._util.parallel import Workers
from sabor.detect.compounds import with_compounds
from sabor.detect.diffusion import Elsewhere, Spread
from sabor.detect.donor_index import Donor, Neighbours
from sabor.detect.judgement import Judgement, settle
from sabor.detect.labels import ALL_LABELS, Labels
from sabor.detect.matching import Matches, meet
from sabor.detect.model import Model
from sabor.detect.opinion import form_opinion, reconsider
from sabor.detect.recipient import Recipient, Sample
from sabor.detect.teaching import Lesson, prepare, teach


@dataclass(frozen=True)
class Search:
    """One language's first matches, by donor. The donors stay out: a worker would send copies."""

    words: Recipient
    matches: Mapping[str, Matches]
    spreads: Mapping[str, Spread]


def search_language(
    sample: Sample,
    donors: Sequence[Donor],
    sounds: np.ndarray,
    concepts: Mapping[str, float],
    floor: np.ndarray,
) -> Search:
    words, matches, spreads = Recipient(sample), {}, {}
    for contact in meet(words, donors, sounds, concepts):
        matches[contact.donor.name] = found = contact.search(floor)
        spreads[contact.donor.name] = Spread.of(contact, found)
    return Search(words, matches, spreads)


def _weigh(
    search: Search,
    labels: Labels | None,
    donors: Sequence[Donor],
    spreads: Mapping[str, Spread],
    borrowed: Mapping[str, np.ndarray],
    model: Model,
    neighbours: Neighbours,
) -> tuple[Judgement, Lesson | None]:
    opinions = []
    for contact in meet(search.words, donors, model.sounds, model.concepts):
        donor = contact.donor.name
        first = search.matches[donor]
        elsewhere = Elsewhere(spreads[donor], search.spreads[donor], contact, first)
        pins = labels.lent_by([donor], first.total) if labels else None
        matches, seen = reconsider(contact, first, elsewhere, neighbours, pins)
        opinions.append(form_opinion(contact, matches, seen, model))
    judgement = settle(opinions, borrowed)
    if not labels:
        return judgement, None
    best = np.max([sources.total for sources in judgement.sources], axis=0)
    lent = labels.lent_by([sources.donor for sources in judgement.sources], best)
    asked = [opinion for opinion in opinions if not opinion.contact.donor.rival]
    return judgement, prepare(asked, judgement, lent, labels.loan)


class Judge:
    """Weighs the languages' searches, given their labels. `settle` explains `borrowed`."""

    def __init__(
        self,
        searches: Mapping[str, Search],
        donors: Mapping[str, Donor],
        model: Model,
        neighbours: Neighbours,
        borrowed: Mapping[str, np.ndarray],
        workers: Workers,
    ) -> None:
        self._searches, self._donors, self._workers = searches, donors, workers
        self._model, self._neighbours, self._borrowed = model, neighbours, borrowed
        self._spreads: dict[str, Spread] = defaultdict(Spread)
        for search in searches.values():
            for donor, spread in search.spreads.items():
                self._spreads[donor].add(spread)

    def __call__(self, labels: Mapping[str, Labels]) -> Iterator[tuple[str, dict[int, Judgement]]]:
        """Each language with its judgements, by the fold whose labels were hidden.

        Words without a label are judged on all labels; the others with their fold's hidden.
        """
        if not any(language.any() for language in labels.values()):
            for name, judgement in self._untaught(labels):
                yield name, {ALL_LABELS: judgement}
            return
        folds = np.unique(np.concatenate([language.rounds() for language in labels.values()]))
        rounds = {
            fold: self._taught({name: language.without(fold) for name, language in labels.items()})
            for fold in folds.tolist()
        }
        for name in labels:
            yield name, {fold: judgements[name] for fold, judgements in rounds.items()}

    def _weighed(
        self, labels: Mapping[str, Labels]
    ) -> Iterator[tuple[str, tuple[Judgement, Lesson | None]]]:
        def task(name: str) -> tuple:
            search = self._searches[name]
            return (
                search,
                labels.get(name),
                [self._donors[donor] for donor in search.matches],
                {donor: self._spreads[donor] for donor in search.matches},
                {d: self._borrowed[d] for d in search.matches if d in self._borrowed},
                self._model,
                self._neighbours,
            )

        return self._workers.map(_weigh, self._searches, task, "Weighing")

    def _untaught(self, labels: Mapping[str, Labels]) -> Iterator[tuple[str, Judgement]]:
        """With no labels to pool, no language waits for the others."""
        for name, (judgement, _) in self._weighed({}):
            yield name, with_compounds([judgement], [labels[name]])[0]

    def _taught(self, labels: Mapping[str, Labels]) -> dict[str, Judgement]:
        if not any(language.any() for language in labels.values()):
            return dict(self._untaught(labels))
        weighed = [result for _, result in self._weighed(labels)]
        taught = teach([lesson for _, lesson in weighed if lesson], self._neighbours)
        judgements = [
            replace(judgement, lent=lent, elsewhere=other)
            for (judgement, _), (lent, other) in zip(weighed, taught, strict=True)
        ]
        return dict(zip(labels, with_compounds(judgements, list(labels.values())), strict=True))

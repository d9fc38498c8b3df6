"""All that was found of some languages, word by word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sabor.detect import named_donors
from sabor.detect.citations import Citations
from sabor.detect.findings import Findings
from sabor.detect.loan_sets import Ties, loan_sets
from sabor.detect.origin import Weighing
from sabor.detect.world import World
from sabor.prediction import Prediction, Source
from sabor.wordlist import Form, Wordlist

_SURE = 0.75  # the chance from which an earlier source is given


@dataclass(frozen=True)
class Examination:
    world: World
    named: Sequence[Sequence[int]]  # the lexicons of each named donor
    rows: Sequence[Sequence[Form]]  # by word
    weighing: Weighing
    citations: Citations
    findings: Findings

    def earlier_sources(self) -> dict[str, Source]:
        """By row, where the list's own words come from, if that is fairly sure.

        A dictionary's words have only `routes`: chosen for being like the list's, they would be
        judged to be loans from the very languages that borrowed them.
        """
        sources, findings = self.weighing.sources, self.findings
        lenders = sources.donor[findings.best[findings.has_source]]
        lent = np.isin(self.world.twin[self.world.languages], lenders)
        return {
            row.id: self.citations.source(int(sources.entry[pair]), row)
            for word, pair in findings.sure_sources(_SURE)
            if lent[self.weighing.context.language[word]]
            for row in self.rows[word]
        }

    def loan_sets(self) -> list[int]:
        entry, first = self.findings.source_entries(), self.world.first_listed_entry
        # A word of the list keeps its own number, and a dictionary's gets one beyond those.
        source = np.select(
            [entry >= first, entry >= 0], [entry - first, entry + len(self.world.listed)], -1
        )
        findings, context = self.findings, self.weighing.context
        family = self.world.lects.stock[self.world.languages][context.language]
        ties = Ties(findings.detected | findings.undecided, findings.probability, source, family)
        return loan_sets(context, ties).tolist()

    def predictions(
        self, wordlist: Wordlist, earlier: Mapping[str, Source], sets: Sequence[int]
    ) -> Iterator[Prediction]:
        """Each row gets its word's finding. `earlier` is by the source's row."""
        donors = named_donors.languages_of(self.named, self.world)
        word_of = {form.identity: word for word, rows in enumerate(self.rows) for form in rows}
        for form in wordlist:
            if (word := word_of.get(form.identity)) is None:
                yield no_sound(form)
                continue
            if form.language in donors:
                found = Prediction(
                    form.id, False, reason="Not judged: this language is the named donor."
                )
            else:
                found = self.findings.of(word, form)
                before = earlier.get(found.source.id) if found.source else None
                if before and before.language != form.language:
                    found = replace(found, earlier=before)
            yield replace(found, loan_set=sets[word]) if sets[word] else found


def no_sound(form: Form) -> Prediction:
    return Prediction(form.id, False, reason="No sound to compare.")

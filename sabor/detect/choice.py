"""Which donors a language has met, where the user does not say."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from sabor._util.parallel import LARGE, Workers
from sabor.detect.claims import INTERNATIONAL, Claim, claims_on, fit, major_donors, outdoes, select
from sabor.detect.donor_index import Donor, Neighbours
from sabor.detect.lookalikes import Likeness, likely_lenders
from sabor.detect.model import Model
from sabor.detect.phonotactics import Phonotactics
from sabor.detect.recipient import Recipient, Sample, comparable
from sabor.lexicons.lexicon import Lexicon, meaning
from sabor.wordlist import Wordlist

_SAMPLE, _WEAK = 300, 0.3  # concepts, and the nats a word below which a contact is weak
_NATIVE = 0.75  # share of a language's words, the most usual in sound, that count as its own


def _by_name(lexicons: Sequence[Lexicon]) -> Callable[[str], Lexicon]:
    return {lexicon.name: lexicon for lexicon in lexicons}.__getitem__


class Survey:
    """Quick looks at pairs of a language and a donor, from the glosses alone."""

    def __init__(
        self, wordlist: Wordlist, model: Model, neighbours: Neighbours, jobs: int = -1
    ) -> None:
        self._wordlist, self._model, self._neighbours = wordlist, model, neighbours
        self._workers = Workers(jobs, len(wordlist) > LARGE)
        self._forms = {name: comparable(forms) for name, forms in wordlist.by_language.items()}

    def _look(
        self, lexicon_of: Callable[[str], Lexicon], tried: Mapping[str, Collection[str]]
    ) -> Iterator[tuple[str, list[Claim]]]:
        """Each language with the claims of the donors to be tried for it."""
        languages = [name for name, donors in tried.items() if self._forms[name] and donors]
        meanings: dict[str, set[str]] = defaultdict(set)
        for language in languages:
            theirs = set(map(meaning, self._forms[language]))
            for name in tried[language]:
                meanings[name] |= theirs

        @cache
        def donor(name: str) -> Donor:
            lexicon = lexicon_of(name).with_rows(self._wordlist)
            return Donor(lexicon, meanings[name], self._neighbours)

        def task(language: str) -> tuple:
            donors = [each for each in map(donor, sorted(tried[language])) if len(each.entry)]
            return Sample.of(self._forms[language]), donors, self._model

        return self._workers.map(claims_on, languages, task, "Trying donors")

    def _lending(
        self, pairs: Mapping[str, Collection[str]], chosen: Mapping[str, Sequence[Claim]]
    ) -> dict[str, list[Claim]]:
        """Of pairs of the list's languages, the claims that run from lender to borrower."""
        both: dict[str, set[str]] = {name: set() for name in self._forms}
        for name, others in pairs.items():
            for other in others:
                both[name].add(other)
                both[other].add(name)
        claims: dict[str, list[Claim]] = {}
        gain: dict[tuple[str, str], float] = {}
        for name, found in self._look(lambda n: self._native_words(n, chosen.get(n, ())), both):
            claims[name] = found
            before = chosen.get(name, ())
            base = fit(before)
            gain |= {(name, c.donor): fit([*before, c]) - base for c in found}
        # A loan follows from its source more surely than the source from the loan.
        return {
            name: [
                claim
                for claim in found
                if gain[name, claim.donor] > max(gain.get((claim.donor, name), 0), 0)
                if not any(other.donor == claim.donor for other in chosen.get(name, ()))
                if not any(other.donor == name for other in chosen.get(claim.donor, ()))
            ]
            for name, found in claims.items()
        }

    def _native_words(self, name: str, chosen: Sequence[Claim]) -> Lexicon:
        """What a language has to lend. Loans that two took from a third show no contact."""
        forms = self._forms[name]
        if not forms:
            return Lexicon(name, ())
        words = Recipient(Sample.of(forms))
        strange = Phonotactics(words).strangeness(np.ones(len(words)))
        native = strange <= np.quantile(strange, _NATIVE)
        for claim in chosen:
            native &= claim.loan < 0.3 * words.share
        kept = [form for form, word in zip(forms, words.word_of_form, strict=True) if native[word]]
        return Lexicon(name, (), words.family).with_words(kept, "")

    def _all_words(self, name: str) -> Lexicon:
        return Lexicon(name, (), self._forms[name][0].family, languages=(name,))

    def lenders_among(self, languages: Collection[str]) -> dict[str, list[str]]:
        """Who may have lent to whom, among these languages of the list."""
        pairs = {name: set(languages) - {name} for name in languages}
        return {
            n: [claim.donor for claim in found] for n, found in self._lending(pairs, {}).items()
        }

    def suspects(
        self,
        lexicons: Sequence[Lexicon],
        usual: Sequence[Lexicon],
        contacts: Mapping[str, Collection[str]],
    ) -> list[str]:
        """The languages that may owe more to one of `usual` than to their named donors.

        In a sample of concepts, these explain little, or less than one with many look-alikes.
        """
        keys = sorted({meaning(form) for name in contacts for form in self._forms[name]})
        sample = set(keys[:: len(keys) // _SAMPLE + 1])
        short = self._wordlist.where(lambda form: meaning(form) in sample)
        glosses = [replace(x, entries=tuple(e for e in x.entries if e.glosses)) for x in lexicons]
        likeness = Likeness(usual, sample)
        survey = Survey(short, self._model, self._neighbours, self._workers.jobs)
        tried = {
            name: [*contacts[name], *likeness.closest(forms)]
            for name, forms in short.by_language.items()
            if contacts.get(name)
        }
        suspects = []
        for name, claims in survey._look(_by_name([*glosses, *usual]), tried):
            named = [claim for claim in claims if claim.donor in contacts[name]]
            others = [fit([claim]) for claim in claims if claim.donor not in contacts[name]]
            if named and fit(named) < max([_WEAK * len(named[0].total), *others]):
                suspects.append(name)
        return suspects

    def main_donors(
        self, usual: Sequence[Lexicon], languages: Collection[str]
    ) -> dict[str, list[Claim]]:
        """Each language's donors among `usual`, the main one first."""
        tried = {n: [each.name for each in usual if n not in each.languages] for n in languages}
        listed = {each.name for each in usual if each.languages}
        return {n: major_donors(found, listed) for n, found in self._look(_by_name(usual), tried)}

    def rivals(
        self, lexicons: Sequence[Lexicon], contacts: Mapping[str, Collection[str]]
    ) -> dict[str, str]:
        """For each language, a donor among `lexicons` that explains far more than those named."""
        tried = {n: [each.name for each in lexicons if n not in each.languages] for n in contacts}
        rivals = {}
        for name, claims in self._look(_by_name(lexicons), tried):
            named = [claim for claim in claims if claim.donor in contacts[name]]
            best = select([claim for claim in claims if claim.donor not in contacts[name]])[:1]
            if best and outdoes(best, named):
                rivals[name] = best[0].donor
        return rivals

    def _add_lenders(self, chosen: dict[str, list[Claim]], pairs: dict[str, list[str]]) -> None:
        """One lender a language and round, since two borrowers of one lender share words too."""
        while any(pairs.values()):
            picks = {}
            for name, found in self._lending(pairs, chosen).items():
                before = chosen.get(name, [])
                unrelated = [claim for claim in found if claim.related < 0.5]
                after = select(unrelated, before, INTERNATIONAL / 2)[len(before) :]
                picks[name] = [claim.donor for claim in after]
            first = {name: names[:1] for name, names in picks.items()}
            for name, found in self._look(self._all_words, first):
                chosen[name] = [*chosen.get(name, ()), *found]
            pairs = {name: names[1:] for name, names in picks.items()}

    def choose(self, usual: Sequence[Lexicon]) -> dict[str, list[str]]:
        """Each language's donors, the main one first: of `usual`, then of the list's languages."""
        chosen = self.main_donors(usual, self._forms)
        taken = {claim.donor for found in chosen.values() for claim in found}
        major = {name for each in usual for name in each.languages}
        others = self._wordlist.where(lambda form: form.language not in major)
        self._add_lenders(chosen, likely_lenders(others))
        # What a major donor shares with the others is nearly all its own gift, or common stock.
        lenders = {name for each in usual if each.name in taken for name in each.languages}
        return {
            name: [claim.donor for claim in found]
            for name, found in chosen.items()
            if found and name not in lenders
        }

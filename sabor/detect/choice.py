"""Which donors a language has met, where the user does not say."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sabor.detect.contact import meet
from sabor.detect.donor import Donor, Neighbours
from sabor.detect.judgement import donor_shares
from sabor.detect.kinship import kinship
from sabor.detect.model import Model
from sabor.detect.native import Phonotactics
from sabor.detect.recipient import Recipient, Sample, comparable
from sabor.donors.lexicon import Lexicon, meaning
from sabor.parallel import LARGE, Workers
from sabor.sounds.features import describe, split_phones
from sabor.wordlist import Form, Wordlist

_ROUNDS = 3
_LIKELIEST = 3  # languages of the list that are tried as donors to each language
_NATS = 14.0  # by which a donor must explain the words better than the donors chosen before it
_NATS_PER_WORD = 0.025
# Any major language explains a few international words that the main donor's glosses lack.
_INTERNATIONAL = 0.13
_SAMPLE, _WEAK = 300, 0.3  # concepts, and the nats a word below which a contact is weak
# Below this many nats, the main donor must beat the next by this share of its own.
_PLAIN, _LEAD = 100.0, 0.4
_NATIVE = 0.75  # share of a language's words, the most usual in sound, that count as its own


class Claim(NamedTuple):
    """A quick look at one donor for one language. Arrays are by word."""

    donor: str
    total: np.ndarray  # with cognates discounted
    loan: np.ndarray
    odds: np.ndarray
    related: float


def _outset(form: Form) -> str:
    """The broad classes of a word's first two or three consonants; loans mostly keep them."""
    consonants = (p for p in map(describe, split_phones(form.sounds)[0]) if not p.vowel)
    classes = [
        p.manner if p.manner in ("nasal", "lateral") else str(p.place // 2.4) for p in consonants
    ]
    return " ".join(classes[:3]) if len(classes) >= 2 else ""


def _likely_lenders(wordlist: Wordlist) -> dict[str, list[str]]:
    """For each language, the few others with most look-alikes. Trying all would take too long."""
    keys: dict[tuple[str, str], int] = {}
    cells = {
        (row, keys.setdefault((meaning(form), outset), len(keys)))
        for row, forms in enumerate(wordlist.by_language.values())
        for form in forms
        if (outset := _outset(form))
    }
    names = wordlist.languages
    rows, columns = np.array(sorted(cells), np.int64).reshape(-1, 2).T
    has = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(names), len(keys)))
    shared = (has @ has.T).toarray()
    families = np.array([forms[0].family for forms in wordlist.by_language.values()])
    shared[(families[:, None] == families) & (families != "")] = 0
    np.fill_diagonal(shared, 0)
    best = np.argsort(-shared, axis=1, kind="stable")[:, :_LIKELIEST]
    return {name: [names[j] for j in best[i] if shared[i, j]] for i, name in enumerate(names)}


def _claims(sample: Sample, donors: Sequence[Donor], model: Model) -> list[Claim]:
    words, claims = Recipient(sample), []
    for contact in meet(words, donors, model.sounds, model.concepts):
        matches = contact.learn(_ROUNDS)
        kin = kinship(contact, matches)
        loan = matches.loan * kin.loan * words.share
        total = np.where(
            kin.loan > 0.5, np.minimum(matches.total, 25), np.minimum(matches.total, 0)
        )
        claims.append(Claim(contact.donor.name, total, loan, contact.odds, kin.related))
    return claims


def _fit(claims: Sequence[Claim]) -> float:
    """Log-likelihood of the words with these donors, against none."""
    if not claims:
        return 0.0
    totals = np.array([claim.total for claim in claims])
    shares = donor_shares(totals, np.array([claim.loan for claim in claims]))
    mixed = np.log(shares @ np.exp(totals - 2))
    prior = np.linspace(-6, 2, 17)[:, None] + claims[0].odds
    return float(np.max((np.logaddexp(0, prior + mixed) - np.logaddexp(0, prior)).sum(1)))


def _select(
    claims: Sequence[Claim], chosen: Sequence[Claim] = (), margin: float = 0
) -> list[Claim]:
    """Add donors, the best first, while each explains words that the others do not."""
    chosen, left = list(chosen), list(claims)
    while left:
        before = _fit(chosen)
        gains = np.array([_fit([*chosen, claim]) for claim in left]) - before
        words = len(left[0].total)
        if gains.max() < min(_NATS, 3 + words / 8) + _NATS_PER_WORD * words + margin * before:
            break
        chosen.append(left.pop(int(gains.argmax())))
    return chosen


def _major_donors(claims: Sequence[Claim], listed: Collection[str]) -> list[Claim]:
    """A handful of international words fits every major language about as well.

    So the main donor must stand out, or be one that the user has put in the list.
    """
    fits = np.array([_fit([claim]) for claim in claims])
    best = fits.max(initial=0)
    lead = min(_LEAD * best, _NATS)
    close = [claim for claim, fit in zip(claims, fits, strict=True) if fit >= best - lead]
    if len(close) > 1 and best < _PLAIN:
        close = [claim for claim in close if claim.donor in listed]
    first = _select(close)[:1]
    rest = [claim for claim in claims if not any(claim is each for each in first)]
    return _select(rest, first, _INTERNATIONAL) if first else []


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

        return self._workers.map(_claims, languages, task, "Trying donors")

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
            base = _fit(before)
            gain |= {(name, c.donor): _fit([*before, c]) - base for c in found}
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

    def weak(
        self, lexicons: Sequence[Lexicon], contacts: Mapping[str, Collection[str]]
    ) -> list[str]:
        """The languages in which the named donors explain little of a sample of concepts."""
        keys = sorted({meaning(form) for name in contacts for form in self._forms[name]})
        sample = set(keys[:: len(keys) // _SAMPLE + 1])
        short = self._wordlist.where(lambda form: meaning(form) in sample)
        glosses = [replace(x, entries=tuple(e for e in x.entries if e.glosses)) for x in lexicons]
        survey = Survey(short, self._model, self._neighbours, self._workers.jobs)
        tried = {name: contacts[name] for name in contacts if name in short.by_language}
        claims = survey._look(_by_name(glosses), tried)
        return [n for n, found in claims if found and _fit(found) < _WEAK * len(found[0].total)]

    def rivals(
        self, lexicons: Sequence[Lexicon], contacts: Mapping[str, Collection[str]]
    ) -> dict[str, str]:
        """For each language, a donor among `lexicons` that explains far more than those named."""
        tried = {n: [each.name for each in lexicons if n not in each.languages] for n in contacts}
        rivals = {}
        for name, claims in self._look(_by_name(lexicons), tried):
            named = [claim for claim in claims if claim.donor in contacts[name]]
            best = _select([claim for claim in claims if claim.donor not in contacts[name]])[:1]
            if best and _fit(best) > 2 * _fit(named):
                rivals[name] = best[0].donor
        return rivals

    def _add_lenders(self, chosen: dict[str, list[Claim]], pairs: dict[str, list[str]]) -> None:
        """One lender a language and round, since two borrowers of one lender share words too."""
        while any(pairs.values()):
            picks = {}
            for name, found in self._lending(pairs, chosen).items():
                before = chosen.get(name, [])
                unrelated = [claim for claim in found if claim.related < 0.5]
                after = _select(unrelated, before, _INTERNATIONAL / 2)[len(before) :]
                picks[name] = [claim.donor for claim in after]
            first = {name: names[:1] for name, names in picks.items()}
            for name, found in self._look(self._all_words, first):
                chosen[name] = [*chosen.get(name, ()), *found]
            pairs = {name: names[1:] for name, names in picks.items()}

    def choose(self, usual: Sequence[Lexicon]) -> dict[str, list[str]]:
        """Each language's donors, the main one first: of `usual`, then of the list's languages."""
        tried = {n: [each.name for each in usual if n not in each.languages] for n in self._forms}
        claims = self._look(_by_name(usual), tried)
        listed = {each.name for each in usual if each.languages}
        chosen = {name: _major_donors(found, listed) for name, found in claims}
        taken = {claim.donor for found in chosen.values() for claim in found}
        major = {name for each in usual for name in each.languages}
        others = self._wordlist.where(lambda form: form.language not in major)
        self._add_lenders(chosen, _likely_lenders(others))
        # What a major donor shares with the others is nearly all its own gift, or common stock.
        lenders = {name for each in usual if each.name in taken for name in each.languages}
        return {
            name: [claim.donor for claim in found]
            for name, found in chosen.items()
            if found and name not in lenders
        }

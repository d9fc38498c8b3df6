"""Fit the general model on a labelled list.

The model will meet lists unlike those it was fitted on, so it also sees each language cut short,
with most of its loans taken out, and against a donor that it never met.
"""

import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from sabor._util.parallel import LARGE, Workers
from sabor._util.progress import progress
from sabor.detect.adaptation import FIRST_WEIGHTS, fit_weights, substitution_features
from sabor.detect.alignment import KEPT
from sabor.detect.borrowability import concept_odds, odds_of
from sabor.detect.combiner import Combiner
from sabor.detect.diffusion import Elsewhere, Spread
from sabor.detect.donor_index import Donor, Neighbours
from sabor.detect.features import Evidence
from sabor.detect.inheritance import kinship
from sabor.detect.matching import Contact, Matches, meet
from sabor.detect.model import Model
from sabor.detect.opinion import reconsider
from sabor.detect.recipient import Recipient, Sample, comparable
from sabor.errors import SaborError
from sabor.lexicons.lexicon import Lexicon, meaning
from sabor.lexicons.names import covers
from sabor.wordlist import Form, Wordlist

FEWEST_LOANS = 20
_FOUND = 0.25  # share of a contact's loans that must match a word of a like meaning
_STRANGERS = 2  # for each donor
_OTHER_ROAD = 0.3
_EASY = 0.15  # share of the plainly native words that is kept, with a weight to match

Lists = Mapping[str, Sequence[Form]]


@dataclass(frozen=True)
class _Examples:
    donor: str
    evidence: Evidence
    loan: np.ndarray
    weights: np.ndarray


def loans_from(donor: str, forms: Sequence[Form]) -> np.ndarray:
    """By form: 1 for the donor's loans, 0 for other words, NaN where the labels do not say."""
    theirs = {name: covers(donor, name) for name in {f.label.donor for f in forms if f.label}}
    labels = [f.label if f.label and (f.label.donor or not f.label.loan) else None for f in forms]
    return np.array([x.loan and theirs[x.donor] if x else np.nan for x in labels], float)


def _mostly_cognates(contact: Contact, matches: Matches, loans: np.ndarray) -> bool:
    """Cognates look like loans and are not labelled so; kinship deals with them afterwards."""
    matched = matches.loan[contact.words.word_of_form].sum()
    return np.sum(loans == 1) < 0.5 * matched and kinship(contact, matches).related > 0.5


def _substitutions(
    forms: Sequence[Form], donor: Donor, concepts: Mapping[str, float]
) -> tuple[np.ndarray, np.ndarray] | None:
    """A sample for `fit_weights`; None where most sources are missing or most matches cognates."""
    words = Recipient(Sample.of(forms))
    (contact,) = meet(words, [donor], FIRST_WEIGHTS, concepts)
    matches, loans = contact.learn(), loans_from(donor.name, forms)
    loan = np.bincount(words.word_of_form, loans == 1) > 0
    if matches.loan[loan].mean() < _FOUND or _mostly_cognates(contact, matches, loans):
        return None
    found = matches.alignments
    kept = found.step == KEPT
    counts = np.zeros((len(donor.phones), words.end))
    weights = (loan * matches.loan * words.share)[found.word[kept]]
    np.add.at(counts, (donor.phone[found.allophone[kept]], found.phone[kept]), weights)
    return substitution_features(words, donor), counts


def _variants(donor: str, lists: Lists, concepts: Mapping[str, float]) -> Iterator[Lists]:
    """The recipients' lists whole, shortened as field lists are, and poor in loans."""
    chance = Random(zlib.crc32(donor.encode()))
    keys = sorted({meaning(form) for forms in lists.values() for form in forms})
    ranked = [keys[i] for i in np.argsort(odds_of(keys, concepts), kind="stable")]
    basic, cultural = ranked[: len(keys) * 2 // 5], ranked[len(keys) * 2 // 3 :]

    def some(pool: list[str], size: int) -> set[str]:
        return set(chance.sample(pool, min(size, len(pool))))

    yield lists
    samples = [some(basic, 220), some(basic, 110), some(keys, 400), some(keys, 200), some(keys, 60)]
    for _ in range(3):
        samples += [some(keys, 25), some(cultural, 6) | some(basic, 4)]
    for sample in samples:
        yield {name: [f for f in forms if meaning(f) in sample] for name, forms in lists.items()}
    for place, (name, forms) in enumerate(lists.items()):
        loans = loans_from(donor, forms) == 1
        left = FEWEST_LOANS * (0.6, 1.2, 2.4)[place % 3]
        if loans.sum() >= 3 * left:
            spared = some(keys, int(len(keys) * left / loans.sum()))
            yield {
                name: [
                    f for f, x in zip(forms, loans, strict=True) if not x or meaning(f) in spared
                ]
            }


def _examples(
    lists: Lists,
    donor: Donor,
    sounds: np.ndarray,
    concepts: Mapping[str, float],
    neighbours: Neighbours,
) -> list[_Examples]:
    groups = [forms for forms in lists.values() if forms]
    found, together = [], Spread()
    for forms in groups:
        (contact,) = meet(Recipient(Sample.of(forms)), [donor], sounds, concepts)
        first = contact.search()
        found.append((contact, first, own := Spread.of(contact, first)))
        together.add(own)
    examples: list[_Examples] = []
    for forms, (contact, first, own) in zip(groups, found, strict=True):
        loan, word = loans_from(donor.name, forms), contact.words.word_of_form
        if _mostly_cognates(contact, first, loan):
            continue
        # To take a loan that came by another road, as `telephone` may, is the lesser mistake.
        other = np.array([bool(form.label and form.label.loan) for form in forms]) & (loan == 0)
        weights = np.where(other, _OTHER_ROAD, 1)
        spreads = [together, own] if len(found) > 1 else [together]
        for spread in spreads:
            matches, seen = reconsider(
                contact, first, Elsewhere(spread, own, contact, first), neighbours
            )
            rate = np.where((matches.loan[word] < 0.01) & (loan == 0), _EASY, 1)
            lot = np.array(
                [zlib.crc32(f"{f.sounds}{len(examples)}".encode()) / 2**32 for f in forms]
            )
            keep = np.flatnonzero(~np.isnan(loan) & (lot < rate))
            keep = keep[np.lexsort([loan[keep], word[keep]])]
            columns = {name: column[word[keep]] for name, column in seen.items()}
            examples.append(
                _Examples(
                    donor.name, columns, loan[keep], (weights / rate)[keep] / len(spreads) ** 0.5
                )
            )
    return examples


class _Lender:
    """One donor's part of the training list."""

    def __init__(self, lexicon: Lexicon, wordlist: Wordlist, neighbours: Neighbours) -> None:
        others = {
            n: comparable(f) for n, f in wordlist.by_language.items() if n not in lexicon.languages
        }
        counts = {
            n: Counter(loans_from(lexicon.name, forms).tolist()) for n, forms in others.items()
        }
        lists = {n: others[n] for n, c in counts.items() if min(c[0], c[1]) >= FEWEST_LOANS}
        self.donor = Donor(lexicon.with_rows(wordlist), map(meaning, wordlist), neighbours)
        # A concept's rate must not come from the very labels that it helps to foretell.
        self.odds = concept_odds((f for f in wordlist if f.language not in lists), neighbours)
        samples = {n: _substitutions(forms, self.donor, self.odds) for n, forms in lists.items()}
        self.samples = {name: sample for name, sample in samples.items() if sample}
        self.lists = {name: lists[name] for name in self.samples}
        self.unmatched = [name for name in lists if name not in self.samples]
        strangers = [name for name, c in counts.items() if c[1] < 3 and c[0] >= FEWEST_LOANS]
        Random(zlib.crc32(lexicon.name.encode())).shuffle(strangers)
        self._strangers = [{name: others[name]} for name in strangers[:_STRANGERS]]

    def variants(self) -> list[Lists]:
        return (
            [*_variants(self.donor.name, self.lists, self.odds), *self._strangers]
            if self.lists
            else []
        )


class Training:
    """The channel's prior and the combiner's examples, from a labelled list."""

    def __init__(
        self,
        wordlist: Wordlist,
        lexicons: Sequence[Lexicon],
        neighbours: Neighbours,
        jobs: int = -1,
    ) -> None:
        lenders = [
            _Lender(each, wordlist, neighbours) for each in progress(lexicons, "Learning sounds")
        ]
        self.contacts = [f"{each.donor.name} in {name}" for each in lenders for name in each.lists]
        self.unmatched = [f"{each.donor.name} in {n}" for each in lenders for n in each.unmatched]
        if not self.contacts:
            raise SaborError(
                f"nothing to learn from: a language needs {FEWEST_LOANS} loans labelled with a "
                f"donor whose lexicon has their sources, and {FEWEST_LOANS} words labelled as not "
                "from it (if every word without a donor is inherited, say --labels complete)"
            )
        self.concepts = concept_odds(wordlist, neighbours)
        self.sounds = fit_weights([sample for each in lenders for sample in each.samples.values()])
        tasks = [
            (lists, each.donor, self.sounds, each.odds, neighbours)
            for each in lenders
            for lists in each.variants()
        ]
        workers = Workers(jobs, len(wordlist) > LARGE)
        parts = workers.map(_examples, tasks, tuple, "Gathering examples")
        self.examples = [examples for _, part in parts for examples in part]

    def model(self, without: Collection[str] = ()) -> Model:
        """Fit the combiner, on all the evidence or `without` some."""
        parts = self.examples
        names = [name for name in parts[0].evidence if name not in without]
        combiner = Combiner.fit(
            {name: np.concatenate([part.evidence[name] for part in parts]) for name in names},
            np.concatenate([part.loan for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )
        return Model(self.sounds, self.concepts, combiner, tuple(self.contacts))

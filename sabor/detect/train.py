"""Fit a model on labelled lists."""

import operator
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np

from sabor._util.parallel import Workers
from sabor.detect.alignment import KEPT
from sabor.detect.borrowability import concept_odds, odds_of
from sabor.detect.borrower import Borrower
from sabor.detect.descent import fit_descent
from sabor.detect.donor_index import DonorIndex
from sabor.detect.evidence import gather
from sabor.detect.labels import are_donors, are_loans, is_donor, labels_of
from sabor.detect.lects import LOCAL, WORLD, Lect
from sabor.detect.matching import LIKELY, Contact
from sabor.detect.model import Model
from sabor.detect.origin import Judge, Weighing
from sabor.detect.recipient import Recipient
from sabor.detect.semantics import Meanings
from sabor.detect.spread import Features, end_to_end
from sabor.detect.substitutions import FIRST_WEIGHTS, fit_weights, substitution_features
from sabor.detect.variants import Languages, Variant, variants
from sabor.detect.weighed import DONOR_FEATURES, LOAN_FEATURES, RISING
from sabor.detect.world import Vocabulary, World, library_for, vocabularies_of
from sabor.errors import SaborError
from sabor.learn.codes import joint
from sabor.learn.trees import Trees
from sabor.lexicons.library import Library
from sabor.lexicons.names import donors_in
from sabor.wordlist import Form, Wordlist

FEWEST_LOANS = 20
_SOUND_LOANS = 40  # of one donor in one language, for its substitutions to count
_FOLDS = 5
_SMALL = 5000  # words, below which starting processes does not pay
_WRONG_DONOR = 0.15  # how often a user is taken to name a donor that lent next to nothing
_KIN = 0.15  # closeness
# Thresholds drawn by lot give smoother trees, which carry over better to other parts of the world.
_TREES: dict[str, Any] = {
    "min_data_in_leaf": 80, "lambda_l2": 30, "feature_fraction": 0.3, "max_bin": 63,
    "extra_trees": True,
}  # fmt: skip
_LOAN_TREES: dict[str, Any] = _TREES | {
    "num_iterations": 600,
    "learning_rate": 0.1,
    "num_leaves": 8,
}
_DONOR_TREES: dict[str, Any] = _TREES | {
    "num_iterations": 150,
    "learning_rate": 0.16,
    "num_leaves": 20,
}
_PLAIN = 0.25  # share of the plainly native words that is kept, with a weight to match
_SELDOM, _UNMATCHED = -2, 0.05  # the log-odds by its concept, and the first guess, of such a word
_MAIN = 0.1  # the share of the labelled loans that a main donor has


class Rows(NamedTuple):
    table: Features
    target: np.ndarray
    weight: np.ndarray
    group: np.ndarray  # within its list: a word's language, or a pair's word

    def usable(self) -> "Rows":
        kept = ~np.isnan(self.target) & (self.weight > 0)
        table = {name: column[kept].astype(np.float32) for name, column in self.table.items()}
        return Rows(table, *(column[kept] for column in self[1:]))

    @classmethod
    def joined(cls, parts: Sequence["Rows"]) -> "Rows":
        """Of several lists, whose groups stay apart."""
        target, weight, group = map(np.concatenate, zip(*(p[1:] for p in parts), strict=True))
        part = np.repeat(np.arange(len(parts)), [len(each.target) for each in parts])
        return cls(end_to_end([each.table for each in parts]), target, weight, joint(part, group))


@dataclass(frozen=True)
class Examples:
    """One variant's evidence with its answers."""

    kind: str
    languages: tuple[str, ...]
    weighing: Weighing
    donor: np.ndarray  # by pair
    loan: np.ndarray  # by word
    weight: np.ndarray

    @cached_property
    def rows(self) -> tuple[Rows, Rows]:
        """What the trees are grown on: by word, and by pair."""
        weighing, word = self.weighing, self.weighing.sources.word
        words, pairs = weighing.tables(weighing.guess)
        weight, language = self.weight * weighing.context.share**0.5, weighing.context.language
        # Most of the plainly native words teach nothing, and only cost time.
        rate = np.where(
            (words["foretold"] < _SELDOM) & (weighing.guess < _UNMATCHED) & (self.loan == 0),
            _PLAIN,
            1,
        )
        kept = np.random.default_rng(weighing.size).random(weighing.size) < rate
        words = {name: words[name] for name in (*LOAN_FEATURES, "caution")}
        pairs = {name: pairs[name] for name in DONOR_FEATURES}
        return (
            Rows(words, self.loan, weight * kept / rate, language).usable(),
            Rows(pairs, self.donor, weight[word], word).usable(),
        )


def fit_model(
    *wordlists: Wordlist, lexicon: Sequence[Form] = (), jobs: int = -1
) -> tuple[Model, list[str]]:
    """The model behind `detect` from the lists' labels, and notices on what it lacked."""
    training = Training(wordlists, lexicon, jobs)
    return training.model(), training.notices


class Training:
    def __init__(
        self, wordlists: Sequence[Wordlist], lexicon: Sequence[Form] = (), jobs: int = -1
    ) -> None:
        forms = [form for wordlist in wordlists for form in wordlist]
        answers = Counter(form.label.loan for form in forms if form.label)
        if min(answers[True], answers[False]) < FEWEST_LOANS:
            raise SaborError(
                f"nothing to learn from: fitting needs {FEWEST_LOANS} loans and {FEWEST_LOANS} "
                "words labelled as no loans (if every word without a donor is inherited, say "
                "--labels complete)"
            )
        lists = [wordlist.by_language for wordlist in wordlists if len(wordlist)]
        labelled = [some for each in lists for some in each.values() if any(f.label for f in some)]
        self.languages = sorted(
            {x for some in labelled for x in (some[0].language, some[0].glottocode) if x}
        )
        named = [d for name in {f.label.donor for f in forms if f.label} for d in donors_in(name)]
        library = library_for(
            [Lect.of_forms(some) for each in lists for some in each.values()], named
        )
        self.notices = library.notices()
        workers = Workers(jobs, processes=len(forms) > _SMALL)
        for at_hand in (library, Library.offline()):
            World.prepare(at_hand, jobs)

        # A concept's rate must not come from the very labels that it helps to foretell.
        families: dict[str, list[Form]] = {}
        for some in labelled:
            families.setdefault(_family(some), []).extend(some)
        self.concepts = concept_odds(list(families.values()))
        unseen = [
            concept_odds([some for name, some in families.items() if _fold(name) != fold])
            for fold in range(_FOLDS)
        ]
        rates = {
            name: unseen[_fold(_family(some))] for each in lists for name, some in each.items()
        }

        def sound_task(some: Sequence[Form]) -> tuple:
            return some, library, rates[some[0].language]

        samples = workers.map(_substitutions, labelled, sound_task, "Learning sounds")
        self.sounds = fit_weights([sample for _, some in samples for sample in some])
        truth = {name: _main_donors(some) for each in lists for name, some in each.items()}

        def task(variant: Variant) -> tuple:
            own = [{name: each[name] for name in variant.languages} for each in (rates, truth)]
            return variant, library, lexicon, self.sounds, *own

        # Dealt out by size, so that no worker is left with all the long ones.
        every = sorted(
            variants(lists, self.concepts),
            key=lambda v: zlib.crc32(repr((v.kind, *v.languages)).encode()),
        )
        self.examples = [
            found for _, found in workers.map(_examples, every, task, "Gathering examples") if found
        ]
        self.descent = fit_descent([(e.weighing.shared, e.loan, e.weight) for e in self.examples])
        for examples in self.examples:
            examples.weighing.make_guess(self.descent)
        self._jobs = jobs

    def model(self) -> Model:
        judge = _fit_judge(self.examples, self._jobs)
        return Model(self.sounds, self.concepts, self.descent, judge, tuple(self.languages))


def _family(forms: Sequence[Form]) -> str:
    lect = Lect.of_forms(forms)
    return lect.lineage[0] if lect.lineage else lect.family or lect.name


def _fold(family: str) -> int:
    return zlib.crc32(family.encode(errors="replace")) % _FOLDS


def _main_donors(forms: Iterable[Form]) -> list[str]:
    """As the labels name them."""
    counts = Counter(f.label.donor for f in forms if f.label and f.label.loan and f.label.donor)
    return [
        name
        for name in sorted(counts, key=lambda n: (-counts[n], n))
        if counts[name] > _MAIN * counts.total()
    ]


def _substitutions(
    forms: Sequence[Form], library: Library, concepts: Mapping[str, float]
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Samples for `fit_weights`, from the language's loans whose sources a dictionary has."""
    vocabulary, samples = Vocabulary(forms), []
    labels = labels_of([vocabulary])
    for name in _main_donors(forms):
        lent = np.array([bool(x and x.loan and x.donor == name) for x in labels])
        donors = [donor for donor in donors_in(name)[:1] if donor in library.donors]
        if not donors or lent.sum() < _SOUND_LOANS:
            continue
        lexicon = library.lexicon(library.donors.index(donors[0]))
        words, donor = Recipient(vocabulary.words), DonorIndex([lexicon], np.arange(len(lexicon)))
        odds = odds_of(words.meanings, concepts)
        contact = Contact(Borrower(words, odds, FIRST_WEIGHTS, [lexicon]), donor)
        matches = contact.learn(donor.candidates(Meanings(words.meanings), LIKELY))
        found = matches.alignments
        kept, counts = found.step == KEPT, np.zeros((len(donor.phones), words.end))
        weights = (lent * matches.loan * words.share)[found.word[kept]]
        np.add.at(counts, (donor.phone[found.allophone[kept]], found.phone[kept]), weights)
        seen = counts.sum(1) > 0.1
        samples.append((substitution_features(words, donor.phones)[seen], counts[seen]))
    return samples


def _as_a_user_names(
    lects: Sequence[Lect], world: World, donors: Iterable[str], random: Random
) -> list[list[int]]:
    """Mostly the true donors, and now and then a wrong one."""
    groups = []
    for name in list(dict.fromkeys(donors))[: random.choice((1, 1, 2, 3))]:
        numbers = [n for n, lect in enumerate(lects) if is_donor(lect, name) == 1]
        main = donors_in(name)[:1]
        numbers.sort(key=lambda n: not main or lects[n].name != main[0].name)
        groups.append(list(dict.fromkeys(world.twin[numbers].tolist())))
    if not any(groups) or random.random() < _WRONG_DONOR:
        first = world.languages[0]
        kin = (
            (world.closeness[first] > _KIN) & (world.lects.reach != LOCAL) & (random.random() < 0.5)
        )
        wrong = world.twin[kin if kin.any() else world.lects.reach == WORLD]
        groups.append([random.choice(wrong.tolist())])
    return list(filter(None, groups))


def _examples(
    variant: Variant,
    library: Library,
    lexicon: Sequence[Form],
    sounds: np.ndarray,
    rates: Mapping[str, Mapping[str, float]],
    truth: Mapping[str, Sequence[str]],
) -> Examples | None:
    languages: Languages = variant.languages
    vocabularies = {n: v for n in languages if (v := Vocabulary(languages[n])).words}
    labels = labels_of(list(vocabularies.values()))
    if not any(labels):
        return None
    odds = [odds_of([w.meaning for w in v.words], rates[name]) for name, v in vocabularies.items()]
    alone = Workers(1, processes=False)
    library = Library.offline() if variant.offline else library
    world = World(library, [*vocabularies.values(), *vocabularies_of(lexicon)], odds, alone)
    # A variant may hide who its languages are, but the labels go on naming them.
    lects = list(world.lects.all)
    for number, name in zip(world.languages, vocabularies, strict=True):
        lects[number] = replace(lects[number], name=name)
    random = Random(zlib.crc32(repr((variant.kind, len(labels), *languages)).encode()))
    # Users name the donors that they suspect in the words at hand, or else the usual ones.
    donors = [d for name in vocabularies for d in _main_donors(languages[name]) or truth[name]]
    named = _as_a_user_names(lects, world, donors, random) if variant.named else []
    words = [vocabulary.words for vocabulary in vocabularies.values()]
    weighing = Weighing(world, gather(world, words, odds, sounds, named, alone), named)
    sources = weighing.sources
    # Relatives repeat each other's words and loans, so a family counts for less than its members.
    kin = (world.closeness[np.ix_(world.languages, world.languages)] > _KIN).sum(1).clip(1)
    return Examples(
        variant.kind,
        tuple(vocabularies),
        weighing,
        are_donors(labels, lects, sources.word, sources.donor),
        are_loans(labels),
        variant.weight * (kin**-0.5)[weighing.context.language],
    )


def loan_trees(rows: Sequence[Rows], names: Sequence[str] = LOAN_FEATURES) -> Trees:
    """From the examples' rows by word. An ablation gives fewer `names`."""
    table, target, weight, language = Rows.joined(rows)
    columns = {name: table[name] for name in names}
    # Each expert draws the line around loans in a place of their own.
    settings: dict[str, Any] = _LOAN_TREES | {"offset": table["caution"], "groups": language}
    return Trees.fit(columns, target, weight, rising=RISING, **settings)


def _donor_trees(rows: Sequence[Rows]) -> Trees:
    table, target, weight, word = Rows.joined(rows)
    return Trees.fit(table, target, weight, rising=RISING, questions=word, **_DONOR_TREES)


def _fit_judge(examples: Sequence[Examples], jobs: int) -> Judge:
    by_word, by_pair = zip(*(each.rows for each in examples), strict=True)
    tasks = [(loan_trees, by_word), (_donor_trees, by_pair)]
    grown = Workers(jobs, processes=False).map(operator.call, tasks, tuple, "Growing trees")
    return Judge(*(trees for _, trees in grown))

"""All that a list's words are compared with: the dictionaries, and the list's own languages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from sabor._util.parallel import Workers
from sabor.catalogs.languages import fold, same_language
from sabor.detect.donor_index import DonorIndex
from sabor.detect.genealogy import Likeness, clusters, dictionaries_closeness, likeness
from sabor.detect.inheritance import BASIC
from sabor.detect.lects import UNRELATED, Lect, Lects
from sabor.detect.recipient import Word
from sabor.detect.spheres import sway
from sabor.lexicons import fetching
from sabor.lexicons.donors import Donor, named
from sabor.lexicons.etymologies import donor_key, etymologies
from sabor.lexicons.index import Index
from sabor.lexicons.lexicon import LISTED, Entry
from sabor.lexicons.library import Library
from sabor.sounds.encoding import readable
from sabor.wordlist import Form, Wordlist

_BASIC_WORDS = 100  # the least borrowed ones, by which a language is placed among the others
_CLOSE_RELATIVE = 0.3  # closeness from which a language takes family and place from another
_DIALECT = 0.82  # and from which it lends as far as that one
_SAME_LANGUAGE = 0.72  # share of identical words from which it is taken to be that language
SLACK = 0.03  # closeness that is too little to measure
# So many relatives, of so many entries each, show by this quantile how close descent makes them.
_PEERS, _MEASURABLE, _UNTOUCHED = 4, 400, 0.35
_KEPT = 24  # donors, of some megabytes each
_ORDINARY = 4.0  # how usual a word of the list is, as the log10 of its uses in a billion words
_BY_REACH = 0.04  # the share of identical words that a step of reach is worth


class Vocabulary:
    """The distinct words of one language of the list, sorted, so that row order never matters."""

    def __init__(self, forms: Iterable[Form]) -> None:
        rows = defaultdict(list)
        for form in sorted(forms, key=lambda form: form.identity):
            if readable((word := Word.of(form)).tokens):
                rows[word].append(form)
        self.words = sorted(rows)
        self.forms = [rows[word] for word in self.words]

    def index(self) -> Index:
        return Index.of(
            [
                Entry(
                    form.form,
                    word.tokens,
                    glosses={word.meaning: LISTED} if word.meaning else {},
                    zipf=_ORDINARY,
                    gloss="" if form.concepticon_id else form.concept.lower().replace(",", ";"),
                )
                for word, (form, *_) in zip(self.words, self.forms, strict=True)
            ]
        )

    def cognate_sets(self) -> list[str]:
        return [forms[0].cognate_set for forms in self.forms]


def vocabularies_of(forms: Iterable[Form]) -> list[Vocabulary]:
    """One for each language that has a word to compare, in the order of their names."""
    groups = Wordlist(tuple(forms)).by_language.values()
    return [vocabulary for vocabulary in map(Vocabulary, groups) if vocabulary.words]


def library_for(lects: Sequence[Lect], wanted: Iterable[Donor]) -> Library:
    """With the dictionaries that these languages need, by their places and families."""
    places = {
        (x.latitude, x.longitude)
        for x in lects
        if x.latitude is not None and x.longitude is not None
    }
    families = {lect.lineage[0] for lect in lects if lect.lineage}
    return Library.of(fetching.needed(places, families), list(wanted))


class World:
    """Lexicons are numbered: the library's, the list's languages, and the user's further words.

    Their entries are numbered right through, in the same order. Where a language of the list has
    a dictionary too, `twin` leads from the one to the other, and they count as one donor.
    """

    def __init__(
        self,
        library: Library,
        vocabularies: Sequence[Vocabulary],
        odds: Sequence[np.ndarray],
        workers: Workers,
    ) -> None:
        """The list's languages come first, and have `odds`: each word's concept's, of a loan."""
        self.library, self.first_listed = library, len(library.donors)
        self.languages = range(self.first_listed, self.first_listed + len(odds))
        dictionaries = library.index(workers.jobs)
        self._parts = [vocabulary.index() for vocabulary in vocabularies]
        self.listed = Index.joined(self._parts)
        self.first_entry = np.append(
            dictionaries.first_entry[:-1], len(dictionaries) + self.listed.first_entry
        )
        sets = [name for vocabulary in vocabularies for name in vocabulary.cognate_sets()]
        self.cognate_set = np.unique(["", *sets], return_inverse=True)[1][1:]  # 0 for none
        own = [Lect.of_forms([forms[0] for forms in each.forms]) for each in vocabularies]
        self.lects = Lects([*map(Lect.of_donor, library.donors), *own])
        self.is_listed = np.arange(len(self.lects)) >= self.first_listed

        def task(number: int) -> tuple:
            words = vocabularies[number - self.first_listed].words
            known = (
                odds[number - self.first_listed]
                if number in self.languages
                else np.zeros(len(words))
            )
            other = np.array([word.meaning not in BASIC for word in words])
            basic = np.sort(np.lexsort([known, other])[:_BASIC_WORDS])
            return self, number, basic, [words[i] for i in basic], known[basic]

        numbers = range(self.first_listed, len(self.lects))
        found = [each for _, each in workers.map(World._likeness, numbers, task, "Placing")]
        closeness, shared, identical = map(np.array, zip(*found, strict=True))
        self.closeness = self._table(closeness)
        self.twin = self._twins(identical[:, : self.first_listed])
        placed = Lects([self._placed(number) for number in range(len(self.lects))])
        families = zip(placed.all, clusters(placed, shared), strict=True)
        self.lects = Lects([replace(lect, family=family) for lect, family in families])
        self.sway = sway(self.lects, [self.lects[twin].name for twin in self.twin])

    @staticmethod
    def prepare(library: Library, jobs: int) -> None:
        """Build what the cache lacks, so that workers do not each build it."""
        library.index(jobs)
        dictionaries_closeness(library)

    def _likeness(
        self, number: int, places: np.ndarray, basic: list[Word], odds: np.ndarray
    ) -> Likeness:
        spellings = self.part(number).spelling[places]
        return likeness(self.lects[number], basic, odds, self.indexes, self.lects, spellings)

    def _table(self, closeness: np.ndarray) -> np.ndarray:
        first = self.first_listed
        table = np.zeros((len(self.lects),) * 2, np.float32)
        table[:first, :first] = dictionaries_closeness(self.library)
        table[first:], table[:first, first:] = closeness, closeness[:, :first].T
        return (table + table.T) / 2

    def _twins(self, identical: np.ndarray) -> np.ndarray:
        """By name, or else by the words. Of several varieties, the likest has the dictionary."""
        twin, claims = np.arange(len(self.lects)), []
        place = {donor: number for number, donor in enumerate(self.library.donors)}
        first_called: dict[str, int] = {}
        for number, alike in enumerate(identical, self.first_listed):
            lect = self.lects[number]
            names = (lect.name, *lect.lineage[-1:])
            donors = [place[d] for name in names for d in named(name)[:1] if d in place]
            donors = [d for d in donors if lect.until >= self.lects[d].since]
            if number not in self.languages:
                earlier = (n for name, n in first_called.items() if same_language(name, lect.name))
                twin[number] = next(iter(donors), next(earlier, number))
            elif donors:
                exact = fold(self.lects[donors[0]].name) == fold(lect.name)
                claims.append((2 * exact + 1 + alike[donors[0]], number, donors[0]))
            elif alike.max() > _SAME_LANGUAGE:
                # A dictionary's small sisters agree with it in basic words nearly as well.
                best = int(np.argmax(alike + _BY_REACH * self.lects.reach[: len(alike)]))
                claims.append((alike[best], number, best))
            first_called.setdefault(lect.name, number)
        for donor, number in {donor: number for _, number, donor in sorted(claims)}.items():
            twin[number] = donor
        return twin[twin]

    def _placed(self, number: int) -> Lect:
        lect = self.lects[number]
        if number < self.first_listed:
            return lect
        if self.twin[number] != number:
            same = self.lects[self.twin[number]]
            lect = replace(lect.placed_like(same).dated_like(same), language=same.language)
        # A dialect, as Attic is of Ancient Greek, has the age of its language.
        wholes = [
            donor
            for donor in self.lects.all[: self.first_listed]
            if donor.lineage[-1] in lect.lineage[-2:-1] and donor.lineage[-1] != donor.ancestor_of
        ]
        if wholes:
            lect = lect.dated_like(max(wholes, key=lambda whole: whole.until))
        known = (self.lects.top != "") & (self.lects.relation(lect) != UNRELATED)
        closeness = np.where(known, self.closeness[number], 0)
        closeness[number] = 0
        nearest = int(closeness.argmax())
        if closeness[nearest] > _DIALECT:
            lect = replace(lect, reach=self.lects[nearest].reach)
        return (
            lect.placed_like(self.lects[nearest]) if closeness[nearest] > _CLOSE_RELATIVE else lect
        )

    @property
    def indexes(self) -> list[Index]:
        return [self.library.index(), self.listed]

    @cached_property
    def sizes(self) -> np.ndarray:
        """By lexicon, its entries with those of its twins."""
        return np.bincount(self.twin, np.diff(self.first_entry), len(self.twin))

    def lead_over_peers(self, number: int) -> np.ndarray:
        """By lexicon, how much closer it is than the others that branched off with it, in logs.

        Those are all equally close by descent, so a lead shows that words were borrowed.
        """
        lects, closeness = self.lects, self.closeness[number] + SLACK
        depth = lects.shared_depth(lects[number]) * lects.is_placed * lects.is_placed[number]
        measured = (self.sizes > _MEASURABLE) & (np.arange(len(lects)) != number)
        lead = np.zeros(len(lects))
        # A lineage may be known only in part, and then says nothing of those within its last group.
        for level in np.unique(depth[(depth > 0) & (depth < len(lects[number].lineage))]):
            branch = depth == level
            if len(peers := closeness[branch & measured]) >= _PEERS:
                lead[branch] = np.log(closeness[branch] / np.quantile(peers, _UNTOUCHED))
        return lead

    def lexicon_of(self, entries: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.first_entry, entries, side="right") - 1

    @cached_property
    def _donor_keys(self) -> np.ndarray:
        return np.array([donor_key(self.lects[twin].name) for twin in self.twin])

    @cached_property
    def recorded_lenders(self) -> np.ndarray:
        """For each of the etymologies' lenders, its dictionary or -1."""
        numbers = {donor.name: i for i, donor in enumerate(self.library.donors)}
        return np.array([numbers.get(lender.name, -1) for lender in etymologies().lenders])

    def record_keys(self, entries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By which the etymologies know them: the hashes of their languages and spellings."""
        dictionaries, listed = self.indexes
        place = entries - self.first_listed_entry
        given = listed.spelling.take(place, mode="clip")
        spellings = np.where(place < 0, dictionaries.spelling.take(entries, mode="clip"), given)
        return self._donor_keys[self.lexicon_of(entries)], spellings

    @property
    def first_listed_entry(self) -> int:
        """The entry of the list's first word."""
        return int(self.first_entry[self.first_listed])

    def part(self, number: int) -> Index:
        listed = number - self.first_listed
        return self._parts[listed] if listed >= 0 else self.library.lexicon(number)

    def donor(self, number: int) -> DonorIndex:
        """A lexicon with its twins. The last few are kept, since neighbours share their donors."""
        kept = self.__dict__.setdefault("_donors", {})
        if (found := kept.pop(number, None)) is None:
            parts = np.flatnonzero(self.twin == number).tolist()
            numbers = np.concatenate([np.arange(*self.first_entry[n : n + 2]) for n in parts])
            found = DonorIndex(list(map(self.part, parts)), numbers)
        kept[number] = found
        for oldest in list(kept)[:-_KEPT]:
            kept.pop(oldest, None)
        return found

    def forget_donors(self) -> None:
        self.__dict__.pop("_donors", None)
        self.library.forget_lexicons()

    def selection(self, entries: np.ndarray) -> DonorIndex:
        """Entries of any lexicons as if they were one donor's. They must be sorted."""
        first = self.first_listed_entry
        dictionaries, listed = self.indexes
        parts = [
            dictionaries.take(entries[entries < first]),
            listed.take(entries[entries >= first] - first),
        ]
        return DonorIndex([Index.joined(parts)], entries)

    def __getstate__(self) -> dict:
        return {name: value for name, value in vars(self).items() if name != "_donors"}

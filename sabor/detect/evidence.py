"""All that speaks for and against each word's origins, gathered language by language."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import expit

from sabor._util.parallel import Workers
from sabor.detect.borrower import Borrower
from sabor.detect.contacts import Links
from sabor.detect.diffusion import Diffusion, Precedents
from sabor.detect.features import (
    alignment_features,
    contact_features,
    irregularity,
    source_features,
)
from sabor.detect.matching import Contact
from sabor.detect.phonotactics import Phonotactics
from sabor.detect.recipient import Recipient, Word
from sabor.detect.record import Likes, Record
from sabor.detect.search import Search, Sources, search, sources_of
from sabor.detect.spread import Features, end_to_end
from sabor.detect.structure import structure
from sabor.detect.world import World

_HOPELESS = -3.0  # the score below which a donor's word is no source to weigh
# A donor may have lent a word that its lexicon lacks. From these shares of the loans, it is weighed
# for every word, and for those that sound like its other loans by so many nats.
_CHIEF, _MAIN, _ALIKE = 0.5, 0.08, 1.0
_AT_A_TIME = 2600  # words; enough to learn how loans are adapted, and about 200 MB to search


@dataclass(frozen=True)
class Evidence:
    """On one language."""

    words: Recipient
    phonotactics: Phonotactics
    of_words: Features
    sources: Sources
    of_pairs: Features  # by source
    links: Links
    headword: np.ndarray  # by word, its entry in its own dictionary if that has it


def gather(
    world: World,
    languages: Sequence[Sequence[Word]],
    odds: Sequence[np.ndarray],
    sounds: np.ndarray,
    named: Collection[Sequence[int]],
    workers: Workers,
) -> list[Evidence]:
    """Screen, look closely at the likely donors, then look again knowing what the others took."""
    # Relatives have their donors in common, and only the last few donors are kept at hand.
    order = sorted(range(len(languages)), key=lambda i: world.lects[world.languages[i]].lineage)
    samples = [(i, places) for i in order for places in _samples(languages[i])]

    def search_task(sample: tuple[int, np.ndarray]) -> tuple:
        i, places = sample
        words = [languages[i][place] for place in places]
        return world, world.languages[i], words, places, odds[i][places], sounds, named

    searches, by_donor = defaultdict(list), defaultdict(list)
    work = search if len(languages) > 1 else _search_alone
    for (i, _), found in workers.map(work, samples, search_task, "Searching"):
        searches[i].append(found)
        for lender in found.lenders:
            by_donor[lender.number].append(lender.diffusion)
    pooled = {number: Diffusion.pooled(parts) for number, parts in by_donor.items()}
    if not pooled:  # none is left for a second look
        world.forget_donors()

    def weigh_task(i: int) -> tuple:
        donors = {each.number: pooled[each.number] for s in searches[i] for each in s.lenders}
        return world, searches.pop(i), donors

    evidence = dict(workers.map(_reconsider, order, weigh_task, "Weighing"))
    world.forget_donors()
    return [evidence[i] for i in range(len(languages))]


def _samples(words: Sequence[Word]) -> list[np.ndarray]:
    """A long vocabulary is dealt out into fair samples of itself. Equal forms stay together."""
    count = -(-len(words) // _AT_A_TIME)
    # Read backwards, so that the samples do not follow the folds, which hash the same sounds.
    sample = np.array([zlib.crc32(" ".join(word.tokens[::-1]).encode()) % count for word in words])
    return [np.flatnonzero(sample == number) for number in np.unique(sample)]


def _search_alone(world: World, *task: Any) -> Search:
    """With no other language to hear of, the second look need not wait and hold the matches."""
    found = search(world, *task)
    own = {lender.number: lender.diffusion for lender in found.lenders}
    return replace(found, lenders=[], pairs=list(_pairs(world, found, own)))


def _pairs(
    world: World, found: Search, pooled: Mapping[int, Diffusion]
) -> Iterator[tuple[Sources, Features]]:
    yield from found.pairs
    if not found.lenders:
        return
    words = found.words
    borrower = Borrower(words, found.odds, found.sounds, world.indexes)
    for lender in found.lenders:
        donor = world.donor(lender.number)
        contact = Contact(borrower, donor)
        precedents = Precedents(
            pooled[lender.number], lender.diffusion, words, donor, lender.matches
        )
        matches = contact.step(precedents.pairs, lender.matches)
        borrowed = lender.features["borrowed share"]
        related = lender.number in found.relatives
        features = {
            **source_features(contact, matches),
            **alignment_features(contact, matches),
            **contact_features(contact, matches, precedents),
            "irregular": irregularity(contact, matches, borrowed) if related else 0 * borrowed,
            **lender.features,
        }
        least = np.where(features["foreign"] > _ALIKE, _MAIN, _CHIEF)
        word = np.flatnonzero((matches.total > _HOPELESS) | (lender.share >= least))
        sources = sources_of(contact, matches, word, np.full(len(word), lender.number))
        yield (
            sources._replace(earlier=lender.earlier[word]),
            {name: column[word].astype(np.float32) for name, column in features.items()},
        )


def _reconsider(world: World, searches: list[Search], pooled: Mapping[int, Diffusion]) -> Evidence:
    """Of one language. It empties `searches` as it goes, to free their memory."""
    order = np.argsort(np.concatenate([each.places for each in searches]))
    words, number = searches[0].words, searches[0].number
    likes = [each.likes._replace(word=each.places[each.likes.word]) for each in searches]
    headword = np.concatenate([each.headword for each in searches])[order]
    if len(searches) > 1:
        every = [w for s in searches for w in map(Word, s.words.tokens, s.words.meanings)]
        words = Recipient([every[place] for place in order])
    of_words = {n: c[order] for n, c in end_to_end([s.of_words for s in searches]).items()}
    parts = [
        each.links._replace(word=each.places[each.links.word].astype(np.int32)) for each in searches
    ]
    links, pairs, tables = Links(*map(np.concatenate, zip(*parts, strict=True))), [], []
    while searches:
        found = searches.pop(0)
        for some, features in _pairs(world, found, pooled):
            pairs.append(some._replace(word=found.places[some.word]))
            tables.append(features)
    sources, of_pairs = Sources(*map(np.concatenate, zip(*pairs, strict=True))), end_to_end(tables)

    loans, real = np.zeros(len(words)), expit(of_pairs["posterior"])
    np.maximum.at(loans, sources.word, of_pairs["borrowed share"] * real)
    phonotactics = Phonotactics(words)
    likes.append(Likes.among(world, words.meanings, sources.word, sources.entry, real))
    every_like = Likes(*map(np.concatenate, zip(*likes, strict=True)))
    record = Record(world, number, every_like, len(words))
    of_words |= end_to_end([structure(words, phonotactics, loans) | record.of_words()])
    of_pairs["from here"] = record.from_here(sources.word, sources.donor, real)
    return Evidence(words, phonotactics, of_words, sources, of_pairs, links, headword)

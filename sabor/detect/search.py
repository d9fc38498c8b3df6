"""One language against all lexicons: the screen, and then a close look at the likely donors."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sabor.detect.alignment import KEPT
from sabor.detect.choice import TAKEN, choose
from sabor.detect.contacts import Links, LoneMatches, Neighbourhood
from sabor.detect.creoles import parents_features
from sabor.detect.diffusion import Diffusion
from sabor.detect.features import alignment_features, source_features
from sabor.detect.inheritance import DOUBT, are_basic
from sabor.detect.matching import Contact, Matches, best_pairs, log_total
from sabor.detect.recipient import Recipient, Word
from sabor.detect.record import Likes
from sabor.detect.routes import earlier_entries
from sabor.detect.semantics import SAME
from sabor.detect.spread import Features, Spread, end_to_end
from sabor.detect.world import World
from sabor.lexicons.index import LONGEST
from sabor.sounds.encoding import starts_of

CLOSE = 0.15  # a runner-up's chance, as a share of the winner's
_WHOLE_SEARCH = 0.15  # the `Lender.share` from which all of a donor's words are searched
# With fewer loans of like meaning, a match of another meaning would be put down to chance.
_SOME_LOANS = 0.5
_RIVALS_LOANS = 20  # and with fewer than these, a named donor has no serious rival in this one
_SUSPECTS = 20  # words; so few may all be loans under other meanings
# The features that only a donor with a close look has.
_NO_CONTACT = (
    "foreign", "use elsewhere", "source elsewhere", "source here", "irregular",
    "close look",
)  # fmt: skip


class Sources(NamedTuple):
    """Pairs of a word and a donor, with the donor's word that fits best."""

    word: np.ndarray
    donor: np.ndarray  # a lexicon of the `World`
    entry: np.ndarray
    second: np.ndarray  # the entry of a close runner-up, or -1
    spelt: np.ndarray  # whether the source was read letter by letter
    stem: np.ndarray  # where it begins and ends among the word's phones
    said: np.ndarray  # [pair, the source's phone]: the word's phone that renders it, or -1
    earlier: np.ndarray  # the entry that the source seems to come from, or -1


@dataclass(frozen=True)
class Lender:
    number: int
    matches: Matches
    diffusion: Diffusion
    features: Features  # from the screen, by word
    earlier: np.ndarray
    share: float  # the loans that it adds, as a share of the most that any has added


@dataclass(frozen=True)
class Search:
    """What the screen and the close looks found. It holds no donor, and so is quick to send."""

    number: int
    words: Recipient
    places: np.ndarray
    odds: np.ndarray
    sounds: np.ndarray
    of_words: Features
    lenders: list[Lender]
    pairs: list[tuple[Sources, Features]]  # those that need no second look
    links: Links
    likes: Likes
    headword: np.ndarray
    relatives: Collection[int]


def search(
    world: World,
    number: int,
    distinct: Sequence[Word],
    places: np.ndarray,
    odds: np.ndarray,
    sounds: np.ndarray,
    named: Collection[Sequence[int]],
) -> Search:
    """`places` says which of the language's words these are."""
    near = Neighbourhood(world, number, distinct, places, odds, sounds, named)
    words, spread = near.words, Spread(near)
    # The named donor's own list is a lexicon, and is not judged.
    is_donor = bool(named) and all(world.twin[number] in group for group in named)
    chosen = [] if is_donor else choose(near, named)
    strays = near.lone_matches(chosen)
    pairs = [(np.arange(len(words)), np.full(len(words), donor)) for donor in chosen]
    screened = _in_parts(near, spread, pairs + [(stray.word, stray.donor) for stray in strays])
    asked_for = [main for main, *_ in named]
    lenders = list(_lenders(near, dict(zip(chosen, screened, strict=False)), asked_for))
    lone = list(_lone(near, strays, screened[len(chosen) :]))
    of_words = spread.of_words() | {
        "concept": odds,
        "basic": are_basic(words),
        **parents_features(near),
        "glossed": np.array([1 + m.isdecimal() if m else 0 for m in words.meanings]),
    }
    relatives = set(np.flatnonzero(near.related & near.asked.any(0)).tolist())
    elsewhere = near.links, Likes.screened(near), near.headword, relatives
    return Search(number, words, places, odds, sounds, of_words, lenders, lone, *elsewhere)


def _lenders(
    near: Neighbourhood, chosen: Mapping[int, Features], named: Collection[int]
) -> Iterator[Lender]:
    """A close look at each. It goes as far as the loans that the donor adds to those before it."""
    words, left, most = near.words, near.words.share.copy(), 0.0
    for number, features in chosen.items():
        contact = Contact(near.borrower, near.world.donor(number))
        matches = contact.by_meaning(near.meanings)
        loans = matches.loan * features["borrowed share"]
        added = float(left @ loans)
        left, most = left * (1 - TAKEN * loans), max(most, added)
        is_rival = bool(named) and number not in named
        worth = added > (_RIVALS_LOANS if is_rival else _SOME_LOANS) or len(words) < _SUSPECTS
        if worth and (number in named or added >= _WHOLE_SEARCH * most):
            matches = contact.widened(matches, near.meanings)
        if number in named or matches.total.max() > 0:
            matches = matches.shortlist()
            pairs = np.arange(len(words)), np.full(len(words), number)
            yield Lender(
                number,
                matches,
                Diffusion.of(words, contact.donor, matches),
                features | {"close look": np.ones(len(words), np.float32)},
                earlier_entries(near, *pairs, features),
                1.0 if number in named or added >= most else added / most,
            )


def _in_parts(
    near: Neighbourhood, spread: Spread, parts: Sequence[tuple[np.ndarray, np.ndarray]]
) -> list[Features]:
    """What the screen says of several sets of words and donors. It is quicker to ask only once."""
    word, donor = map(np.concatenate, zip(*parts, strict=True))
    table = end_to_end([_from_screen(near, spread, word, donor)])
    cuts = starts_of([len(words) for words, _ in parts])
    return [{name: column[a:b] for name, column in table.items()} for a, b in pairwise(cuts)]


def _from_screen(
    near: Neighbourhood, spread: Spread, word: np.ndarray, donor: np.ndarray
) -> Features:
    world, lects = near.world, near.world.lects
    own_reach = lects.reach[[near.number, world.twin[near.number]]].max()
    # A stranger may have the word from a relative of ours, as Tagalog has karne from Spanish.
    relatives_reach = ((near.cognates > 0.5) * lects.reach.astype(np.int8)).max(1)
    lenders = np.flatnonzero(world.sway[np.unique(donor)].any(0))
    return spread.of_pairs(word, donor) | {
        "screen": near.score[word, donor].clip(-6),
        "closeness": near.closeness[donor],
        "closer than its peers": world.lead_over_peers(near.number)[donor],
        "relation": near.relation[donor],
        "contact prior": np.log(near.contact[donor]),
        "sway": near.sway[donor],
        "lead in sway": near.lead[donor],
        # A third language has the word too, and is one from which the donor borrows.
        "lent to it": np.max(
            (near.match[:, lenders] > 0.5)[word] * world.sway[:, lenders][donor], axis=1, initial=0
        ),
        "reach": lects.reach[donor],
        "lead in reach": lects.reach[donor]
        - np.maximum(own_reach, relatives_reach[word] * ~near.related[donor]),
        "ancient": np.isfinite(lects.until[donor]),
        "ancestor": lects.ancestors(near.lect)[donor],
    }


def _lone(
    near: Neighbourhood, sets: Sequence[LoneMatches], screened: Sequence[Features]
) -> Iterator[tuple[Sources, Features]]:
    """Each set of matches, aligned by the channel's prior."""
    entries = np.unique(np.concatenate([[0], *(each.entry for each in sets)]))  # never empty
    contact = Contact(near.borrower, near.world.selection(entries))
    for (word, number, entry, prior), known in zip(sets, screened, strict=True):
        if not len(word) and known is not screened[0]:  # one table is needed, even if it is empty
            continue
        place, tier = np.searchsorted(entries, entry), np.full(len(word), SAME)
        matches = contact.learn(contact.donor.readings_of(word, place, prior, tier), 1)
        features = source_features(contact, matches) | alignment_features(contact, matches)
        features = {name: column[word] for name, column in features.items()} | known
        features |= dict.fromkeys(_NO_CONTACT, np.zeros(len(word)))
        expected = np.log(near.relations.loan[word, number])
        features["posterior"] = features["total"] + expected - DOUBT
        earlier = earlier_entries(near, word, number, features)
        yield sources_of(contact, matches, word, number)._replace(earlier=earlier), features


def sources_of(contact: Contact, matches: Matches, word: np.ndarray, number: np.ndarray) -> Sources:
    donor, found, pairs = contact.donor, matches.alignments, matches.pairs
    entries = donor.entry[pairs.reading]
    best = entries[matches.best]
    other = entries != best[pairs.word]
    score = np.where(other, matches.score, -np.inf)
    second = best_pairs(pairs.word, score)
    close = score[second] - log_total(pairs.word[~other], matches.score[~other], len(best))
    said, kept = np.full((len(best), LONGEST), -1, np.int16), found.step == KEPT
    said[found.word[kept], found.heard[kept]] = found.said[kept]
    return Sources(
        word,
        number,
        donor.numbers[donor.owner[matches.reading]][word],
        np.where(close > np.log(CLOSE), donor.numbers[entries[second]], -1)[word],
        donor.spelt[matches.reading][word],
        np.column_stack([found.begin, found.end])[word],
        said[word],
        np.full(len(word), -1),
    )

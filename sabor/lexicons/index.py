"""Lexicons as arrays: their words' sounds, ready to align, and the keys that lead to them."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sabor.learn.ngrams import NgramModel, histories
from sabor.lexicons.keys import GLOSS, SENSE, SKELETON, consonant_classes, key, kind_of, skeletons
from sabor.lexicons.lexicon import Entry
from sabor.lexicons.outlines import outlines
from sabor.lexicons.postings import Postings, any_shares, postings, usualness
from sabor.sounds.encoding import Encoded, coded, encode, readable, spans, starts_of
from sabor.sounds.features import describe
from sabor.wordlist import Segments

EDGE, VOWEL, NASAL, CONSONANT = range(4)
KINDS = 4
_AT_A_TIME = 100_000  # entries
LONGEST = 24  # phones of a reading; what follows is never needed to tell a source
# The least share of a word that the screen tries: for a meaning, and by its shape alone.
_SCREENED, _SCREENED_BY_SHAPE = 0.03, 1e-5
# Chosen, not fitted: how many counts a shorter context weighs in a lexicon's model of its own
# sounds, and what is added to their spread, which is next to none in a tiny lexicon.
_SMOOTHING, _LEAST_SPREAD = 20.0, 0.05
_BY_ENTRY = ("zipf", "lemma", "any_share", "strangeness", "spelling", "outline")
_BY_ALLOPHONE = ("phone", "before", "after", "mark")
_CUTS = ("first_entry", "text_starts", "first_reading", "starts")


class Word(NamedTuple):
    """What a report shows of an entry."""

    spelling: str
    romanised: str
    gloss: str
    spoken: Segments
    spelt: Segments


class Items(NamedTuple):
    """The entries of the postings, each as far as the screen needs it.

    They lie in the postings' order, which spares the screen a jump through memory for each.
    """

    lexicon: np.ndarray
    outline: np.ndarray
    lengths: np.ndarray  # [item, reading]; 0 where there is no second one
    starts: np.ndarray  # of each item's readings in `phones`
    phones: np.ndarray


@dataclass(frozen=True, eq=False)
class Index:
    """One lexicon, or several end to end.

    An entry has one or two readings, and a reading is a row of *allophones*. These are phones in
    their places, since s may survive borrowing before a vowel and not in a cluster.
    """

    first_entry: np.ndarray  # by lexicon, and one more
    zipf: np.ndarray  # by entry
    lemma: np.ndarray
    any_share: np.ndarray  # the chance that it is the source of a loan of unknown meaning
    strangeness: np.ndarray  # of its sounds in its own lexicon, in standard deviations
    spelling: np.ndarray  # a hash
    outline: np.ndarray  # of its consonants, in either reading
    text_starts: np.ndarray
    text: np.ndarray
    first_reading: np.ndarray
    spelt: np.ndarray  # by reading: whether it is the second one
    starts: np.ndarray
    codes: np.ndarray  # by place
    phone: np.ndarray  # by allophone, sorted by phone
    before: np.ndarray  # the kind of sound before it
    after: np.ndarray
    mark: np.ndarray
    phones: tuple[str, ...]
    marks: tuple[str, ...]
    postings: Postings

    def __len__(self) -> int:
        return len(self.zipf)

    @cached_property
    def kind(self) -> np.ndarray:
        """By phone."""
        return _kinds(self.phones)

    @cached_property
    def lexicon(self) -> np.ndarray:
        """By entry."""
        sizes = np.diff(self.first_entry)
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

    @cached_property
    def items(self) -> Items:
        entry, sizes = self.postings.entry, np.diff(self.starts, append=self.starts[-1])
        first = self.first_reading[entry]
        second = sizes[first + 1] * (self.first_reading[entry + 1] - first > 1)
        lengths = np.column_stack([sizes[first], second]).astype(np.uint8)
        starts = starts_of(lengths.sum(1)).astype(np.int32)
        cuts, phone = self.starts[self.first_reading], self.phone.astype(np.uint16)
        # In parts, since the places of all at once would take most of a gigabyte.
        parts = np.array_split(entry, len(entry) // _AT_A_TIME + 1)
        phones = np.concatenate([phone[self.codes[spans(cuts, part)[1]]] for part in parts])
        return Items(self.lexicon[entry], self.outline[entry], lengths, starts, phones)

    def word(self, entry: int) -> Word:
        text = self.text[self.text_starts[entry] : self.text_starts[entry + 1]].tobytes()
        spelling, romanised, gloss, spoken, spelt = text.decode().split("\0")
        return Word(spelling, romanised, gloss, tuple(spoken.split()), tuple(spelt.split()))

    def entries_for(self, meaning: str) -> np.ndarray:
        """The entries that are attested with a meaning; of one lexicon, the likeliest first."""
        keys, starts, entry, _ = self.postings
        first, last = np.searchsorted(keys, key(GLOSS, meaning) + np.arange(2))
        return entry[starts[first] : starts[last]]

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Index":
        """Every entry must be `readable`."""
        second = [e.spelt != e.spoken and readable(e.spelt) for e in entries]
        readings = [
            reading
            for entry, twofold in zip(entries, second, strict=True)
            for reading in (entry.spoken, entry.spelt)[: 1 + twofold]
        ]
        first_reading = starts_of(1 + np.array(second, np.int64))
        sounds = _cut_short(encode(readings))
        zipf = np.array([entry.zipf for entry in entries], np.float32)
        lemma = np.array([entry.lemma for entry in entries], bool)
        share = any_shares(zipf, lemma, np.array([bool(e.glosses) for e in entries], bool))
        skeleton = skeletons(sounds.phones, sounds.phone, sounds.starts)[first_reading[:-1]]
        outline = outlines(consonant_classes(sounds.phones), sounds.phone, sounds.starts)
        texts = list(map(_text, entries))
        codes, phone, before, after, mark = _allophones(sounds)
        return cls(
            first_entry=np.array([0, len(entries)]),
            zipf=zipf,
            lemma=lemma,
            any_share=share.astype(np.float32),
            strangeness=_strangeness(sounds, first_reading[:-1]),
            spelling=np.array([spelling_hash(entry.word) for entry in entries], np.uint32),
            outline=np.bitwise_or.reduceat(outline, first_reading[:-1]),
            text_starts=starts_of(list(map(len, texts))),
            text=np.frombuffer(b"".join(texts), np.uint8),
            first_reading=first_reading,
            spelt=~np.isin(np.arange(len(readings)), first_reading),
            starts=sounds.starts,
            codes=codes,
            phone=phone,
            before=before,
            after=after,
            mark=mark,
            phones=sounds.phones,
            marks=sounds.marks,
            postings=postings(entries, usualness(zipf, lemma), skeleton, share),
        )

    @classmethod
    def joined(cls, parts: Sequence["Index"]) -> "Index":
        if len(parts) == 1:
            return parts[0]

        def every(name: str) -> np.ndarray:
            return np.concatenate([getattr(part, name) for part in parts])

        def end_to_end(name: str) -> np.ndarray:
            return starts_of(np.concatenate([np.diff(getattr(part, name)) for part in parts]))

        inventory, phone = coded([part.phones[i] for part in parts for i in part.phone.tolist()])
        marks, mark = coded([part.marks[i] for part in parts for i in part.mark.tolist()])
        code, *allophones = _distinct(phone, every("before"), every("after"), mark)
        own_codes = np.split(code, np.cumsum([len(part.phone) for part in parts]))
        offsets = starts_of(list(map(len, parts)))
        codes = [own[part.codes] for own, part in zip(own_codes, parts, strict=False)]
        entries = [part.postings.entry + at for part, at in zip(parts, offsets, strict=False)]
        return cls(
            **{name: every(name) for name in (*_BY_ENTRY, "text", "spelt")},
            **{name: end_to_end(name) for name in _CUTS},
            **dict(zip(_BY_ALLOPHONE, allophones, strict=True)),
            codes=np.concatenate(codes),
            phones=inventory,
            marks=marks,
            postings=Postings.of(
                np.concatenate([part.postings.key_of_item for part in parts]),
                np.concatenate(entries),
                np.concatenate([part.postings.share for part in parts]),
            ),
        )

    def take(self, entries: np.ndarray) -> "Index":
        """A lexicon of these entries' sounds alone, with no text and no keys."""
        readings = spans(self.first_reading, entries)[1]
        used, codes = np.unique(self.codes[spans(self.starts, readings)[1]], return_inverse=True)
        none = np.zeros(0, np.int64)
        return replace(
            self,
            first_entry=np.array([0, len(entries)]),
            **{name: getattr(self, name)[entries] for name in _BY_ENTRY},
            text_starts=np.zeros(len(entries) + 1, np.int64),
            text=self.text[:0],
            first_reading=starts_of(self.first_reading[entries + 1] - self.first_reading[entries]),
            spelt=self.spelt[readings],
            starts=starts_of(self.starts[readings + 1] - self.starts[readings]),
            codes=codes.astype(np.int32),
            **{name: getattr(self, name)[used] for name in _BY_ALLOPHONE},
            postings=Postings.of(none, none, none),
        )

    def for_screen(self) -> "Index":
        """Without the keys of the unlikely words, which only a close look needs."""
        keys, (_, _, entry, share) = self.postings.key_of_item, self.postings
        least = np.where(kind_of(keys) == SKELETON, _SCREENED_BY_SHAPE, _SCREENED)
        kept = (share >= least) & (kind_of(keys) != SENSE)
        return replace(self, postings=Postings.of(keys[kept], entry[kept], share[kept]))

    def arrays(self) -> dict[str, Any]:
        """All that is stored. Of several lexicons, that includes what the screen goes through."""
        arrays = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "postings"}
        tables = {"postings": self.postings._asdict()}
        if len(self.first_entry) > 2:
            tables["items"] = self.items._asdict()
        return arrays | {f"{t} {n}": array for t in tables for n, array in tables[t].items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Index":
        stored: dict[str, Any] = {f.name: arrays.get(f.name) for f in fields(cls)}
        stored |= {name: tuple(arrays[name].tolist()) for name in ("phones", "marks")}
        stored["postings"] = Postings(*(arrays[f"postings {name}"] for name in Postings._fields))
        if any(value is None for value in stored.values()):
            raise ValueError("an array is missing")
        index = cls(**stored)
        if len(index.first_entry) > 2:
            vars(index)["items"] = Items(*(arrays[f"items {name}"] for name in Items._fields))
        return index


def spelling_hash(word: str) -> int:
    return zlib.crc32(word.lower().encode(errors="replace"))


def _text(entry: Entry) -> bytes:
    parts = entry.word, entry.romanised, entry.gloss, " ".join(entry.spoken), " ".join(entry.spelt)
    text = "\0".join(parts)
    if text.count("\0") >= len(parts):
        text = "\0".join(part.replace("\0", " ") for part in parts)
    return text.encode(errors="replace")


def _kinds(inventory: Sequence[str]) -> np.ndarray:
    kinds = {"": VOWEL, "nasal": NASAL}
    return np.array([kinds.get(describe(p).manner, CONSONANT) for p in inventory], np.int64)


def _cut_short(sounds: Encoded) -> Encoded:
    sizes = np.diff(sounds.starts)
    kept = np.arange(len(sounds.phone)) - np.repeat(sounds.starts[:-1], sizes) < LONGEST
    starts = starts_of(np.minimum(sizes, LONGEST))
    phone, mark, joint = sounds.phone[kept], sounds.mark[kept], sounds.joint[kept]
    return replace(sounds, phone=phone, mark=mark, joint=joint, starts=starts)


def _distinct(*columns: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each row's number among the different rows, and then the columns of those."""
    shape = [column.max(initial=0) + 1 for column in columns]
    keys = np.ravel_multi_index(columns, shape)
    seen = np.bincount(keys) > 0
    numbers = (np.cumsum(seen) - 1).astype(np.int32)[keys]
    return numbers, *map(np.ascontiguousarray, np.unravel_index(np.flatnonzero(seen), shape))


def _allophones(sounds: Encoded) -> tuple[np.ndarray, ...]:
    """The allophone at each place, and then the columns `_BY_ALLOPHONE`."""
    kind = _kinds(sounds.phones)[sounds.phone]
    before, after = np.roll(kind, 1), np.roll(kind, -1)
    before[sounds.starts[:-1]] = after[sounds.starts[1:] - 1] = EDGE
    after[after == NASAL] = CONSONANT
    return _distinct(sounds.phone, before, after, sounds.mark)


def _strangeness(sounds: Encoded, readings: np.ndarray) -> np.ndarray:
    """How unlike the others each reading is, by a bigram model of them all."""
    if not len(readings):
        return np.zeros(0, np.float32)
    sizes = np.diff(sounds.starts)[readings]
    phone = sounds.phone[spans(sounds.starts, readings)[1]]
    symbols, starts = np.insert(phone, np.cumsum(sizes), len(sounds.phones)), starts_of(sizes + 1)
    model = NgramModel(symbols, starts, histories(symbols, starts, 2), _SMOOTHING)
    entropy = -model.log_likelihoods(np.ones(len(sizes))) / (sizes + 1)
    return ((entropy - entropy.mean()) / (entropy.std() + _LEAST_SPREAD)).astype(np.float32)

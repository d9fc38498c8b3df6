"""The donors' lexicons at hand, each built once into an index in the cache."""

import os
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path

from sabor._util.files import cache_dir
from sabor._util.garbage import rare_collections
from sabor._util.parallel import Workers
from sabor._util.progress import announce
from sabor._util.wording import listed
from sabor.lexicons import fetching
from sabor.lexicons.donors import Donor, all_donors
from sabor.lexicons.entries import entries, recipe
from sabor.lexicons.index import Index
from sabor.lexicons.storage import KEPT, cached
from sabor.sounds import encoding

_FEW = 4  # lexicons to build, for which it does not pay to start processes
# What an index is made with, besides `entries.code_files`.
_INDEX_MODULES = (
    "lexicons/index", "lexicons/keys", "lexicons/outlines", "lexicons/postings",
    "sounds/encoding", "sounds/features", "learn/codes", "learn/ngrams",
)  # fmt: skip

Source = tuple[Donor, bool]  # whether with its dictionaries, or from dependencies alone


@dataclass(frozen=True)
class Library:
    """It holds no words itself, so it is quick to send to a worker."""

    sources: tuple[Source, ...]
    lacking: tuple[Donor, ...] = ()  # whose dictionaries were wanted and could not be had

    @classmethod
    def of(cls, needed: Collection[Donor] = (), named: Collection[Donor] = ()) -> "Library":
        """With the dictionaries of these donors, fetched if need be, or all if all are at hand.

        What else an earlier run happened to fetch is left out, so that it changes no result.
        """
        every, wanted = all_donors(), {*needed, *named}
        if all(map(fetching.at_hand, every)):
            return cls(tuple((donor, True) for donor in every))
        lacking = fetching.get([donor for donor in every if donor in wanted])
        had = wanted.difference(lacking)
        usable = (d for d in every if d in had or _stands_in(d) or (d in named and d.built_in))
        return cls(tuple((d, d in had or not d.files) for d in usable), tuple(lacking))

    @classmethod
    def offline(cls) -> "Library":
        """As on a new machine with no network."""
        return cls(tuple((d, not d.files) for d in all_donors() if _stands_in(d)))

    @cached_property
    def donors(self) -> tuple[Donor, ...]:
        return tuple(donor for donor, _ in self.sources)

    @property
    def has_dictionaries(self) -> bool:
        return any(full and donor.files for donor, full in self.sources)

    @cached_property
    def fingerprint(self) -> str:
        return f"{zlib.crc32(' '.join(map(_file_name, self.sources)).encode()):08x}"

    def notices(self) -> list[str]:
        if not self.lacking:
            return []
        names = [donor.name for donor in sorted(self.lacking, key=lambda d: d.reach == "local")]
        return [
            f"the dictionaries of {listed(names, 6)} could not be had, so loans from these may be "
            f"missed or have no source: {fetching.obstacle()}"
        ]

    def lexicon(self, number: int) -> Index:
        return _lexicon(self.sources[number])

    def forget_lexicons(self) -> None:
        """Free the memory of those that were used last."""
        _lexicon.cache_clear()

    def index(self, jobs: int = 1) -> Index:
        """All lexicons in one, for the screen. The first use builds them."""
        name = f"all-{self.fingerprint}"
        if name not in _joined:
            if len(_joined) >= KEPT:
                _joined.clear()
            _joined[name] = cached(name, lambda: _join(self.sources, jobs))
        return _joined[name]


_joined: dict[str, Index] = {}


def _stands_in(donor: Donor) -> bool:
    """Whether its lexicon from dependencies is worth building: it has glosses, or lends widely."""
    return donor.built_in and bool(donor.pysem or donor.reach != "local" or not donor.files)


def _index_files() -> list[Path]:
    return [Path(__file__).parents[1] / f"{module}.py" for module in _INDEX_MODULES]


@cache
def _code() -> int:
    """Changes with the code that turns entries into an index, and with linse's names of sounds."""
    code = b"".join(path.read_bytes() for path in _index_files())
    return zlib.crc32(code + version("linse").encode())


def _file_name(source: Source) -> str:
    donor, full = source
    made_from = zlib.crc32(recipe(donor, dictionaries=full).encode(), _code())
    return f"{zlib.crc32(donor.name.encode()):08x}{'' if full else 'b'}-{made_from:08x}.npz"


@lru_cache(maxsize=48)
def _lexicon(source: Source) -> Index:
    @rare_collections()  # until the entries are gone, or they would all be searched at the end
    def make() -> Index:
        found = entries(source[0], dictionaries=source[1])
        return Index.of([entry for entry in found if encoding.readable(entry.spoken)])

    return cached(_file_name(source), make)


def _for_screen(source: Source, parent: int) -> Index:
    if os.getpid() == parent:
        return _lexicon(source).for_screen()
    # joblib searches a worker for garbage every second, and replaces one that has grown.
    with rare_collections(final=True):
        return _lexicon.__wrapped__(source).for_screen()


def _join(sources: Sequence[Source], jobs: int) -> Index:
    unbuilt = len(sources)
    with suppress(OSError):
        unbuilt = sum(not (cache_dir("indexes") / _file_name(each)).exists() for each in sources)
    if unbuilt > _FEW:
        announce(f"Indexing {unbuilt} lexicons. This may take a minute or two, and is done once.")
    workers = Workers(jobs if unbuilt > _FEW else 1, processes=True)
    parts = workers.map(
        _for_screen, sources, lambda one: (one, os.getpid()), "Indexing the lexicons"
    )
    return Index.joined([part for _, part in parts])

"""The donors in words, for `sabor donors`."""

from collections.abc import Iterator, Sequence

from sabor._util.wording import counted, megabytes
from sabor.catalogs.meanings import id_of
from sabor.lexicons import fetching
from sabor.lexicons.donors import Donor
from sabor.lexicons.lexicon import Entry

_SAMPLES = ("WATER", "HORSE", "SALT", "KNIFE", "BOOK", "BUY", "FIRE", "HAND", "HOUSE", "SUN")
_SHOWN = 5
_REACH = {"world": "all over the world", "wide": "far from home", "local": "to its neighbours"}


def period(donor: Donor) -> str:
    def year(number: int) -> str:
        return f"{-number} BCE" if number < 0 else str(number)

    return "living" if donor.until is None else f"about {year(donor.since)} to {year(donor.until)}"


def _state(donor: Donor) -> str:
    if not donor.files:
        return "built in"
    if fetching.at_hand(donor):
        return "at hand"
    return "not fetched; in part built in" if donor.built_in else "not fetched"


def table(donors: Sequence[Donor]) -> str:
    from tabulate import tabulate

    rows = [
        (d.name, period(d), d.reach, d.files and megabytes(fetching.download_size(d)), _state(d))
        for d in donors
    ]
    cells = [[cell or "" for cell in row] for row in rows]
    return tabulate(cells, ("Donor", "Period", "Reach", "Size", "Dictionary"))


def _samples(entries: Sequence[Entry]) -> list[Entry]:
    """The usual words for a few everyday concepts, or else the commonest words."""
    found = []
    for concept in map(id_of, _SAMPLES):
        if having := [entry for entry in entries if concept in entry.glosses]:
            found.append(max(having, key=lambda entry: (entry.glosses[concept], entry.zipf)))
    found += sorted(entries, key=lambda entry: -entry.zipf)[:_SHOWN]
    return list({entry.word: entry for entry in found}.values())[:_SHOWN]


def portrait(donor: Donor, entries: Sequence[Entry], *, dictionaries: bool) -> Iterator[str]:
    """Lines on one donor. `dictionaries` says whether its `entries` were made with them."""
    yield f"{donor.name} ({donor.glottocode}), {period(donor)}"
    if donor.reconstructed:
        yield "  Its words are reconstructed."
    yield f"  Lends: {_REACH[donor.reach]}"
    if donor.covers:
        yield f"  Also tried for: {', '.join(donor.covers)}"
    mapped = sum(bool(entry.glosses) for entry in entries)
    yield f"  Size: {counted(len(entries), 'word')}, {mapped:,} with a concept of Concepticon"
    if donor.files:
        yield f"  Dictionary: {megabytes(fetching.download_size(donor))}, {_state(donor)}"
    for credit in donor.credits(dictionaries=dictionaries or not entries):
        yield f"  Source: {credit}"
    for entry in _samples(entries):
        gloss = entry.gloss.partition(";")[0]
        parts = (entry.word, entry.romanised, f"[{' '.join(entry.spoken)}]", gloss and f"'{gloss}'")
        yield "    " + "  ".join(filter(None, parts))

"""The donors in words, for `sabor donors`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sabor._util.wording import counted, megabytes
from sabor.catalogs.meanings import id_of
from sabor.lexicons import fetching
from sabor.lexicons.donors import Donor

if TYPE_CHECKING:  # the table of all donors needs no NumPy
    from sabor.lexicons.index import Index, Word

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


def _size(donor: Donor) -> str:
    return megabytes(fetching.download_size(donor)) if donor.files else ""


def table(donors: Sequence[Donor]) -> str:
    from tabulate import tabulate

    rows = [(d.name, period(d), d.reach, _size(d), _state(d)) for d in donors]
    return tabulate(rows, ("Donor", "Period", "Reach", "Size", "Dictionary"))


def _samples(lexicon: "Index") -> list["Word"]:
    """The usual words for a few everyday concepts, or else the commonest words."""
    entries = [entry for concept in _SAMPLES for entry in lexicon.entries_for(id_of(concept))[:1]]
    entries += (-lexicon.zipf).argsort(kind="stable")[:_SHOWN].tolist()
    return list({word.spelling: word for word in map(lexicon.word, entries)}.values())[:_SHOWN]


def portrait(donor: Donor) -> Iterator[str]:
    """Lines on one donor, with its dictionaries if they are at hand."""
    from sabor.lexicons.keys import GLOSS, kind_of
    from sabor.lexicons.library import Library

    dictionaries = fetching.at_hand(donor)
    lexicon = Library(((donor, dictionaries),)).lexicon(0)
    yield f"{donor.name} ({donor.glottocode}), {period(donor)}"
    if donor.reconstructed:
        yield "  Its words are reconstructed."
    yield f"  Lends: {_REACH[donor.reach]}"
    if donor.covers:
        yield f"  Also tried for: {', '.join(donor.covers)}"
    mapped = len(
        set(lexicon.postings.entry[kind_of(lexicon.postings.key_of_item) == GLOSS].tolist())
    )
    yield f"  Size: {counted(len(lexicon), 'word')}, {mapped:,} with a concept of Concepticon"
    if donor.files:
        yield f"  Dictionary: {_size(donor)}, {_state(donor)}"
    for credit in donor.credits(dictionaries=dictionaries or not len(lexicon)):
        yield f"  Source: {credit}"
    for word in _samples(lexicon):
        gloss = word.gloss.partition(";")[0]
        parts = (
            word.spelling,
            word.romanised,
            f"[{' '.join(word.spoken)}]",
            gloss and f"'{gloss}'",
        )
        yield "    " + "  ".join(filter(None, parts))

"""From the names that users give donors to lexicons."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from sabor._util.wording import listed
from sabor.catalogs.languages import fold, lookup, same_language
from sabor.detect.world import World
from sabor.errors import SaborError
from sabor.lexicons.donors import all_donors, named
from sabor.lexicons.names import donors_in
from sabor.wordlist import Form

_VARIETY = 0.4  # closeness, below which a like name is taken for an accident
_SHOWN = 12


def among(name: str, languages: Collection[Form]) -> list[str]:
    """The languages that a name or code means, from a word of each. An exact name stands alone."""
    if exact := [form.language for form in languages if fold(form.language) == fold(name)]:
        return exact
    code = known.glottocode if (known := lookup(name)) else name.lower()
    return [
        form.language
        for form in languages
        if same_language(name, form.language) or (code and form.glottocode == code)
    ]


def check(names: Sequence[str], languages: Collection[Form]) -> None:
    """Refuse a name that is neither a dictionary's nor that of one of the user's languages."""
    own = [form.language for form in languages]
    for name in names:
        if not named(name) and not among(name, languages):
            near = get_close_matches(name.title(), [*own, *(d.name for d in all_donors())], 1, 0.8)
            hint = "give --donor once for each: " if "," in name else ""
            hint += f"did you mean {near[0]}? " if near else ""
            raise SaborError(
                f"{hint}the donor {name!r} is neither in the list ({listed(own, _SHOWN)}) nor "
                "among those that `sabor donors` shows; name one of these, or give its words "
                "with --lexicon"
            )


def _numbers(name: str, world: World, languages: Collection[Form]) -> list[int]:
    """The donor's lexicons in the world, the main one first. There may be none at hand."""
    own, donors = among(name, languages), world.library.donors
    found = [donors.index(donor) for donor in named(name) if donor in donors]
    found += [n for n in range(world.first_listed, len(world.lects)) if world.lects[n].name in own]
    if found and not named(name):
        # The dictionary of Quechua is no rival to a list's Imbabura Quechua, but more of its words.
        wider = (donors.index(donor) for donor in donors_in(name)[:1] if donor in donors)
        found += [number for number in wider if world.closeness[found[0], number] > _VARIETY]
    return list(dict.fromkeys(world.twin[found].tolist()))


def resolve(
    names: Sequence[str], world: World, languages: Collection[Form]
) -> tuple[list[list[int]], dict[int, str]]:
    """The lexicons of each named donor, and what to call the main ones."""
    groups = {name: group for name in names if (group := _numbers(name, world, languages))}
    if names and not groups:
        raise SaborError(
            f"the dictionary of {listed(names)} could not be had; with a network, run "
            "`sabor donors --get`, or give its words with --lexicon"
        )
    distinct = list(map(list, dict.fromkeys(map(tuple, groups.values()))))
    if len(donors := languages_of(distinct, world)) == len(world.languages):
        raise SaborError(f"no language to judge: the list holds only the donor ({listed(donors)})")
    called = {
        group[0]: world.lects[group[0]].name if named(name) else among(name, languages)[0]
        for name, group in groups.items()
    }
    return distinct, called


def languages_of(groups: Sequence[Sequence[int]], world: World) -> list[str]:
    """The list's languages that are all that was named, and so have no donor to be judged by."""
    twins = ((world.lects[n].name, world.twin[n]) for n in world.languages)
    return [name for name, twin in twins if groups and all(twin in group for group in groups)]

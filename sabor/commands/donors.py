"""List the donors, show one, or fetch their dictionaries.

Without NAME, every donor is listed with its period and the size of its dictionary. With NAME, such
as Arabic, Chinese or stan1288, each variety is shown with its sources, licences and a few words.
"""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from sabor._util.wording import SOME, counted, listed, quoted
from sabor.console import command, say
from sabor.errors import SaborError

if TYPE_CHECKING:
    from sabor.lexicons.donors import Donor


def register(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a donor's name or code")
    parser.add_argument(
        "--get",
        action="store_true",
        help="fetch the dictionaries of all donors, or of NAME, for work without a network",
    )


def _named(name: str) -> list["Donor"]:
    from difflib import get_close_matches

    from sabor.lexicons.donors import all_donors, named

    if found := named(name):
        return found
    names = {known for donor in all_donors() for known in (donor.name, *donor.covers)}
    near = get_close_matches(name.title(), sorted(names), 1, 0.75)
    hint = f"did you mean {near[0]}? " if near else ""
    raise SaborError(f"there is no donor {quoted(name)}; {hint}`sabor donors` lists them all")


def _fetch(donors: list["Donor"]) -> str:
    """Says what could not be had and why, or nothing."""
    from sabor.lexicons import fetching

    if not (missing := fetching.get(donors)):
        return ""
    names = listed([donor.name for donor in missing], SOME)
    return f"the dictionaries of {names} could not be had: {fetching.obstacle()}"


@command
def run(args: Namespace) -> None:
    from sabor.lexicons import overview
    from sabor.lexicons.donors import all_donors

    donors = list(all_donors()) if args.name is None else _named(args.name)
    if args.get:
        if trouble := _fetch(donors):
            raise SaborError(trouble)
        if args.name is None:
            from sabor.detect.world import World
            from sabor.lexicons.library import Library

            World.prepare(Library.of(), jobs=-1)
        print(f"{counted(len(donors), 'donor')} at hand.")
    elif args.name is None:
        print(overview.table(donors))
    else:
        if trouble := _fetch(donors):
            say(f"Note: {trouble}")
        for donor in donors:
            print(*overview.portrait(donor), sep="\n", end="\n\n")

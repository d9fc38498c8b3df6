"""A reviewer's verdict, as people type it.

    verdict = answer                             loan; not a loan
            | inherited, from, route             inherited from Proto-Quechua
            | perhaps loan, perhaps from, source loan from Spanish caballo
            | route, loan                        Spanish loan
            | exact
    exact   = loan from Urdu: «mahr» < Arabic    as the page writes it: any name, and any word
            | loan from Urdu, word unknown
            | loan, source unknown
    source  = route | word | word (route)        caballo (Spanish)

Only a cell that is wholly understood gives a label: a slip or a hedge must never become one.
"""

import re

from sabor.catalogs.languages import fold, same_language
from sabor.io import answers
from sabor.io.routes import Donors, Route, resembles
from sabor.wordlist import Label

_WORD_FIRST = re.compile(r"(\S+) \((.+)\)")
_EXACT = re.compile(r"loan from ([^<«?]+?)(?:: «(.+)»|, word unknown)((?: < [^<?]+)*)")


def read_verdict(text: str, form: str, language: str, donors: Donors) -> Label | None:
    if (said := answers.answer(text)) is not None:
        return Label(said, reviewed=True)
    if text.lower() == "loan, source unknown":
        return Label(True, reviewed=True, source_unknown=True)
    if (exact := _EXACT.fullmatch(text)) and not same_language(exact[1], language):
        donor, word, steps = exact.groups("")
        earlier = tuple(steps.split(" < ")[1:])
        return Label(True, donor, word, reviewed=True, earlier=earlier, source_unknown=not word)
    if answers.is_doubted(text):
        return None
    if (rest := _after(text, answers.INHERITED)) != text:
        ancestor = _after(rest, answers.FROM)
        understood = ancestor != rest and donors.route(ancestor, form, strangers=True)
        return Label(False, reviewed=True) if understood else None
    route = read_source(text, form, donors)
    if route is None:
        word = _after(_without_loan(text), answers.FROM).strip(".'‘’\"“”")
        is_word = not (answers.has_hedge(word) or answers.is_slip(word) or re.search("[ :]", word))
        return Label(True, "", word, reviewed=True) if is_word and resembles(word, form) else None
    # A language does not borrow from itself; perhaps inherited was meant.
    if not route.donor or same_language(route.donor, language):
        return None
    return Label(True, route.donor, route.source, reviewed=True, earlier=route.languages[1:])


def read_source(text: str, form: str, donors: Donors, *, strangers: bool = False) -> Route | None:
    """A route with the words that may stand around it, as in `loan from Spanish`."""
    if route := donors.route(text, form, strangers=strangers or text.startswith(("<", "←"))):
        return route
    stated = _without_loan(text)
    rest = _after(stated, answers.FROM)
    if (turned := _WORD_FIRST.fullmatch(rest)) and resembles(turned[1], form):
        rest = f"{turned[2]}: {turned[1]}"
    introduced = stated != _after(stated, answers.FROM)
    return donors.route(rest, form, strangers=strangers or introduced) if rest != text else None


def _without_loan(text: str) -> str:
    rest = _after(_after(text, answers.YES), answers.LOAN)
    head, _, last = rest.rpartition(" ")
    rest = head if head and fold(last) in answers.LOAN else rest
    return rest[1:-1] if rest != text and rest[:1] + rest[-1:] == "()" else rest


def _after(text: str, phrases: frozenset[str]) -> str:
    """The text without the one of the phrases that it starts with, if it does."""
    words = text.split(maxsplit=3)
    for length in range(min(3, len(words) - 1), 0, -1):
        if fold("".join(words[:length])) in phrases and fold(words[length - 1]):
            return " ".join(words[length:])
    return text

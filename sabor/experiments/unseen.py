"""A model for `detect` that has never seen the languages on which it is to be scored."""

from collections.abc import Collection, Iterable
from functools import cache

from sabor._util.wording import listed
from sabor.catalogs.languages import fold, language_key
from sabor.console import say
from sabor.datasets.sources import fetch
from sabor.detect import Model, fit_model
from sabor.io import read_wordlist
from sabor.wordlist import Form, Wordlist


def unseen_model(wordlist: Wordlist, donors: Collection[str]) -> Model:
    """The shipped model or, if it knows the answers, one fitted on the rest of WOLD."""
    shipped = Model.load()
    fitted_on = _keys(shipped.languages)
    names = {name: _names(forms[0]) for name, forms in wordlist.by_language.items()}
    recipients = {name: keys for name, keys in names.items() if name not in donors}
    if known := tuple(name for name, keys in recipients.items() if keys & fitted_on):
        return _fitted_without(frozenset().union(*recipients.values()), known)
    return shipped


@cache
def _fitted_without(recipients: frozenset[str], known: tuple[str, ...]) -> Model:
    say(
        f"The shipped model was fitted on {listed(known)}, so it cannot be scored here. "
        "Fitting one on the other languages of WOLD; this takes some minutes."
    )
    wold = read_wordlist(fetch("wold") / "cldf")
    kept = {name for name, forms in wold.by_language.items() if not _names(forms[0]) & recipients}
    return fit_model(*(Wordlist(wold.by_language[name]) for name in sorted(kept)))[0]


def _names(form: Form) -> set[str]:
    """All by which the form's language can be recognised in another list."""
    return _keys([form.language, form.glottocode])


def _keys(names: Iterable[str]) -> set[str]:
    return {key(name) for name in names if name for key in (fold, language_key)}

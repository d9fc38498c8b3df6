"""Outlets: the newspapers by which articles are grouped."""

from difflib import get_close_matches

from sabor.errors import SaborError
from sabor.text.track.database import Database
from sabor.text.track.plain import plain


def outlet_id(db: Database, name: str) -> int:
    """An outlet by its name, in any case."""
    known = _outlets(db)
    if (key := plain(name).casefold()) not in known:
        close = get_close_matches(key, known, n=1)
        hint = f"did you mean {close[0]!r}?" if close else "`sabor track feeds` lists them"
        raise SaborError(f"no outlet named {name!r}; {hint}")
    return known[key]


def _outlets(db: Database) -> dict[str, int]:
    return {name.casefold(): number for number, name in db.execute("SELECT id, name FROM outlets")}


def ensure_outlet(db: Database, name: str) -> int:
    if name.casefold() not in _outlets(db):
        db.execute("INSERT INTO outlets (name) VALUES (?)", (name,))
    return outlet_id(db, name)

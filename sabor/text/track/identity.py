"""Which entries of a feed are new, and which are articles that the database already has.

No one sign can be trusted. Feeds use ids again, live blogs give many entries one link, and
editors change titles and dates. So an entry is known only if it differs from a stored article in
little, and one stored article stands for only one entry of a feed.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sabor.text.track.database import Database
from sabor.text.track.records import Entry


class _Article(NamedTuple):
    id: int
    key: str
    guid: str  # empty where another feed brought it, whose ids say nothing here
    url: str
    title: str
    day: str


def new_entries(db: Database, feed: int, entries: Iterable[Entry]) -> list[Entry]:
    """The entries of one reading of a feed that are not stored yet, in their order."""
    left = list(_distinct(entries))
    links = Counter(entry.key for entry in left)
    taken: set[int] = set()

    def take(entry: Entry, edited: bool) -> bool:
        shared = links[entry.key] > 1 or bool(entries_on_page(db, entry.key, limit=2)[1:])
        for article in _candidates(db, feed, entry):
            changes = _changes(entry, article)
            alike = _is_an_edit(entry, changes, article, shared) if edited else not changes
            if alike and article.id not in taken:
                taken.add(article.id)
                return True
        return False

    for edited in (False, True):  # an unchanged entry has the first claim to its article
        left = [entry for entry in left if not take(entry, edited)]
    return left


def free_key(db: Database, entry: Entry) -> str:
    """The key to store a new entry under: its link's, with more after `#` where that is taken."""
    if not entries_on_page(db, entry.key, limit=1):
        return entry.key
    (last,) = db.execute("SELECT max(id) FROM articles").fetchone()
    return f"{_later_key(entry)}#{last + 1}"


def entries_on_page(db: Database, key: str, limit: int) -> list[int]:
    """The ids of some articles that link to the same page as `key`, the earliest one first."""
    page = key.partition("#")[0]
    query = "SELECT id FROM articles WHERE key >= ?1 AND key < ?1 || '$' ORDER BY key LIMIT ?2"
    return [number for (number,) in db.execute(query, (page, limit))]


def _distinct(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Without the entries that a feed lists twice."""
    seen: set[tuple[str, ...]] = set()
    for entry in entries:
        heading = entry.key, entry.title, entry.day
        signs = {(*heading, entry.text), (*heading, _anchor(entry.url), entry.guid)}
        if seen.isdisjoint(signs):
            yield entry
        seen |= signs


def _candidates(db: Database, feed: int, entry: Entry) -> list[_Article]:
    columns = "id, key, iif(feed = :feed, guid, ''), url, title, day"
    rows = db.execute(
        f"""SELECT {columns} FROM articles WHERE key = :key
            UNION SELECT {columns} FROM articles WHERE key > :later AND key < :later || '$'
            UNION SELECT {columns} FROM articles WHERE :guid <> '' AND feed = :feed AND guid = :guid
            ORDER BY id""",
        {"feed": feed, "key": entry.key, "later": _later_key(entry), "guid": entry.guid},
    )
    return [_Article(*row) for row in rows]


def _changes(entry: Entry, article: _Article) -> set[str]:
    """In what they differ. What either of them lacks is no difference."""
    pairs = {
        "link": (entry.key, article.key.partition("#")[0]),
        "anchor": (_anchor(entry.url), _anchor(article.url)),
        "id": (entry.guid, article.guid),
        "title": (entry.title, article.title),
        "day": (entry.day, article.day),
    }
    return {name for name, (new, old) in pairs.items() if new and old and new != old}


def _is_an_edit(entry: Entry, changes: set[str], article: _Article, shared: bool) -> bool:
    """`shared` says that several entries have this link, so that it tells little."""
    if entry.guid and entry.guid == article.guid and changes.isdisjoint(("link", "anchor")):
        return True
    return len(changes) < 2 and not (shared and changes & {"anchor", "title"})


def _later_key(entry: Entry) -> str:
    name = f"{_anchor(entry.url)} {entry.title}"
    return f"{entry.key}#{hashlib.blake2b(name.encode(), digest_size=8).hexdigest()}"


def _anchor(url: str) -> str:
    return url.partition("#")[2]

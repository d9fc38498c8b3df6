"""The feeds that a database follows."""

from collections.abc import Iterable
from typing import NamedTuple

from sabor.errors import SaborError
from sabor.text.track.addresses import Refused, Target, is_plainly_private, target_of
from sabor.text.track.database import Database, transaction
from sabor.text.track.outlets import ensure_outlet
from sabor.text.track.plain import plain


class FeedStatus(NamedTuple):
    outlet: str
    url: str
    articles: int  # read from their pages
    feed_only: int  # known by the feed's text alone
    waiting: int
    checked: str
    problem: str


def feed_target(url: str) -> Target:
    """A feed's address as a user types it; https is understood."""
    url = plain(url)
    try:
        return target_of(url if "://" in url else f"https://{url}")
    except Refused as refusal:
        raise SaborError(f"{url[:200]}: {refusal}") from None


def add_feeds(
    db: Database, urls: Iterable[str], *, outlet: str = "", private: bool = False
) -> list[tuple[str, str]]:
    """Follow feeds, and return each one's address and outlet.

    Given again with an outlet, a feed moves there with its articles. `private` allows a host
    name that leads to the user's own network.
    """
    added = []
    with transaction(db):
        for target in map(feed_target, urls):
            home = target.host if private or is_plainly_private(target.host) else ""
            known = db.execute(
                "SELECT name FROM feeds JOIN outlets ON outlets.id = outlet WHERE url = ?",
                (target.url,),
            ).fetchone()
            name = plain(outlet) or (known[0] if known else target.site.removeprefix("www."))
            _follow(db, target.url, ensure_outlet(db, name), home)
            added.append((target.url, name))
        db.execute("DELETE FROM outlets WHERE id NOT IN (SELECT outlet FROM feeds)")
    return added


def remove_feeds(db: Database, urls: Iterable[str]) -> None:
    """Stop following feeds. What they brought stays."""
    with transaction(db):
        for target in map(feed_target, urls):
            if not db.execute("UPDATE feeds SET followed = 0 WHERE url = ?", [target.url]).rowcount:
                raise SaborError(f"{target.url}: no such feed; `sabor track feeds` lists them")


def list_feeds(db: Database) -> list[FeedStatus]:
    rows = db.execute(
        """SELECT name, feeds.url, count(*) FILTER (WHERE state = 'page'),
                  count(*) FILTER (WHERE state = 'feed'), count(*) FILTER (WHERE state = 'waiting'),
                  checked, iif(followed, feeds.problem, 'no longer followed')
           FROM feeds JOIN outlets ON outlets.id = feeds.outlet
           LEFT JOIN articles ON feed = feeds.id GROUP BY feeds.id ORDER BY name, feeds.url"""
    )
    return [FeedStatus(*row) for row in rows]


def _follow(db: Database, url: str, outlet: int, home: str) -> None:
    values = {"url": url, "outlet": outlet, "home": home}
    db.execute(
        """INSERT INTO feeds (url, outlet, home) VALUES (:url, :outlet, :home)
           ON CONFLICT (url) DO UPDATE SET followed = 1, outlet = :outlet, home = :home""",
        values,
    )
    moved = db.execute(
        """UPDATE articles SET outlet = :outlet
           WHERE feed = (SELECT id FROM feeds WHERE url = :url) AND outlet <> :outlet""",
        values,
    )
    if moved.rowcount:
        db.execute(
            """UPDATE borrowings SET outlet = :outlet WHERE outlet <> :outlet
               AND article IN (SELECT id FROM articles WHERE outlet = :outlet)""",
            values,
        )

"""Articles in the database: queued when a feed names them, then tagged and stored once."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sabor.text.tag import Span, Tagger
from sabor.text.tokens import tokenize
from sabor.text.track.corrections import corrected
from sabor.text.track.database import Database, now, transaction
from sabor.text.track.identity import entries_on_page, free_key, new_entries
from sabor.text.track.plain import headword, plain
from sabor.text.track.records import Entry

CONTEXT = 100  # characters kept on each side of a borrowing
_EARLIEST = "1990"  # feeds give 1970 or the year 1 for an unknown date


class Waiting(NamedTuple):
    id: int
    key: str
    url: str
    title: str
    day: str
    outlet: int
    home: str
    since: str
    attempts: int


class Stored(NamedTuple):
    state: str  # page, feed or copy
    borrowings: int


def enqueue(db: Database, feed: int, entries: Iterable[Entry], home: str) -> None:
    """Queue those entries of one reading of a feed that are new. Needs a transaction."""
    today = now()[:10]
    dated = (e if _EARLIEST <= e.day <= today else e._replace(day="") for e in entries)
    for entry in new_entries(db, feed, dated):
        added = db.execute(
            """INSERT INTO articles (key, feed, outlet, guid, url, title, day)
               SELECT :key, id, outlet, :guid, :url, :title, :day FROM feeds WHERE id = :feed""",
            entry._asdict() | {"key": free_key(db, entry), "feed": feed, "day": entry.day or today},
        )
        db.execute(
            "INSERT INTO queue (article, home, text, since) VALUES (?, ?, ?, ?)",
            (added.lastrowid, home, entry.text, today),
        )


def needs_page(db: Database, article: Waiting) -> bool:
    """Entries that share a page, as those of a live blog do, are read from the feed instead.

    Only if the feed has no text for the first of them does that one stand for the page.
    """
    first, *others = entries_on_page(db, article.key, limit=2)
    alone = not others or (first == article.id and not _own_text(db, article))
    return bool(article.url) and alone


def waiting(db: Database) -> list[Waiting]:
    """The queue of the feeds that are followed. What has failed comes last, to hold up nothing."""
    rows = db.execute(
        """SELECT id, key, url, title, day, outlet, home, since, attempts
           FROM queue JOIN articles ON id = article
           WHERE feed IN (SELECT id FROM feeds WHERE followed) ORDER BY attempts, id"""
    )
    return [Waiting(*row) for row in rows]


def postpone(db: Database, article: Waiting, problem: str) -> None:
    with transaction(db):
        db.execute("UPDATE queue SET attempts = attempts + 1 WHERE article = ?", (article.id,))
        db.execute("UPDATE articles SET problem = ? WHERE id = ?", (problem, article.id))


def store(db: Database, article: Waiting, tagger: Tagger, page: str, problem: str = "") -> Stored:
    """Tag an article and take it off the queue, in one step. `page` may be empty."""
    state, text, digest = _choose_text(db, article, page)
    paragraphs = [] if state == "copy" else list(dict.fromkeys([article.title, *text.split("\n")]))
    words = sum(token.text[0].isalpha() for line in paragraphs for token in tokenize(line))
    found = [(line, span) for line, spans in tagger.tag_all(paragraphs) for span in spans]
    with transaction(db):
        if not db.execute("DELETE FROM queue WHERE article = ?", (article.id,)).rowcount:
            return Stored("copy", 0)
        db.execute(
            """UPDATE articles SET state = ?, words = ?, digest = ?, tagger = ?, problem = ?
               WHERE id = ?""",
            (state, words, digest, plain(tagger.description), problem, article.id),
        )
        rows = list(_rows(db, found))
        db.executemany(
            """INSERT INTO borrowings (
                   article, day, outlet, word, source_language, tagged_word, tagged_language,
                   probability, context_before, text, context_after
               ) SELECT id, day, outlet, ?, ?, ?, ?, ?, ?, ?, ? FROM articles WHERE id = ?""",
            [(*row, article.id) for row in rows],
        )
    return Stored(state, sum(row[0] is not None for row in rows))


def _choose_text(db: Database, article: Waiting, page: str) -> tuple[str, str, bytes]:
    """The page's text, unless the feed has more or the page is one that the outlet repeats."""
    own = _own_text(db, article)
    body = "\n".join(line for line in page.split("\n") if line != article.title)
    if body and len(page) >= len(own):
        digest = _digest(body)
        titles = _titles(db, article.outlet, digest)
        if not titles:
            return "page", body, digest
        if article.title in titles:
            return "copy", "", digest
        # One text under several titles is a paywall or a cookie notice.
    digest = _digest(f"{article.day}\n{article.title}\n{own}")
    return "copy" if _titles(db, article.outlet, digest) else "feed", own, digest


def _own_text(db: Database, article: Waiting) -> str:
    row = db.execute("SELECT text FROM queue WHERE article = ?", (article.id,)).fetchone()
    return row[0] if row else ""


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


def _titles(db: Database, outlet: int, digest: bytes) -> set[str]:
    rows = db.execute(
        "SELECT title FROM articles WHERE digest = ? AND outlet = ?", (digest, outlet)
    )
    return {title for (title,) in rows}


def _rows(db: Database, found: Iterable[tuple[str, Span]]) -> Iterator[tuple[object, ...]]:
    for line, span in found:
        tagged = headword(span.text), span.source_language
        before, after = context(line, span.start, span.end)
        yield *corrected(db, *tagged), *tagged, round(span.probability, 3), before, span.text, after


def context(paragraph: str, start: int, end: int) -> tuple[str, str]:
    """The text on either side of a span, cut between words."""
    before, after = paragraph[max(0, start - CONTEXT) : start], paragraph[end : end + CONTEXT]
    if start > CONTEXT:
        before = "…" + (before.partition(" ")[2] or before)
    if end + CONTEXT < len(paragraph):
        after = (after.rpartition(" ")[0] or after) + "…"
    return before, after

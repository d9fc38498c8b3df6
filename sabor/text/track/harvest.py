"""One run: read the feeds, then fetch, tag and store the articles that are new."""

import heapq
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path

from filelock import FileLock, Timeout

from sabor._util.progress import progress
from sabor.text.tag import Tagger
from sabor.text.track import articles
from sabor.text.track.addresses import Refused, target_of
from sabor.text.track.articles import Waiting
from sabor.text.track.database import (
    Database,
    check_pages,
    language_of,
    now,
    stored_day,
    transaction,
)
from sabor.text.track.plain import plain
from sabor.text.track.records import Entry
from sabor.text.track.web import MAX_FEED, MAX_PAGE, Client, Later
from sabor.text.track.worker import read_feed, read_page

_YIELDING = 4  # a slow site waits this many times as long as its page took
_LONGEST_VALIDATOR = 500  # characters
# A page is given up, and the feed's text used, only once both of these have passed.
PATIENT_ATTEMPTS = 5
PATIENT_DAYS = 7


@dataclass
class Harvest:
    """What a run brought."""

    feeds: int = 0
    failed_feeds: dict[str, str] = field(default_factory=dict)  # the cause, by address
    articles: int = 0
    copies: int = 0  # of articles that had been read under another link
    borrowings: int = 0
    waiting: int = 0
    missed_pages: Counter[tuple[str, str]] = field(default_factory=Counter)  # by site and cause


@contextmanager
def sole_run(path: Path) -> Iterator[bool]:
    """Whether this is the only run on a database. The lock ends with the process."""
    lock = FileLock(f"{path.resolve()}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


def harvest(
    db: Database, tagger: Tagger, *, pause: float = 1, timeout: float = 30, minutes: float = 50
) -> Harvest:
    """Bring a database up to date. Articles not reached within `minutes` stay in the queue."""
    check_pages(db)
    rests = db.execute("SELECT site, until FROM rests WHERE until > ?", (time.time(),))
    run = _Run(db, tagger, Client(dict(rests), pause=pause, timeout=timeout))
    feeds = db.execute("SELECT id, url, home, etag, modified FROM feeds WHERE followed ORDER BY id")
    for feed in progress(feeds.fetchall(), "feeds"):
        run.read_feed(*feed)
    queue = articles.waiting(db)
    turns = _in_turn(queue, run.client, time.time() + 60 * minutes)
    for article in progress(turns, "articles", len(queue)):
        run.read_article(article)
    run.harvest.waiting = len(articles.waiting(db))
    return run.harvest


@dataclass
class _Run:
    db: Database
    tagger: Tagger
    client: Client
    harvest: Harvest = field(default_factory=Harvest)
    saved_rests: set[tuple[str, float]] = field(default_factory=set)

    def read_feed(self, feed: int, url: str, home: str, etag: str, modified: str) -> None:
        conditions = {"If-None-Match": etag, "If-Modified-Since": modified}
        entries: list[Entry] = []
        problem = ""
        try:
            headers = {name: value for name, value in conditions.items() if value}
            target, reply, home = self.client.get(url, home=home, size=MAX_FEED, headers=headers)
            if reply.status == HTTPStatus.OK:
                kind = reply.headers.get("Content-Type", "")
                entries, whole = read_feed(reply.body, target.url, kind)
                # A malformed feed is fetched in full next time: it may have been half written.
                etag = _validator(reply.headers.get("ETag", "")) if whole else ""
                modified = _validator(reply.headers.get("Last-Modified", "")) if whole else ""
        except (Refused, Later) as error:
            problem = self.harvest.failed_feeds[url] = plain(str(error))
        self.harvest.feeds += 1
        self._save_rests()
        with transaction(self.db):
            articles.enqueue(self.db, feed, entries, home)
            self.db.execute(
                "UPDATE feeds SET etag = ?, modified = ?, checked = ?, problem = ? WHERE id = ?",
                (etag, modified, now(), problem, feed),
            )

    def read_article(self, article: Waiting) -> None:
        page = problem = ""
        try:
            if articles.needs_page(self.db, article):
                reply = self.client.get(article.url, home=article.home, size=MAX_PAGE).reply
                kind = reply.headers.get("Content-Type", "")
                page = read_page(reply.body, kind, language_of(self.db))
        except (Refused, Later) as error:
            problem = plain(str(error))
            self.harvest.missed_pages[_site(article), problem] += 1
            if isinstance(error, Later) and _worth_another_try(article):
                articles.postpone(self.db, article, problem)
                return
        finally:
            self._save_rests()
        stored = articles.store(self.db, article, self.tagger, page, problem)
        self.harvest.articles += stored.state != "copy"
        self.harvest.copies += stored.state == "copy"
        self.harvest.borrowings += stored.borrowings

    def _save_rests(self) -> None:
        for rest in self.client.rests.items() - self.saved_rests:
            self.db.execute("INSERT OR REPLACE INTO rests VALUES (?, ?)", rest)
        self.saved_rests = set(self.client.rests.items())


def _in_turn(queue: list[Waiting], client: Client, end: float) -> Iterator[Waiting]:
    """Let sites take turns, so that their pauses overlap and a slow one gets fewer turns."""
    by_site: defaultdict[str, deque[Waiting]] = defaultdict(deque)
    for article in queue:
        by_site[_site(article)].append(article)
    turns = sorted((client.ready(site), site) for site in by_site)
    while turns and (start := time.time()) < end:
        _, site = heapq.heappop(turns)
        start = max(start, client.ready(site))
        yield by_site[site].popleft()
        if by_site[site]:
            spent = time.time() - start
            heapq.heappush(turns, (max(client.ready(site), time.time() + _YIELDING * spent), site))


def _site(article: Waiting) -> str:
    try:
        return target_of(article.url).site
    except Refused:
        return ""


def _worth_another_try(article: Waiting) -> bool:
    waited = stored_day(now()[:10]) - stored_day(article.since)
    return article.attempts + 1 < PATIENT_ATTEMPTS or waited.days < PATIENT_DAYS


def _validator(value: str) -> str:
    """An ETag or date, if it is fit to be sent back in a header."""
    return (
        value if value.isascii() and value.isprintable() and len(value) < _LONGEST_VALIDATOR else ""
    )

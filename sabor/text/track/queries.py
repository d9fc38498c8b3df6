"""Questions to the database: the uses of a word, and which words are common, new or rising."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from math import log
from typing import Any, NamedTuple

from sabor.errors import SaborError
from sabor.text.track.database import Database, stored_day
from sabor.text.track.outlets import outlet_id
from sabor.text.track.plain import headword

NEW_DAYS = 7
RISING_DAYS = 30
_EARLIER = 3  # the time before a period, to compare it with, in lengths of that period
_FEWEST_ARTICLES = 3
_CLEAR_RISE = 10.83  # G² at p = 0.001; strict, because thousands of words are tried


@dataclass(frozen=True)
class Scope:
    """Which articles count. Both days are included; no outlets means all."""

    first: date | None = None
    last: date | None = None
    outlets: Sequence[str] = ()


EVERYTHING = Scope()


class Use(NamedTuple):
    id: int
    date: str
    outlet: str
    word: str
    source_language: str
    probability: float
    before: str
    text: str
    after: str
    title: str
    url: str


class Frequency(NamedTuple):
    word: str
    source_language: str
    uses: int
    per_million: float
    articles: int
    first_seen: str
    last_seen: str


class Rise(NamedTuple):
    word: str
    uses: int
    per_million: float
    earlier_uses: int
    earlier_per_million: float
    g2: float


def uses(
    db: Database, word: str | None = None, scope: Scope = EVERYTHING, limit: int | None = None
) -> Iterator[Use]:
    """Entries, newest first. `*` in a word stands for any letters."""
    where, values = _where(db, scope, word)
    # The ids come from an index alone; only the rows that are shown are read.
    rows = db.execute(
        f"""SELECT b.id, b.day, name, word, source_language, probability,
                   context_before, text, context_after, title, url
            FROM (SELECT id, day FROM borrowings WHERE {where}
                  ORDER BY day DESC, id DESC LIMIT ?) AS picked
            CROSS JOIN borrowings AS b ON b.id = picked.id
            CROSS JOIN articles ON articles.id = b.article
            CROSS JOIN outlets ON outlets.id = b.outlet
            ORDER BY picked.day DESC, picked.id DESC""",
        (*values, limit or -1),
    )
    return map(Use._make, rows)


def count_uses(db: Database, word: str | None = None, scope: Scope = EVERYTHING) -> int:
    where, values = _where(db, scope, word)
    return db.execute(f"SELECT count(*) FROM borrowings WHERE {where}", values).fetchone()[0]


def volume(db: Database, scope: Scope = EVERYTHING) -> int:
    """The number of words read."""
    where, values = _within(db, scope)
    return db.execute(f"SELECT sum(words) FROM articles WHERE {where}", values).fetchone()[0] or 0


def per_million(count: int, words: int) -> float:
    return count * 1e6 / words if words else 0.0


def frequencies(db: Database, scope: Scope = EVERYTHING) -> list[Frequency]:
    """Every word of a scope, the most used first."""
    words = volume(db, scope)
    ends = "min(day)", "max(day)", "min(source_language)", "max(source_language)"
    found = []
    for word, count, articles, first, last, one, other in _by_word(db, scope, *ends):
        language = one if one == other else _language(db, word)
        rate = per_million(count, words)
        found.append(Frequency(word, language, count, rate, articles, first, last))
    return sorted(found, key=lambda row: (-row.uses, row.word))


def recent(db: Database, scope: Scope, days: int) -> tuple[date, date]:
    """A scope's period; by default the last `days` up to the newest article that was read."""
    last = scope.last or days_covered(db, scope)[1]
    return scope.first or _earlier(last, days - 1), last


def days_covered(db: Database, scope: Scope = EVERYTHING) -> tuple[date, date]:
    where, values = _within(db, scope)
    query = f"SELECT day FROM articles WHERE words > 0 AND {where} ORDER BY day"
    ends = [db.execute(f"{query} {order} LIMIT 1", values).fetchone() for order in ("ASC", "DESC")]
    if not ends[0]:
        which = "yet; `sabor track run` gets some" if scope == EVERYTHING else "that match"
        raise SaborError(f"there are no articles {which}")
    return stored_day(ends[0][0]), stored_day(ends[1][0])


def new_words(db: Database, scope: Scope = EVERYTHING) -> list[Frequency]:
    """Words that the scope's outlets first used in its period, in most articles first."""
    first, last = recent(db, scope, NEW_DAYS)
    words = volume(db, replace(scope, first=first, last=last))
    so_far = frequencies(db, replace(scope, first=None, last=last))
    new = [
        row._replace(per_million=per_million(row.uses, words))
        for row in so_far
        if row.first_seen >= first.isoformat()
    ]
    return sorted(new, key=lambda row: -row.articles)


def comparison(db: Database, scope: Scope = EVERYTHING) -> tuple[Scope, Scope] | None:
    """A period and the time before it, over the outlets that were read in both; None if none was.

    Otherwise adding a fashion magazine would make every word of fashion rise.
    """
    first, last = recent(db, scope, RISING_DAYS)
    start = _earlier(first, _EARLIER * ((last - first).days + 1))
    periods = Scope(first, last, scope.outlets), Scope(start, _earlier(first, 1), scope.outlets)
    shared = sorted(_outlets_read(db, periods[0]) & _outlets_read(db, periods[1]))
    if not shared:
        return None
    return replace(periods[0], outlets=shared), replace(periods[1], outlets=shared)


def rising_words(db: Database, period: Scope, earlier: Scope) -> list[Rise]:
    """Words whose rate is clearly higher in `period`, the clearest rise first.

    The test counts articles, not uses: one article that repeats a word is no trend.
    """
    words, earlier_words = volume(db, period), volume(db, earlier)
    before = _uses_and_articles(db, earlier)
    rises = []
    for word, (count, articles) in _uses_and_articles(db, period).items():
        earlier_count, earlier_articles = before.get(word, (0, 0))
        rate, earlier_rate = per_million(count, words), per_million(earlier_count, earlier_words)
        g2 = _signed_g2(articles, words, earlier_articles, earlier_words)
        if articles >= _FEWEST_ARTICLES and g2 >= _CLEAR_RISE and rate > earlier_rate:
            rises.append(Rise(word, count, rate, earlier_count, earlier_rate, g2))
    return sorted(rises, key=lambda rise: (-rise.g2, rise.word))


def _uses_and_articles(db: Database, scope: Scope) -> dict[str, tuple[int, int]]:
    return {word: (count, articles) for word, count, articles in _by_word(db, scope)}


def _by_word(db: Database, scope: Scope, *more: str) -> list[tuple[Any, ...]]:
    """Each word with its uses, its articles and `more`, from one pass over one index."""
    where, values = _where(db, scope, None)
    columns = ", ".join(["word", "count(*)", "count(DISTINCT article)", *more])
    query = f"SELECT {columns} FROM borrowings INDEXED BY borrowings_by_word WHERE {where}"
    return db.execute(f"{query} GROUP BY word", values).fetchall()


def _signed_g2(count: int, size: int, other_count: int, other_size: int) -> float:
    """The log-likelihood ratio of two rates; negative where the first is the lower."""
    if not size or not other_size:
        return 0.0
    pooled = (count + other_count) / (size + other_size)
    pairs = (count, size), (other_count, other_size)
    g2 = 2 * sum(n * log(n / (pooled * words)) for n, words in pairs if n)
    return g2 if count / size > pooled else -g2


def _language(db: Database, word: str) -> str:
    """The source language that most of a word's entries name."""
    query = """SELECT source_language FROM borrowings WHERE word = ?
               GROUP BY 1 ORDER BY count(*) DESC, 1"""
    return db.execute(query, (word,)).fetchone()[0]


def _outlets_read(db: Database, scope: Scope) -> set[str]:
    where, values = _within(db, scope)
    query = f"""SELECT name FROM outlets WHERE EXISTS (
                    SELECT 1 FROM articles WHERE outlet = outlets.id AND words > 0 AND {where}
                )"""
    return {name for (name,) in db.execute(query, values)}


def _earlier(day: date, days: int) -> date:
    return day - timedelta(min(days, day.toordinal() - 1))


def _within(db: Database, scope: Scope) -> tuple[str, list[object]]:
    """A condition on articles or borrowings, and its values."""
    terms: dict[str, object] = {}
    if scope.first:
        terms["day >= ?"] = scope.first.isoformat()
    if scope.last:
        terms["day <= ?"] = scope.last.isoformat()
    ids = ", ".join(str(outlet_id(db, name)) for name in scope.outlets)
    return " AND ".join([*terms, f"outlet IN ({ids})" if ids else "1"]), list(terms.values())


def _where(db: Database, scope: Scope, word: str | None) -> tuple[str, list[object]]:
    where, values = _within(db, scope)
    if word is None:
        return f"+word IS NOT NULL AND {where}", values  # the + keeps SQLite off the wrong index
    word = headword(word)
    if "*" not in word:
        return f"word = ? AND {where}", [word, *values]
    return f"word GLOB ? AND {where}", [word.replace("[", "[[]").replace("?", "[?]"), *values]

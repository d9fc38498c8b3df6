"""What the site shows, gathered from the database."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import accumulate, islice, pairwise
from math import ceil

from sabor.text.tag.lexicon import language_name
from sabor.text.track import queries
from sabor.text.track.database import Database, language_of, stored_day

SHARD = 200  # words whose counts share a data file
CHUNK = 1000  # uses that share a data file
_MOST_BARS = 100
_STRAGGLERS = 0.05  # of all words read; fewer before a long gap do not stretch the charts
_LONG_GAP = timedelta(30)


class Content:
    def __init__(self, db: Database):
        self._db = db
        self.language_code = language_of(db)
        self.language = language_name(self.language_code)
        self.words = queries.frequencies(db)
        self.taggers = [row[0] for row in db.execute(_TAGGERS)]

        read = db.execute(_VOLUME).fetchall()
        self.articles = sum(row[3] for row in read)
        self.volume = sum(row[2] for row in read)
        self.uses = sum(word.uses for word in self.words)
        self.file_count = ceil(len(self.words) / SHARD) + ceil(self.uses / CHUNK)
        self.first, self.last = queries.days_covered(db)
        self.years = sorted({stored_day(row[0]).year for row in read})
        self.step, self._bars = _bars(_chart_start(read), self.last)
        used = {row[1] for row in read}
        outlets = db.execute("SELECT id, name FROM outlets ORDER BY name COLLATE NOCASE")
        self.outlets = {number: name for number, name in outlets if number in used}
        self._volume = self._series(row[:3] for row in read)
        self._all_uses = self._series(db.execute(_SERIES.format("+word IS NOT NULL")))

        self.new_since = queries.recent(db, queries.EVERYTHING, queries.NEW_DAYS)[0]
        self.new = queries.new_words(db) if self.first < self.new_since else None
        self.compared = queries.comparison(db)
        self.rising = queries.rising_words(db, *self.compared) if self.compared else None

    def overview(self) -> dict[str, object]:
        return {
            "language": self.language_code,
            "step": self.step,
            "bars": self._bars,
            "outlets": list(self.outlets.items()),
            "volume": self._volume,
            "uses": self._all_uses,
            "first": self.first.isoformat(),
            "last": self.last.isoformat(),
            "shard": SHARD,
            "chunk": CHUNK,
            "words": [[*word[:3], *word[4:]] for word in self.words],
        }

    def files(self) -> Iterator[tuple[str, list[object]]]:
        """The data that the page loads as it needs them, by name.

        The uses stand in the order of `words`, each word's newest first, so that the page can
        tell from the counts which files hold a word's uses in a period.
        """
        query = _SERIES.format("word = ?")
        counts = (self._series(self._db.execute(query, (row.word,))) for row in self.words)
        uses = (use for row in self.words for use in self._db.execute(_USES, (row.word,)))
        yield from _numbered("counts", counts, SHARD)
        yield from _numbered("uses", uses, CHUNK)

    def _series(self, rows: Iterable[tuple[str, int, int]]) -> list[tuple[int, int, int]]:
        """(day, outlet, count) summed to (bar, outlet, count); -1 is before the first bar."""
        sums: Counter[tuple[int, int]] = Counter()
        for day, outlet, count in rows:
            sums[bisect_right(self._bars, day) - 1, outlet] += count
        return [(*key, count) for key, count in sorted(sums.items())]


_TAGGERS = "SELECT DISTINCT tagger FROM articles WHERE words > 0 ORDER BY 1"
_VOLUME = """SELECT day, outlet, sum(words), count(*) FROM articles WHERE words > 0
             GROUP BY day, outlet ORDER BY day"""
_SERIES = "SELECT day, outlet, count(*) FROM borrowings WHERE {} GROUP BY day, outlet"
_USES = """SELECT b.id, b.day, b.outlet, context_before, text, context_after, title, url
           FROM borrowings AS b CROSS JOIN articles ON articles.id = article
           WHERE word = ? ORDER BY b.day DESC, b.id DESC"""


def _numbered(name: str, items: Iterator[object], size: int) -> Iterator[tuple[str, list[object]]]:
    for number, part in enumerate(iter(lambda: list(islice(items, size)), [])):
        yield f"{name}-{number}", part


def _chart_start(read: list[tuple[str, int, int, int]]) -> date:
    """The first day, passing over the few years-old articles that feeds tend to carry."""
    days = [stored_day(row[0]) for row in read]
    so_far = list(accumulate(row[2] for row in read))
    after_gaps = [
        day
        for (earlier, day), words in zip(pairwise(days), so_far, strict=False)
        if day - earlier > _LONG_GAP and words < _STRAGGLERS * so_far[-1]
    ]
    return max([days[0], *after_gaps])


def _bars(first: date, last: date) -> tuple[str, list[str]]:
    """Days, weeks or months, whichever fit the chart, and the day on which each begins."""
    days = [first + timedelta(n) for n in range((last - first).days + 1)]
    steps = {
        "day": set(days),
        "week": {day - timedelta(day.weekday()) for day in days},
        "month": {day.replace(day=1) for day in days},
    }
    step = next((step for step, starts in steps.items() if len(starts) <= _MOST_BARS), "month")
    return step, sorted(day.isoformat() for day in steps[step])

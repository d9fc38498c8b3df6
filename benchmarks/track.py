"""Time the tracker's queries on a database with a million borrowings.

    python benchmarks/track.py [--borrowings N] [--keep FILE] [--site FOLDER]

The database is made up: 3 years, 8 outlets, 3 borrowings an article and up to 30,000 words with
Zipf frequencies. Each command is a new process, timed by its CPU, best of two. The baseline is
one plain pass over the table of borrowings from Python.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

from sabor.text.track.database import open_database, transaction
from sabor.text.track.feeds import add_feeds

OUTLETS, WORDS, DAYS = 8, 30_000, 1095
BEFORE = "…de los que todo el mundo hablaba esta semana en la ciudad, según han contado ellos, el "
AFTER = " que llegará a todas las casas antes del verano si nada se tuerce en los próximos meses…"
BASELINE = """import sqlite3, sys
for row in sqlite3.connect(sys.argv[1]).execute("SELECT * FROM borrowings"): pass"""
QUERIES = [
    "query",
    "query word0",
    "query word20000",
    "query word1*",
    "query *99",
    "query --outlet Outlet3",
    "query word0 --outlet Outlet3 --from 2024-06 --to 2025-02",
    "top",
    "top --outlet Outlet3 --from 2024",
    "new",
    "rising",
    "rising --from 2025",
    "feeds",
    "correct --word word100 --source-language French",
]


def fill(path, borrowings):
    chance = random.Random(0)
    weights = list(accumulate(1 / (rank + 1) for rank in range(WORDS)))
    count = borrowings // 3 + 1
    days = [str(date(2023, 1, 1) + timedelta(n * DAYS // count)) for n in range(count)]
    articles = [(n + 1, chance.randint(1, OUTLETS), day) for n, day in enumerate(days)]
    ranks = chance.choices(range(WORDS), cum_weights=weights, k=borrowings)
    with open_database(path, create_for="es") as db:
        for n in range(OUTLETS):
            add_feeds(db, [f"https://outlet{n}.invalid/rss"], outlet=f"Outlet{n}")
        db.execute("PRAGMA cache_size = -200000")
        with transaction(db):
            db.executemany(
                """INSERT INTO articles VALUES (?1, ?1, ?2, ?2, ?1, 'https://news.invalid/' || ?1,
                   'El titular de la noticia número ' || ?1, ?3, 'page', 600, randomblob(16),
                   'none', '')""",
                articles,
            )
            db.executemany(
                """INSERT INTO borrowings
                   VALUES (NULL, ?1, ?3, ?2, ?4, 'English', ?4, 'English', 0.9, ?5, ?4, ?6)""",
                ((*articles[n // 3], f"word{rank}", BEFORE, AFTER) for n, rank in enumerate(ranks)),
            )


def cost(*words):
    """The seconds of CPU that a Python process takes."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *map(str, words)], **quiet)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {words}")
    return used.ru_utime + used.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--borrowings", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="keep the database here, or use the one there")
    parser.add_argument("--site", type=Path, help="also time an export and a site, written here")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        path = args.keep or Path(scratch, "news.db")
        if not path.exists():
            fill(path, args.borrowings)
        baseline = cost("-c", BASELINE, path)
        print(f"{path.stat().st_size / 1e6:.0f} MB; one plain pass takes {baseline:.2f} s\n")
        print("| `sabor track` | Seconds | Passes |\n|---|---|---|")
        jobs = [(query, 2) for query in QUERIES]
        if args.site:
            jobs += [(f"export --output {scratch}/all.csv", 1), (f"site --output {args.site}", 1)]
        for query, times in jobs:
            action, *rest = query.split()
            seconds = min(cost("-m", "sabor", "track", action, path, *rest) for _ in range(times))
            name = query.partition(" --output")[0]
            print(f"| `{name}` | {seconds:.2f} | {seconds / baseline:.2f} |", flush=True)


if __name__ == "__main__":
    main()

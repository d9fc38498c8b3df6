"""The actions of `sabor track`: each calls the library and says what came of it.

What only one action needs is imported there, so that queries start quickly.
"""

import re
import sys
from argparse import Namespace
from calendar import monthrange
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date

from sabor._util.guard import writing
from sabor._util.progress import progress
from sabor._util.wording import counted
from sabor.console import say
from sabor.errors import SaborError
from sabor.text.rows import check_table_path, show_table
from sabor.text.track import corrections, queries, tables
from sabor.text.track.database import Database, language_of, open_database, transaction
from sabor.text.track.queries import Frequency, Rise, Scope, Use

_SHOWN = 50  # rows, unless --limit says otherwise
_MARGIN = 36  # characters of context on a terminal


def perform(args: Namespace) -> int | None:
    if args.action == "add":
        _add(args)
        return None
    with open_database(args.database) as db:
        return _ACTIONS[args.action](db, args)


def _add(args: Namespace) -> None:
    from sabor.text.tag.lexicon import language_code, language_name
    from sabor.text.track import feeds

    for url in args.urls:
        feeds.feed_target(url)  # refuse a wrong one before a database is made
    language = args.language and language_code(args.language)
    if not language and not args.database.exists():
        raise SaborError(f"{args.database}: a new database needs --language, such as es")
    if language and language_name(language) == language and not re.fullmatch("[a-z]{3}", language):
        raise SaborError(f"unknown language {args.language!r}; give its name or ISO 639 code")
    with open_database(args.database, create_for=language) as db:
        if language and language != language_of(db):
            raise SaborError(
                f"{args.database} follows the {language_name(language_of(db))} press; "
                f"use another database for {language_name(language)}"
            )
        for url, outlet in feeds.add_feeds(db, args.urls, outlet=args.outlet, private=args.private):
            print(f"Following {url} as {outlet}.")


def _remove(db: Database, args: Namespace) -> None:
    from sabor.text.track.feeds import remove_feeds

    remove_feeds(db, args.urls)
    print("No longer followed. What has been stored stays.")


def _run(db: Database, args: Namespace) -> int:
    from sabor.text.tag import get_tagger
    from sabor.text.track.harvest import harvest, sole_run

    if not args.timeout:
        raise SaborError("--timeout must be above 0")
    with sole_run(args.database) as alone:
        if not alone:
            print(f"Another run is at work on {args.database}; leaving it to that one.")
            return 0
        tagger = get_tagger(language_of(db), model=args.model)
        done = harvest(db, tagger, pause=args.pause, timeout=args.timeout, minutes=args.minutes)
    say(*(f"{url}: {cause}" for url, cause in done.failed_feeds.items()))
    for (site, cause), count in sorted(done.missed_pages.items()):
        say(f"{site}: {counted(count, 'page')} not read: {cause}")
    print(
        f"{done.feeds - len(done.failed_feeds)} of {counted(done.feeds, 'feed')} read: "
        f"{counted(done.articles, 'new article')}, {counted(done.borrowings, 'borrowing')}"
        + (f"; {done.waiting:,} waiting for the next run." if done.waiting else ".")
    )
    if done.copies:
        print(
            f"Passed over {counted(done.copies, 'duplicate')}, with a title and text read before."
        )
    if done.articles:
        print(f"Found with {tagger.description}.")
    return int(0 < done.feeds == len(done.failed_feeds))


def _correct(db: Database, args: Namespace) -> None:
    what = args.word if args.entry is None else args.entry
    if args.action == "delete":
        number, changed = corrections.delete(db, what)
    else:
        number, changed = corrections.correct(
            db, what, word=args.to, source_language=args.source_language
        )
    print(
        f"{'Deleted' if args.action == 'delete' else 'Corrected'} {counted(changed, 'use')}"
        f"{', and any to come' if args.entry is None else ''}. "
        f"To take it back: sabor track undo {args.database} {number}"
    )


def _undo(db: Database, args: Namespace) -> None:
    corrections.undo(db, args.correction)
    print(f"Took back correction {args.correction}.")


def _site(db: Database, args: Namespace) -> None:
    from sabor.text.track.site import write_site

    print(f"Wrote {write_site(db, args.output, args.title)}")


def _feeds(db: Database, args: Namespace) -> None:
    from sabor.text.track.feeds import FeedStatus, list_feeds

    _show(FeedStatus._fields, list_feeds(db))


def _corrections(db: Database, args: Namespace) -> None:
    _show(corrections.Correction._fields, corrections.list_corrections(db))


def _query(db: Database, args: Namespace) -> None:
    scope = _scope(args)
    with transaction(db, writes=False):
        total = queries.count_uses(db, args.word, scope)
        rate = queries.per_million(total, queries.volume(db, scope))
        count = min(total, _limit(args) or total)
        uses = queries.uses(db, args.word, scope, count)
        if args.output:
            with writing(args.output, force=args.force) as scratch:
                tables.write_uses(scratch, progress(uses, "entries", count))
        shown = list(uses)  # before printing, so that a pager does not hold the database
    if not args.output and sys.stdout.isatty():
        lines = [(use.id, use.date, use.outlet, use.word, _in_context(use)) for use in shown]
        _show(("id", "date", "outlet", "word", "context"), lines)
    elif not args.output:
        _show(Use._fields, shown)
    say(f"{counted(total, 'use')}, {rate:,.2f} per million words{_delivered(args, count, total)}")


def _top(db: Database, args: Namespace) -> None:
    _deliver(args, Frequency._fields, queries.frequencies(db, _scope(args)), "used")


def _new(db: Database, args: Namespace) -> None:
    scope = _scope(args)
    first, last = queries.recent(db, scope, queries.NEW_DAYS)
    words = queries.new_words(db, scope)
    _deliver(args, Frequency._fields, words, f"first seen from {first} to {last}")
    if queries.days_covered(db, Scope(outlets=scope.outlets))[0] >= first:
        say("There are no earlier articles, so every word is new.")


def _rising(db: Database, args: Namespace) -> None:
    periods = queries.comparison(db, _scope(args))
    if periods is None:
        raise SaborError(
            "no outlet was read both in this period and before it; try a later day with --from"
        )
    period, earlier = periods
    what = (
        f"rose from {period.first} to {period.last}, against {earlier.first} to {earlier.last}, "
        f"in {counted(len(period.outlets), 'outlet')} read in both"
    )
    _deliver(args, Rise._fields, queries.rising_words(db, period, earlier), what)


def _deliver(args: Namespace, fields: Sequence[str], rows: Sequence[tables.Row], what: str) -> None:
    kept = rows[: _limit(args) or None]
    if args.output:
        with writing(args.output, force=args.force) as scratch:
            tables.write(scratch, fields, kept)
    else:
        _show(fields, kept)
    say(f"{counted(len(rows), 'word')} {what}{_delivered(args, len(kept), len(rows))}")


def _show(fields: Sequence[str], rows: Sequence[tables.Row]) -> None:
    show_table([name.upper() for name in fields], map(tables.cells, rows))


def _delivered(args: Namespace, count: int, total: int) -> str:
    if args.output:
        return f"; wrote {count:,} to {args.output}."
    return f"; these are the first {count:,} (--limit 0 lists all)." if count < total else "."


def _in_context(use: Use) -> str:
    return f"{use.before[-_MARGIN:]:>{_MARGIN}}[{use.text}]{use.after[:_MARGIN]}"


def _limit(args: Namespace) -> int:
    return (0 if args.output else _SHOWN) if args.limit is None else args.limit


def _scope(args: Namespace) -> Scope:
    if args.output:
        check_table_path(args.output, args.database, force=args.force)
    first = _days(args.first)[0] if args.first else None
    last = _days(args.last)[1] if args.last else None
    if first and last and first > last:
        raise SaborError(f"--from {first} is later than --to {last}")
    return Scope(first, last, args.outlet)


def _days(text: str) -> tuple[date, date]:
    """The first and last day of a year, a month or a day."""
    if match := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text.strip()):
        year, month, day = match.groups()
        with suppress(ValueError):
            first = date(int(year), int(month or 1), int(day or 1))
            last = first.replace(month=int(month or 12))
            return first, last.replace(day=int(day or monthrange(last.year, last.month)[1]))
    raise SaborError(f"{text!r} is not a date; write YYYY-MM-DD, YYYY-MM or YYYY")


_ACTIONS: dict[str, Callable[[Database, Namespace], int | None]] = {
    "remove": _remove,
    "feeds": _feeds,
    "run": _run,
    "query": _query,
    "top": _top,
    "new": _new,
    "rising": _rising,
    "correct": _correct,
    "delete": _correct,
    "corrections": _corrections,
    "undo": _undo,
    "export": _query,
    "site": _site,
}

"""Follow borrowings in news feeds over time.

  sabor track add news.db https://example.org/rss --language es --outlet "El Diario"
  sabor track run news.db            (from cron, every hour or so)
  sabor track query news.db streaming --from 2026-03
  sabor track rising news.db
  sabor track site news.db --output public

Everything is kept in the one SQLite file. `sabor track ACTION --help` explains an action.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor.console import command
from sabor.errors import require
from sabor.options import add_force, number_within, whole_from

ACTIONS = {
    "add": "follow RSS or Atom feeds; makes the database if there is none",
    "remove": "stop following feeds; what they brought stays",
    "feeds": "list the feeds and how they are doing",
    "run": "get, tag and store the new articles",
    "query": "list uses in context, by word, outlet and period",
    "top": "list the most used words",
    "new": "list the words first seen in a period (default: the last 7 days)",
    "rising": "list the words that rose in a period (default: the last 30 days)",
    "correct": "give an entry, or a word for good, another word or source language",
    "delete": "take an entry, or a word for good, out of all counts",
    "corrections": "list the corrections and deletions",
    "undo": "take back a correction or deletion",
    "export": "write the entries to a CSV or TSV file",
    "site": "write a static site with search and trend charts",
}


_amount, _whole = number_within(0, 1_000_000), whole_from(0)


def _add_scope(parser: ArgumentParser) -> None:
    day = "YYYY-MM-DD, YYYY-MM or YYYY, included"
    parser.add_argument("--outlet", action="append", default=[], help="can be repeated")
    parser.add_argument("--from", dest="first", metavar="DAY", help=day)
    parser.add_argument("--to", dest="last", metavar="DAY", help=day)


def _add_entry(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--entry", type=_whole, metavar="ID", help="one entry, by its ID")
    which.add_argument("--word", help="all entries of this word, past and future")


def register(parser: ArgumentParser) -> None:
    group = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    on = {name: group.add_parser(name, help=job, description=job) for name, job in ACTIONS.items()}
    for action in on.values():
        action.add_argument("database", type=Path, metavar="DATABASE")

    for name in ("add", "remove"):
        on[name].add_argument("urls", nargs="+", metavar="URL", help="a feed's address")
    add = on["add"].add_argument
    add("--language", help="of the articles; needed the first time")
    add("--outlet", default="", help="the newspaper's name (default: the feed's host)")
    add("--private", action="store_true", help="this host name is on your own network")

    add = on["run"].add_argument
    add("--model", type=Path, help="a tagger saved by `sabor tag --save`")
    add("--pause", type=_amount, default=1, help="seconds between requests to a site (default: 1)")
    add("--timeout", type=_amount, default=30, help="seconds for one request (default: 30)")
    add("--minutes", type=_amount, default=50, help="then articles wait a run (default: 50)")

    for name in ("query", "export"):
        on[name].add_argument("word", nargs="?", metavar="WORD", help="* stands for any letters")
    for name in ("query", "top", "new", "rising"):
        _add_scope(on[name])
        add = on[name].add_argument
        add("--limit", type=_whole, help="rows; 0 for all (default: 50, and all in a file)")
        add("--output", type=Path, metavar="FILE", help="write a .csv or .tsv file instead")
        add_force(on[name])
    _add_scope(on["export"])
    on["export"].add_argument("--output", type=Path, metavar="FILE", required=True)
    add_force(on["export"])
    on["export"].set_defaults(limit=None)

    for name in ("correct", "delete"):
        _add_entry(on[name])
    on["correct"].add_argument("--to", metavar="WORD", help="the word to count it as")
    on["correct"].add_argument("--source-language", metavar="LANGUAGE")
    on["undo"].add_argument("correction", type=_whole, metavar="NUMBER")

    on["site"].add_argument("--output", type=Path, metavar="FOLDER", required=True)
    on["site"].add_argument("--title", default="", help="the site's heading")


@command
def run(args: Namespace) -> int | None:
    if args.action == "run":
        require("text", "feedparser", "trafilatura", "protego", "w3lib")
    from sabor.text.track import actions

    return actions.perform(args)

"""What the tracker reads: feeds, pages, links, a server's answers and the user's arguments.

Nothing reaches a network: no name is looked up, and the answers come from memory.
"""

import gzip
import io
import os
from argparse import ArgumentParser
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from traceback import extract_tb
from unittest.mock import Mock, patch

from scratch import STORED, saved

from sabor.commands import track
from sabor.text.track import actions, articles, exchange, parsing, web
from sabor.text.track.addresses import Refused, is_plainly_private, target_of
from sabor.text.track.database import open_database, transaction

URL = "https://faro.invalid/rss"
RSS = (
    '<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel><item><title>Un &amp; look'
    "</title><link>/a?utm_x=1</link><guid>1</guid><pubDate>Wed, 10 Jan 2024 09:00:00 +0100"
    "</pubDate><description><![CDATA[<p>Un <b>pódcast</b><!--x--><br>y<script>a</script>]]>"
    "</description></item></channel></rss>"
)
ATOM = (
    '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title type="html">a&lt;b&gt;&#241;</title>'
    '<id>x</id><link href="https://faro.invalid/b"/><updated>2024-01-10T09:00:00Z</updated>'
    '<content type="xhtml"><div><p>big data</p></div></content></entry></feed>'
)
PAGE = (
    '<html><head><link rel="alternate" type="application/rss+xml" href="/rss"></head>'
    "<body><nav>Menú</nav><article><h1>Un look</h1><p>Un pódcast sobre big data.</p></article>"
)
LINKS = ["https://www.faró.invalid:8080/a/../ñ%20?b=1&utm_a=#c", "http://u:p@[2001:db8::1]/"]
OK = b"HTTP/1.1 200 OK\r\n"
# Each is the answer for robots.txt, a form feed, and the answer for all else.
ANSWERS = [
    OK + b"\r\nUser-agent: *\nDisallow: /a*$\nAllow: /r\nCrawl-delay: 2\nRequest-rate: 1/5s 0100-"
    b"0200\nVisit-time: 0100-0200\f"
    + OK
    + b"Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n",
    b"HTTP/1.1 404 X\r\n\r\n\fHTTP/1.1 301 X\r\nLocation: //ria.invalid/\xc3\xb1?a\r\n\r\n",
    OK + b"\r\n\fHTTP/1.1 429 X\r\nRetry-After: Wed, 10 Jan 2024 09:00:00 GMT\r\n\r\n",
    OK + b"Content-Length: 0\r\n\r\n\fHTTP/1.1 503 X\r\nRetry-After: 120\r\n\r\n",
    OK + b"\r\n\f" + OK + b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(b"<rss/>", mtime=0),
]
# An action's arguments, with a field for each line of the input, and a seed.
ARGUMENTS = {
    "query --from={1} --to={2} --limit={3} -- DB {0}": "pod*\n2024-01\n2024.3.31\n5",
    "top --outlet={0} --from={1} -- DB": "la ría\n2024",
    "new --from={0} --to={1} -- DB": "2024/1/1\n9999",
    "rising --from={0} --to={1} -- DB": "2024-02\n",
    "correct --word={0} --to={1} --source-language={2} -- DB": "Big  Data\nİ’x\nfrench",
    "correct --entry={0} --to={1} -- DB": "1\npódcast",
    "delete --word={0} -- DB": "podcast",
    "undo -- DB {0}": "2",
    "add --outlet={1} --language={2} -- DB {0}": "faro.invalid/rss\nEl Faro\nes",
    "remove -- DB {0}": URL,
}
DATABASE = (STORED / "tracker-1.db").read_bytes()
track.register(PARSER := ArgumentParser())
patch.object(web, "resolve", lambda target, private: ["192.0.2.1"]).start()
patch.object(web.time, "sleep", lambda seconds: None).start()


def parsed(parse, *arguments):
    """As the worker does, which refuses a document on which a library fails."""
    try:
        return parse(*arguments)
    except Refused as refusal:
        assert "\n" not in str(refusal)
    except Exception as error:
        if "sabor" in Path(extract_tb(error.__traceback__)[-1].filename).parts:
            raise


def feed(data):
    kind, _, body = data.partition(b"\n")
    if read := parsed(parsing.parse_feed, body, URL, kind.decode("latin-1")):
        with open_database(saved("news.db", DATABASE)) as db:
            db.execute("PRAGMA synchronous = OFF")
            with transaction(db):
                articles.enqueue(db, 1, read.entries, "")


def page(data):
    kind, _, body = data.partition(b"\n")
    (parsed(parsing.parse_page, body, kind.decode("latin-1")) or "").encode()


def link(data):
    with suppress(Refused):
        target = target_of(data.decode(errors="ignore"))
        is_plainly_private(target.host)
        assert target.url.isascii() and target.url.isprintable() and " " not in target.url
        assert target_of(target.url).site == target.site and target.key


def answers(data):
    robots, _, rest = data.partition(b"\f")

    def connect(target, *_):
        answer = robots if target.path == "/robots.txt" else rest
        return Mock(makefile=lambda *_: io.BytesIO(answer))

    client = web.Client({}, pause=0, timeout=10)
    with patch.object(exchange, "_connect", connect):
        for _ in range(2):  # the second meets the pause that the first asked for
            with suppress(Refused, web.Later):
                assert len(client.get(URL, home="", size=100).reply.body) <= 100


def action(template):
    def run(data):
        fields = [*os.fsdecode(data.replace(b"\0", b"")).split("\n"), "", "", ""]
        if "--" in fields:  # Python 3.11's argparse makes a list of the value in --outlet=--
            return
        path = str(saved("news.db", DATABASE))
        words = [path if word == "DB" else word.format(*fields) for word in template.split()]
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), suppress(SystemExit):
            actions.perform(PARSER.parse_args(words))

    return run


TARGETS = [
    *[(feed, [f"text/xml; charset=utf-8\n{text}" for text in (RSS, ATOM, PAGE)])] * 4,
    (page, [f"text/html; charset=utf-8\n{PAGE}"]),
    *[(link, LINKS)] * 2,
    *[(answers, ANSWERS)] * 4,
    *((action(template), [seed]) for template, seed in ARGUMENTS.items()),
]

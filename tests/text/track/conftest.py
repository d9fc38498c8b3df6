"""A newspaper on loopback, and a fence that keeps every test away from any other address."""

import socket
import threading
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import regex

from sabor.text.tag import Span
from sabor.text.track import articles, feeds
from sabor.text.track.database import open_database, transaction
from sabor.text.track.records import Entry

FILLER = (
    "El ayuntamiento ha explicado que las obras de la plaza mayor seguirán durante todo el verano "
    "y que los vecinos podrán entrar en sus casas por la calle de atrás, donde habrá más luz."
)


class Fenced(BaseException):
    """Not an Exception, so that the code under test cannot swallow it."""


@pytest.fixture(autouse=True)
def open_ports(monkeypatch):
    """The ports on 127.0.0.1 that this test has opened. No name is looked up."""
    ports = set()
    connect = socket.socket.connect

    def look_up(host, port, *args, **kwargs):
        if host not in ("127.0.0.1", "localhost") or port not in ports:
            raise Fenced(f"look-up of {host}:{port}")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port))]

    def fenced(self, address):
        if address not in {("127.0.0.1", port) for port in ports}:
            raise Fenced(f"connection to {address}")
        connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket.socket, "connect", fenced)
    monkeypatch.setattr(socket.socket, "connect_ex", fenced)
    return ports


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        answer = self.server.routes.get(self.path, (404, {}, ""))
        with suppress(ConnectionError):
            answer(self) if callable(answer) else self.reply(*answer)

    def reply(self, status, headers, body):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Newspaper(ThreadingHTTPServer):
    """`routes` maps a path to (status, headers, body), or to a function of the handler."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests, self.items = {}, [], []
        self.closing = threading.Event()
        self.base = f"http://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
            self.base = f"https://localhost:{self.server_port}"
        self.feed = f"{self.base}/rss"
        self.routes["/rss"] = lambda handler: handler.reply(200, {}, self.rss())

    def server_bind(self):
        self.socket.bind(self.server_address)  # without the base class's look-up of its name
        self.server_port = self.socket.getsockname()[1]

    def rss(self):
        return f"<rss version='2.0'><channel><title>T</title>{''.join(self.items)}</channel></rss>"

    def announce(self, link, title, summary="", guid=""):
        self.items.append(
            f"<item><title>{escape(title)}</title><link>{escape(link)}</link>"
            f"<description>{escape(summary)}</description>"
            f"{f'<guid isPermaLink={chr(34)}false{chr(34)}>{guid}</guid>' * bool(guid)}"
            "<pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate></item>"
        )

    def publish(self, path, title, sentence, **item):
        self.routes[path] = (200, {"Content-Type": "text/html; charset=utf-8"}, self.page(sentence))
        self.announce(self.base + path, title, **item)

    @staticmethod
    def page(sentence):
        return (
            "<html><body><nav><a href='/'>Portada</a> <a href='/n'>newsletter</a></nav><article>"
            f"<p>{escape(sentence)}</p><p>{FILLER}</p><p>Además, {FILLER.lower()}</p></article>"
            "<div id='comments'><p>Vaya spoiler de noticia, señores.</p></div></body></html>"
        )

    def asked(self, path):
        return [headers for asked, headers in self.requests if asked == path]


@pytest.fixture
def newspaper(open_ports):
    """Start a newspaper on a free port."""
    started = []

    def start(tls=None):
        server = Newspaper(tls)
        open_ports.add(server.server_port)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        started.append(server)
        return server

    yield start
    for server in started:
        server.closing.set()
        server.shutdown()
        server.server_close()


class ListTagger:
    description = "a list of words"
    words = regex.compile(r"(?i)\b(?:streaming|podcasts?|big data|spoiler|newsletter|look|crêpe)\b")

    def tag_all(self, texts):
        for text in texts:
            yield text, [Span(*m.span(), m[0], "English", 0.9) for m in self.words.finditer(text)]


@pytest.fixture
def track(sabor, monkeypatch):
    """Run an action on news.db, with a tagger that knows a few words."""
    monkeypatch.setattr("sabor.text.tag.get_tagger", lambda *_, **__: ListTagger())

    def run(action, *words):
        extra = {"add": ["--language", "es"], "run": ["--pause", 0]}.get(action, [])
        return sabor("track", action, "news.db", *extra, *words)

    return run


@pytest.fixture
def table(track):
    """The rows that an action prints, or one of their columns."""

    def run(*words, column=None):
        outcome = track(*words)
        assert outcome.status == 0, outcome.err
        header, *lines = (line.split("\t") for line in outcome.out.splitlines())
        rows = [dict(zip(header, line, strict=True)) for line in lines]
        return [row[column] for row in rows] if column else rows

    return run


@pytest.fixture
def stock(track):
    """Store (outlet, day, text) articles in news.db, with no network."""

    def store(*rows):
        with open_database(Path("news.db"), create_for="es") as db:
            db.execute("PRAGMA synchronous = OFF")
            for outlet, day, text in rows:
                host = f"https://{outlet.encode().hex()[:40]}.invalid"
                feeds.add_feeds(db, [f"{host}/rss"], outlet=outlet)
                (feed,) = db.execute(
                    "SELECT id FROM feeds WHERE url = ?", [f"{host}/rss"]
                ).fetchone()
                (number,) = db.execute("SELECT count(*) + 1 FROM articles").fetchone()
                entry = Entry(str(number), "", f"{host}/{number}", str(number), day, text)
                with transaction(db):
                    articles.enqueue(db, feed, [entry], "")
                articles.store(db, articles.waiting(db)[0], ListTagger(), "")

    return store

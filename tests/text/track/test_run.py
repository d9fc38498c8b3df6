"""`sabor track run` against newspapers on loopback."""

import gzip
import sqlite3
import ssl
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest
import trustme

from sabor.text.track import exchange, harvest, worker


@pytest.fixture
def paper(newspaper, track):
    paper = newspaper()
    paper.publish("/a", "Llega el podcast", "Habrá streaming y Big Data en el pueblo.")
    track("add", paper.feed, "--outlet", "El Faro")
    return paper


def sql(statement):
    with closing(sqlite3.connect("news.db")) as db, db:
        return db.execute(statement).fetchall()


def test_a_run_stores_each_borrowing_with_date_context_outlet_and_link(paper, track, table):
    assert "1 of 1 feed read: 1 new article, 3 borrowings." in track("run").out
    # Neither the menu's newsletter nor the reader's spoiler is the article's.
    assert table("query", column="WORD") == ["big data", "streaming", "podcast"]
    assert table("query", "BIG DATA") == [
        {
            "ID": "3",
            "DATE": "2024-03-05",
            "OUTLET": "El Faro",
            "WORD": "big data",
            "SOURCE_LANGUAGE": "English",
            "PROBABILITY": "0.90",
            "BEFORE": "Habrá streaming y ",
            "TEXT": "Big Data",
            "AFTER": " en el pueblo.",
            "TITLE": "Llega el podcast",
            "URL": f"{paper.base}/a",
        }
    ]
    assert paper.asked("/a")[0]["User-Agent"].startswith("sabor/")


def test_nothing_is_added_twice(paper, track, table):
    paper.publish("/b", "Otro", "Un look nuevo.", guid="77")
    track("run")
    before = table("query")
    paper.items.pop()
    paper.publish("/b-renamed", "Otro", "Un look nuevo, corregido.", guid="77")
    paper.announce(f"{paper.base}/a?utm_source=rss#top", "Llega el podcast")
    paper.publish("/amp/a", "Llega el podcast", "Habrá streaming y Big Data en el pueblo.")
    paper.routes["/economy"] = paper.routes["/rss"]
    track("add", f"{paper.base}/economy", "--outlet", "el faro")
    paper.routes["/economy"] = (200, {}, paper.rss().replace("/b-renamed", "/b"))
    out = track("run").out
    assert "0 new articles" in out and "1 duplicate" in out
    assert table("query") == before
    assert len(paper.asked("/a")) == 1


def test_items_that_share_an_id_are_all_kept(paper, track, table):
    paper.publish("/b", "Uno", "Un look.", guid="1")
    paper.publish("/c", "Dos", "Otro look.", guid="1")
    track("run")
    assert len(table("query", "look")) == 2


def test_an_id_used_again_for_a_new_link_and_title_is_a_new_article(paper, track, table):
    for n in range(3):
        paper.items = []
        paper.publish(f"/{n}", f"Noticia {n}", f"Un look número {n}.", guid="1")
        assert "1 new article" in track("run").out
        assert "0 new articles" in track("run").out
    assert len(table("query", "look")) == 3


LIVE = {
    "anchors": lambda n: (f"#p{n}", f"Minuto {n}", ""),
    "anchors under one title": lambda n: (f"#p{n}", "En directo", ""),
    "ids and titles": lambda n: ("", f"Minuto {n}", f"id{n}"),
    "titles": lambda n: ("", f"Minuto {n}", ""),
}


@pytest.mark.parametrize("differing", LIVE)
def test_entries_that_share_a_page_are_each_counted_once(paper, track, table, differing):
    paper.routes["/live"] = (200, {}, paper.page("Un look 0. Un look 1. Un look 2. Un look 3."))
    for shown, new in (((0, 1), 2), ((1, 0), 0), ((2, 1), 1), ((3,), 1)):
        paper.items = []
        for n in shown:
            anchor, title, guid = LIVE[differing](n)
            paper.announce(f"{paper.base}/live{anchor}", title, f"Un look {n}.", guid)
        assert f" {new} new article" in track("run").out
    assert table("query", "look", column="AFTER") == [" 3.", " 2.", " 1.", " 0."]
    assert table("query", "look", column="URL")[0] == f"{paper.base}/live{LIVE[differing](3)[0]}"


def test_a_shared_page_is_read_once_where_the_feed_has_no_text(paper, track, table):
    paper.publish("/live", "Uno", "Un look.", guid="1")
    paper.announce(f"{paper.base}/live", "Dos: la crêpe", guid="2")
    assert "3 new articles" in track("run").out
    assert (len(table("query", "look")), len(table("query", "crêpe"))) == (1, 1)
    assert len(paper.asked("/live")) == 1


@pytest.mark.parametrize(
    ("link", "title", "guid", "day"),
    [
        ("/b", "Otro título", "7", "06"),
        ("/b", "Otro título", "", "05"),
        ("/b", "Otro", "8", "05"),
        ("/b#top", "Otro", "", "06"),
        ("/moved", "Otro", "7", "05"),
    ],
)
def test_an_edited_entry_is_not_counted_again(paper, track, link, title, guid, day):
    paper.publish("/b", "Otro", "Un look.", guid="7")
    track("run")
    paper.items = []
    paper.publish(link, title, "Un look, corregido.", guid=guid, summary="Un look")
    paper.items[0] = paper.items[0].replace("05 Mar", f"{day} Mar")
    assert "0 new articles" in track("run").out


def test_a_page_that_declares_no_encoding_is_read_in_its_languages(paper, track, table):
    page = paper.page("El niño oye un podcast al año.").encode("latin-1")
    paper.routes["/a"] = (200, {"Content-Type": "text/html"}, page)
    track("run")
    use = table("query", "podcast")[0]
    assert (use["BEFORE"], use["AFTER"]) == ("El niño oye un ", " al año.")


@pytest.mark.parametrize(
    ("name", "ours"),
    [("sa", False), ("sab*", False), ("saboroso", False), ("SABOR", True), ("sabor/1.0", True)],
)
def test_robots_txt_names_us_by_the_whole_name(paper, track, name, ours):
    rules = f"User-agent: {name}\rDisallow: /a\r\rUser-agent: * # all\rDisallow: /b\r"
    paper.routes["/robots.txt"] = (200, {}, rules)
    paper.publish("/b", "Otro", "Un look.")
    track("run")
    assert (bool(paper.asked("/a")), bool(paper.asked("/b"))) == (not ours, ours)


def test_a_paywall_is_not_counted_again_and_again(paper, track, table):
    for n in range(3):
        paper.publish(f"/{n}", f"El look {n}", "Suscríbete a la newsletter.")
    track("run")
    assert len(table("query", "look")) == 3
    assert len(table("query", "newsletter")) == 1


def test_requests_are_conditional(paper, track):
    stamp = {"ETag": '"v1"', "Last-Modified": "Tue, 05 Mar 2024 10:00:00 GMT"}
    paper.routes["/rss"] = (200, stamp, paper.rss())
    track("run")
    paper.routes["/rss"] = (304, {}, "")
    assert track("run").err == track("run").err == ""
    first, _, last = paper.asked("/rss")
    assert "If-None-Match" not in first
    assert [last["If-None-Match"], last["If-Modified-Since"]] == list(stamp.values())


def test_robots_txt_is_obeyed_also_after_a_redirect(paper, track, table):
    paper.routes["/robots.txt"] = (200, {}, "\ufeffUser-agent: sabor\nDisallow: /*/paid\n")
    paper.publish("/x/paid", "Cerrado", "Un spoiler.", summary="<p>Solo el <b>look</b></p>")
    paper.routes["/short"] = (301, {"Location": "/x/paid"}, "")
    paper.announce(f"{paper.base}/short", "Corto")
    assert "2 pages not read: forbidden by robots.txt" in track("run").err
    assert not paper.asked("/x/paid")
    assert len(paper.asked("/robots.txt")) == 1
    assert table("query", "look", column="BEFORE") == ["Solo el "]


def test_a_failing_robots_txt_allows_nothing(paper, track):
    paper.routes["/robots.txt"] = (500, {}, "")
    assert track("run").status == 1
    assert not paper.asked("/rss")


@pytest.mark.parametrize("robots", ["", "User-agent: *\nCrawl-delay: 0.3"])
def test_requests_to_a_site_are_spaced(paper, track, robots):
    paper.routes["/robots.txt"] = (200, {}, robots)
    times = []
    for path in ("/rss", "/a"):
        answer = paper.routes[path] if path == "/a" else (200, {}, paper.rss())
        paper.routes[path] = lambda h, answer=answer: (times.append(time.time()), h.reply(*answer))
    track("run", "--pause", 0 if robots else 0.3)
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(
    "refusal",
    [
        (503, {"Retry-After": "7200"}, ""),
        (429, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, ""),
        (429, {"Retry-After": "soon"}, ""),
    ],
)
def test_retry_after_holds_across_runs(paper, track, table, refusal):
    page, paper.routes["/a"] = paper.routes["/a"], refusal
    assert "1 waiting" in track("run").out
    paper.routes["/a"], paper.items, asked = page, [], len(paper.requests)
    assert "asked for no requests until" in track("run").err
    assert len(paper.requests) == asked
    sql("UPDATE rests SET until = until - 8 * 86400")
    track("run")
    assert len(table("query")) == 3  # though the feed has long dropped the article


def test_a_page_that_keeps_failing_gives_way_to_the_feeds_text(paper, track, table):
    paper.routes["/a"] = (500, {}, "")
    for _ in range(harvest.PATIENT_ATTEMPTS):
        assert "1 waiting" in track("run").out
    sql("UPDATE queue SET since = '2024-03-05'")
    track("run")
    assert table("query", column="WORD") == ["podcast"]
    assert table("feeds", column="FEED_ONLY") == ["1"]


def test_a_failing_site_is_not_hammered(paper, track):
    for n in range(10):
        paper.announce(f"{paper.base}/down?n={n}", f"Noticia {n}")
        paper.routes[f"/down?n={n}"] = (502, {}, "")
    assert "10 waiting" in track("run").out
    assert sum(path.startswith("/down") for path, _ in paper.requests) == 3


def test_articles_wait_when_the_time_is_up(paper, track):
    assert "0 new articles, 0 borrowings; 1 waiting" in track("run", "--minutes", 0).out
    assert "1 new article" in track("run").out


def drip(start):
    def answer(handler):
        handler.wfile.write(start)
        while not handler.server.closing.wait(0.05):
            handler.wfile.write(b"x")

    return answer


def endless(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    while not handler.server.closing.is_set():
        handler.wfile.write(b" " * 65536)


RSS = "<rss version='2.0'><channel><item><title>{}</title></item></channel></rss>"
BAD_FEEDS = {
    "hangs up": (lambda handler: None, "broke off"),
    "silent": (lambda handler: handler.server.closing.wait(), "no whole answer within"),
    "drips headers": (drip(b"HTTP/1.0 200 OK\r\nX: "), "no whole answer within"),
    "drips body": (drip(b"HTTP/1.0 200 OK\r\n\r\n"), "no whole answer within"),
    "cut short": ((200, {"Content-Length": 9999}, RSS), "broke off"),
    "endless": (endless, "larger than 1 MB"),
    "gzip bomb": ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(9**7))), "larger than"),
    "bad gzip": ((200, {"Content-Encoding": "gzip"}, RSS), "malformed"),
    "not http": (lambda handler: handler.wfile.write(b"\x1b[2J\xff\r\n\r\n"), "malformed"),
    "gone": ((410, {}, ""), "410 Gone"),
    "loop": ((302, {"Location": "/rss"}, ""), "more than 5 redirects"),
    "empty": ((200, {}, ""), "not an RSS or Atom feed"),
    "binary": ((200, {}, bytes(range(256))), "not an RSS or Atom feed"),
    "broken xml": ((200, {}, "<rss version='2.0'><channel><item"), "malformed"),
    "web page": (
        (200, {}, "<html><link rel='alternate' type='application/rss+xml' href='/real'></html>"),
        "not an RSS or Atom feed; the page offers http://127.0.0.1",
    ),
}


@pytest.mark.parametrize("fault", BAD_FEEDS)
def test_a_bad_feed_stops_no_other(newspaper, track, table, monkeypatch, fault):
    monkeypatch.setattr(harvest, "MAX_FEED", 1_000_000)
    bad, good = newspaper(), newspaper()
    bad.routes["/rss"], cause = BAD_FEEDS[fault]
    good.publish("/a", "Título", "Un podcast.")
    track("add", bad.feed, good.feed)
    outcome = track("run", "--timeout", 1 if "within" in cause else 30)
    assert outcome.status == 0
    assert outcome.err.startswith(bad.feed)
    assert cause in outcome.err
    assert table("query", column="WORD") == ["podcast"]
    assert any(cause in problem for problem in table("feeds", column="PROBLEM"))


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit needs Linux")
def test_a_feed_that_exhausts_the_parser_stops_no_other(newspaper, track, table, monkeypatch):
    monkeypatch.setattr(worker, "MAX_SECONDS", 2)
    bad, good = newspaper(), newspaper()
    entity = f'<!DOCTYPE rss [\n<!ENTITY a "{"x" * 200_000}">\n]>\n'
    bad.routes["/rss"] = (200, {}, entity + RSS.format("&a;" * 200_000))
    good.publish("/a", "Título", "Un podcast.")
    track("add", bad.feed, good.feed)
    assert "too malformed or too complex" in track("run").err
    assert table("query", column="WORD") == ["podcast"]


def test_a_half_written_feed_loses_nothing(paper, track, table):
    paper.publish("/b", "Otro", "Un look.", guid="b")
    whole = paper.rss()
    paper.routes["/rss"] = (200, {"ETag": '"1"'}, whole[: whole.rindex("<link>")])
    track("run")
    assert len(table("query")) == 3
    paper.routes["/rss"] = (200, {"ETag": '"1"'}, whole)
    assert "1 new article" in track("run").out
    assert "If-None-Match" not in paper.asked("/rss")[1]


def test_https_checks_the_certificate_against_the_name(newspaper, track, table, monkeypatch):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    monkeypatch.setattr(exchange, "_tls", lambda: trusting)
    for name in ("localhost", "other.invalid"):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(name).configure_cert(tls)
        paper = newspaper(tls)
        paper.publish("/a", name, "Un podcast.")
        track("add", paper.feed)
    assert "certificate verify failed" in track("run").err
    assert table("query", column="TITLE") == ["localhost"]


def test_a_removed_feed_is_left_alone_and_its_entries_stay(paper, track, table):
    track("run")
    paper.publish("/b", "Otro", "Un look.")
    track("run", "--minutes", 0)
    track("remove", paper.feed)
    asked = len(paper.requests)
    track("run")
    assert len(paper.requests) == asked
    assert len(table("query")) == 3


def test_a_failure_while_storing_loses_nothing(paper, track, table, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("sabor.text.track.articles.context", interrupt)
        assert track("run").status == 130
    assert table("query") == []
    track("run")
    assert len(table("query")) == 3


def test_a_full_disk_loses_nothing(paper, track, table, monkeypatch):
    paper.publish("/b", "Largo", "Un podcast más, " * 300)
    with monkeypatch.context() as patch:
        # The file cannot grow past its present size.
        patch.setattr(harvest, "check_pages", lambda db: db.execute("PRAGMA max_page_count = 1"))
        assert "news.db: database or disk is full" in track("run").err
    assert len(table("query")) == 3
    assert "1 new article, 300 borrowings" in track("run").out


def test_a_second_run_gives_way_and_a_killed_one_loses_nothing(newspaper, sabor):
    """With the real tagger, in real processes. Every link here leads to this test's server."""
    paper, reached = newspaper(), threading.Event()
    for n in range(3):
        paper.publish(f"/{n}", f"Notícia {n}", f"A empresa vai apostar no streaming em {n} anos.")
    page = paper.routes["/1"]
    paper.routes["/1"] = lambda handler: (reached.set(), handler.server.closing.wait())
    sabor("track", "add", "news.db", paper.feed, "--language", "Portuguese")
    run = ["track", "run", "news.db", "--pause", "0"]
    with subprocess.Popen([sys.executable, "-m", "sabor", *run]) as first:
        try:
            assert reached.wait(120)
            assert "Another run is at work" in sabor(*run).out
            assert "1 use," in sabor("track", "query", "news.db", "streaming").err
        finally:
            first.kill()
    paper.routes["/1"], paper.items = page, []
    assert "2 new articles" in sabor(*run).out
    assert "3 uses," in sabor("track", "query", "news.db", "streaming").err


def test_a_missing_extra_is_named(track, monkeypatch):
    monkeypatch.setattr("sabor.errors.find_spec", lambda name: None)
    outcome = track("run")
    assert outcome.status == 1
    assert 'pip install ".[text]"' in outcome.err

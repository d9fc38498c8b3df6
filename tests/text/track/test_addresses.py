"""The address rule. Names and answers are made up here, and no connection is ever opened."""

import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st
from urllib3 import HTTPHeaderDict

from sabor.text.track import exchange, web
from sabor.text.track.addresses import Refused, is_plainly_private, is_public, target_of

PUBLIC, PRIVATE = "11.22.33.44", "10.0.0.7"


@pytest.mark.parametrize(
    "address",
    """0.0.0.0 127.0.0.1 127.8.8.8 10.1.2.3 172.16.0.1 192.168.1.1 169.254.7.7 100.64.0.1 192.0.0.9
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1
    ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1
    ::ffff:0:a00:1 2002:: ::ffff:0.0.0.0""".split(),  # noqa: SIM905
)
def test_private_addresses(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", [PUBLIC, "2a01::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"])
def test_public_addresses(address):
    assert is_public(address)


def test_only_a_literal_address_or_localhost_is_private_by_itself():
    assert all(map(is_plainly_private, ["localhost", "127.0.0.1", "::1", PRIVATE]))
    assert not any(map(is_plainly_private, ["localhost.invalid", "intranet", PUBLIC]))


@pytest.mark.parametrize(
    "url",
    [
        *("file:///notes.txt", "ftp://a.invalid/", "javascript:alert(1)", "data:text/html,x"),
        *("//a.invalid/", "/path", "", "http://", "http://a.invalid:99999/", "http://a..invalid/"),
        *("http://me:pw@a.invalid/", "http://a.invalid\r\nX: y/", "http://[fe80::1%25eth0]/"),
        "http://a.invalid/" + "x" * 4000,
    ],
    ids=lambda url: url[:30],
)
def test_links_that_are_not_followed(url):
    with pytest.raises(Refused):
        target_of(url)


def test_a_link_is_made_safe_for_a_request_line():
    url = target_of(" HTTP://España.invalid:80/a b/ñ\r\nX?q=é#top ").url
    assert url == "http://xn--espaa-rta.invalid/a%20b/%C3%B1%0D%0AX?q=%C3%A9"


def test_one_article_has_one_key():
    same = ["http://www.a.invalid/x/?id=1&utm_source=rss", "https://a.invalid/x?id=1#comments"]
    others = [
        "https://a.invalid/x?id=2",
        "https://a.invalid/x?id=%E9",
        "https://a.invalid/x?id=%E8",
    ]
    assert len({target_of(url).key for url in same}) == 1
    assert len({target_of(url).key for url in same + others}) == 4


@given(st.text("ab.:/@[]%#?\\ \r\n1é。", max_size=20))
def test_what_is_stored_parses_to_what_was_checked(rest):
    try:
        target = target_of(f"http://{rest}")
    except Refused:
        return
    assert target_of(target.url) == target
    assert target.url.isascii()
    assert target.url.isprintable()


class World:
    """Stands in for the resolver and the wire."""

    def __init__(self):
        self.names = {"news.invalid": [PUBLIC], "inside.invalid": [PRIVATE]}
        self.routes, self.requests = {}, []

    def look_up(self, host, port, **_):
        return [(0, 0, 0, "", (address, port)) for address in self.names.get(host, [host])]

    def exchange(self, target, addresses, *_):
        self.requests.append((target.url, addresses))
        status, headers, body = self.routes.get(target.url, (200, {}, ""))
        return exchange.Reply(status, HTTPHeaderDict(headers), body.encode())

    def redirect(self, url, location):
        self.routes[url] = (302, {"Location": location}, "")

    def feed(self, url, *links):
        items = "".join(f"<item><title>Un podcast</title><link>{x}</link></item>" for x in links)
        self.routes[url] = (200, {}, f"<rss version='2.0'><channel>{items}</channel></rss>")

    @property
    def reached(self):
        return {address for _, addresses in self.requests for address in addresses}


@pytest.fixture
def world(monkeypatch):
    world = World()
    monkeypatch.setattr(socket, "getaddrinfo", world.look_up)
    monkeypatch.setattr(web, "exchange", world.exchange)
    return world


@pytest.mark.parametrize("host", [PRIVATE, "inside.invalid", "both.invalid", "[::ffff:10.0.0.7]"])
@pytest.mark.parametrize("way", ["link", "redirect", "feed redirect", "robots"])
def test_a_public_feed_leads_to_no_private_address(track, world, way, host):
    world.names["both.invalid"] = [PUBLIC, PRIVATE]
    inside = f"http://{host}/a"
    world.feed("http://news.invalid/rss", inside if way == "link" else "http://news.invalid/a")
    path = {"link": "unused", "redirect": "a", "feed redirect": "rss", "robots": "robots.txt"}[way]
    world.redirect(f"http://news.invalid/{path}", inside)
    track("add", "http://news.invalid/rss")
    assert "is at a private address" in track("run").err
    assert world.reached == {PUBLIC}


def test_a_redirect_to_another_scheme_is_refused(track, world):
    world.redirect("http://news.invalid/rss", "ftp://news.invalid/rss")
    track("add", "http://news.invalid/rss")
    assert "only http:// and https://" in track("run").err


def test_a_name_that_turns_private_is_refused(track, world):
    track("add", "http://news.invalid/rss")
    world.names["news.invalid"] = [PRIVATE]
    assert track("run").status == 1
    assert not world.reached


def test_a_private_feed_reaches_its_own_host_and_no_other_private_one(track, world):
    world.feed("http://inside.invalid/rss", "/a", "http://10.0.0.8/b", "http://news.invalid/c")
    world.redirect("http://news.invalid/c", "http://inside.invalid/back")
    track("add", "http://inside.invalid/rss", "--private")
    track("run")
    pages = {url for url, _ in world.requests if not url.endswith(("/robots.txt", "/rss"))}
    assert pages == {"http://inside.invalid/a", "http://news.invalid/c"}


def test_a_private_feed_that_redirects_to_a_public_one_is_public(track, world):
    world.redirect(f"http://{PRIVATE}/rss", "http://news.invalid/rss")
    world.feed("http://news.invalid/rss", f"http://{PRIVATE}/a")
    track("add", f"http://{PRIVATE}/rss")
    assert "is at a private address" in track("run").err
    assert f"http://{PRIVATE}/a" not in dict(world.requests)


def test_the_address_checked_is_the_one_dialled(monkeypatch):
    answers, dialled = iter([PUBLIC, PRIVATE]), []

    def dial(address, *_):
        dialled.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", (next(answers),))])
    monkeypatch.setattr(socket, "create_connection", dial)
    monkeypatch.setenv("http_proxy", "http://proxy.invalid:3128")
    with pytest.raises(web.Later):
        web.Client({}, pause=0, timeout=1).get("http://news.invalid/", home="", size=1)
    assert dialled == [(PUBLIC, 80)]

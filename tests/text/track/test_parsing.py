import pytest

from sabor.text.track.addresses import Refused
from sabor.text.track.articles import context
from sabor.text.track.parsing import parse_feed, parse_page
from sabor.text.track.plain import headword, plain

URL = "https://news.invalid/feeds/all"


def entries(items):
    feed = f"<rss version='2.0'><channel>{items}</channel></rss>"
    return parse_feed(feed.encode(), URL, "").entries


def test_atom():
    atom = """<?xml version="1.0" encoding="iso-8859-1"?><feed xmlns="http://www.w3.org/2005/Atom">
    <entry><id>urn:1</id><title type="text">Año &lt;b&gt; 2</title><link href="../a"/>
    <published>2024-03-05T23:30:00-03:00</published><summary>Corto</summary>
    <content type="html">&lt;p&gt;Uno &amp;amp; &lt;i&gt;dos&lt;/i&gt;&lt;!-- no --&gt;,&lt;/p&gt;
    &lt;script&gt;no()&lt;/script&gt;&lt;p&gt;tres&lt;br&gt;cuatro&lt;/p&gt;</content></entry></feed>"""
    feed = parse_feed(atom.encode("latin-1"), URL, "application/atom+xml")
    assert feed.whole
    assert feed.entries[0][1:] == (
        "urn:1",
        "https://news.invalid/a",
        "Año <b> 2",
        "2024-03-06",
        "Uno & dos,\ntres\ncuatro",
    )


@pytest.mark.parametrize("link", ["javascript:alert(1)", "file:///notes.txt", ""])
def test_an_entry_without_a_web_link_keeps_its_text_and_no_link(link):
    (entry,) = entries(f"<item><title>Hola</title><link>{link}</link></item>")
    assert (entry.url, entry.title) == ("", "Hola")


def test_a_garbled_entry_does_not_cost_those_before_it():
    atom = b"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/b"/></entry>
    <entry><id>u<content type="xhtml"></id></entry></feed>"""
    feed = parse_feed(atom, URL, "")
    assert [entry.url for entry in feed.entries] == ["https://news.invalid/b"]
    assert not feed.whole


def test_a_feed_reads_no_local_file(tmp_path):
    local = tmp_path / "feed.xml"
    local.write_text("<rss version='2.0'><channel><item><title>Mine</title></item></channel></rss>")
    with pytest.raises(Refused):
        parse_feed(bytes(local), URL, "")
    local.write_text("Mine")
    feed = f"""<!DOCTYPE rss [<!ENTITY x SYSTEM "{local.as_uri()}">]>
    <rss version='2.0'><channel><item><title>a&x;</title><link>/a</link></item></channel></rss>"""
    assert "Mine" not in str(parse_feed(feed.encode(), URL, ""))


@pytest.mark.parametrize(
    ("encoding", "header", "meta"),
    [
        ("cp1252", "text/html; charset=windows-1252", ""),
        ("cp1252", "text/html", "<meta charset='windows-1252'>"),
        ("utf-8", "text/html; charset=nonsense", ""),
        ("utf-8", "", ""),
        ("latin-1", "text/html", ""),
        ("latin-1", "text/html; charset=utf-8", ""),
        ("mac-roman", "text/html", "<meta charset='macintosh'>"),
    ],
)
def test_page_encodings(encoding, header, meta):
    text = "El niño pidió un café y escuchó el pódcast de la mañana, según contó después él. " * 5
    page = f"<html><head>{meta}</head><body><article><p>{text}</p></article></body></html>"
    assert parse_page(page.encode(encoding), header) == text.strip()


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [("pl", "cp1250", "Koń słucha podcastu. "), ("ru", "cp1251", "Вышел новый podcast. ")],
)
def test_an_undeclared_encoding_is_that_of_the_language(language, encoding, text):
    page = f"<html><body><article><p>{text * 20}</p></article></body></html>"
    assert parse_page(page.encode(encoding), "text/html", language) == (text * 20).strip()


def test_what_is_no_page_is_refused():
    with pytest.raises(Refused, match="not a web page"):
        parse_page(b"ID3", "audio/mpeg")
    with pytest.raises(Refused, match="no article text"):
        parse_page(b"<html></html>", "text/html")


def test_text_is_made_printable():
    assert plain("a\x1b[2J\u202e b\t\n\0c\ud800 strea\u00adming") == "a[2J b c streaming"
    assert headword(" Cre\u0302pe  İnfluencer’s") == "crêpe influencer's"


def test_context_is_cut_between_words():
    text = "palabra " * 30 + "look" + " siguiente" * 30
    assert context(text, 240, 244) == ("…" + "palabra " * 12, " siguiente" * 9 + "…")

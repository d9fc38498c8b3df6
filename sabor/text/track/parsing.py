"""Feeds to entries and pages to text. Nothing here opens a link or a file."""

import hashlib
from collections import Counter
from contextlib import suppress
from datetime import date
from email.message import Message
from io import BytesIO
from typing import Any

import feedparser
import lxml.etree
import lxml.html
import trafilatura
from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

from sabor.text.lines import encoding_of
from sabor.text.track.addresses import Refused, Target, target_of
from sabor.text.track.plain import plain
from sabor.text.track.records import Entry, Feed

MAX_ENTRIES = 10_000  # in one feed
MAX_TEXT = 500_000  # characters in one article
MAX_TITLE = 1000
_BLOCKS = ("p", "div", "br", "li", "td", "blockquote", "figcaption", "h1", "h2", "h3", "h4")


def parse_feed(body: bytes, url: str, content_type: str) -> Feed:
    """The entries of an RSS or Atom feed; of a malformed one, those that can be saved."""
    headers = {"content-location": url, "content-type": content_type or "application/xml"}
    # Markup is dropped whole below. Given bytes, not a stream, feedparser would open a file.
    parsed = feedparser.parse(
        BytesIO(body), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
    )
    if not parsed.entries and not parsed.get("version"):
        offered = [link.get("href") for link in parsed.feed.get("links", []) if _is_feed(link)]
        hint = f"; the page offers {plain(offered[0])[:200]}" if offered else ""
        raise Refused(f"not an RSS or Atom feed{hint}")
    if len(parsed.entries) > MAX_ENTRIES:
        raise Refused(f"more than {MAX_ENTRIES:,} entries")
    whole = not parsed.bozo or isinstance(
        parsed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe
    )
    guids = Counter(item.get("id") for item in parsed.entries)
    entries = [_entry(item, guids[item.get("id")] == 1) for item in parsed.entries]
    if not whole and entries and not entries[-1].url:
        entries.pop()  # it may have been cut off before its link
    if not whole and not entries:
        raise Refused("the feed is malformed")
    return Feed([entry for entry in entries if entry.url or entry.title or entry.text], whole)


def parse_page(body: bytes, content_type: str, language: str = "") -> str:
    """The article on a page, a paragraph a line, without menus and readers' comments."""
    header = Message()
    header["Content-Type"] = content_type or "text/html"
    if "html" not in header.get_content_subtype():
        raise Refused("not a web page")
    page = _decoded(body, content_type, language)
    text = _paragraphs(trafilatura.extract(page, include_comments=False) or "")
    if not text:
        raise Refused("no article text on the page")
    if len(text) > MAX_TEXT:
        raise Refused(f"more than {MAX_TEXT:,} characters of text")
    return text


def _decoded(body: bytes, content_type: str, language: str) -> str:
    """In UTF-8 or the encoding declared, if that fits; else in the one usual for the language."""
    declared = http_content_type_encoding(content_type), html_body_declared_encoding(body)
    for encoding in filter(None, ("utf-8-sig", *declared)):
        with suppress(ValueError, LookupError):
            return body.decode(encoding)
    return body.decode(encoding_of(body, language) or "utf-8", "replace")


def _field(record: Any, name: str) -> str:
    """In a malformed feed, feedparser leaves None where text should be."""
    value = record.get(name)
    return value if isinstance(value, str) else ""


def _is_feed(link: Any) -> bool:
    return _field(link, "type").endswith(("rss+xml", "atom+xml")) and bool(link.get("href"))


def _entry(item: Any, guid_is_unique: bool) -> Entry:
    title = plain(_text(item.get("title_detail")))[:MAX_TITLE]
    texts = [_text(part) for part in (*item.get("content", []), item.get("summary_detail"))]
    text = max(texts, key=len)[:MAX_TEXT]
    guid = plain(_field(item, "id")) if guid_is_unique else ""
    day = _day(item)
    if link := _link(item):
        anchor = plain(_field(item, "link")).partition("#")[2]
        return Entry(link.key, guid, link.url + f"#{anchor}" * bool(anchor), title, day, text)
    key = hashlib.sha256(f"{guid}\n{title}\n{text}".encode()).hexdigest()
    return Entry(key, guid, "", title, day, text)


def _link(item: Any) -> Target | None:
    try:
        return target_of(_field(item, "link"))
    except Refused:
        return None


def _day(item: Any) -> str:
    for name in ("published_parsed", "updated_parsed"):
        if moment := dict.get(item, name):
            with suppress(ValueError):
                return date(*moment[:3]).isoformat()
    return ""


def _text(part: Any) -> str:
    value = _field(part or {}, "value")
    if not value or "html" not in _field(part, "type"):
        return _paragraphs(value)
    try:
        root = lxml.html.document_fromstring(f"<body>{plain(value)}")
    except lxml.etree.ParserError:
        return ""
    lxml.etree.strip_elements(root, "script", "style", with_tail=False)
    pieces = []
    for event, element in lxml.etree.iterwalk(root, events=("start", "end", "comment", "pi")):
        text = element.text if event == "start" else element.tail
        pieces += ["\n" * (element.tag in _BLOCKS), text or ""]
    return _paragraphs("".join(pieces))


def _paragraphs(text: str) -> str:
    return "\n".join(filter(None, map(plain, text.split("\n"))))

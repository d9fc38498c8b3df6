"""What a feed says, once it has been parsed."""

from typing import NamedTuple


class Entry(NamedTuple):
    key: str  # equal for two links to one page
    guid: str  # the feed's own name for it, or empty
    url: str  # empty where there is no link that may be followed
    title: str
    day: str  # YYYY-MM-DD in UTC, or empty
    text: str  # what the feed itself holds of the article, a paragraph a line


class Feed(NamedTuple):
    entries: list[Entry]
    whole: bool  # false where the XML was malformed

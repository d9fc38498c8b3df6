"""Posts from CoNLL, JSON Lines or plain text."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from sabor._util.wording import SOME, listed, quoted
from sabor.errors import SaborError
from sabor.text.conll import read_conll
from sabor.text.lines import read_lines
from sabor.text.rank.posts import FOREIGN, NATIVE, OTHER, Post
from sabor.text.tokens import tokenize

FORMATS = ("conll", "jsonl", "text")
_AUTHOR = ("author", "user", "author_id", "user_id", "username")
_WORDS = ("tokens", "words")
_TAGS = ("tags", "labels", "languages", "lid")
_SNIFFED = 200  # lines


class TagSet:
    """The user's tags for the two languages, in any case. It counts the tags that it meets."""

    def __init__(self, native: str, foreign: str):
        self.given = {NATIVE: native, FOREIGN: foreign}
        own, other = ({tag.strip().casefold() for tag in t.split(",")} for t in (native, foreign))
        if both := own & other:
            raise SaborError(f"the tag {min(both)!r} cannot be both native and foreign")
        self._language = dict.fromkeys(own, NATIVE) | dict.fromkeys(other, FOREIGN)
        self.seen: Counter[str] = Counter()

    def languages(self, tags: Sequence[str]) -> str:
        self.seen.update(tags)
        return "".join(map(self.language, tags))

    def language(self, tag: str) -> str:
        return self._language.get(tag.strip().casefold(), OTHER)

    def others(self) -> list[str]:
        """The tags met that are neither native nor foreign, with their counts."""
        common = self.seen.most_common()
        return [f"{quoted(tag)} ({n:,})" for tag, n in common if self.language(tag) == OTHER]

    def check(self, path: Path) -> None:
        """Refuse tags that the file never used: every ratio would be wrong."""
        found = {tag.strip().casefold() for tag in self.seen}
        for tag in (tag.strip() for tags in self.given.values() for tag in tags.split(",")):
            if tag.casefold() not in found:
                common = listed([quoted(tag) for tag, _ in self.seen.most_common()], SOME)
                raise SaborError(
                    f"{path}: no word is tagged {quoted(tag)}; the tags there are {common}"
                )


def read_posts(
    path: Path,
    tags: TagSet,
    tag_text: Callable[[Iterable[Post]], Iterator[Post]],
    form: str = "",
    language: str = "",
) -> Iterator[Post]:
    """Stream a file's posts. Those of an untagged file go through `tag_text`.

    `language` is the native language's code, which says how to decode a file saved as "ANSI".
    """
    if not path.is_file():
        raise SaborError(f"{path}: no such file")
    readers = {"conll": _conll, "jsonl": _json_lines, "text": _plain}
    posts = readers[form or _format_of(path, tags, language)](path, tags, language)
    first = next(posts, None)
    if first is None:
        raise SaborError(f"{path}: there are no posts")
    if first.languages:
        yield from chain([first], posts)
        tags.check(path)
    else:
        yield from tag_text(chain([first], posts))


def _format_of(path: Path, tags: TagSet, language: str) -> str:
    suffix = path.suffix.lower()
    lines = list(islice(filter(str.strip, read_lines(path, language)), _SNIFFED))
    if suffix in (".jsonl", ".ndjson", ".json") or (lines and lines[0].lstrip().startswith('{"')):
        return "jsonl"
    tabbed = sum("\t" in line.strip() for line in lines)
    tagged = sum(tags.language(line.split()[-1]) != OTHER for line in lines)
    paired = sum(len(line.split()) == 2 for line in lines)
    if suffix == ".conll" or 2 * max(tabbed, tagged, paired) > len(lines):
        return "conll"
    if suffix in (".csv", ".tsv"):
        raise SaborError(f"{path}: posts cannot be a table; give a word, a tab and a tag a line")
    return "text"


def _conll(path: Path, tags: TagSet, language: str) -> Iterator[Post]:
    for sentence in read_conll(path, language=language):
        yield Post(sentence.words, tags.languages(sentence.tags))


def _plain(path: Path, tags: TagSet, language: str) -> Iterator[Post]:
    for line in read_lines(path, language):
        if words := _split(line):
            yield Post(words, "")


def _json_lines(path: Path, tags: TagSet, language: str) -> Iterator[Post]:
    tagged = None
    for number, line in enumerate(read_lines(path, language), 1):
        try:
            post = _json_post(line, tags) if line.strip() else None
            if post and post.words:
                tagged = bool(post.languages) if tagged is None else tagged
                if tagged != bool(post.languages):
                    raise SaborError("some posts have tags and some have none; give all or none")
                yield post
        except SaborError as error:
            raise SaborError(f"{path}, line {number}: {error}") from None


def _json_post(line: str, tags: TagSet) -> Post:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise SaborError("not a JSON object; JSON Lines has one whole post on each line")
    record = {key.lower(): value for key, value in record.items() if value is not None}
    author = _author(record)
    words, given = _strings(record, _WORDS), _strings(record, _TAGS)
    if words is None:
        if not isinstance(record.get("text"), str):
            raise SaborError('a post needs "tokens" or "text"')
        words = _split(record["text"]) if given is None else record["text"].split()
    if given is None:
        return Post([word for word in words if word.strip()], "", author)
    phrases = _strings(record, ("phrases",))
    for name, values in (("tags", given), ("phrases", phrases)):
        if values is not None and len(values) != len(words):
            raise SaborError(f"{len(words)} tokens but {len(values)} {name}")
    given = [tag if word.strip() else "" for word, tag in zip(words, given, strict=True)]
    return Post(words, tags.languages(given), author, "".join(map(tags.language, phrases or ())))


def _author(record: dict[str, Any]) -> str:
    author = next((record[key] for key in _AUTHOR if key in record), "")
    if isinstance(author, dict) and "id" in author:
        author = author["id"]
    if not isinstance(author, str | int):
        raise SaborError("the author must be a name or a whole number")
    return unicodedata.normalize("NFC", str(author).strip())


def _strings(record: dict[str, Any], keys: Sequence[str]) -> list[str] | None:
    key = next((key for key in keys if key in record), None)
    if key is None:
        return None
    values = record[key]
    if not isinstance(values, list) or not all(isinstance(v, str | int) for v in values):
        raise SaborError(f'"{key}" must be a list of strings')
    return [_whole_characters(str(value)) for value in values]


def _whole_characters(text: str) -> str:
    """Services that cut posts to a length leave halves of emoji, which cannot be written out."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _split(text: str) -> list[str]:
    """Tokens, with an ending such as the 't of don't kept on its word."""
    words: list[str] = []
    end = -1
    for token in tokenize(_whole_characters(text)):
        if token.start == end and len(token.text) > 1 and token.text[0] in "'’":
            words[-1] += token.text
        else:
            words.append(token.text)
        end = token.end
    return words

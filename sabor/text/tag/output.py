"""Tagged lines as TSV, JSON Lines, CoNLL or a highlighted page, written as they come."""

import json
import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple, TextIO

from sabor import __version__
from sabor._util.wording import counted
from sabor.catalogs.languages import lookup
from sabor.errors import SaborError
from sabor.report.templates import BASE_STYLE, asset
from sabor.text.tag.tagger import Span, Tagger
from sabor.text.tokens import Token, tokenize

_SURE = 0.8  # the page marks a less probable span as unsure


class Job(NamedTuple):
    name: str  # of the input
    tagger: Tagger
    tokenized: bool = False  # the lines are tokens joined by spaces


class Writer:
    def __init__(self, stream: TextIO, job: Job) -> None:
        self.stream, self.job = stream, job

    def begin(self) -> None:
        pass

    def line(self, number: int, text: str, spans: Sequence[Span]) -> None:
        raise NotImplementedError

    def end(self, summary: str) -> None:
        pass


class Tsv(Writer):
    def begin(self) -> None:
        self.stream.write("LINE\tSTART\tEND\tTEXT\tSOURCE_LANGUAGE\tPROBABILITY\n")

    def line(self, number: int, text: str, spans: Sequence[Span]) -> None:
        for start, end, words, source, probability in spans:
            words = re.sub(r"\s", " ", words)
            self.stream.write(f"{number}\t{start}\t{end}\t{words}\t{source}\t{probability:.3f}\n")


class JsonLines(Writer):
    def line(self, number: int, text: str, spans: Sequence[Span]) -> None:
        record = {"line": number, "text": text, "spans": [span._asdict() for span in spans]}
        # Some readers would take these for the end of the record.
        written = json.dumps(record, ensure_ascii=False)
        written = re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", written)
        self.stream.write(written + "\n")


class Conll(Writer):
    """BIO tags, to correct and then to train on."""

    def line(self, number: int, text: str, spans: Sequence[Span]) -> None:
        if self.job.tokenized:
            tokens = [Token(match[0], *match.span()) for match in re.finditer(r"\S+", text)]
        else:
            tokens = tokenize(text, split_hyphens=True)
        ahead, inside = list(reversed(spans)), None
        for token in tokens:
            while ahead and ahead[-1].end <= token.start:
                ahead.pop()
            tag = "O"
            if ahead and (span := ahead[-1]).start < token.end:
                tag, inside = f"{'I' if span is inside else 'B'}-{_label(span)}", span
            self.stream.write(f"{token.text}\t{tag}\n")
        if tokens:
            self.stream.write("\n")


def _label(span: Span) -> str:
    language = lookup(span.source_language)
    return ((language and language.iso) or span.source_language).upper()


class Page(Writer):
    def begin(self) -> None:
        template = asset(__package__, "page.html")
        values = {
            "name": self.job.name,
            "language": self.job.tagger.language,
            "tagger": self.job.tagger.description,
            "version": __version__,
            "sure": f"{_SURE:.0%}",
        }
        page = Template(template).substitute(
            {key: escape(text) for key, text in values.items()}, base=BASE_STYLE
        )
        head, self._between, self._foot = page.split("<!-- cut -->")
        self.stream.write(head)

    def line(self, number: int, text: str, spans: Sequence[Span]) -> None:
        if not text.strip():
            return
        parts: list[str] = []
        done = 0
        for span in spans:
            parts += escape(text[done : span.start]), self._mark(span)
            done = span.end
        kind = "" if spans else ' class="plain"'
        self.stream.write(
            f'<p id="line-{number}" data-line="{number}" dir="auto"{kind}>'
            f"{''.join(parts)}{escape(text[done:])}</p>\n"
        )

    def end(self, summary: str) -> None:
        self.stream.write(self._between + escape(summary) + self._foot)

    def _mark(self, span: Span) -> str:
        kinds = ["main" if span.source_language == self.job.tagger.model.sources[0] else "other"]
        kinds += ["unsure"] * (span.probability < _SURE)
        note = escape(f"{span.source_language} {min(span.probability, 0.99):.0%}")
        return f'<mark class="{" ".join(kinds)}" data-note="{note}">{escape(span.text)}</mark>'


WRITERS = {"tsv": Tsv, "jsonl": JsonLines, "conll": Conll, "html": Page}


def writer_for(path: Path) -> type[Writer]:
    if (kind := path.suffix.lower()[1:]) not in WRITERS:
        endings = ", ".join(f".{name}" for name in WRITERS)
        raise SaborError(f"{path}: the name of the output must end in one of {endings}")
    return WRITERS[kind]


def write_tagged(lines: Iterable[str], tagger: Tagger, writers: Sequence[Writer]) -> str:
    """Tag the lines, pass them to every writer, and sum the result up in a sentence."""
    for writer in writers:
        writer.begin()
    number = found = 0
    for number, (text, spans) in enumerate(tagger.tag_all(lines), 1):
        found += len(spans)
        for writer in writers:
            writer.line(number, text, spans)
    summary = f"{counted(found, 'borrowing')} in {counted(number, 'line')}"
    for writer in writers:
        writer.end(summary)
    return summary

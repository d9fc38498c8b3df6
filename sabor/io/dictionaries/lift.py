"""LIFT, the XML in which FLEx and WeSay export a dictionary."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, tostring
from xml.parsers import expat

from sabor.catalogs.languages import lookup
from sabor.io import limits
from sabor.io.cells import content, tidy
from sabor.io.dictionaries.entries import Entry, Sense, make_distinct
from sabor.io.dictionaries.etymology import Etymology
from sabor.io.notices import Findings

_ROOT = re.compile(r"<lift[\s>/]")
_PHONETIC = re.compile(r"fonipa|-(?:x-)?(?:etic|emic|ipa)\b", re.IGNORECASE)
_INDENT = 100  # bytes, at most
_LOAN = re.compile(r"borrow|loan", re.IGNORECASE)


class _Place(NamedTuple):
    line: int
    start: int  # in bytes
    closing: int  # where its end tag starts


def is_lift(text: str) -> bool:
    return text[: limits.GLANCE].lstrip().startswith("<") and bool(
        _ROOT.search(text, 0, limits.GLANCE)
    )


class Lift:
    """A file's entries, and the same file with etymologies filled in."""

    FORMAT = "LIFT"

    def __init__(self, text: str, findings: Findings) -> None:
        self._data = text.encode()
        self._places: dict[Element, _Place] = {}
        self._is_unicode = True
        root = self._parse(findings)
        self._elements = [e for e in root.findall("entry") if "dateDeleted" not in e.attrib]
        written = Counter(tag for entry in self._elements for tag in _headwords(entry))
        # Of several writing systems, the usual orthography; IPA only where there is no other.
        tag = max(written, key=lambda tag: (not _PHONETIC.search(tag), written[tag]), default="")
        self.language = _language(tag)
        self.entries = [self._entry(element, tag) for element in self._elements]
        make_distinct(self.entries)

    def _parse(self, findings: Findings) -> Element:
        """With expat itself, which tells where each element stands in the file."""
        parser, builder = expat.ParserCreate("utf-8"), TreeBuilder()
        opened: list[tuple[int, int]] = []

        def start(tag: str, attributes: dict[str, str]) -> None:
            opened.append((parser.CurrentLineNumber, parser.CurrentByteIndex))
            if len(opened) > limits.XML_DEPTH:
                findings.refuse(f"elements more than {limits.XML_DEPTH} deep", opened[-1][0])
            builder.start(tag, attributes)

        def end(tag: str) -> None:
            element, place = builder.end(tag), opened.pop()
            if tag in ("entry", "etymology"):
                self._places[element] = _Place(*place, parser.CurrentByteIndex)

        def doctype(*_: object) -> None:
            # Entities are declared there, so none can name another file or expand without end.
            findings.refuse("LIFT has no DOCTYPE; delete it", parser.CurrentLineNumber)

        def declaration(_version: str, encoding: str | None, _standalone: int) -> None:
            self._is_unicode = (encoding or "utf").lower().startswith("utf")

        if self._data.count(b"<") > limits.XML_TAGS:
            findings.refuse(f"more than {limits.XML_TAGS:,} tags; export a part of the dictionary")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = builder.data
        parser.StartDoctypeDeclHandler, parser.XmlDeclHandler = doctype, declaration
        try:
            parser.Parse(self._data, True)
        except expat.ExpatError as error:
            findings.refuse(f"damaged XML: {expat.ErrorString(error.code)}", error.lineno)
        return builder.close()

    def _entry(self, element: Element, tag: str) -> Entry:
        forms = _headwords(element)
        headword = forms.get(tag) or next(iter(forms.values()), "")
        spoken = _forms(element, "pronunciation/form") | forms
        category = element.find("sense/grammatical-info")
        return Entry(
            tidy(element.get("id") or element.get("guid") or headword),
            self._places[element].line,
            headword,
            next((text for tag, text in spoken.items() if _PHONETIC.search(tag)), ""),
            "" if category is None else category.get("value", ""),
            [_sense(sense) for sense in element.iter() if sense.tag in ("sense", "subsense")],
            _etymology(element),
        )

    def with_etymologies(self, changes: Mapping[str, Etymology | None]) -> str:
        """By the entries' IDs. None takes an etymology out. All other bytes stay as they are."""
        parts, position = [], 0
        for entry, element in zip(self.entries, self._elements, strict=True):
            if entry.id in changes and entry.headword:
                for start, end, text in self._edits(element, changes[entry.id]):
                    parts += [self._data[position:start], text]
                    position = end
        return b"".join([*parts, self._data[position:]]).decode()

    def _edits(self, entry: Element, new: Etymology | None) -> Iterator[tuple[int, int, bytes]]:
        for old in _etymologies(entry):
            place = self._places[old]
            start = place.start - len(self._break_before(place.start))
            yield start, self._data.index(b">", place.closing) + 1, b""
        if new:
            closing = self._places[entry].closing
            space = self._break_before(closing)
            markup = tostring(_element(new), "unicode" if self._is_unicode else "us-ascii")
            text = markup.encode() if isinstance(markup, str) else markup
            yield closing - len(space), closing - len(space), space + text

    def _break_before(self, position: int) -> bytes:
        """The line break and indentation before a tag that starts its line."""
        found = re.search(rb"\r?\n[ \t]*\Z", self._data[max(0, position - _INDENT) : position])
        return found[0] if found else b""


def _text(form: Element) -> str:
    return tidy("".join(part for text in form.findall("text") for part in text.itertext()))


def _forms(element: Element, path: str) -> dict[str, str]:
    """By writing system. That of a recording holds the name of a file."""
    forms: dict[str, str] = {}
    for form in element.findall(path):
        if "x-audio" not in (tag := form.get("lang", "")) and (text := _text(form)):
            forms.setdefault(tag, text)
    return forms


def _headwords(entry: Element) -> dict[str, str]:
    return _forms(entry, "lexical-unit/form") or _forms(entry, "citation/form")


@lru_cache(maxsize=1 << 8)
def _language(tag: str) -> str:
    """The name for a tag such as `phl-Latn`; nothing for a private one, as in `qaa-x-abc`."""
    code = tag.partition("-")[0].lower()
    known = lookup(code, obscure=True) if code not in ("und", "zxx", "x") else None
    return known.name if known else ""


def _sense(element: Element) -> Sense:
    sense = Sense()
    paths = (("gloss", sense.glosses), ("reversal/form", sense.glosses))
    for path, texts in (*paths, ("definition/form", sense.definitions)):
        for form in element.findall(path):
            tag = form.get("lang", "")
            if "x-audio" not in tag and (text := content(_text(form))):
                texts[_language(tag) or f"gloss-{tag.lower()}"].append(text)
    return sense


def _etymologies(entry: Element) -> list[Element]:
    """FLEx leaves empty ones behind."""
    return [
        etymology
        for etymology in entry.findall("etymology")
        if "".join(etymology.itertext()).strip() or _origin(etymology)
    ]


def _origin(etymology: Element) -> str:
    """Since version 9, FLEx names the languages in traits, or in a note."""
    traits = (t.get("value", "") for t in etymology.findall("trait[@name='languages']"))
    notes = _forms(etymology, "field[@type='languagenotes']/form").values()
    return tidy(" or ".join(traits) or etymology.get("source") or next(iter(notes), ""))


def _etymology(entry: Element) -> Etymology | None:
    if not (found := _etymologies(entry)):
        return None
    element = next((e for e in found if _LOAN.search(e.get("type", ""))), found[0])
    origin, kind = _origin(element), element.get("type", "")
    form, romanised, *_ = [*_forms(element, "form").values(), "", ""]
    gloss, comment = (
        next(iter(_forms(element, path).values()), "")
        for path in ("gloss", "field[@type='comment']/form")
    )
    # With more in it than we write, the author has had a hand in it.
    texts = {_text(holder) for holder in element.iter()}
    is_plain = len(found) == 1 and texts <= {"", origin, form, romanised, gloss, comment}
    # The type `proto` says nothing: some programs write it for every etymology.
    loan = True if _LOAN.search(kind) else False if kind.lower().startswith("inherit") else None
    return Etymology(origin, form, gloss, comment if is_plain else "", romanised, loan)


def _element(etymology: Etymology) -> Element:
    from langcodes import standardize_tag

    donor = lookup(etymology.origin.partition(" < ")[0], obscure=True)
    tag = standardize_tag(donor.iso, macro=True) if donor and donor.iso else "und"
    element = Element("etymology", type="borrowed", source=etymology.origin)

    def add(parent: Element, name: str, language: str, text: str) -> None:
        if text:
            SubElement(SubElement(parent, name, lang=language), "text").text = text

    add(element, "form", tag, etymology.form)
    add(element, "form", f"{tag}-Latn", etymology.romanised)
    add(element, "gloss", "en", etymology.gloss)
    if etymology.comment:
        add(SubElement(element, "field", type="comment"), "form", "en", etymology.comment)
    return element

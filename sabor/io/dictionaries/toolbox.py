r"""Toolbox and Shoebox files, with the markers of MDF (Coward & Grimes 2000).

\lx mehr
\ge dowry
\bw Urdu
\et mahr
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from sabor._util.wording import SOME, listed, quoted
from sabor.catalogs.languages import lookup
from sabor.io import limits
from sabor.io.cells import content, tidy
from sabor.io.dictionaries.entries import Entry, Sense, make_distinct
from sabor.io.dictionaries.etymology import Etymology
from sabor.io.gloss_headings import ENGLISH, language_by_suffix
from sabor.io.notices import Findings

# What a user can say that a marker holds, with the markers that hold it unasked, MDF's first.
ROLES = {
    "headword": ("lx", "lexeme", "lemma", "lem", "hw"),
    "subentry": ("se",),
    "homonym": ("hm",),
    "pronunciation": ("ph", "ipa"),
    "category": ("ps", "pos"),
    "sense": ("sn",),
    "gloss": ("ge", "gn", "gr", "g", "gl", "gloss", "re", "rn", "rr", "r"),
    "definition": ("de", "dn", "dr", "d", "def"),
    "donor": ("bw",),
    "etymon": ("et", "bwv"),
    "etymon-gloss": ("eg",),
    "etymon-source": ("es",),
    "etymon-comment": ("ec",),
    "ignore": (),
}
_ROLE_OF = {marker: role for role, markers in ROLES.items() for marker in markers}
# Glosses in the national and the regional language, which the file does not name.
_UNNAMED = {"gn": "gn", "dn": "gn", "rn": "gn", "gr": "gr", "dr": "gr", "rr": "gr"}
_ETYMOLOGY = ("donor", "etymon", "etymon-gloss", "etymon-comment")
_MARKER = re.compile(r"(?<![^\r\n])[ \t]*+\\(\S+)")
_LINE_END = re.compile(r"\r\n?|\n")
_STYLE = re.compile(r"\|f?[a-z]\{([^{}]*)\}|\bf[a-z]:(?=\S)")  # MDF's |fv{word} and fv:word


@dataclass(slots=True)
class _Field:
    marker: str
    role: str
    language: str  # of a gloss or definition
    value: str
    line: int
    start: int
    end: int  # before the line break that follows the value


def is_toolbox(text: str) -> bool:
    head = text[: limits.GLANCE].lstrip()
    return head.startswith("\\") or bool(re.search(r"[\r\n]\\lx[ _]", head))


class Toolbox:
    """A file's entries, and the same file with etymologies filled in."""

    FORMAT = "Toolbox"
    language = ""

    def __init__(self, text: str, markers: Mapping[str, str], findings: Findings) -> None:
        limits.check_shape(findings.name, max(text.count("\n"), text.count("\r")))
        self._text = text
        self._markers = {name.lstrip("\\"): role for name, role in markers.items()}
        fields = list(self._fields(findings))
        present = dict.fromkeys(field.marker for field in fields)
        if not any(field.role == "headword" for field in fields):
            findings.refuse(
                "no headword is marked \\lx; name your marker, as in --marker w=headword. The file "
                f"has {listed([quoted(marker) for marker in present], SOME)}"
            )
        if absent := [quoted(marker) for marker in self._markers if marker not in present]:
            findings.note("the file does not use these markers", absent)
        self._records = list(_records(fields))
        self.entries = list(map(_entry, self._records))
        make_distinct(self.entries)

    def _fields(self, findings: Findings) -> Iterator[_Field]:
        found = list(_MARKER.finditer(self._text))
        stops = [*(match.start() for match in found[1:]), len(self._text)]
        meaning = cache(lambda marker: self._meaning(marker, findings))
        line, position = 1, 0
        for match, stop in zip(found, stops, strict=False):
            line += len(_LINE_END.findall(self._text, position, position := match.start()))
            value = self._text[match.end() : stop].rstrip()
            after = _LINE_END.search(self._text, match.end() + len(value), stop)
            end = after.start() if after else stop
            yield _Field(match[1], *meaning(match[1]), tidy(value), line, position, end)

    def _meaning(self, marker: str, findings: Findings) -> tuple[str, str]:
        r"""The role of a marker and the language of its text: `\g_Urd` is a gloss in Urdu."""
        base, _, suffix = marker.partition("_")
        role = _ROLE_OF.get(base, "")
        language = (language_by_suffix(suffix) or marker) if suffix else _UNNAMED.get(base, ENGLISH)
        if given := self._markers.get(marker):
            if given in ROLES:
                return given, language
            if not lookup(given, obscure=True) and not given[0].isupper():
                findings.refuse(f"--marker takes a language or one of {listed(list(ROLES))}")
            return role if role == "definition" else "gloss", self._language(given)
        # With \gn named as Spanish, \dn and \rn are Spanish too.
        if (given := self._markers.get(_UNNAMED.get(marker, ""))) and given not in ROLES:
            return role, self._language(given)
        if role in ("headword", "donor") and role in self._markers.values():
            return "", ""
        return role, language

    @staticmethod
    def _language(name: str) -> str:
        return known.name if (known := lookup(name, obscure=True)) else name

    def with_etymologies(self, changes: Mapping[str, Etymology | None]) -> str:
        """By the entries' IDs. None takes an etymology out. All other bytes stay as they are."""
        line_end = found[0] if (found := _LINE_END.search(self._text)) else "\n"
        edits = [
            edit
            for entry, record in zip(self.entries, self._records, strict=True)
            if entry.id in changes
            for edit in self._edits(record, changes[entry.id], line_end)
        ]
        parts, position = [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            parts += [self._text[position:start], text]
            position = end
        return "".join([*parts, self._text[position:]])

    def _edits(
        self, record: list[_Field], etymology: Etymology | None, line_end: str
    ) -> Iterator[tuple[int, int, str]]:
        """Empty fields are filled where they stand. Others go after them, or before the date."""
        new = etymology or Etymology()
        own = {role: marker for marker, role in self._markers.items()}
        last = record[-2] if record[1:] and record[-1].marker == "dt" else record[-1]
        for role, value in zip(
            _ETYMOLOGY, (new.origin, new.word, new.gloss, new.comment), strict=True
        ):
            marker = own.get(role, ROLES[role][0])
            line = f"\\{marker} {value}".rstrip()
            fields = [field for field in record if (field.marker, field.role) == (marker, role)]
            if field := next((f for f in fields if f.value), next(iter(fields), None)):
                last = field
                if field.value != value:
                    yield field.start, field.end, line
            elif value:
                yield last.end, last.end, line_end + line


def _records(fields: list[_Field]) -> Iterator[list[_Field]]:
    """A subentry is a record of its own. Of `\\lx_Latn` and `\\lx_Arab`, the first starts one."""
    fields = [field for field in fields if not field.marker.startswith("_")] or fields
    head, sub = (
        next((f.marker for f in fields if f.role == r), "") for r in ("headword", "subentry")
    )
    markers = [field.marker for field in fields]
    # Toolbox starts a record with one marker, which need not be that of the headword.
    in_each = markers.count(markers[0]) == markers.count(head) > 1
    first = markers[0] if in_each and fields[0].role not in _ETYMOLOGY else head
    record: list[_Field] = []
    for field in fields[markers.index(first) :] if first in markers else ():
        if record and (field.marker == first or (field.marker == sub and field.value)):
            yield record
            record = []
        record.append(field)
    if record:
        yield record


def _entry(record: list[_Field]) -> Entry:
    values: dict[str, str] = {}
    senses = [Sense()]
    for field in record:
        if field.role == "sense":
            senses.append(Sense())
        elif field.role in ("gloss", "definition"):
            texts = senses[-1].glosses if field.role == "gloss" else senses[-1].definitions
            if text := content(_STYLE.sub(r"\1", field.value).replace("_", " ")):
                texts[field.language].append(text)
        elif field.value:
            values.setdefault(field.role, field.value)
    headword = values.get("headword") or values.get("subentry", "")
    return Entry(
        "_".join(filter(None, (headword, values.get("homonym")))),
        record[0].line,
        headword,
        values.get("pronunciation", ""),
        values.get("category", ""),
        senses,
        _etymology(record),
    )


def _etymology(record: list[_Field]) -> Etymology | None:
    filled = [f for f in record if f.value and f.role in (*_ETYMOLOGY, "etymon-source")]
    if not filled:
        return None
    origin, form, gloss, comment = (
        next((field.value for field in filled if field.role == role), "") for role in _ETYMOLOGY
    )
    # With a field more than we write, the author has had a hand in it.
    is_plain = len(filled) == sum(map(bool, (origin, form, gloss, comment)))
    return Etymology(origin, form, gloss, comment if is_plain else "", loan=bool(origin) or None)

"""Words and word lists: immutable records that know nothing of files."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

Segments = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Label:
    """What the list already says of a word. A word with no label is unknown, not inherited."""

    loan: bool
    donor: str = ""
    source: str = ""  # the donor's word, as spelt
    reviewed: bool = False  # from the VERDICT column
    earlier: tuple[str, ...] = ()  # where the donor got the word: the nearest language first
    source_unknown: bool = False  # the reviewer knows no more than this, and rejects any guess

    def __str__(self) -> str:
        source = " ".join(filter(None, (self.donor, self.source)))
        return "not a loan" if not self.loan else f"loan from {source}" if source else "loan"


@dataclass(frozen=True, slots=True)
class Form:
    """One word of one language for one meaning."""

    id: str
    language: str
    concept: str
    form: str  # as written
    tokens: Segments  # as given, with `a/b` read as `b`; the published distances use these
    sounds: Segments  # without boundaries, tones and stress
    concepticon_id: str = ""
    glottocode: str = ""
    family: str = ""
    label: Label | None = None
    line: int = field(default=0, compare=False)
    # The user's row, keyed by `Wordlist.columns`.
    cells: Mapping[str, str] = field(default_factory=dict, compare=False)
    cognate_set: str = ""  # the user's, from COGID or a CognateTable; empty where there is none

    @property
    def identity(self) -> tuple[str, Segments, str, str]:
        """The same with and without a label. As a sort key, it undoes the order of the rows."""
        return self.language, self.tokens, self.concept, self.id


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row that holds no usable word. Reports keep it, with the reason."""

    line: int
    reason: str
    cells: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Original:
    """The dictionary or dataset that a list comes from. A report in its format is a copy of it."""

    path: Path
    format: str  # CLDF, LIFT or Toolbox
    markers: Mapping[str, str] = field(default_factory=dict)  # of a Toolbox file, the user's own


@dataclass(frozen=True)
class Wordlist:
    """Rows in the user's order. Iterating gives the words and leaves out the skipped rows."""

    rows: tuple[Form | Skipped, ...]
    columns: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()  # what the reader guessed or passed over
    hidden: frozenset[str] = frozenset()  # columns that the user hid, which are not published
    original: Original | None = field(default=None, compare=False)

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        return tuple(row for row in self.rows if isinstance(row, Form))

    @cached_property
    def by_language(self) -> Mapping[str, tuple[Form, ...]]:
        """The words of each language, the languages sorted by name."""
        groups = defaultdict(list)
        for form in self.forms:
            groups[form.language].append(form)
        return {language: tuple(groups[language]) for language in sorted(groups)}

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self.by_language)

    def where(self, keep: Callable[[Form], bool]) -> "Wordlist":
        """The words that `keep` accepts."""
        return replace(self, rows=tuple(form for form in self.forms if keep(form)))

    def __iter__(self) -> Iterator[Form]:
        return iter(self.forms)

    def __len__(self) -> int:
        return len(self.forms)

    def __repr__(self) -> str:
        """Short, since a notebook stores it beside whatever it shows."""
        return f"<Wordlist: words {len(self):,}, languages {len(self.languages):,}>"

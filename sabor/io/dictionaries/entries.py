"""A dictionary's entries as a table with one word for each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sabor._util.wording import quoted
from sabor.io import answers, limits
from sabor.io.cells import content, split_forms, tidy
from sabor.io.dictionaries.etymology import Etymology, Status
from sabor.io.gloss_headings import ENGLISH, language_of
from sabor.io.notices import Findings
from sabor.io.routes import Donors
from sabor.io.table import Table

_MEANING_LENGTH = 300  # characters; later senses of a long entry are left out


@dataclass
class Sense:
    """Both by language, or by marker where the language is not known."""

    glosses: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    definitions: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


@dataclass
class Entry:
    id: str
    line: int
    headword: str
    pronunciation: str = ""
    part_of_speech: str = ""
    senses: list[Sense] = field(default_factory=list)
    etymology: Etymology | None = None

    def meaning(self, language: str) -> str:
        """For each sense its glosses, or else its definition."""
        return joined(
            text
            for sense in self.senses
            for text in sense.glosses.get(language) or sense.definitions.get(language, [])
        )


def joined(senses: Iterable[str]) -> str:
    parts = (content(part) for sense in senses for part in sense.split(";"))
    text = "; ".join(dict.fromkeys(filter(None, parts)))
    return text if len(text) <= _MEANING_LENGTH else text[:_MEANING_LENGTH].rsplit(";", 1)[0]


def first_form(cell: str) -> str:
    """An entry is one word, even where it lists variants."""
    return next(iter(split_forms(cell[: limits.FORM_LENGTH])), tidy(cell))


def make_distinct(entries: Sequence[Entry]) -> None:
    """Homographs with no number of their own are counted in the order of the file."""
    uses: Counter[str] = Counter()
    taken = {entry.id for entry in entries}
    for entry in entries:
        name = entry.id
        uses[name] += 1
        while uses[name] > 1 and entry.id in taken:
            entry.id = f"{name}~{uses[name]}"
            uses[name] += entry.id in taken
        taken.add(entry.id)


def as_table(entries: Sequence[Entry], language: str, findings: Findings) -> Table:
    if not any(entry.headword for entry in entries):
        findings.refuse("the dictionary has no entry with a headword")
    senses = [sense for entry in entries for sense in entry.senses]
    uses = Counter(name for s in senses for name in dict.fromkeys((*s.glosses, *s.definitions)))
    limits.check_shape(findings.name, len(entries), len(uses))
    main = ENGLISH if ENGLISH in uses else max(uses, key=uses.__getitem__, default=ENGLISH)
    forms = [first_form(entry.headword) for entry in entries]
    donors = Donors([language])
    labels = [
        label_cells(e.etymology, form, donors) for e, form in zip(entries, forms, strict=True)
    ]
    optional = {
        "IPA": [first_form(entry.pronunciation) for entry in entries],
        "PART_OF_SPEECH": [entry.part_of_speech for entry in entries],
        "DEFINITION": [
            joined(text for sense in entry.senses for text in sense.definitions.get(main, ()))
            for entry in entries
        ],
        **{_heading(name): [e.meaning(name) for e in entries] for name in uses if name != ENGLISH},
        **{name: [cells.get(name, "") for cells in labels] for name in _LABELS},
    }
    findings.facts["Entries"] = f"{len(entries):,}"
    return Table(
        [entry.line for entry in entries],
        {
            "ID": [entry.id for entry in entries],
            "DOCULECT": [language] * len(entries),
            "CONCEPT": [entry.meaning(main) for entry in entries],
            "FORM": forms,
            **{name: cells for name, cells in optional.items() if any(cells)},
        },
    )


def _heading(name: str) -> str:
    return name if name.islower() and not language_of(name) else f"Gloss ({name})"


def name_language(given: str, title: str, findings: Findings) -> str:
    if not given:
        findings.note(
            f"the dictionary does not name its language, so it goes by {quoted(title)}; "
            "name it with --language, so that its relatives and neighbours are known"
        )
    return given or title


_LABELS = ("LOAN", "DONOR_LANGUAGE", "DONOR_VALUE", "ETYMOLOGY")


def label_cells(etymology: Etymology | None, form: str, donors: Donors) -> dict[str, str]:
    """What an etymology says, in the columns that labels are read from. Our own says nothing."""
    if etymology is None:
        return {}
    if status := etymology.status:
        return {"LOAN": "true"} if status == Status.LOAN_REVIEWED else {}
    origin, word = etymology.origin, etymology.form
    if etymology.loan:
        is_firm = not answers.has_doubt(origin) and (not origin or bool(content(origin)))
        return {"LOAN": "true" * is_firm, "DONOR_LANGUAGE": origin, "DONOR_VALUE": first_form(word)}
    cells = {"ETYMOLOGY": tidy(f"{origin} {word}")}
    if etymology.loan is False or (not origin and word.startswith("*") and "?" not in word):
        return cells | {"DONOR_LANGUAGE": "inherited"}
    # Free text is a label only if it names a known language, and no reconstructed word.
    text = f"{origin}: {word}" if origin and word else origin or word
    route = text.removeprefix("from ").lstrip("<← ")
    named = route[:1].isupper() and "*" not in route and donors.route(route, form)
    return cells | {"DONOR_LANGUAGE": text} if named else cells

"""How a list was understood, in lines for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence

from sabor._util.wording import counted
from sabor.catalogs.meanings import gloss_of
from sabor.io import columns
from sabor.io.notices import Findings
from sabor.wordlist import Form, Wordlist

_SAMPLE = 200  # words from which a language's example is chosen
_WIDEST = 40  # characters to which a column is padded


def describe(wordlist: Wordlist, findings: Findings, *, every_word: bool) -> Iterator[str]:
    skipped = len(wordlist.rows) - len(wordlist)
    facts = {
        **findings.facts,
        "Columns read": ", ".join(name for name in wordlist.columns if name in columns.KNOWN),
        "Columns kept": ", ".join(name for name in wordlist.columns if name not in columns.KNOWN),
        "Words": f"{len(wordlist):,}"
        + (f", and {counted(skipped, 'other row')}" if skipped else ""),
    }
    yield from _aligned([(name, value) for name, value in facts.items() if value])
    if wordlist.forms:
        yield ""
        yield from _aligned(list(_languages(wordlist, findings)))
    if every_word:
        yield ""
        header = ("Line", "ID", "Language", "Concept", "Concepticon", "Form", "Sounds", "Label")
        yield from _aligned([header, *map(_word, wordlist)])
    for title, found in (("Notices", findings.notices), ("Problems", findings.problems_by_line())):
        if found:
            yield f"\n{title}"
            yield from (f"  {finding.describe(None)}" for finding in found)
    if not findings.problems:
        yield "\nNo problems."


def _languages(wordlist: Wordlist, findings: Findings) -> Iterator[tuple[str, ...]]:
    yield (
        "Language",
        "Words",
        "Loans",
        "Inherited",
        "Glottocode",
        "Family",
        "Sounds from",
        "Example",
    )
    for name, forms in wordlist.by_language.items():
        labels = [form.label.loan for form in forms if form.label]
        # The word that reading changed most shows best whether it was read right.
        example = max(
            forms[:_SAMPLE], key=lambda form: len(set(form.sounds) - set(form.form.lower()))
        )
        yield (
            name,
            *(f"{number:,}" for number in (len(forms), labels.count(True), labels.count(False))),
            forms[0].glottocode,
            forms[0].family,
            findings.sounds_from[name],
            f"{example.form} = {' '.join(example.sounds)}",
        )


def _word(form: Form) -> tuple[str, ...]:
    concepticon = f"{form.concepticon_id} {gloss_of(form.concepticon_id)}".strip()
    sounds, label = " ".join(form.sounds), str(form.label or "")
    return (
        str(form.line),
        form.id,
        form.language,
        form.concept,
        concepticon,
        form.form,
        sounds,
        label,
    )


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(not unicodedata.combining(c) for c in text)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [min(_WIDEST, max(map(_width, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        )
        yield "".join(c if c.isprintable() else " " for c in "  ".join(cells)).rstrip()

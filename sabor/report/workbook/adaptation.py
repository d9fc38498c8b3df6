"""The sheets on how loans were adapted: the sound laws, and the layers with their loans."""

from collections.abc import Iterator, Sequence

from xlsxwriter import Workbook

from sabor._util.wording import listed
from sabor.report.adaptation import Adaptation, wording
from sabor.report.adaptation.laws import written
from sabor.report.workbook.sheet import Cell, Sheet

EXAMPLES, EXCEPTIONS = 5, 50  # in a cell; the page lists them all


def add_laws(book: Workbook, pairs: Sequence[Adaptation]) -> None:
    columns = {
        "Language": (24, "text"),
        "Donor": (18, "text"),
        "Law": (22, "word"),
        "Donor's sound": (16, "text"),
        "Becomes": (12, "text"),
        "Environment": (15, "text"),
        "Kind": (10, "quiet"),
        "Holds in": (11, "count"),
        "Of": (8, "count"),
        "Otherwise": (22, "text"),
        "Examples": (70, "text"),
        "Exceptions": (90, "text"),
    }
    rows: Iterator[list[Cell]] = (
        [
            *(pair.language, pair.donor, str(law), written(law.donor_sound), written(law.sound)),
            str(law.environment or ("elsewhere" if law.earlier else "")),
            *(law.kind, len(law.examples), len(law.sites), wording.otherwise(law)),
            listed(wording.loans_at(law.examples), EXAMPLES),
            listed(wording.loans_at(s for s in law.sites if s.reflex != law.sound), EXCEPTIONS),
        ]
        for pair in pairs
        for law in pair.laws
    )
    Sheet(book, "Sound laws").fill(columns, rows, "No loan is aligned with a source word.")


def add_layers(book: Workbook, pairs: Sequence[Adaptation]) -> None:
    layered = [(pair.language, pair.donor, pair.layering) for pair in pairs if pair.layering]
    pair = {"Language": (24, "text"), "Donor": (18, "text")}
    layers = {f"Layer {name}": (24, "text") for name in wording.LAYER_NAMES}
    Sheet(book, "Layers").fill(
        {**pair, "Donor's sound": (24, "word"), **layers, "p": (10, "measure")},
        (
            [language, donor, m.law.subject, *map(wording.tally, m.reflexes), found.p_value]
            for language, donor, found in layered
            for m in found.markers
        ),
        wording.NO_LAYERS,
    )
    if not layered:
        return
    word = {"Word": (22, "word"), "Meaning": (28, "text"), "Source": (22, "word")}
    Sheet(book, "Loans by layer").fill(
        {**pair, "Layer": (9, "text"), **word, "Word's ID": (20, "quiet")},
        (
            [language, donor, name, form.form, form.concept, loan.source.form, form.id]
            for language, donor, found in layered
            for name, layer in zip(wording.LAYER_NAMES, found.layers, strict=True)
            for loan in layer
            for form in loan.forms
        ),
    )

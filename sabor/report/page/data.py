"""The JSON in a page: the table of words, which sabor reads again, and what the script needs."""

import hashlib
from collections.abc import Iterator
from typing import Any

from sabor.catalogs.languages import same_language
from sabor.catalogs.meanings import semantic_field
from sabor.io.columns import is_own
from sabor.io.page import FORMAT
from sabor.prediction import Analysis, Prediction, Source
from sabor.report import latex
from sabor.report.adaptation import Adaptation, adaptations, wording
from sabor.report.adaptation.laws import Law, written
from sabor.report.adaptation.loans import Loan
from sabor.report.page.geography import geography
from sabor.report.review import review_order, settled_source
from sabor.report.summary import UNKNOWN_DONOR, Summary
from sabor.report.table import Table
from sabor.report.templates import inline_json
from sabor.wordlist import Form


def page_data(analysis: Analysis, summary: Summary) -> Iterator[str]:
    """In pieces, so that a long list is never held as text."""
    table, digest = Table.of(analysis), hashlib.sha256()
    yield f'{{"format":{FORMAT},"columns":{inline_json(table.columns)},"rows":['
    for number, row in enumerate(table.rows()):
        cells = inline_json([row[name] for name in table.columns])
        digest.update(cells.encode())
        yield ("," if number else "") + "\n" + cells

    yield '],\n"facts":['
    turns = {form.id: turn for turn, form in enumerate(review_order(analysis), 1)}
    for number, (word, found) in enumerate(table.entries()):
        facts = None
        if isinstance(word, Form) and found:
            facts = _facts(word, found, turns.get(word.id))
        yield ("," if number else "") + inline_json(facts)

    rows = {row.id: n for n, row in enumerate(analysis.wordlist.rows) if isinstance(row, Form)}
    rest = {
        "report": digest.hexdigest()[:16],  # ties the verdicts that a browser keeps to this page
        "own": [n for n in analysis.wordlist.columns if is_own(n) and n in table.columns],
        "unjudged": summary.unjudged,
        "unknownDonor": UNKNOWN_DONOR,
        "adaptations": [_adaptation(pair, rows) for pair in adaptations(analysis)],
        "latex": [latex.OPENING + latex.count_tables(summary), latex.closing()],
        "geography": geography(table, summary),
    }
    yield "],\n" + inline_json(rest).removeprefix("{")


def _facts(form: Form, prediction: Prediction, turn: int | None) -> dict[str, Any]:
    """What the script needs to know of a word and cannot read from its row."""
    facts: dict[str, Any] = {
        "field": semantic_field(form.concepticon_id),
        "turn": turn,
        "alternative": _source(prediction.alternative),
    }
    if (label := form.label) and label.reviewed:
        source = _source(settled_source(form, prediction))
        facts["ruling"] = {"source": source, "route": " < ".join(label.earlier)}
    elif label:
        donors = label.donor, prediction.source.language if prediction.source else ""
        other_donor = all(donors) and not same_language(*donors)
        facts["label"] = str(label)
        facts["differs"] = prediction.judged and (label.loan != prediction.detected or other_donor)
    return {key: value for key, value in facts.items() if value}


def _source(source: Source | None) -> dict[str, str] | None:
    names = ("language", "form", "romanised", "concept")
    return {name: getattr(source, name) for name in names} if source else None


def _adaptation(pair: Adaptation, rows: dict[str, int]) -> dict[str, Any]:
    def row(loan: Loan) -> int:
        return rows[loan.forms[0].id]

    def law_data(law: Law) -> dict[str, Any]:
        return {
            "law": str(law),
            "kind": law.kind,
            "notable": wording.is_notable(law),
            "reflexes": [
                [written(reflex), [row(site.loan) for site in sites]]
                for reflex, sites in law.reflexes.items()
            ],
        }

    layering = pair.layering and {
        "evidence": wording.evidence_for(pair.layering),
        "markers": [
            [marker.law.subject, *map(wording.tally, marker.reflexes)]
            for marker in pair.layering.markers
        ],
        "layers": {
            name: [[rows[form.id] for form in loan.forms] for loan in layer]
            for name, layer in zip(wording.LAYER_NAMES, pair.layering.layers, strict=True)
        },
    }
    return {
        "language": pair.language,
        "donor": pair.donor,
        "stems": len(pair.loans),
        "laws": list(map(law_data, pair.laws)),
        "layering": layering,
        "latex": latex.adaptation_tables(pair),
    }

"""One web page that holds all it needs and works offline."""

from pathlib import Path

from sabor.prediction import Analysis
from sabor.report import summary
from sabor.report.adaptation import wording
from sabor.report.page.data import page_data
from sabor.report.templates import policy_hash, stylesheet, template
from sabor.report.templates.modules import bundle


def write(analysis: Analysis, path: Path) -> None:
    script = bundle(__name__, "script", "main.js")
    counts = summary.Summary.of(analysis)
    page = template(__name__, "page.html").generate(
        style=stylesheet(__name__, "page.css"),
        script=script,
        script_hash=policy_hash(script),
        data=page_data(analysis, counts),
        summary=counts,
        wording=wording,
        provenance=summary.provenance(analysis),
        notices=summary.notices(analysis),
    )
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(page)

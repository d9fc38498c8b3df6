"""One web page that holds all it needs and works offline."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from sabor.prediction import Analysis
from sabor.report import summary
from sabor.report.adaptation import wording
from sabor.report.page.data import page_data
from sabor.report.templates import asset, policy_hash, stylesheet
from sabor.report.templates.modules import bundle


def write(analysis: Analysis, path: Path) -> None:
    script = bundle(__name__, "script", "main.js")
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    counts = summary.Summary.of(analysis)
    page = jinja.from_string(asset(__name__, "page.html")).generate(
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

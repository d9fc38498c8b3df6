"""One web page that holds all it needs and works offline."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from sabor._util.files import replacing
from sabor.catalogs.meanings import semantic_field
from sabor.io.columns import is_own
from sabor.io.page import FORMAT
from sabor.prediction import Analysis
from sabor.report import summary
from sabor.report.page.entropy import entropy_chart
from sabor.report.review import is_reviewed, settled_source
from sabor.report.table import Table
from sabor.report.templates import asset, inline_json, policy_hash, stylesheet
from sabor.wordlist import Form


def write(analysis: Analysis, path: Path) -> None:
    script = asset(__name__, "page.js")
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters.update(count="{:,}".format, share="{:.1%}".format)
    page = jinja.from_string(asset(__name__, "page.html")).generate(
        style=stylesheet(__name__, "page.css"),
        script=script,
        script_hash=policy_hash(script),
        data=_data(Table.of(analysis)),
        summary=summary.Summary.of(analysis),
        substitutions=summary.substitutions_by_pair(analysis),
        unknown_donor=summary.UNKNOWN_DONOR,
        entropy=entropy_chart(analysis),
        provenance=summary.provenance(analysis),
        notices=summary.notices(analysis),
    )
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(page)


def _data(table: Table) -> Iterator[str]:
    """The table of words as JSON, in pieces, and beside it what the page shows of each row."""
    own = [name for name in table.analysis.wordlist.columns if is_own(name)]
    yield f'{{"format":{FORMAT},"columns":{inline_json(table.columns)},'
    yield f'"own":{inline_json(own)},"rows":['
    for number, row in enumerate(table.rows()):
        yield ("," if number else "") + "\n" + inline_json([row[name] for name in table.columns])
    yield f'],\n"settled":{inline_json(list(_settled(table)))}}}'


def _settled(table: Table) -> Iterator[tuple[str, str, str, bool, str] | None]:
    """Field, donor, source word, whether reviewed, and given label; None for a skipped row."""
    for word, prediction in table.entries():
        if not isinstance(word, Form) or prediction is None:
            yield None
            continue
        source = settled_source(word, prediction)
        yield (
            semantic_field(word.concepticon_id),
            summary.donor_name(source),
            source.form if source else "",
            is_reviewed(word),
            "" if is_reviewed(word) else str(word.label or ""),
        )

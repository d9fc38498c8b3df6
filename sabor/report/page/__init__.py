"""One web page that holds all it needs and works offline."""

import base64
import hashlib
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from sabor.files import replacing
from sabor.io.page import FORMAT
from sabor.meanings import semantic_field
from sabor.prediction import Analysis
from sabor.report import summary
from sabor.report.page.entropy import entropy_chart
from sabor.report.review import is_reviewed, settled_source
from sabor.report.table import Table
from sabor.wordlist import Form


def write(analysis: Analysis, path: Path) -> None:
    script = _asset("page.js")
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters.update(count="{:,}".format, share="{:.1%}".format)
    page = jinja.from_string(_asset("page.html")).generate(
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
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


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _data(table: Table) -> Iterator[str]:
    """The table of words as JSON, in pieces, and beside it what the page shows of each row."""
    yield f'{{"format":{FORMAT},"columns":{_json(table.columns)},"rows":['
    for number, row in enumerate(table.rows()):
        yield ("," if number else "") + "\n" + _json([row[name] for name in table.columns])
    yield f'],\n"settled":{_json(list(_settled(table)))}}}'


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
            _given_label(word),
        )


def _given_label(word: Form) -> str:
    """What the list itself says of a word, other than by a verdict."""
    if word.label is None or word.label.reviewed:
        return ""
    source = " ".join(filter(None, (word.label.donor, word.label.source)))
    return "inherited" if not word.label.loan else f"loan from {source}" if source else "loan"


def _json(value: object) -> str:
    """With `<` escaped, nothing that a user wrote can end the script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")

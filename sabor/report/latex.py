"""The counts, the sound laws and the layers as LaTeX tables, in a document that compiles."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sabor._util.wording import counted
from sabor.prediction import Analysis
from sabor.report.adaptation import Adaptation, adaptations, wording
from sabor.report.adaptation.loans import Loan
from sabor.report.summary import Summary, Tally

OPENING = r"""% Tables made by sabor. Compile with xelatex or lualatex.
% To use a table in your own paper, copy it and load booktabs, longtable and array.
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,longtable,fontspec}
% Any font with the IPA will do.
\IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}[Scale=0.85]}{}
\setlength{\LTcapwidth}{\linewidth}
\begin{document}
"""
EXAMPLES = 2
_TIE = "\N{NO-BREAK SPACE}"
# In braces, a bracket or a star that begins a row is not taken for an option of `\\`.
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"→": r"$\rightarrow$", "∅": r"$\emptyset$", _TIE: "~"}
    | dict.fromkeys(map(chr, range(32)), " ")
)


def write(analysis: Analysis, path: Path) -> None:
    pairs = map(adaptation_tables, adaptations(analysis))
    text = "".join((OPENING, count_tables(Summary.of(analysis)), *pairs, closing()))
    path.write_text(text, encoding="utf-8", newline="\n")


def closing() -> str:
    notes = (wording.WHAT_IS_COUNTED, wording.NOTATION, wording.WHAT_LAYERS_ARE)
    return "".join(f"\n\\noindent {escape(note)}\n" for note in notes) + "\n\\end{document}\n"


def count_tables(summary: Summary) -> str:
    def row(tally: Tally) -> list[str]:
        donors = (f"{d} {tally.by_donor[d]:,}" for d in summary.donors if tally.by_donor[d])
        figures = (f"{tally.words:,}", f"{tally.loans:,}", f"{tally.share:.1%}")
        return [tally.name, *figures, ", ".join(donors)]

    layout = _wrapped(0.27) + "rrr" + _wrapped(0.36)
    headings = ("Words", "Loans", "Share", "Donors")
    languages = [*summary.languages, *[summary.total] * (len(summary.languages) > 1)]
    return "".join(
        _table(f"Loans by {kind.lower()}.", layout, (kind, *headings), map(row, tallies))
        for kind, tallies in (("Language", languages), ("Semantic field", summary.fields))
    )


def adaptation_tables(pair: Adaptation) -> str:
    subject = f"loans from {pair.donor} in {pair.language}"
    text = _table(
        f"Sound laws in the {subject} ({counted(len(pair.loans), 'stem')}).",
        "lr" + _wrapped(0.2) + _wrapped(0.36),
        ("Law", "Holds in", "Otherwise", "Examples"),
        (
            (
                str(law),
                f"{len(law.examples)} of {len(law.sites)}",
                ", ".join(one.replace(" ", _TIE) for one in wording.otherwise(law).split(", ")),
                _examples(wording.loans_at(law.examples)),
            )
            for law in filter(wording.is_notable, pair.laws)
        ),
    )
    if layering := pair.layering:
        text += _table(
            f"Layers among the {subject}. {wording.evidence_for(layering)}",
            "l" + 2 * _wrapped(0.33),
            ("Donor's sound", *(f"Layer {name}" for name in wording.LAYER_NAMES)),
            [
                *((m.law.subject, *map(wording.tally, m.reflexes)) for m in layering.markers),
                ("Loans", *(str(len(layer)) for layer in layering.layers)),
                ("Examples", *map(_examples, layering.layers)),
            ],
        )
    return text


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def _examples(loans: Sequence[Loan]) -> str:
    return "; ".join(map(str, loans[:EXAMPLES]))


def _wrapped(share: float) -> str:
    return rf">{{\raggedright\arraybackslash}}p{{{share}\linewidth}}"


def _table(
    caption: str, layout: str, headings: Sequence[str], rows: Iterable[Sequence[str]]
) -> str:
    """A table that may run over several pages; nothing where there are no rows."""
    head, *body = (" & ".join(map(escape, row)) + r" \\" for row in (headings, *rows))
    if not body:
        return ""
    lines = (
        rf"\begin{{longtable}}{{{layout}}}",
        rf"\caption{{{escape(caption)}}} \\",
        rf"\toprule {head} \midrule \endfirsthead",
        rf"\toprule {head} \midrule \endhead",
        r"\bottomrule \endfoot",
        *body,
        r"\end{longtable}",
    )
    return "\n" + "\n".join(lines) + "\n"

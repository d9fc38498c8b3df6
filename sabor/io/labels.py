"""What a list already says of its words: verdicts, scores, donors and loan flags."""

from collections.abc import Iterable
from functools import cache

from sabor.io.cells import each, is_gap, tidy
from sabor.io.findings import Findings, quoted
from sabor.io.table import Table
from sabor.io.verdicts import INHERITED, Donors, answer, read_verdict
from sabor.wordlist import Label

MODES = ("partial", "complete", "ignore", "published")
LOAN_ABOVE, INHERITED_BELOW = 0.67, 0.33


def read_labels(table: Table, mode: str, findings: Findings) -> list[Label | None]:
    """The label of each row; None where the word's history is unknown."""
    if mode == "ignore":
        return [None] * len(table)
    donors = Donors(set(table["DOCULECT"]), filter(None, map(_donor, set(table["DONOR_LANGUAGE"]))))
    named = each(lambda cell: donors.as_listed(_donor(cell)), table["DONOR_LANGUAGE"])
    sources = each(_donor, table["DONOR_VALUE"])
    flags = each(answer, table["LOAN"])
    if mode == "published" and not any(
        name in table for name in ("DONOR_LANGUAGE", "BORROWED_SCORE")
    ):
        mode = "partial"
    label = cache(_published if mode == "published" else _label)
    labels = [
        label(*cells, mode == "complete")
        for cells in zip(_scores(table, findings), named, sources, flags, strict=True)
    ]
    if mode == "partial" and False in flags and not any(one and not one.loan for one in labels):
        findings.note(
            'LOAN false was read as "not looked at"; with --labels complete it means inherited'
        )
    for row, cell in enumerate(table["VERDICT"] if "VERDICT" in table else ()):
        if verdict := tidy(cell):
            form, language = table["FORM"][row], table["DOCULECT"][row]
            labels[row] = _reviewed(read_verdict(verdict, form, language, donors), labels[row])
            if labels[row] is None:
                findings.note_lines(
                    [table.lines[row]],
                    f"the verdict {quoted(verdict)} gives no label; write `loan`, `not a loan`, "
                    "or a source such as `Spanish: caballo`",
                )
    return labels


def _donor(cell: str) -> str:
    text = tidy(cell)
    return "" if is_gap(text) or text.lower() in ("none", "n/a", "no", "false", "ninguna") else text


def _score(cell: str) -> float | None:
    """A number from 0 to 1, as `0.75`, `0,75`, `75%` or `yes`. NaN stands for anything else."""
    text = tidy(cell)
    if (said := answer(text)) is not None:
        return float(said)
    try:
        score = float(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        score = float("nan")
    return score if 0 <= score <= 1 else None if is_gap(text) else float("nan")


def _scores(table: Table, findings: Findings) -> Iterable[float | None]:
    cells = table["BORROWED_SCORE"]
    for line, cell, score in zip(table.lines, cells, each(_score, cells), strict=True):
        if score != score:
            findings.problem(f"BORROWED_SCORE {quoted(cell)} is not a number from 0 to 1", line)
        yield score


def _label(
    score: float | None, donor: str, source: str, flag: bool | None, complete: bool
) -> Label | None:
    if score is not None:
        if score > LOAN_ABOVE:
            return Label(True, donor, source)
        return Label(False) if score < INHERITED_BELOW else None
    if donor and answer(donor) is False:
        return Label(False)  # `native` in the place of a donor
    if donor or flag:
        return Label(True, donor, source)
    return Label(False) if complete else None


def _published(score: float | None, donor: str, source: str, flag: bool | None, _: bool) -> Label:
    """The original SABor's rule: the donor stands whatever the score, and none means no loan."""
    loan = bool(donor or flag or (score or 0) > LOAN_ABOVE)
    return Label(True, donor, source) if loan else Label(False)


def _reviewed(verdict: Label | None, listed: Label | None) -> Label | None:
    """A plain `loan` keeps the source that the list itself names."""
    if verdict and verdict != INHERITED and not verdict.source and listed and listed.loan:
        if verdict.donor in ("", listed.donor):
            return Label(True, listed.donor, listed.source, reviewed=True)
    return verdict

"""What a list already says of its words: verdicts, scores, donors and loan flags."""

import math
import unicodedata
from dataclasses import replace
from functools import cache, partial

from sabor._util.wording import quoted
from sabor.io.cells import content, each, is_gap, split_forms, tidy
from sabor.io.columns import AS_GIVEN, LABELS
from sabor.io.limits import FORM_LENGTH
from sabor.io.notices import Findings
from sabor.io.table import Table
from sabor.io.verdicts import Donors, answer, read_verdict
from sabor.wordlist import Label

MODES = ("partial", "complete", "ignore", "published")
LOAN_ABOVE, INHERITED_BELOW = 0.67, 0.33


def read_labels(table: Table, mode: str, findings: Findings) -> list[Label | None]:
    """The label of each row; None where the word's history is unknown."""
    if mode == "ignore" or not (mode == "complete" or any(name in table for name in LABELS)):
        return [None] * len(table)
    if mode == "published" and "DONOR_LANGUAGE" not in table and "BORROWED_SCORE" not in table:
        mode = "partial"
    donors = Donors(set(table["DOCULECT"]), filter(None, map(_donor, set(table["DONOR_LANGUAGE"]))))
    flags = each(answer, table["LOAN"])
    labels = list(
        map(
            cache(partial(_label, mode)),
            _scores(table, findings),
            each(lambda cell: donors.as_listed(_donor(cell)), table["DONOR_LANGUAGE"]),
            each(_donor, table["DONOR_VALUE"]),
            flags,
        )
    )
    if mode == "partial" and False in flags and Label(False) not in labels:
        findings.note(
            'LOAN false was read as "not looked at"; with --labels complete it means inherited'
        )
    if AS_GIVEN in table and mode != "published":
        _withdraw_shared(table, labels, findings)
    if "VERDICT" in table:
        _apply_verdicts(table, labels, donors, findings)
    return labels


def _donor(cell: str) -> str:
    return "" if cell.strip().lower() in ("none", "ninguna", "nenhuma") else content(cell)


def _score(cell: str) -> float | None:
    """A number from 0 to 1, as `0.75`, `0,75`, `75%` or `yes`. NaN stands for anything else."""
    text = tidy(unicodedata.normalize("NFKC", cell))
    try:
        score = float(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        score = math.nan if (said := answer(text)) is None else float(said)
    return score if 0 <= score <= 1 else None if is_gap(text) else math.nan


def _scores(table: Table, findings: Findings) -> list[float | None]:
    cells = table["BORROWED_SCORE"]
    scores = each(_score, cells)
    for line, cell, score, form in zip(table.lines, cells, scores, table["FORM"], strict=True):
        if score is math.nan and not is_gap(form):  # a row with no word may hold a total
            findings.problem(f"BORROWED_SCORE {quoted(cell)} is not a number from 0 to 1", line)
    return scores


def _label(
    mode: str, score: float | None, donor: str, source: str, flag: bool | None
) -> Label | None:
    if (said := answer(donor)) is False and score is None:  # `native` in the place of a donor
        return Label(False)
    loan = Label(True, donor if said is None else "", source)
    if mode == "published":
        return loan if loan.donor or said or flag or (score or 0) > LOAN_ABOVE else Label(False)
    if score is not None:
        return loan if score > LOAN_ABOVE else Label(False) if score < INHERITED_BELOW else None
    if donor or flag:
        return loan
    return Label(False) if mode == "complete" else None


def _withdraw_shared(table: Table, labels: list[Label | None], findings: Findings) -> None:
    """A loan's label beside a cell with several forms does not say which of them it is for."""
    several = each(lambda cell: len(split_forms(cell[:FORM_LENGTH])) > 1, table[AS_GIVEN])
    shared = [row for row, label in enumerate(labels) if several[row] and label and label.loan]
    for row in shared:
        labels[row] = None
    findings.note_lines(
        (table.lines[row] for row in shared),
        "the label does not say which of the forms is the loan, and was not used",
    )


def _apply_verdicts(
    table: Table, labels: list[Label | None], donors: Donors, findings: Findings
) -> None:
    unclear = {}
    for row, text in enumerate(each(tidy, table["VERDICT"])):
        if text:
            verdict = read_verdict(text, table["FORM"][row], table["DOCULECT"][row], donors)
            labels[row] = _with_listed_source(verdict, labels[row])
            if verdict is None:
                unclear[table.lines[row]] = quoted(text)
    if unclear:
        findings.note(
            "a verdict is `loan`, `not a loan` or a source such as `Spanish: caballo`; "
            "these gave no label",
            (f"{unclear[line]} in line {line}" for line in sorted(unclear)),
        )


def _with_listed_source(verdict: Label | None, listed: Label | None) -> Label | None:
    """A plain `loan` keeps the source that the list itself names."""
    if verdict and verdict.loan and not verdict.source and listed and listed.loan:
        return replace(listed, reviewed=True) if verdict.donor in ("", listed.donor) else verdict
    return verdict

"""What a list already says of its words: verdicts, scores, donors and loan flags."""

import math
import re
import unicodedata
from dataclasses import replace
from functools import cache

from sabor._util.wording import quoted
from sabor.catalogs import glottolog
from sabor.catalogs.languages import fold, same_language
from sabor.io.answers import NOBODY, UNKNOWN, answer
from sabor.io.cells import content, each, is_gap, split_forms, tidy
from sabor.io.columns import AS_GIVEN, LABELS
from sabor.io.limits import FORM_LENGTH
from sabor.io.notices import Findings
from sabor.io.routes import Donors
from sabor.io.table import Table
from sabor.io.verdicts import read_source, read_verdict
from sabor.wordlist import Label

MODES = ("partial", "complete", "ignore", "published")
LOAN_ABOVE, INHERITED_BELOW = 0.67, 0.33
_STAGE = re.compile(r"(?i)(?:proto|pre|common|old|middle|ancient|classical|vulgar|late)[- ]+(.+)")
# Glottolog files an attested ancestor beside the branch that descends from it.
_BRANCHES = {"latin": "Romance", "sanskrit": "Indo-Aryan", "norse": "North Germanic"}


def read_labels(table: Table, mode: str, findings: Findings) -> list[Label | None]:
    """The label of each row; None where the word's history is unknown."""
    if mode == "ignore" or not (mode == "complete" or any(name in table for name in LABELS)):
        return [None] * len(table)
    if mode == "published" and "DONOR_LANGUAGE" not in table and "BORROWED_SCORE" not in table:
        mode = "partial"
    named = each(_donor, table["DONOR_LANGUAGE"])
    donors = Donors(set(table["DOCULECT"]), set(named))
    scores, flags = _scores(table, findings), each(answer, table["LOAN"])
    sources = each(_source, table["DONOR_VALUE"])
    if mode == "published":
        labels = list(map(cache(_as_published), scores, named, sources, flags))
    else:
        labels = list(map(cache(_stated), scores, named, sources, flags))
        _add_donors(table, labels, named, scores, donors, findings)
    if mode == "complete":
        blank = (score is None and not donor for score, donor in zip(scores, named, strict=True))
        labels = [
            old or (Label(False) if b else None) for old, b in zip(labels, blank, strict=True)
        ]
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
    return "" if fold(cell) in NOBODY else content(cell)


def _source(cell: str) -> str:
    return "" if fold(cell) in UNKNOWN else _donor(cell)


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


def _as_published(score: float | None, donor: str, source: str, flag: bool | None) -> Label | None:
    if (said := answer(donor)) is False and score is None:  # `native` in the place of a donor
        return Label(False)
    loan = Label(True, donor if said is None else "", source)
    return loan if loan.donor or said or flag or (score or 0) > LOAN_ABOVE else Label(False)


def _stated(score: float | None, donor: str, source: str, flag: bool | None) -> Label | None:
    """What a row says outright, before its donor is looked at."""
    loan = Label(True, source=source)
    if score is not None:
        return loan if score > LOAN_ABOVE else Label(False) if score < INHERITED_BELOW else None
    if (said := answer(donor)) is not None:
        return loan if said else Label(False)
    return loan if flag else None


def _add_donors(
    table: Table,
    labels: list[Label | None],
    named: list[str],
    scores: list[float | None],
    donors: Donors,
    findings: Findings,
) -> None:
    """A donor makes a loan by itself, unless the word could as well be inherited from it."""
    no_label, no_donor = {}, {}
    is_ancestor = cache(_is_ancestor)
    rows = zip(named, *(table[n] for n in ("DOCULECT", "GLOTTOCODE", "FORM")), strict=True)
    sources = table["DONOR_VALUE"]
    for row, (cell, language, glottocode, form) in enumerate(rows):
        stated = labels[row]
        is_loan = bool(stated and stated.loan)
        if not cell or answer(cell) is not None or (scores[row] is not None and not is_loan):
            continue
        route = None if fold(cell) in UNKNOWN else read_source(cell, form, donors, strangers=True)
        if route and same_language(route.donor, language):
            route = None
        if route and (is_loan or not is_ancestor(route.donor, language, glottocode)):
            source = _source(sources[row]) or route.source
            labels[row] = Label(True, route.donor, source, earlier=route.languages[1:])
        elif not is_loan:
            no_label[table.lines[row]] = cell
        elif fold(cell) not in UNKNOWN:
            no_donor[table.lines[row]] = cell
    _note_cells(
        no_label,
        "a donor is another language than the word's own and its ancestors, named with no doubt; "
        "these gave no label",
        findings,
    )
    _note_cells(no_donor, "these loans were read with no donor, since it is not clear", findings)


def _is_ancestor(donor: str, language: str, glottocode: str) -> bool:
    """Whether the donor is an earlier stage of the language, or a branch that it belongs to."""
    name = stage[1] if (stage := _STAGE.fullmatch(donor)) else donor
    if stage and same_language(name, language):
        return True
    name = _BRANCHES.get(fold(name), name)
    branch = glottolog.family_named(name) or glottolog.languoid(name) if name else None
    own = glottolog.languoid(glottocode or language) if branch else None
    return bool(branch and own and branch.glottocode in own.lineage)


def _note_cells(cells: dict[int, str], text: str, findings: Findings) -> None:
    if cells:
        findings.note(text, (f"{quoted(cells[line])} in line {line}" for line in sorted(cells)))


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
                unclear[table.lines[row]] = text
    _note_cells(
        unclear,
        "a verdict is `loan`, `not a loan` or a source such as `Spanish: caballo`, with any remark "
        "in NOTE; these gave no label",
        findings,
    )


def _with_listed_source(verdict: Label | None, listed: Label | None) -> Label | None:
    """A plain `loan` keeps the source that the list itself names."""
    plain = verdict and verdict.loan and not (verdict.source or verdict.source_unknown)
    if verdict and plain and listed and listed.loan and verdict.donor in ("", listed.donor):
        return replace(listed, reviewed=True, earlier=verdict.earlier or listed.earlier)
    return verdict

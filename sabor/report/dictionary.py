"""A copy of a LIFT or Toolbox dictionary, with the etymologies of its loans filled in."""

from pathlib import Path

from sabor._util.encoding import encode_like
from sabor._util.wording import quoted
from sabor.errors import SaborError
from sabor.io import delimited, limits
from sabor.io.cells import tidy
from sabor.io.dictionaries.etymology import Etymology, Status
from sabor.io.notices import Findings
from sabor.io.originals import open_dictionary
from sabor.prediction import Analysis, Finding
from sabor.report.loans import Loan, loans_of
from sabor.report.review import is_reviewed
from sabor.wordlist import Form


def write(analysis: Analysis, path: Path) -> None:
    original = analysis.wordlist.original
    assert original, "the paths of reports are checked first"
    findings = Findings(str(original.path))
    data = limits.read_bytes(original.path)
    dictionary = open_dictionary(delimited.decode(data, findings), original.markers, findings)
    if dictionary is None:
        findings.refuse("this is no longer the dictionary that was read")
    words = {form.id: form for form in analysis.wordlist}
    found = {loan.form.id: _etymology(loan) for loan in loans_of(analysis)}
    changes = {
        entry.id: found.get(entry.id)
        for entry in dictionary.entries
        if entry.id in words and _gives_way(entry.etymology, words[entry.id])
        if entry.etymology or found.get(entry.id)
    }
    try:
        path.write_bytes(encode_like(dictionary.with_etymologies(changes), data))
    except UnicodeEncodeError as error:
        letters = quoted(error.object[error.start : error.end])
        raise SaborError(
            f"{original.path}: its encoding has no {letters}, which an etymology needs; "
            "save the dictionary as UTF-8"
        ) from None


def _gives_way(old: Etymology | None, form: Form) -> bool:
    """The author's never does, and what a reviewer has seen gives way to a verdict alone."""
    if old is None:
        return True
    return old.status is not None and (old.status != Status.LOAN_REVIEWED or is_reviewed(form))


def _etymology(loan: Loan) -> Etymology | None:
    source, label = loan.source, loan.form.label
    if not loan.reviewed and (not source.language or (label and not label.loan)):
        return None
    etymology = Etymology(
        _plain(" < ".join((source.language, *loan.earlier)) if source.language else "loan"),
        _plain(source.form),
        _plain(source.concept),
        romanised=_plain(source.romanised),
    )
    if not loan.reviewed:
        in_part = loan.prediction.finding == Finding.CONTAINS_LOAN
        status = Status.AUTOMATIC_PART if in_part else Status.AUTOMATIC
        return etymology.marked(status, loan.prediction.probability)
    vouched = loan.source_reviewed or not loan.has_source
    return etymology if vouched else etymology.marked(Status.LOAN_REVIEWED)


def _plain(text: str) -> str:
    """On one line, and without the control characters that XML forbids."""
    return "".join(c for c in tidy(text) if c >= " " and c not in "\ufffe\uffff")

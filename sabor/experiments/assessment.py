"""A file of predictions, read back and scored against the labels that it holds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sabor.catalogs.languages import language_key
from sabor.console import say
from sabor.datasets.bundled import DONOR
from sabor.errors import SaborError
from sabor.evaluation.loans import Verdict, outcomes, score_loans, score_sources
from sabor.evaluation.scores import Counts, ratio
from sabor.experiments.store import keeping_earlier
from sabor.experiments.tables import show, show_counts
from sabor.io import read_wordlist
from sabor.io.answers import answer
from sabor.prediction import Prediction, Source
from sabor.report.tsv import write_rows
from sabor.wordlist import Form, Wordlist


@dataclass(frozen=True)
class Assessment:
    path: Path
    wordlist: Wordlist
    verdicts: list[Verdict]
    donors: list[str]  # none where no label names a donor

    @classmethod
    def read(cls, path: Path, donors: Sequence[str] | None, labels: str) -> "Assessment":
        wordlist = read_wordlist(path, needs=("DOCULECT",), labels=labels, keep_output=True)
        if not {"DETECTED", "SOURCE_LANGUAGE"} & set(wordlist.columns):
            raise SaborError(f"{path}: no predictions here (no column DETECTED or SOURCE_LANGUAGE)")
        if not any(form.label and (form.label.loan or form.label.reviewed) for form in wordlist):
            raise SaborError(
                f"{path}: no labels to score against (DONOR_LANGUAGE, BORROWED_SCORE or VERDICT)"
            )
        spelling = {form.id: form.form for form in wordlist}
        verdicts = [(form, _prediction(form, spelling, path)) for form in _looked_at(wordlist)]
        return cls(path, wordlist, verdicts, _donors(verdicts, donors, path))

    def show(self) -> None:
        print(f"Detection results for: {self.path}.")
        scores = {
            language: counts
            for language, verdicts in self._by_language().items()
            if (counts := score_loans(verdicts, self.donors)).total
        }
        overall = sum(scores.values(), Counts())
        show_counts("Language", scores | {"Overall": overall})
        self._show_two_by_two(overall)
        if self.donors:
            self._show_donors()
            self._show_sources()
        print()

    def write(self) -> None:
        """`NAME-evaluate.tsv` beside the predictions: the same rows with DET_STATUS."""
        beside = self.path.resolve().parent if self.path.suffix == ".json" else self.path
        target = beside.with_name(f"{beside.resolve().stem}-evaluate.tsv")
        ids = (form.id for form, _ in self.verdicts)
        status = dict(zip(ids, outcomes(self.verdicts, self.donors), strict=True))
        columns = [name for name in self.wordlist.columns if name != "DET_STATUS"]
        rows = (
            [
                *(row.cells.get(name, "") for name in columns),
                status[row.id] if isinstance(row, Form) else "",
            ]
            for row in self.wordlist.rows
        )
        with keeping_earlier(target, self.path) as scratch:
            write_rows(scratch, [*columns, "DET_STATUS"], rows)

    def _by_language(self) -> dict[str, list[Verdict]]:
        groups = defaultdict(list)
        for form, prediction in self.verdicts:
            groups[form.language].append((form, prediction))
        return dict(sorted(groups.items()))

    def _show_two_by_two(self, c: Counts) -> None:
        print(f"\nOverall detection results for: {self.path}")
        show(
            ["", "borrowed", "not borrowed", "total"],
            [
                ["identified", c.tp, c.fp, c.tp + c.fp],
                ["not identified", c.fn, c.tn, c.fn + c.tn],
                ["total", c.tp + c.fn, c.fp + c.tn, c.total],
            ],
        )

    def _show_donors(self) -> None:
        names = {language_key(donor) for donor in self.donors}
        verdicts = [
            verdict for verdict in self.verdicts if language_key(verdict[0].language) not in names
        ]
        scores = {donor: score_loans(verdicts, [donor]) for donor in self.donors}
        print("\nBy donor, and for loans from any donor")
        show_counts("Donor", scores | {"Any donor": score_loans(verdicts)})

    def _show_sources(self) -> None:
        loans, found, right = score_sources(self.verdicts, self.donors)
        if loans and "SOURCE_FORM" not in self.wordlist.columns and not self._names_words():
            say("Source words are not scored: there is no column SOURCE_FORM")
        elif loans and self._names_words():
            print("\nSource words, for the loans whose label gives one")
            show(
                ["loans", "found", "right word", "share of found", "share of loans"],
                [[loans, found, right, ratio(right, found), ratio(right, loans)]],
            )

    def _names_words(self) -> bool:
        return any(found.source and found.source.form for _, found in self.verdicts)


def _looked_at(wordlist: Wordlist) -> list[Form]:
    """Where scores say which words are inherited, a word with no score or label is unknown."""

    def scored(form: Form) -> bool:
        return bool(form.cells.get("BORROWED_SCORE"))

    negatives = [w for w in wordlist if w.label and not (w.label.loan or w.label.reviewed)]
    if not any(map(scored, negatives)):
        return list(wordlist)
    unknown = {form.id for form in negatives if not scored(form)}
    return [replace(form, label=None) if form.id in unknown else form for form in wordlist]


def _prediction(form: Form, spelling: dict[str, str], path: Path) -> Prediction:
    cells = form.cells
    language = cells.get("SOURCE_LANGUAGE", "")
    # The original has no DETECTED, gives the source by ID, and calls an unknown donor `borrowed`.
    said = cells.get("DETECTED", "1" if language else "0")
    said = said.strip() or "0"  # a loan that was not judged was not found
    detected = answer(said.removesuffix(".0"))  # as pandas writes a column with an empty cell
    if detected is None:
        raise SaborError(f"{path}, line {form.line}: DETECTED is not 1 or 0")
    word = cells.get("SOURCE_FORM") or spelling.get(cells.get("SOURCE_ID", ""), "")
    named = detected and language not in ("", "borrowed")
    return Prediction(form.id, detected, source=Source(language, word) if named else None)


def _donors(verdicts: list[Verdict], given: Sequence[str] | None, path: Path) -> list[str]:
    """The donors asked for. By default, those that the predictions name, or else Spanish."""
    labelled = {
        language_key(f.label.donor): f.label.donor for f, _ in verdicts if f.label and f.label.loan
    }
    labelled.pop("", None)
    predicted = sorted({found.source.language for _, found in verdicts if found.source})
    if given:
        known = labelled | {language_key(name): name for name in predicted}
        if unknown := [name for name in given if language_key(name) not in known]:
            names = ", ".join(sorted(known.values())) or "no donor"
            raise SaborError(f"{path}: nothing names {', '.join(unknown)}; the file names {names}")
        return list(dict.fromkeys(known[language_key(name)] for name in given))
    usual = language_key(DONOR)
    if usual in labelled and (not predicted or usual in map(language_key, predicted)):
        donors = [labelled[usual]]
    else:
        donors = [name for name in predicted if language_key(name) in labelled]
    say(f"Scoring loans from {', '.join(donors) or 'any donor'}; --donor names others")
    return donors

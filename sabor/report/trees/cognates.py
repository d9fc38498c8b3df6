"""Cognate sets: the user's or automatic ones, and the same with the loans taken out."""

import re
from dataclasses import replace
from itertools import count

from sabor.io.columns import LOANFREE
from sabor.prediction import Analysis, Prediction
from sabor.report.review import is_reviewed, settled_source
from sabor.wordlist import Form, Wordlist

# The best threshold for the method SCA in List, Greenhill and Gray 2017, PLoS ONE 12(1).
THRESHOLD = 0.45
AUTOMATIC = f"automatic and unchecked: LingPy's method SCA, with UPGMA at {THRESHOLD}"
SETTING = "cognate sets"
_NUMBER = re.compile("[1-9][0-9]{0,8}")


def has_sets(wordlist: Wordlist) -> bool:
    return any(form.cognate_set for form in wordlist)


def with_cognates(analysis: Analysis) -> Analysis:
    """The analysis as it is if its list has cognate sets, and else with automatic ones in COGID."""
    wordlist = analysis.wordlist
    if has_sets(wordlist):
        return analysis
    sets = automatic_sets(wordlist)
    rows = []
    for row in wordlist.rows:
        name = sets[row.id] if isinstance(row, Form) else ""
        cells = {**row.cells, "COGID": name} if row.cells else row.cells
        named = replace(row, cognate_set=name) if isinstance(row, Form) else row
        rows.append(replace(named, cells=cells))
    columns = wordlist.columns and tuple(dict.fromkeys((*wordlist.columns, "COGID")))
    return replace(
        analysis,
        wordlist=replace(wordlist, rows=tuple(rows), columns=columns),
        settings={**analysis.settings, SETTING: AUTOMATIC},
    )


def automatic_sets(wordlist: Wordlist) -> dict[str, str]:
    """By ID, the sets of LingPy's `LexStat.cluster(method="sca")`, from our faster kernel."""
    from sabor.multilingual.clusters import Clusters
    from sabor.multilingual.words import Words

    words = Words(wordlist.where(lambda form: bool(form.concept)), ())
    firsts = Clusters(words, "sca_ov").at(THRESHOLD).tolist() if words.forms else []
    numbers = {first: str(number) for number, first in enumerate(dict.fromkeys(firsts), 1)}
    found = {form.id: numbers[first] for form, first in zip(words.forms, firsts, strict=True)}
    return {form.id: found.get(form.id, "") for form in wordlist}


def is_loan(form: Form, prediction: Prediction) -> bool:
    """A verdict has the last word. Without one, the list's own mark counts as well as ours."""
    marked = form.label is not None and form.label.loan and not is_reviewed(form)
    return marked or settled_source(form, prediction) is not None


def with_loanfree_sets(analysis: Analysis) -> Analysis:
    """Add the column LOANFREE_COGID, in which each loan has left its set for one of its own.

    The sets are numbers, which LingPy and EDICTOR need: the user's where they are numbers already.
    A loan does not get 0, since LingPy would take all such words for one set.
    """
    names = dict.fromkeys(form.cognate_set for form in analysis.wordlist if form.cognate_set)
    if not names:
        return analysis
    numbered = all(map(_NUMBER.fullmatch, names))
    numbers = {name: int(name) if numbered else n for n, name in enumerate(names, 1)}
    unused = count(max(numbers.values()) + 1)
    predictions = []
    for form, found in zip(analysis.wordlist, analysis.predictions, strict=True):
        number = next(unused) if is_loan(form, found) else numbers.get(form.cognate_set, "")
        predictions.append(replace(found, details={**found.details, LOANFREE: str(number)}))
    return replace(analysis, predictions=predictions)

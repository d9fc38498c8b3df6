"""What the authors of a CLDF dataset say of its words: which are loans, and which cognates."""

from collections import defaultdict

from sabor.io.cldf.dataset import PREFIX, Component
from sabor.io.cognates import COGNATE_SET
from sabor.io.notices import Findings
from sabor.io.table import Table

# The words of UraLex, on the scale of WOLD's scores.
_LIKELIHOODS = {"": "1", "clear": "1", "certain": "1", "probable": "0.75", "unlikely": "0.25"}
_DOUBTFUL = "0.5"  # `possible`, and any word that is not above
_BY_PEOPLE = ("", "expert", "manual")


def _first_of(component: Component, *names: str) -> list[str]:
    return component[next(filter(component.heading, names), "")]


def made_by_us(loans: Component) -> list[bool]:
    """Which rows of a BorrowingTable an earlier run wrote."""
    methods = _first_of(loans, f"{PREFIX}Method", "Method")
    known = loans.heading("Source_Method") or loans.heading(f"{PREFIX}Source_Method")
    return [bool(known) and method in ("automatic", "reviewed") for method in methods]


def add_loans(table: Table, loans: Component, findings: Findings) -> None:
    """Each word's first immediate source: a word of the list, or one named as WOLD does."""
    if any(table["DONOR_LANGUAGE"]) and "DETECTED" not in table:
        return
    words = dict(zip(table["ID"], zip(table["DOCULECT"], table["FORM"], strict=True), strict=True))
    named = zip(
        _first_of(loans, "SourceLanguoid", "Source_languoid", "Source_language", "Donor_language"),
        _first_of(loans, "Source_word", "Source_form"),
        strict=True,
    )
    rows = zip(
        loans["targetFormReference"],
        map(words.get, loans["sourceFormReference"], named),
        loans["Likelihood"],
        _are_labels(loans, findings),
        strict=True,
    )
    donors, sources, scores = {}, {}, {}
    for target, (donor, source), likelihood, is_label in rows:
        if is_label and target not in donors:
            donors[target], sources[target] = donor, source
            scores[target] = _LIKELIHOODS.get(likelihood.strip().lower(), _DOUBTFUL)
    table.fill("DONOR_LANGUAGE", "ID", donors)
    table.fill("DONOR_VALUE", "ID", sources)
    table.fill("BORROWED_SCORE", "ID", scores)


def _are_labels(loans: Component, findings: Findings) -> list[bool]:
    """A program's predictions are none, nor are sets of shared words with no direction."""
    undirected = [
        bool(cluster and not source)
        for cluster, source in zip(
            loans["Xenolog_Cluster_ID"], loans["sourceFormReference"], strict=True
        )
    ]
    if any(undirected):
        findings.note("the BorrowingTable's sets of shared words name no donor, and gave no labels")
    rows = zip(
        undirected,
        made_by_us(loans),
        loans["Borrowing_Detection_Method"],
        loans["Source_relation"],
        strict=True,
    )
    return [
        not shared and not ours and method.lower() in _BY_PEOPLE and relation != "earlier"
        for shared, ours, method, relation in rows
    ]


def add_cognates(table: Table, cognates: Component) -> None:
    """Of several analyses in one table, the experts' count, and whole words go before parts."""
    analyses: dict[tuple[bool, bool, str], dict[str, list[str]]] = defaultdict(dict)
    terms = ("formReference", "cognatesetReference", "segmentSlice", "Cognate_Detection_Method")
    for word, name, part, method, doubt in zip(
        *(cognates[t] for t in (*terms, "Doubt")), strict=True
    ):
        if name and doubt.lower() not in ("true", "1"):
            automatic = method.lower() not in _BY_PEOPLE
            analysis = analyses[automatic, bool(part), method if automatic else ""]
            analysis.setdefault(word, []).append(name)
    if analyses:
        best = min(analyses)
        in_parts = best[1]  # then words are cognate where all their parts are
        sets = {word: " ".join(n) if in_parts else n[0] for word, n in analyses[best].items()}
        table.fill(COGNATE_SET, "ID", sets)

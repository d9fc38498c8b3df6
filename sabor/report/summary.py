"""The counts that the workbook and the page show. A reviewer's verdict outweighs a prediction."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sabor import __version__
from sabor.catalogs.meanings import semantic_field
from sabor.prediction import Analysis, Finding, Source
from sabor.report.review import is_reviewed, settled_finding, settled_route, settled_source

UNKNOWN_DONOR = "Unknown donor"


@dataclass
class Tally:
    """The words of one language or semantic field."""

    name: str
    words: int = 0
    reviewed: int = 0
    by_donor: Counter[str] = field(default_factory=Counter)

    @property
    def loans(self) -> int:
        return self.by_donor.total()

    @property
    def share(self) -> float:
        return self.loans / self.words if self.words else 0.0

    def add(self, donor: str, reviewed: bool) -> None:
        self.words += 1
        self.reviewed += reviewed
        if donor:
            self.by_donor[donor] += 1


@dataclass(frozen=True)
class Summary:
    total: Tally
    donors: list[str]  # those with most loans first
    languages: list[Tally]  # the highest share of loans first
    fields: list[Tally]
    unjudged: list[str]  # languages in no tally, such as those that are only donors
    # These two are empty for a method that does not tell origins apart.
    findings: dict[str, Counter[Finding]]  # by language
    routes: Counter[tuple[str, str, str]]  # language, donor, and the languages before the donor

    @classmethod
    def of(cls, analysis: Analysis) -> "Summary":
        words = list(zip(analysis.wordlist, settled_donors(analysis), strict=True))
        unjudged = _unjudged(analysis, [donor for _, donor in words])
        total = Tally("All languages")
        languages: dict[str, Tally] = {}
        fields: dict[str, Tally] = {}
        findings: dict[str, Counter[Finding]] = defaultdict(Counter)
        routes: Counter[tuple[str, str, str]] = Counter()
        # A method that gives no figures at all does not say which words it passed over.
        graded = any(p.probability is not None or p.score is not None for p in analysis.predictions)
        for (form, donor), prediction in zip(words, analysis.predictions, strict=True):
            passed_over = graded and not prediction.judged and not is_reviewed(form)
            if form.language in unjudged or passed_over:
                continue
            if prediction.finding and (finding := settled_finding(form, prediction)):
                findings[form.language][finding] += 1
            if route := settled_route(form, prediction):
                routes[form.language, donor, " < ".join(route)] += 1
            total.add(donor, is_reviewed(form))
            _tally(languages, form.language).add(donor, is_reviewed(form))
            if name := semantic_field(form.concepticon_id):
                _tally(fields, name).add(donor, is_reviewed(form))
        donors = sorted(total.by_donor, key=lambda d: (d == UNKNOWN_DONOR, -total.by_donor[d], d))
        return cls(
            total, donors, _ranked(languages), _ranked(fields), unjudged, dict(findings), routes
        )


def settled_donors(analysis: Analysis) -> list[str]:
    """Each word's donor, empty for a word that is no loan."""
    return list(map(donor_name, map(settled_source, analysis.wordlist, analysis.predictions)))


def donor_name(source: Source | None) -> str:
    return (source.language or UNKNOWN_DONOR) if source else ""


def provenance(analysis: Analysis) -> dict[str, str]:
    """What made the analysis, for whoever wants to make it again."""
    settings = {key[:1].upper() + key[1:]: str(value) for key, value in analysis.settings.items()}
    return {"Program": f"sabor {__version__}", **settings}


def notices(analysis: Analysis) -> list[str]:
    return list(dict.fromkeys((*analysis.wordlist.notices, *analysis.notices)))


def _unjudged(analysis: Analysis, donors: list[str]) -> list[str]:
    """Languages with no loan and no judged word. Of a method that gives no figures, the donors."""
    borrowers, judged = set(), set()
    for form, found, donor in zip(analysis.wordlist, analysis.predictions, donors, strict=True):
        if donor:
            borrowers.add(form.language)
        if found.probability is not None or found.score is not None:
            judged.add(form.language)
    languages = set(analysis.wordlist.languages)
    return sorted((languages - judged if judged else languages.intersection(donors)) - borrowers)


def _tally(tallies: dict[str, Tally], name: str) -> Tally:
    if name not in tallies:
        tallies[name] = Tally(name)
    return tallies[name]


def _ranked(tallies: dict[str, Tally]) -> list[Tally]:
    return sorted(tallies.values(), key=lambda tally: (-tally.share, tally.name))

"""Layers of loans against the ages that WOLD's authors give, and against shuffled loans.

    python benchmarks/report_layers.py

`detect` finds the loans with the donor named and no labels; nothing reads the column Age before
the layers are made. The contacts are those in which WOLD's ages part one donor's loans into two
sizeable groups. In shuffled loans each of the donor's sounds keeps its reflexes and their
environments, but they are dealt out anew among the loans, so any layers found there are false.
"""

import random
from collections import defaultdict
from dataclasses import replace

from scipy.stats import fisher_exact

from sabor import build_detector, read_wordlist
from sabor.datasets.sources import fetch
from sabor.evaluation.folds import without_labels
from sabor.report.adaptation import adaptations
from sabor.report.adaptation.laws import find_laws
from sabor.report.adaptation.layers import find_layers
from sabor.report.adaptation.loans import GAP

# For each recipient its donor, and how the names of its older and its newer ages begin.
CONTACTS = {
    "Imbabura Quechua": ("Spanish", ("Early", "Late Colonial"), ("Contemporary",)),
    "Mapudungun": ("Spanish", ("Post-1606",), ("Post-1883",)),
    "Otomi": ("Spanish", ("pre-modern",), ("modern",)),
    "Q'eqchi'": ("Spanish", ("Early Colonial", "Colonial"), ("Later Post-Conquest", "20th")),
    "Wichí": ("Spanish", ("1850", "1900"), ("1940",)),
    "Yaqui": ("Spanish", ("Colonial",), ("Modern",)),
    "Zinacantán Tzotzil": ("Spanish", ("Earlier Colonial",), ("Later Colonial", "modern")),
    "Sakha": ("Russian", ("Pre-Soviet",), ("Soviet",)),
    "Ket": ("Russian", ("early Russian",), ("recent",)),
    "Kildin Saami": ("Russian", ("before 1900",), ("before 194", "before 195", "before 198")),
    "Lower Sorbian": ("German", ("Before 16", "Before 17", "Before 18"), ("Twentieth", "Since")),
}
SHUFFLED_LISTS = 100  # for each contact


def shuffled(pair, chance):
    """The loans, with the reflexes under each law dealt out anew."""
    columns = {loan: list(loan.columns) for loan in pair.loans}
    for law in pair.laws:
        if law.donor_sound != GAP:
            reflexes = chance.sample([site.reflex for site in law.sites], len(law.sites))
            for site, reflex in zip(law.sites, reflexes, strict=True):
                columns[site.loan][site.place] = (site.donor_sound, reflex)
    return [replace(loan, columns=tuple(columns[loan])) for loan in pair.loans]


def older_and_newer(loans, ages, older, newer):
    named = [ages[loan.forms[0].id] for loan in loans]
    return [sum(age.startswith(starts) for age in named) for starts in (older, newer)]


def main():
    wold = read_wordlist(fetch("wold") / "cldf")
    ages = {form.id: form.cells["Age"] for form in wold}
    recipients = defaultdict(list)
    for language, (donor, *_) in CONTACTS.items():
        recipients[donor].append(language)

    print("| Recipient | Donor | Stems | Test's p | Older loans in A | in B | Fisher's p |", end="")
    print(f" False layers in {SHUFFLED_LISTS} shuffles |\n" + "|---" * 8 + "|")
    for donor, languages in recipients.items():
        words = without_labels(wold.where(lambda form, wanted=languages: form.language in wanted))
        found = adaptations(build_detector(words, [donor]).fit(words).analyse(words))
        for language in languages:
            pairs = (p for p in found if p.language == language and p.donor not in languages)
            pair, chance = next(pairs), random.Random(1)
            lists = (shuffled(pair, chance) for _ in range(SHUFFLED_LISTS))
            false = sum(find_layers(loans, find_laws(loans)) is not None for loans in lists)
            cells = ["no layers", "", "", ""]
            if layering := pair.layering:
                table = [older_and_newer(x, ages, *CONTACTS[language][1:]) for x in layering.layers]
                shares = (f"{old} of {old + new}" for old, new in table)
                cells = [f"{layering.p_value:g}", *shares, f"{fisher_exact(table).pvalue:.2g}"]
            print(
                "|",
                " | ".join(map(str, (language, pair.donor, len(pair.loans), *cells, false))),
                "|",
            )


if __name__ == "__main__":
    main()

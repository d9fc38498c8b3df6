"""`detect` as a stranger runs it: no labels and no flags, anywhere in the world.

    python benchmarks/detect_world.py [CASE ...] [--offline]

The cases are wold, named, families, sisters, xenologs, direction and routes. Each of four areas is
judged by a model fitted on the other three; the first run fits those, in 15 minutes of CPU.
With --offline, the lists are read and judged with no dictionaries and no Glottolog.
"""

import argparse
import os
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from statistics import fmean

import numpy as np
from detect_data import (
    AREA_OF,
    FAMILIES,
    area_model,
    f1,
    judge,
    lists,
    mirrored,
    table,
    wold_routes,
)

from sabor.catalogs.languages import fold
from sabor.detect import Model
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.prediction import Finding
from sabor.wordlist import Label, Wordlist

NAMED = {
    "Arabic": "Swahili Hausa TarifiytBerber", "Swahili": "Iraqw", "Amharic": "Gawwada",
    "Avar": "Bezhta", "Mongolian": "Sakha", "Nepali": "Manange", "Sanskrit": "Thai Indonesian",
    "Malay": "CeqWong", "Tok Pisin": "Takia", "Chinese": "Japanese Vietnamese",
    "Sranan Tongo": "Kalina",
}  # fmt: skip
# The experts call these by several names, or do not tell them apart.
ALIKE = [
    "Chinese|Mandarin|Cantonese|Sinitic|Min Nan|Hokkien", "Arabic", "Malay$|Indonesian",
    "Hindi|Urdu", "Sanskrit|Pali|Indo-Aryan", "Persian|Tajik", "French|Norman",
    "Mongol|Khalkha|Buryat", "Turkish|Azerbaijani|Turkic", "Serb|Croatian", "Slavic|Slavonic",
    "Norse|North Germanic", "Fennic|Finnic|Finnish", "Tukano|Tucano", "Quechua", "Sranan", "Khmer",
    "Greek", "Latin$", "Portuguese", "High German|^German$",
]  # fmt: skip
BRANCHES = {
    "Oghuz": "Azeri Gagauz Turkish Turkmen",
    "Kipchak": "Bashkir Kazakh Kumyk Tatar",
    "Karluk": "Uighur Uzbek",
}
WOLD = [name for name in AREA_OF if name not in FAMILIES]


@cache
def donor(name):
    return next((pattern for pattern in ALIKE if re.search(pattern, name)), name)


def on_the_way(form):
    return {donor(name) for names in wold_routes().get(form.id, ()) for name in names}


@cache
def judged(name, *donors):
    """The labelled words of a list."""
    return [p for p in judge(lists()[name], area_model(AREA_OF[name]), *donors) if p[0].label]


def ids(pairs):
    return {f.id for f, _ in pairs if f.label.loan}, {f.id for f, p in pairs if p.detected}


def wold():
    scores = {name: f1(*ids(judged(name))) for name in WOLD}
    print(", ".join(f"{name} {scores[name]:.2f}" for name in sorted(scores, key=scores.get)))
    pairs = [pair for name in WOLD for pair in judged(name)]
    gold, found = ids(pairs)
    traced = [(on_the_way(f), p.source) for f, p in pairs if f.label.loan and on_the_way(f)]
    right = [donor(source.language) in way for way, source in traced if source]
    chance = np.array([p.probability or 0 for _, p in pairs])
    errors = np.bincount(
        (10 * chance).astype(int).clip(max=9), chance - [f.label.loan for f, _ in pairs]
    )
    return {
        "mean F1": fmean(scores.values()),
        "precision": len(gold & found) / len(found),
        "loans found with a right donor": sum(right) / len(traced),
        "named donors right": fmean(right),
        "calibration error": np.abs(errors).sum() / len(pairs),
    }


def named():
    scores = {}
    for lender, names in NAMED.items():
        for name in names.split():
            pairs = judged(name, lender)
            gold = {f.id for f, _ in pairs if f.label.loan and donor(lender) in on_the_way(f)}
            scores[f"{lender} in {name}"] = f1(gold, ids(pairs)[1])
    return scores | {"mean F1": fmean(scores.values())}


def families():
    scores = {name: f1(*ids(judged(name))) for name in FAMILIES}
    return scores | {"mean F1": fmean(scores.values())}


def nameless(forms, family=lambda _: ""):
    forms = list(forms)
    names = sorted({form.language for form in forms})
    village = {name: f"Village {number}" for number, name in enumerate(names, 1)}
    return Wordlist(
        tuple(
            replace(
                f, language=village[f.language], glottocode="", family=family(f), cognate_set=""
            )
            for f in forms
        )
    )


def sisters():
    """Turkic has no loan labels: a word counts as inherited if half the family has its cognates."""
    folder = mirrored("lexibank/savelyevturkic/cldf")
    turkic, spread = read_wordlist(folder), defaultdict(set)
    for form in turkic:
        spread[form.cognate_set].add(form.language)
    wide = {name for name, languages in spread.items() if name and len(languages) >= 16}
    turkic = [replace(f, label=Label(False) if f.cognate_set in wide else None) for f in turkic]
    code = {row["Name"]: row["ID"] for row in table(folder / "languages.csv")}
    branch = {member: name for name, members in BRANCHES.items() for member in members.split()}

    def among(codes):
        return [form for form in turkic if code.get(form.language, form.language) in codes]

    cases = {name: nameless(lists()[name]) for name in FAMILIES[:3]} | {
        "Turkic": nameless(turkic),
        "two Turkic": nameless(among({"OldUyghur", "Turkmen"})),
        "Turkic, by branch": nameless(
            among(branch), lambda f: branch[code.get(f.language, f.language)]
        ),
    }
    shares = {}
    for name, wordlist in cases.items():
        pairs = judge(wordlist, area_model(AREA_OF[name]) if name in AREA_OF else Model.load())
        shares[name] = fmean(not p.detected for f, p in pairs if f.label and not f.label.loan)
    return shares | {"worst": min(shares.values())}


def b_cubed(gold, found):
    both, ours, theirs = Counter(zip(gold, found, strict=True)), Counter(found), Counter(gold)
    precision = sum(n * n / ours[b] for (_, b), n in both.items()) / len(gold)
    recall = sum(n * n / theirs[a] for (a, _), n in both.items()) / len(gold)
    return 2 * precision * recall / (precision + recall)


def xenologs():
    """Sets of words that span families, in the 48 varieties of List & Forkel 2022."""
    folder = mirrored("lexibank/seabor/cldf")
    words = Wordlist(tuple(replace(form, cognate_set="") for form in read_wordlist(folder)))
    marked = defaultdict(dict)
    for row in table(folder / "borrowings.csv"):
        marked[row["ID"].startswith("expert")][row["Target_Form_ID"]] = row["Xenolog_Cluster_ID"]

    def partition(sets):
        keys, spans = [(form.concept, sets.get(form.id)) for form in words], defaultdict(set)
        for form, key in zip(words, keys, strict=True):
            spans[key].add(form.family)
        return [key if key[1] and len(spans[key]) > 1 else i for i, key in enumerate(keys)]

    ours = {form.id: found.loan_set for form, found in judge(words, area_model("east"))}
    systems = {"no sets": {}, "List & Forkel": marked[False], "sabor": ours}
    return {
        name: b_cubed(partition(marked[True]), partition(sets)) for name, sets in systems.items()
    }


def direction():
    """Where the experts name a donor that is in the list too, and it has the word as its own.

    WOLD's lenders are put in one list with their borrowers. Of each such pair of words, sabor
    should call the borrower's a loan and not the lender's.
    """
    together = {
        "west": [lists()[name] for name in ("English", "Hawaiian", "Hausa")],
        "africa": [lists()[name] for name in ("Swahili", "Iraqw", "Hausa", "Kanuri")],
        "americas": [lists()[name] for name in ("ImbaburaQuechua", "Mapudungun")],
        "east": [lists()[name] for name in ("MandarinChinese", "Oroqen", "Japanese", "Vietnamese")],
    }
    runs = [
        judge(Wordlist(sum((w.forms for w in each), ())), area_model(area))
        for area, each in together.items()
    ]
    runs += [judged(name) for name in ("uralex", "iecor_asia", "hg_australia")]
    outcomes = Counter()
    for pairs in runs:
        own = defaultdict(list)
        for form, found in pairs:
            if form.label and not form.label.loan:
                own[form.concept].append((form, found))
        for form, found in pairs:
            lender = form.label and form.label.loan and form.label.donor
            for theirs, said in own[form.concept] if lender else ():
                if lender in theirs.language and found.loan_set and found.loan_set == said.loan_set:
                    names = {
                        (True, False): "right",
                        (False, True): "reversed",
                        (True, True): "both loans",
                    }
                    undecided = Finding.DIRECTION_UNKNOWN in (found.finding, said.finding)
                    rest = "direction unknown" if undecided else "neither a loan"
                    outcomes[names.get((found.detected, said.detected), rest)] += 1
    return {"pairs": outcomes.total()} | {
        name: n / outcomes.total() for name, n in outcomes.items()
    }


def routes():
    """EARLIER_SOURCE of Iraqw's Swahili loans, against WOLD's account of the Swahili word."""
    ways = defaultdict(set)
    for form in lists()["Swahili"]:
        ways[fold(form.form)] |= on_the_way(form)
    given = [p for _, p in judged("Iraqw") if p.earlier and p.source.language == "Swahili"]
    known = [p for p in given if fold(p.source.form) in ways]
    right = sum(donor(p.earlier.language) in ways[fold(p.source.form)] for p in known)
    return {"given": len(given), "whose source word WOLD has": len(known), "right": right}


CASES = {
    case.__name__: case for case in (wold, named, families, sisters, xenologs, direction, routes)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--offline", action="store_true")
    args = parser.parse_args()
    if args.offline:
        import tempfile

        for area in set(AREA_OF.values()):
            area_model(area)
        full, bare = mirrored(""), tempfile.TemporaryDirectory()
        for path in full.resolve().iterdir():
            if path.name not in ("dictionaries", "catalogs"):
                os.symlink(path, os.path.join(bare.name, path.name))
        os.environ["SABOR_MIRROR"] = bare.name
    # The named donors of the other cases cannot be had without their dictionaries.
    for case in args.cases or (("wold", "sisters") if args.offline else CASES):
        show([case, "figure"], CASES[case]().items(), ".3f")

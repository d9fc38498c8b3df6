"""`detect` with a named donor, on the tasks of Miller & List 2023 and on other contacts in WOLD.

    python benchmarks/detect_contacts.py [CASE ...]

The cases are folds, contacts, short, kin, relatives, strangers and spellings. Each model is fitted
on WOLD's other contact languages, without any loan from the donor in question.
"""

import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from detect_data import f1, judge, lists, model_without, wold
from monolingual_data import emakhuwa

from sabor.catalogs.languages import fold
from sabor.datasets.sources import fetch
from sabor.detect import Model, build_detector
from sabor.evaluation.folds import without_labels
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.lexicons.names import covers
from sabor.wordlist import Wordlist

CONTACTS = {
    "Spanish": "ImbaburaQuechua Mapudungun Otomi Qeqchi Wichi Yaqui ZinacantanTzotzil",
    "Russian": "Sakha Ket KildinSaami Bezhta Archi",
    "English": "Hawaiian Japanese Hausa Swahili",
    "Portuguese": "Hup",
    "French": "Malagasy Kalina",
    "Hungarian": "SeliceRomani",
    "German": "LowerSorbian",
    "Dutch": "Indonesian",
}
GROUPS = [("Spanish",), ("Russian",), ("English",), tuple(CONTACTS)[3:]]


def recipients(*donors):
    return Wordlist(tuple(f for d in donors for name in CONTACTS[d].split() for f in lists()[name]))


def is_from(donor, form):
    return form.label is not None and form.label.loan and covers(donor, form.label.donor)


def model_for(donor=None):
    group = next((group for group in GROUPS if donor in group), ())

    def training():
        forms = recipients(*(other for other in CONTACTS if other not in group))
        hidden = (replace(f, label=None) if any(is_from(d, f) for d in group) else f for f in forms)
        return [Wordlist(tuple(hidden))]

    return model_without("-".join(["contacts", *group]), training)


def found_and_true(donor, pairs):
    found = {f.id for f, p in pairs if p.source and p.source.language == donor}
    return {f.id for f, _ in pairs if is_from(donor, f)}, found


def folds():
    folder = fetch("sabor-published") / "splits"
    parts = [read_wordlist(folder / f"CV10-fold-0{k}-test.tsv") for k in range(10)]
    scores, sources = [], []
    for test in parts:
        given = Wordlist(tuple(f for p in parts for f in (without_labels(p) if p is test else p)))
        detector = build_detector(given, ["Spanish"], model=model_for("Spanish")).fit(given)
        said = {found.id: found for found in detector.predict(given)}
        pairs = [(form, said[form.id]) for form in test if form.language != "Spanish"]
        scores.append(f1(*found_and_true("Spanish", pairs)))
        loans = ((form.label.source, p.source) for form, p in pairs if is_from("Spanish", form))
        sources += [bool(source) and fold(source.form) == fold(word) for word, source in loans]
    return {"F1": fmean(scores), "with exactly the right source word": fmean(sources)}


def contacts():
    scores = defaultdict(list)
    for donor in CONTACTS:
        by_language = defaultdict(list)
        for pair in judge(recipients(donor), model_for(donor), donor):
            by_language[pair[0].language].append(pair)
        group = "Spanish" if donor == "Spanish" else "other donors"
        scores[group] += [f1(*found_and_true(donor, pairs)) for pairs in by_language.values()]
    return {group: fmean(some) for group, some in scores.items()}


def short():
    """Every third of the 600 least borrowed concepts."""
    labels, gold, found = defaultdict(list), set(), set()
    for form in wold():
        labels[form.concept].append(bool(form.label and form.label.loan))
    common = sorted((c for c in labels if len(labels[c]) >= 35), key=lambda c: fmean(labels[c]))
    basic = set(common[:600:3])
    for donor in ("Spanish", "Russian"):
        words = recipients(donor).where(lambda form: form.concept in basic)
        true, said = found_and_true(donor, judge(words, model_for(donor), donor))
        gold, found = gold | true, found | said
    return {"loans": len(gold), "found": len(found), "F1": f1(gold, found)}


def kin():
    runs = {
        name: judge(lists()[name], model_for(), "French")
        for name in ("English", "Dutch", "Romanian")
    }
    scores = {name: f1(*found_and_true("French", pairs)) for name, pairs in runs.items()}
    return scores | {"mean F1": fmean(scores.values())}


def left_alone(donors):
    shares = {}
    for name, donor in donors.items():
        pairs = judge(lists()[name], model_for(), donor)
        shares[name] = fmean(not p.detected for f, p in pairs if f.label and not f.label.loan)
    return shares | {"worst": min(shares.values())}


def relatives():
    return left_alone({"English": "German", "Dutch": "German", "Romanian": "Spanish"})


def strangers():
    return left_alone(dict.fromkeys(("Manange", "Oroqen", "CeqWong", "Iraqw"), "Spanish"))


def spellings():
    """Emakhuwa's words with no label and no meaning, by the shipped model. The test words count."""
    test = emakhuwa("test")
    words = sorted({form.form for form in (*emakhuwa("train"), *test)})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.tsv")
        path.write_text("\n".join(["DOCULECT\tFORM", *(f"Emakhuwa\t{w}" for w in words)]), "utf-8")
        pairs = judge(read_wordlist(path), Model.load(), "Portuguese")
    found = {form.form for form, said in pairs if said.detected}
    gold = {form.id for form in test if form.label.loan}
    return {"F1": f1(gold, {form.id for form in test if form.form in found})}


CASES = {
    case.__name__: case for case in (folds, contacts, short, kin, relatives, strangers, spellings)
}

if __name__ == "__main__":
    for case in sys.argv[1:] or CASES:
        show([case, "figure"], CASES[case]().items(), ".3f")

"""The labelled lists that `detect` is fitted and scored on, and models that have not seen them."""

import csv
import os
import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path

from sabor._util.files import cache_dir
from sabor.catalogs.languages import fold
from sabor.datasets.sources import fetch
from sabor.detect import Model, build_detector, fit_model
from sabor.evaluation.folds import without_labels
from sabor.io import read_wordlist
from sabor.lexicons.library import Library
from sabor.wordlist import Wordlist

FAMILIES = ("uralex", "iecor_europe", "iecor_asia", "seabor", "hg_australia")
AREAS = {
    "africa": "Swahili Iraqw Gawwada Hausa Kanuri TarifiytBerber SeychellesCreole Malagasy",
    "americas": "Yaqui ZinacantanTzotzil Qeqchi Otomi Saramaccan ImbaburaQuechua Kalina Hup Wichi "
    "Mapudungun",
    "west": "Romanian SeliceRomani LowerSorbian OldHighGerman Dutch English KildinSaami Bezhta "
    "Archi Ket Sakha uralex iecor_europe iecor_asia",
    "east": "Manange Oroqen Japanese MandarinChinese Thai Vietnamese WhiteHmong CeqWong Indonesian "
    "Takia Hawaiian Gurindji seabor hg_australia",
}
AREA_OF = {name: area for area, names in AREAS.items() for name in names.split()}


def mirrored(path):
    """The family lists have no pinned download: docs/method.md says what they are."""
    found = Path(os.environ.get("SABOR_MIRROR", "."), path)
    if not found.exists():
        raise SystemExit(f"this needs {path} in the folder that SABOR_MIRROR names")
    return found


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@cache
def wold():
    return read_wordlist(fetch("wold") / "cldf")


@cache
def lists():
    """Each of WOLD's languages alone, and the five family lists."""
    spelt = {fold(name): name for name in AREA_OF}
    found = {spelt[fold(name)]: Wordlist(forms) for name, forms in wold().by_language.items()}
    return found | {name: read_wordlist(mirrored(f"gold/{name}.tsv")) for name in FAMILIES}


@cache
def wold_routes():
    """By word, the languages that WOLD names on its way: the immediate ones, and the earlier."""
    routes = defaultdict(lambda: (set(), set()))
    for row in table(fetch("wold") / "cldf/borrowings.csv"):
        if row["Source_languoid"] not in ("", "Unidentified"):
            earlier = row["Source_relation"] != "immediate"
            routes[row["Target_Form_ID"]][earlier].add(row["Source_languoid"])
    return routes


def _recipe():
    import sabor.detect

    code = b"".join(map(Path.read_bytes, sorted(Path(sabor.detect.__file__).parent.glob("*.py"))))
    return f"{zlib.crc32(code):08x}"


@cache
def model_without(name, wordlists):
    """Fitted once on `wordlists()`, and kept until the detector's code changes.

    SABOR_MODELS may name a folder that holds such models already, as NAME.model.
    """
    folder = os.environ.get("SABOR_MODELS")
    path = Path(
        folder or cache_dir(f"benchmarks/{_recipe()}-{Library.of().fingerprint}"), f"{name}.model"
    )
    if not path.exists():
        fit_model(*wordlists())[0].save(path)
    return Model.load(path)


@cache
def area_model(area):
    return model_without(
        f"without-{area}", lambda: [w for n, w in lists().items() if AREA_OF[n] != area]
    )


def judge(wordlist, model, *donors):
    """Each word with what `detect` says of it, when it sees no label."""
    hidden = without_labels(wordlist)
    found = build_detector(hidden, donors, model=model).fit(hidden).predict(hidden)
    return list(zip(wordlist, found, strict=True))


def f1(gold, found):
    return 2 * len(gold & found) / (len(gold) + len(found)) if gold or found else 1.0

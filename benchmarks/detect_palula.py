"""How many of the loans that a dictionary's author marked `detect` finds, with no label or flag.

    SABOR_MIRROR=... python benchmarks/detect_palula.py

The dictionary is Liljegren's of Palula (2019, CC-BY-4.0), as a Toolbox file and as CLDF. The author
did not mark every loan, so this also prints a seeded sample of the other hits to read.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from sabor.catalogs.languages import same_language
from sabor.io import read_wordlist

SAMPLE = 60
SHOWN = ("FORM", "CONCEPT", "SOURCE_LANGUAGE", "SOURCE_FORM", "SOURCE_ROMANISED", "SOURCE_CONCEPT")


def measure(dictionary, report):
    command = ["detect", dictionary, "--labels", "ignore", "--output", report]
    subprocess.run([sys.executable, "-m", "sabor", *command], check=True, capture_output=True)
    words = read_wordlist(dictionary)
    loans = {form.id: form.label for form in words if form.label and form.label.loan}
    rows = (form.cells for form in read_wordlist(report, labels="ignore", keep_output=True))
    hits = {row["ID"]: row for row in rows if row["DETECTED"] == "1"}
    found = loans.keys() & hits.keys()
    on_route = sum(is_on_route(hits[key]["SOURCE_LANGUAGE"], loans[key]) for key in found)
    print(
        f"{dictionary.name}: {len(found)} of {len(loans)} loans found "
        f"({len(found) / len(loans):.3f}), {on_route} from a language that the author names; "
        f"{len(hits) - len(found)} other hits among {len(words)} entries"
    )
    return [row for key, row in hits.items() if key not in loans]


def is_on_route(language, label):
    named = (name for step in (label.donor, *label.earlier) for name in step.split(" or "))
    return any(name and same_language(name, language) for name in named)


def main():
    palula = Path(os.environ["SABOR_MIRROR"], "dictionaria", "palula")
    with tempfile.TemporaryDirectory() as folder:
        # A Toolbox file names its language only by its own name.
        toolbox = shutil.copy(palula / "raw" / "db.sfm", Path(folder, "Palula.sfm"))
        measure(palula / "cldf", Path(folder, "cldf.tsv"))
        others = measure(toolbox, Path(folder, "toolbox.tsv"))
    for row in random.Random(7).sample(others, min(SAMPLE, len(others))):
        print(row["PROBABILITY"], *(row.get(name, "")[:40] for name in SHOWN), sep="\t")


if __name__ == "__main__":
    main()

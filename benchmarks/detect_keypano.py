"""The walk-through's analysis against KeyPano's loan flags.

    python benchmarks/detect_keypano.py pano.tsv

Prints the recall of the flags, and a seeded sample of a hundred unflagged hits to read.
"""

import csv
import random
import sys

from sabor.experiments.tables import show

SHOWN = ("DOCULECT", "CONCEPT", "TOKENS", "SOURCE_LANGUAGE", "SOURCE_FORM", "PROBABILITY")


def main(path):
    with open(path, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    # WOLD's words have a score, and the donors' no probability.
    rows = [row for row in rows if row["PROBABILITY"] and not row["BORROWED_SCORE"]]
    flagged = [row["DETECTED"] == "1" for row in rows if row["LOAN"] == "true"]
    hits = [row for row in rows if row["DETECTED"] == "1" and row["LOAN"] != "true"]
    show(
        SHOWN, ([row[name] for name in SHOWN] for row in random.Random(7).sample(hits, 100)), ".2f"
    )
    print(f"{sum(flagged)} of {len(flagged)} flags found: {sum(flagged) / len(flagged):.3f}")
    print(f"{len(hits)} unflagged hits among {len(rows)} words")


if __name__ == "__main__":
    main(sys.argv[1])

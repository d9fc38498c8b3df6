"""Make sabor/catalogs/semantic_fields.tsv again: the Concepticon ids of each semantic field.

python scripts/semantic_fields.py
"""

import csv
from collections import defaultdict
from pathlib import Path

from sabor.datasets.sources import fetch

if __name__ == "__main__":
    fields = defaultdict(list)
    with (fetch("concepticon") / "concepticondata/concepticon.tsv").open(encoding="utf-8") as table:
        for concept in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            if concept["SEMANTICFIELD"]:
                fields[concept["SEMANTICFIELD"]].append(concept["ID"])
    Path(__file__).parent.parent.joinpath("sabor/catalogs/semantic_fields.tsv").write_text(
        "".join(f"{name}\t{' '.join(fields[name])}\n" for name in sorted(fields)), "utf-8"
    )

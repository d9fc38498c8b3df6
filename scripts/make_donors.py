"""Fill in what follows from the rest of sabor/lexicons/donors.tsv, and pin its files.

    SABOR_MIRROR=FOLDER python scripts/make_donors.py

A donor's lineage, and its place and ISO code where the row has none, come from Glottolog
(`catalogs/glottolog-cldf` in the mirror). files.tsv gets the size and SHA-256 of each file.
"""

import csv
import hashlib
import os
import re
from pathlib import Path

from sabor._util.downloads import folder_of
from sabor.lexicons import donors
from sabor.lexicons.donors import RELEASES, all_donors

FOLDER = Path(donors.__file__).parent


def parents(nexus):
    found, waiting = {}, [[]]
    for token in re.findall(r"[()]|\)?[a-z0-9]{4}\d{4}(?=:)", nexus):
        if token == "(":
            waiting.append([])
        elif token == ")":
            waiting[-1].append(None)
        else:
            if waiting[-1][-1:] == [None]:
                found.update(dict.fromkeys(waiting.pop()[:-1], token))
            waiting[-1].append(token)
    return found


def place_in_glottolog(rows, folder):
    with (folder / "languages.csv").open(encoding="utf-8") as stream:
        languoids = {row["ID"]: row for row in csv.DictReader(stream)}
    parent = parents((folder / "classification.nex").read_text("utf-8"))
    for row in rows:
        lineage = [row["glottocode"]]
        while above := parent.get(lineage[0]) or languoids[lineage[0]]["Language_ID"]:
            lineage.insert(0, above)
        row["lineage"] = " ".join(lineage)
        row["iso"] = row["iso"] or languoids[row["glottocode"]]["ISO639P3code"]
        if not row["latitude"]:
            placed = next(languoids[code] for code in lineage[::-1] if languoids[code]["Latitude"])
            row["latitude"] = f"{float(placed['Latitude']):.1f}"
            row["longitude"] = f"{float(placed['Longitude']):.1f}"


def main():
    header, *lines = (FOLDER / "donors.tsv").read_text("utf-8").splitlines()
    rows = [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]
    place_in_glottolog(rows, Path(os.environ["SABOR_MIRROR"], "catalogs/glottolog-cldf/cldf"))
    lines = [header, *("\t".join(row.values()) for row in rows)]
    (FOLDER / "donors.tsv").write_text("\n".join(lines) + "\n", "utf-8")

    files = {file for donor in all_donors() for file in (*donor.files, donor.wikipron_file) if file}
    with (FOLDER / "files.tsv").open("w", encoding="utf-8") as stream:
        for release, path in sorted(files):
            content = (folder_of(RELEASES[release]) / path).read_bytes()
            checksum = hashlib.sha256(content).hexdigest()
            print(release, path, len(content), checksum, sep="\t", file=stream)


if __name__ == "__main__":
    main()

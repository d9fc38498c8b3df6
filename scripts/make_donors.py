"""Fill in what follows from the rest of sabor/lexicons/donors.tsv, and pin its files.

    SABOR_MIRROR=FOLDER python scripts/make_donors.py

A donor's lineage, and its place and ISO code where the row has none, come from Glottolog.
files.tsv gets the size and SHA-256 of each file.
"""

import hashlib
from pathlib import Path

from sabor._util.downloads import folder_of
from sabor.catalogs import glottolog
from sabor.lexicons import donors
from sabor.lexicons.donors import RELEASES, all_donors

FOLDER = Path(donors.__file__).parent


def place_in_glottolog(row):
    found = glottolog.languoid(row["glottocode"])
    row["lineage"] = " ".join(found.lineage)
    row["iso"] = row["iso"] or found.iso
    if not row["latitude"]:
        above = map(glottolog.languoid, found.lineage[::-1])
        placed = next(languoid for languoid in above if languoid.latitude is not None)
        row["latitude"], row["longitude"] = f"{placed.latitude:.1f}", f"{placed.longitude:.1f}"


def main():
    header, *lines = (FOLDER / "donors.tsv").read_text("utf-8").splitlines()
    rows = [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]
    for row in rows:
        place_in_glottolog(row)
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

"""The size of all lexicons, and the CPU time and memory that making their entries takes.

python benchmarks/lexicons_build.py
"""

import resource
import time

from sabor.lexicons import fetching
from sabor.lexicons.donors import all_donors
from sabor.lexicons.entries import entries


def main():
    donors = all_donors()
    if missing := fetching.get(donors):
        raise SystemExit(f"{len(missing)} donors lack their files: {fetching.obstacle()}")
    print("donor", "words", "glossed", "with a concept", "seconds", sep="\t")
    rows = []
    for donor in donors:
        start = time.process_time()
        found = entries(donor, dictionaries=True)
        seconds = time.process_time() - start
        glossed, mapped = sum(bool(e.gloss) for e in found), sum(bool(e.glosses) for e in found)
        rows.append((len(found), glossed, mapped, seconds))
        print(donor.name, *rows[-1][:3], f"{seconds:.1f}", sep="\t")
    print(f"all {len(donors)}", *(round(sum(row)) for row in zip(*rows, strict=True)), sep="\t")
    print(f"downloads: {sum(map(fetching.download_size, donors)) / 1e6:.0f} MB")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB")


if __name__ == "__main__":
    main()

"""The CPU time and memory that building the lexicons takes, from an empty cache, and their size.

python benchmarks/lexicons_build.py            # `sabor donors --get`, with SABOR_MIRROR set
python benchmarks/lexicons_build.py --offline  # what a first run with no network builds
"""

import os
import resource
import subprocess
import sys
from tempfile import TemporaryDirectory

import numpy as np

from sabor.lexicons import fetching
from sabor.lexicons.keys import GLOSS, kind_of
from sabor.lexicons.library import Library

OFFLINE = """
from sabor.detect.world import World
from sabor.lexicons.library import Library
World.prepare(Library.offline(), jobs=1)
"""


def main():
    offline = "--offline" in sys.argv
    with TemporaryDirectory() as cache:
        os.environ["SABOR_CACHE"] = cache
        work = ["-c", OFFLINE] if offline else ["-m", "sabor", "donors", "--get"]
        subprocess.run([sys.executable, *work], check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        library = Library.offline() if offline else Library.of()
        print("donor", "words", "glossed", "with a concept", sep="\t")
        rows = []
        for number, donor in enumerate(library.donors):
            lexicon = library.lexicon(number)
            glossed = sum(bool(lexicon.word(entry).gloss) for entry in range(len(lexicon)))
            mapped = lexicon.postings.entry[kind_of(lexicon.postings.key_of_item) == GLOSS]
            rows.append((len(lexicon), glossed, len(np.unique(mapped))))
            print(donor.name, *rows[-1], sep="\t")
    print(f"all {len(rows)}", *map(sum, zip(*rows, strict=True)), sep="\t")
    if not offline:
        print(f"downloads: {sum(map(fetching.download_size, library.donors)) / 1e6:.0f} MB")
    print(f"CPU time of all processes: {used.ru_utime + used.ru_stime:.0f} s")
    print(f"peak memory of the largest: {used.ru_maxrss / 1e3:.0f} MB")


if __name__ == "__main__":
    main()

"""Fuzz sabor's parsers: whatever comes in, the outcome is a result or a one-line refusal.

    pip install -e ".[fuzz]"
    python benchmarks/fuzz NAME CORPUS [libFuzzer's flags]

NAME is lists, workbooks, datasets, dictionaries, frames, tagger, tracker or ranking: a module here
whose TARGETS pairs each check with its seeds. The first byte of an input picks the check. CORPUS is
a folder, which is given the seeds and keeps what the fuzzer finds. A run takes ten minutes, or
stops at the first failing input and saves it as crash-*; give that file in place of CORPUS to run
it again.
"""

import sys
from importlib import import_module
from pathlib import Path

import atheris

NAMES = ("lists", "workbooks", "datasets", "dictionaries", "frames", "tagger", "tracker", "ranking")
FLAGS = ("-max_total_time=600", "-timeout=30", "-max_len=8000", "-print_final_stats=1")


def fuzz(name, corpus, *flags):
    with atheris.instrument_imports(include=["sabor"]):
        from sabor.errors import SaborError

        targets = import_module(name).TARGETS

    def run(data):
        try:
            if data:
                targets[data[0] % len(targets)][0](data[1:])
        except SaborError as error:
            assert "\n" not in str(error)

    if not Path(corpus).is_file():
        Path(corpus).mkdir(parents=True, exist_ok=True)
        for number, (_, seeds) in enumerate(targets):
            for place, seed in enumerate(seeds):
                content = seed if isinstance(seed, bytes) else seed.encode()
                Path(corpus, f"seed-{number}-{place}").write_bytes(bytes([number]) + content)
    atheris.Setup([sys.argv[0], *FLAGS, *flags, corpus], run)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in NAMES:
        sys.exit(__doc__)
    fuzz(*sys.argv[1:])

"""CPU time and memory of the published commands, as whole processes with a warm cache.

    python benchmarks/published_speed.py

The unit is one plain pass of `lingpy.Pairwise` over the same-concept pairs of Spanish and
recipient words. The original needs about 270 for the cross-validation. Each figure is the lowest
of three runs.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sabor
from sabor.datasets.sources import fetch
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.multilingual.words import Words
from sabor.sounds.classes import import_lingpy

LIST = "store/CM-sp-predict-closest_match_sca_global-0.40-All-data-train.tsv"
RUNS = 3


def lingpy_pass(words):
    pairwise = import_lingpy().Pairwise
    pairs = [
        (list(words.forms[donor].tokens), list(words.forms[word].tokens))
        for donor, word in zip(*words.same_concept(), strict=True)
    ]
    start = time.process_time()
    for donor, word in pairs:
        pairwise(donor, word).align(distance=True)
    return time.process_time() - start


def run(*words):
    """CPU seconds and peak megabytes of a command."""
    # pip leaves an installed package compiled, but a checkout may be kept from saving its bytecode.
    compileall.compile_dir(Path(sabor.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sabor", *map(str, words)]
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    published = fetch("sabor-published").resolve()
    cases = {
        "crossvalidate 10 --method cl_simple_least": ["--dir", published / "splits"],
        "closest_exp --restrict none": ["--file", published / LIST],
    }
    words = Words(read_wordlist(published / LIST), ["Spanish"])
    units, measured = [], {name: [] for name in cases}
    for _ in range(RUNS):
        units.append(lingpy_pass(words))
        for name, data in cases.items():
            measured[name].append(run(*name.split(), *data))
    rows = []
    for name, runs in measured.items():
        seconds, megabytes = min(runs)
        rows.append([name, seconds, seconds / min(units), round(megabytes)])
    print(f"One pass: {min(units):.2f} s")
    show(["command", "CPU s", "passes", "MB"], rows, ".2f")


if __name__ == "__main__":
    main()

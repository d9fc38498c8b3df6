"""Time and memory of `detect` and `monolingual`, as whole processes with a warm cache.

    python benchmarks/detect_speed.py            # SaBor, in passes of lingpy.Pairwise
    python benchmarks/detect_speed.py 1 10 50    # at these multiples of SaBor's size
    python benchmarks/detect_speed.py --jobs 10  # one job against two, by the clock

The larger lists are those of reader.py, without their Spanish.
"""

import argparse
import tempfile
import time
from pathlib import Path

from published_speed import LIST, lingpy_pass, run
from reader import rows

from sabor.datasets.sources import fetch
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.multilingual.words import Words

COMMANDS = {
    "detect --donor Spanish": ["detect", "--donor", "Spanish", "--labels", "ignore"],
    "detect": ["detect", "--labels", "ignore"],
    "monolingual": ["monolingual"],
}


def write(folder, times):
    table = [row for row in rows(times) if not row[0].startswith("Spanish")]
    path = Path(folder, f"{times}.tsv")
    path.write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")
    return path, len(table) - 1


def against_lingpy():
    path = fetch("sabor-published").resolve() / LIST
    words, table = Words(read_wordlist(path), ["Spanish"]), []
    unit = min(lingpy_pass(words) for _ in range(3))
    for labels in ("ignore", "partial"):
        command = ["detect", path, "--donor", "Spanish", "--labels", labels, "--output", "out.tsv"]
        seconds, megabytes = min(run(*command) for _ in range(3))
        table.append([labels, seconds, seconds / unit, round(megabytes)])
    print(f"One pass: {unit:.2f} s")
    show(["labels", "CPU s", "passes", "MB"], table, ".2f")


def scale(folder, sizes):
    table, first = [], {}
    for times in sizes:
        path, words = write(folder, times)
        for name, command in COMMANDS.items():
            seconds, megabytes = run(*command, path, "--jobs", 1, "--output", "out.tsv")
            unit = first.setdefault(name, (seconds, megabytes))
            table.append([name, words, seconds, seconds / unit[0], megabytes, megabytes / unit[1]])
    show(["command", "words", "CPU s", "times", "MB", "times"], sorted(table), ".1f")


def jobs(folder, times):
    path, words = write(folder, times)
    table = []
    for name, command in COMMANDS.items():
        seconds, outputs = [], [Path(folder, f"jobs-{count}.tsv") for count in (1, 2)]
        for count, output in enumerate(outputs, 1):
            start = time.perf_counter()
            run(*command, path, "--jobs", count, "--output", output)
            seconds.append(time.perf_counter() - start)
        same = outputs[0].read_bytes() == outputs[1].read_bytes()
        table.append([name, words, *seconds, seconds[0] / seconds[1], same])
    show(["command", "words", "one job", "two jobs", "times as fast", "same output"], table, ".2f")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="*", type=int)
    parser.add_argument("--jobs", type=int, metavar="SIZE")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.jobs:
            jobs(scratch, args.jobs)
        elif args.sizes:
            scale(scratch, args.sizes)
        else:
            against_lingpy()

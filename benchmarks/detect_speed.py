"""Time and memory of `detect` and `monolingual`, as whole processes with a warm cache.

    python benchmarks/detect_speed.py            # in passes of lingpy.Pairwise
    python benchmarks/detect_speed.py --large    # 50,000 words of one language, and 2,000 lists
    python benchmarks/detect_speed.py 1 10 50    # at these multiples of SaBor's size
    python benchmarks/detect_speed.py --jobs 10  # one job against two, by the clock

The larger lists are those of reader.py, without their Spanish.
"""

import argparse
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random

from detect_data import wold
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


def written(path, forms):
    lines = ["DOCULECT\tGLOTTOCODE\tCONCEPT\tCONCEPTICON_ID\tFORM\tTOKENS"]
    for f in forms:
        cells = f.language, f.glottocode, f.concept, f.concepticon_id, f.form, " ".join(f.tokens)
        lines.append("\t".join(cells))
    path.write_text("\n".join(lines), "utf-8")
    return path


def samples(folder, count, size):
    """So many lists of `size` words, drawn from WOLD's languages in turn."""
    random, languages = Random(1), islice(cycle(wold().by_language.values()), count)
    forms = (
        replace(form, language=f"List {number}")
        for number, words in enumerate(languages)
        for form in random.sample(words, size)
    )
    return written(Path(folder, f"{count}-of-{size}.tsv"), forms)


def one_language(folder, size):
    """Words of all WOLD's languages as if they were one, which thus has many donors."""
    forms = Random(1).sample(wold().forms, size)
    mixed = (replace(form, language="Mixed", glottocode="") for form in forms)
    return written(Path(folder, "mixed.tsv"), mixed)


def large(folder):
    table = []
    for name, path in {
        "one language of 50,000 words": one_language(folder, 50_000),
        "2,000 lists of 200 words": samples(folder, 2000, 200),
    }.items():
        start = time.perf_counter()
        _, megabytes = run("detect", path, "--output", "out.tsv")
        table.append([name, round(time.perf_counter() - start), round(megabytes)])
    show(["list", "seconds by the clock", "MB of the largest process"], table, ".0f")


def against_lingpy(folder):
    path = fetch("sabor-published").resolve() / LIST
    words, table = Words(read_wordlist(path), ["Spanish"]), []
    unit = min(lingpy_pass(words) for _ in range(3))
    spanish = "--donor", "Spanish"
    cases = {
        "SaBor, --donor Spanish": (3, path, *spanish, "--labels", "ignore"),
        "SaBor": (3, path, "--labels", "ignore"),
        "SaBor, labelled, --donor Spanish": (3, path, *spanish),
        "200 words": (3, samples(folder, 1, 200)),
        "410 lists of 40 words, --donor Spanish": (1, samples(folder, 410, 40), *spanish),
    }
    for name, (times, *words) in cases.items():
        seconds, megabytes = min(run("detect", *words, "--output", "out.tsv") for _ in range(times))
        table.append([name, seconds, seconds / unit, round(megabytes)])
    print(f"One pass: {unit:.2f} s")
    show(["list", "CPU s", "passes", "MB"], table, ".2f")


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
    parser.add_argument("--large", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.jobs:
            jobs(scratch, args.jobs)
        elif args.large:
            large(scratch)
        elif args.sizes:
            scale(scratch, args.sizes)
        else:
            against_lingpy(scratch)

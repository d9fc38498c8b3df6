"""CPU time, memory and file size of each report format at 1, 10 and 50 times SaBor's size.

    python benchmarks/reports.py [TIMES ...]

The list is the bundled one, repeated under new language names. No detector runs: WOLD's loans
stand in for findings, with an alignment and a reason each. Every format is written in a process
of its own. Times are also given against a plain `csv.writer` pass over the list's own cells.
"""

import csv
import multiprocessing
import random
import resource
import sys
import tempfile
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from sabor.catalogs.meanings import semantic_field
from sabor.datasets.bundled import bundled_wordlist
from sabor.prediction import Analysis, Prediction, Source
from sabor.report import FORMATS, write_report

EXTENSIONS = (".tsv", ".csv", ".xlsx", ".html", ".cldf", ".tex", ".nex")


def prediction(word, chance):
    if not (word.label and word.label.loan):
        return Prediction(
            word.id, False, chance.random() ** 8 / 2, reason="No donor word is close."
        )
    source = Source(word.label.donor, word.label.source, word.concept)
    reason = f"Close to {source.language} {source.form}. Changes that other loans share: ɾ → r."
    probability = 1 - chance.random() ** 4 / 2
    return Prediction(
        word.id, True, probability, None, source, None, word.sounds, word.sounds, reason
    )


def analysis_of(wordlist, times):
    words = []
    for copy in range(times):
        for word in wordlist:
            cells = {**word.cells, "ID": str(len(words) + 1), "DOCULECT": f"{word.language}{copy}"}
            words.append(replace(word, id=cells["ID"], language=cells["DOCULECT"], cells=cells))
    chance = random.Random(1)
    predictions = [prediction(word, chance) for word in words]
    unlabelled = tuple(replace(word, label=None) for word in words)
    return Analysis(replace(wordlist, rows=unlabelled), predictions)


def write_plainly(analysis, path):
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(word.cells.values() for word in analysis.wordlist)


def measure(write, analysis, path):
    """CPU seconds, and megabytes beyond those that the analysis itself takes."""

    def child(answers):
        before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
        write(analysis, path)
        grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
        answers.put((time.process_time() - start, grown / 1024))

    context = multiprocessing.get_context("fork")
    answers = context.SimpleQueue()
    process = context.Process(target=child, args=(answers,))
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(f"writing {path.name} failed")
    return answers.get()


def main(sizes):
    wordlist = bundled_wordlist()
    # Imports and Concepticon's data cost the same at any size.
    semantic_field("1")
    for extension in EXTENSIONS:
        import_module(f"sabor.report.{FORMATS[extension]}")
    print("| Words | Format | CPU s | × plain CSV | µs a word | Added memory, MB | File, MB |")
    print("|---|---|---|---|---|---|---|")
    for times in sizes:
        analysis = analysis_of(wordlist, times)
        words = len(analysis.wordlist)
        with tempfile.TemporaryDirectory() as folder:
            plain, _ = measure(write_plainly, analysis, Path(folder, "plain"))
            for extension in EXTENSIONS:
                path = Path(folder, f"loans{extension}")
                seconds, memory = measure(write_report, analysis, path)
                size = sum(f.stat().st_size for f in (path.iterdir() if path.is_dir() else [path]))
                print(
                    f"| {words:,} | {extension} | {seconds:.1f} | {seconds / plain:.0f} | "
                    f"{seconds / words * 1e6:.0f} | {memory:.0f} | {size / 1e6:.1f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main([int(times) for times in sys.argv[1:]] or [1, 10, 50])

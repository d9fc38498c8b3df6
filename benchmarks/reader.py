"""CPU time and memory of the reader at 1, 10 and 50 times SaBor's size.

    python benchmarks/reader.py [TIMES ...]

The list is the bundled one, repeated under new language names. Each copy has a sound of its own
added to every word, so that no copy profits from what the reader remembers of another. Each file
is read in a fresh process. The baseline is `csv.DictReader` over the TSV.
"""

import csv
import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape

import xlsxwriter

from sabor.io import read_wordlist
from sabor.prediction import Analysis, Prediction
from sabor.report import write_report

COLUMNS = ("DOCULECT", "CONCEPT", "FORM", "TOKENS", "BORROWED_SCORE", "DONOR_LANGUAGE")
SYLLABLES = [consonant + vowel for consonant in "ptkmnslrwb" for vowel in "aeiou"]
TOOLBOX = "\\lx {}\n\\ph {}\n\\ps n\n\\ge {}\n\\dt 01/Jan/2020\n\n"
LIFT = (
    '<entry><lexical-unit><form lang="qaa"><text>{}</text></form></lexical-unit>\n'
    '<pronunciation><form lang="qaa-fonipa"><text>{}</text></form></pronunciation>\n'
    '<sense><gloss lang="en"><text>{}</text></gloss></sense></entry>\n'
)
FILES = (
    *("segments.tsv", "segments.xlsx", "segments.cldf", "spelling.tsv"),
    *("page.html", "entries.sfm", "entries.lift"),
)


def rows(times):
    from sabor.datasets.bundled import bundled_wordlist

    words = bundled_wordlist()
    yield COLUMNS
    for copy in range(times):
        ending = SYLLABLES[copy % len(SYLLABLES)]
        for word in words:
            language, concept, form, tokens, *labels = (word.cells[name] for name in COLUMNS)
            yield f"{language}{copy}", concept, form + ending, " ".join([tokens, *ending]), *labels


def write(folder, times):
    table = list(rows(times))
    (folder / "segments.tsv").write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")
    (folder / "spelling.tsv").write_text("".join("\t".join(r[:3]) + "\n" for r in table), "utf-8")
    with xlsxwriter.Workbook(folder / "segments.xlsx", {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(table):
            for column, cell in enumerate(row):
                sheet.write_string(number, column, cell)
    write_dataset(folder / "segments.cldf", table[1:])
    write_dictionaries(folder, table[1:])
    words = read_wordlist(folder / "segments.tsv")
    write_report(Analysis(words, [Prediction(w.id, False) for w in words]), folder / "page.html")


def write_dictionaries(folder, table):
    """All the words as the entries of one language, with their pronunciations."""
    entries = [(form, tokens.replace(" ", ""), concept) for _, concept, form, tokens, *_ in table]
    toolbox = "".join(TOOLBOX.format(*entry) for entry in entries)
    lift = "".join(LIFT.format(*map(escape, entry)) for entry in entries)
    (folder / "entries.sfm").write_text(toolbox, "utf-8")
    (folder / "entries.lift").write_text(f'<lift version="0.13">\n{lift}</lift>', "utf-8")


def write_dataset(folder, table):
    from pycldf import Wordlist

    dataset = Wordlist.in_dir(folder)
    dataset.add_columns("FormTable", *COLUMNS[4:])
    dataset.write(
        FormTable=[
            (str(number), language, concept, form, tokens.split(), "", [], *labels)
            for number, (language, concept, form, tokens, *labels) in enumerate(table)
        ]
    )


def read_plainly(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))


def measure(read, path):
    start = time.process_time()
    words = len(read(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return words, time.process_time() - start, peak


def apart(job, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job, arguments)


if __name__ == "__main__":
    print(f"{'file':14}{'words':>9}{'CPU s':>8}{'µs/word':>9}{'baselines':>11}{'peak MB':>9}")
    for times in map(int, sys.argv[1:] or (1, 10, 50)):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            apart(write, folder, times)
            _, baseline, _ = apart(measure, read_plainly, folder / "segments.tsv")
            for file in FILES:
                words, cpu, peak = apart(measure, read_wordlist, folder / file)
                print(
                    f"{file:14}{words:9,}{cpu:8.2f}{cpu / words * 1e6:9.0f}"
                    f"{cpu / baseline:11.1f}{peak:9.0f}"
                )

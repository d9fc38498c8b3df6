"""CPU time of the commands that have no benchmark of their own, as whole processes.

    python benchmarks/commands.py

The large list is the bundled one, of 12,100 words. The small one has a few of its concepts. Each
command runs once on the small list before it is timed, so that the caches are warm.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from sabor.datasets.bundled import bundled_wordlist
from sabor.report.tsv import write_rows

SMALL = 10  # one concept in so many
COMMANDS = """
--help
donors
donors Spanish
word kawallu --language Quechua --meaning horse
check {list}
monolingual {list} --jobs 1 --output {size}-out.tsv --force
closest --file {list}
cognate --file {list}
least --file {list}
classifier --file {list} --least dominant
evaluate --file {size}-out.tsv
splitdata --file {list} --k 3 --force
"""


def measure(line, folder):
    words = [sys.executable, "-m", "sabor", *line.split()]
    with tempfile.TemporaryFile() as said:
        process = subprocess.Popen(words, cwd=folder, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            said.seek(0)
            sys.exit(f"sabor {line}: {said.read().decode()}")
    return f"{usage.ru_utime + usage.ru_stime:.2f}"


def main():
    words = bundled_wordlist()
    few = set(list(dict.fromkeys(word.concept for word in words))[::SMALL])
    lists = {"small": words.where(lambda word: word.concept in few), "large": words}
    print("| `sabor` |", *(f"{len(one):,} words |" for one in lists.values()))
    with tempfile.TemporaryDirectory() as folder:
        for size, chosen in lists.items():
            rows = (list(word.cells.values()) for word in chosen)
            write_rows(Path(folder, f"{size}.tsv"), words.columns, rows)
        for command in COMMANDS.strip().splitlines():
            lines = dict.fromkeys(command.format(list=f"{size}.tsv", size=size) for size in lists)
            measure(next(iter(lines)), folder)
            print(f"| {command} |", *(f"{measure(line, folder)} |" for line in lines), flush=True)


if __name__ == "__main__":
    main()

"""Tokens a second and peak memory of `sabor tag`, as a whole process, and the cost of first use.

    python benchmarks/tag_speed.py

The text is that of both Spanish news corpora, once and three times over. In each further copy
every twentieth word is respelt, so that new words keep coming. The baseline is the time that
wordfreq takes to split the same text and look up each word. Exits with 1 under 20,000 tokens a
second, or where three times the text takes a fifth more memory.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import wordfreq

from sabor._util.files import cache_dir
from sabor.datasets.sources import fetch
from sabor.text.conll import read_conll
from sabor.text.tag.choice import HEADLINES


def sentences(copies):
    paths = [*fetch(HEADLINES).glob("data/conll/*.conll"), *fetch("coalas").glob("corpus/*.conll")]
    for copy in range(copies):
        for path in sorted(paths):
            for sentence in read_conll(path):
                words = sentence.words
                words[::20] = [word + "k" * copy for word in words[::20]]
                yield words


def run(path):
    """CPU seconds and peak megabytes."""
    call = [sys.executable, "-m", "sabor", "tag", str(path), "--language", "es"]
    process = subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("sabor tag failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def baseline(path):
    start = time.process_time()
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            for word in wordfreq.tokenize(line, "es"):
                wordfreq.zipf_frequency(word, "es")
    return time.process_time() - start


def measure(path, copies):
    tokens = 0
    with path.open("w", encoding="utf-8") as stream:
        for words in sentences(copies):
            tokens += len(words)
            print(*words, file=stream)
    seconds, megabytes = run(path)
    print(
        f"{tokens:,} tokens: {seconds:.1f} s, {tokens / seconds:,.0f} a second, {megabytes:.0f} MB"
    )
    return tokens / seconds, megabytes, seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short.txt"), Path(folder, "long.txt")
        short.write_text("Un titular\n", encoding="utf-8")
        for cached in cache_dir("taggers").glob("*.tagger"):
            cached.unlink()
        print(f"first use: {run(short)[0]:.1f} s")
        print(f"start-up: {run(short)[0]:.1f} s")
        speed, memory, seconds = measure(short, 1)
        long_speed, long_memory, _ = measure(long, 3)
        print(f"{seconds / baseline(short):.1f} times the baseline")
    sys.exit(min(speed, long_speed) < 20_000 or long_memory > 1.2 * memory)

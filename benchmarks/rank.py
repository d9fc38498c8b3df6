"""How well `sabor rank` tells borrowed words from code-switched ones, and how it scales.

    python benchmarks/rank.py [--scale]

The corpus is Álvarez-Mellado and Lignos's Spanish tweets (CC BY-NC-SA 4.0), whose annotators told
borrowings (BOR) from code-switches (ENG). sabor sees both as foreign. The figure is the chance
that a mostly borrowed word outranks a mostly switched one, among words of over three letters.
SCORE was designed on dev and test, so train is the fair column.
"""

import argparse
import time
from collections import Counter, defaultdict

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from sabor.datasets.sources import fetch
from sabor.text.conll import read_conll
from sabor.text.rank.identify import by_frequencies
from sabor.text.rank.posts import Post, word_key
from sabor.text.rank.ranking import rank
from sabor.text.rank.reading import TagSet
from sabor.text.rank.usage import count_usage

USES = (3, 1)  # the fewest uses of a word that is scored


def sentences(*splits):
    folder = fetch("borrowing-or-codeswitching") / "data"
    return [sentence for split in splits for sentence in read_conll(folder / f"{split}.conll")]


def as_posts(tweets):
    tags = TagSet("SPA", "ENG,BOR")
    return [Post(tweet.words, tags.languages(tweet.tags)) for tweet in tweets]


def figures(tweets):
    """For each measure, the figure at each of USES. What is undefined ranks last."""
    tags = defaultdict(Counter)
    for tweet in tweets:
        for word, tag in zip(tweet.words, tweet.tags, strict=True):
            if tag in ("BOR", "ENG") and len(word) > 3:
                tags[word_key(word)][tag] += 1
    posts = as_posts(tweets)
    tagged = rank(count_usage(posts), clusters=1)
    untagged = rank(count_usage(by_frequencies("es", "en").tag(posts)), clusters=1)
    measures = {name: (tagged, name) for name in ("SCORE", "UTR", "UPR")}
    measures["SCORE, with the tags hidden"] = untagged, "SCORE"
    for label, (ranking, name) in measures.items():
        values = np.where(np.isnan(ranking.columns[name]), -1, ranking.columns[name])
        of_word = dict(zip(ranking.words, values, strict=True))
        row = []
        for least in USES:
            words = [word for word in tags if tags[word].total() >= least]
            borrowed = [tags[word]["BOR"] > tags[word]["ENG"] for word in words]
            row.append(roc_auc_score(borrowed, rankdata([of_word.get(w, -1) for w in words])))
        yield label, row


def scale():
    posts = as_posts(sentences("train"))
    rank(count_usage(posts))  # load the libraries
    first = None
    print("\n| Posts | Seconds of CPU | Against the first |\n|---|---|---|")
    for times in (1, 10, 100):
        start = time.process_time()
        copies = (Post(p.words, p.languages, f"{n}") for n in range(times) for p in posts)
        rank(count_usage(copies))
        seconds = time.process_time() - start
        first = first or seconds
        print(f"| {times * len(posts):,} | {seconds:.1f} | {seconds / first:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", action="store_true", help="also time 1, 10 and 100 copies")
    args = parser.parse_args()
    corpora = {"train": sentences("train"), "dev and test": sentences("dev", "test")}
    columns = [f"{name}, {least}+ uses" for name in corpora for least in USES]
    print("| Measure | " + " | ".join(columns) + " |\n" + "|---" * (len(columns) + 1) + "|")
    for (label, train), (_, dev) in zip(*map(figures, corpora.values()), strict=True):
        print(f"| {label} | " + " | ".join(f"{figure:.3f}" for figure in train + dev) + " |")
    if args.scale:
        scale()


if __name__ == "__main__":
    main()

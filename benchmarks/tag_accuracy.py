"""Precision, recall and F1 of `sabor tag`, on exact spans.

    python benchmarks/tag_accuracy.py [headlines] [corpus-free] [coalas] [ablation] [size]

All five parts take about five minutes. The headlines are tagged as raw text. "Unseen" scores only
the spans whose text the training corpus never marks. The calibration error is that of all spans
given a probability of 0.05 or more.
"""

import json
import sys
from dataclasses import replace
from functools import cache

from sabor.datasets.sources import fetch
from sabor.evaluation.scores import Counts, expected_calibration_error
from sabor.text.tag import Tagger, corpus_free_tagger
from sabor.text.tag.choice import HEADLINES
from sabor.text.tag.corpus import read_corpus
from sabor.text.tag.features import GROUPS, LEXICAL
from sabor.text.tag.tagger import THRESHOLD
from sabor.text.tag.training import train

SOURCES = {"ENG": "English", "OTHER": "Other"}
SPLITS = ("dev", "test", "test_bonus")


@cache
def corpus(release, path):
    return read_corpus(fetch(release) / path)


def headline_corpus():
    return corpus(HEADLINES, "data/conll/training.conll")


def headlines(split):
    """Each text with its spans as (start, end, source)."""
    with (fetch(HEADLINES) / f"data/{split}.jsonl").open(encoding="utf-8") as lines:
        items = [json.loads(line) for line in lines]
    return [(i["text"], {(a, b, SOURCES[tag]) for a, b, tag in i["labels"]}) for i in items]


def as_texts(examples):
    def offset(tokens, at):
        return sum(map(len, tokens[:at])) + at

    return [
        (" ".join(tokens), {(offset(tokens, a), offset(tokens, b) - 1, s) for a, b, s in mentions})
        for tokens, mentions in examples
    ]


def coalas_split(split):
    return corpus("coalas", f"corpus/{split}.conll")


def spans(model, texts):
    """The true spans and the proposed ones' probabilities, by (line, start, end, source, text)."""
    gold, proposed = set(), {}
    tagged = Tagger(model, threshold=0.05).tag_all(text for text, _ in texts)
    for line, ((text, found), (_, marked)) in enumerate(zip(tagged, texts, strict=True)):
        gold |= {(line, a, b, source, text[a:b].lower()) for a, b, source in marked}
        for a, b, words, source, probability in found:
            proposed[line, a, b, source, words.lower()] = probability
    return gold, proposed


def tally(gold, proposed, keep=lambda span: True):
    gold = set(filter(keep, gold))
    found = {span for span, p in proposed.items() if p >= THRESHOLD and keep(span)}
    return Counts(tp=len(gold & found), fp=len(found - gold), fn=len(gold - found))


def report(name, model, texts, training=()):
    gold, proposed = spans(model, texts)
    marked = (text[a:b] for text, found in as_texts(training) for a, b, _ in found)
    seen = {words.lower().replace(" ", "") for words in marked}
    english = tally(gold, proposed, lambda span: span[3] == "English")
    other = tally(gold, proposed, lambda span: span[3] == "Other")
    unseen = tally(
        gold, proposed, lambda s: s[3] == "English" and s[4].replace(" ", "") not in seen
    )
    error = expected_calibration_error([s in gold for s in proposed], list(proposed.values()))
    figures = (english.precision, english.recall, english.f1, unseen.f1, other.f1)
    figures += (tally(gold, proposed).f1, error)
    print(f"{name:34}", *(f"{figure:7.3f}" for figure in figures), flush=True)


@cache
def headline_model():
    return train(headline_corpus(), "es", "en")


def on_headlines():
    for split in SPLITS:
        report(f"headlines, {split}", headline_model(), headlines(split), headline_corpus())


def corpus_free():
    model = corpus_free_tagger("es").model
    for split in SPLITS:
        report(f"corpus-free, {split}", model, headlines(split), headline_corpus())
    report("corpus-free, COALAS test", model, as_texts(coalas_split("test")), headline_corpus())


def coalas():
    training = coalas_split("training")
    model = train(training, "es", "en")
    for split in ("dev", "test"):
        report(f"COALAS, {split}", model, as_texts(coalas_split(split)), training)
    test = as_texts(coalas_split("test"))
    report("COALAS, test, not adapting", replace(model, usual_odds=None), test, training)
    report("headline tagger, COALAS test", headline_model(), test, headline_corpus())


def on_dev_sets(name, model, training):
    report(f"{name}, dev", model, headlines("dev"), training)
    report(f"{name}, COALAS dev", model, as_texts(coalas_split("dev")), training)


def ablation():
    on_dev_sets("all features", headline_model(), headline_corpus())
    for name, without in {**{group: [group] for group in GROUPS}, "word forms": LEXICAL}.items():
        model = train(headline_corpus(), "es", "en", without)
        on_dev_sets(f"without {name}", model, headline_corpus())


def size():
    """Small samples of COALAS, which the corpus-free model that they lean on has never seen."""
    dev = as_texts(coalas_split("dev"))
    report("corpus-free, COALAS dev", corpus_free_tagger("es").model, dev)
    for step in (40, 10):
        training = coalas_split("training")[::step]
        name = f"{sum(len(example.mentions) for example in training)} borrowings"
        report(f"{name}, COALAS dev", train(training, "es", "en"), dev, training)


PARTS = {
    "headlines": on_headlines,
    "corpus-free": corpus_free,
    "coalas": coalas,
    "ablation": ablation,
    "size": size,
}

if __name__ == "__main__":
    columns = ("ENG P", "ENG R", "ENG F1", "unseen", "OTHER", "both", "calib.")
    print(" " * 34, *(f"{column:>7}" for column in columns))
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()

"""The thesis's error classes (3.2.2) and donor coverage (Table 3.9), for `detect`.

    python benchmarks/detect_errors.py

On the published SaBor list, without labels. Errors are sorted into classes by rule, not read.
"""

from collections import Counter

from detect_data import detect, is_from
from nltk.stem.snowball import SpanishStemmer
from published_speed import LIST

from sabor.catalogs.languages import fold
from sabor.datasets.sources import fetch
from sabor.experiments.tables import show
from sabor.io import read_wordlist
from sabor.lexicons.lexicon import meaning
from sabor.lexicons.names import lexicon_for


def missed(form, meanings):
    source = fold(form.label.source)
    if source not in meanings:
        return "missed: source not in the lexicon"
    if "+" in form.tokens or "_" in form.tokens or len(form.sounds) > len(source) + 2:
        return "missed: partial loan"
    if meaning(form) not in meanings[source]:
        return "missed: source under another meaning"
    return "missed: large phonetic distance"


def false(form, prediction):
    if form.label and form.label.loan:
        return "false: a loan from another donor"
    if prediction.probability >= 0.9:
        return "false: very alike (borrowed the other way, or mislabelled)"
    if "(" in prediction.form_aligned:
        return "false: a match in part of the word"
    return "false: chance likeness"


def main():
    wordlist = read_wordlist(fetch("sabor-published") / LIST)
    entries = lexicon_for("Spanish", wordlist).with_rows(wordlist).entries
    meanings = {}
    for entry in entries:
        meanings.setdefault(fold(entry.word), set()).update(entry.glosses)
    classes = Counter()
    for form, prediction in zip(wordlist, detect("Spanish", wordlist).predictions, strict=True):
        if is_from("Spanish", form) != prediction.detected:
            classes[false(form, prediction) if prediction.detected else missed(form, meanings)] += 1
    show(["error", "words"], sorted(classes.items()), ".0f")

    sources = [fold(form.label.source) for form in wordlist if is_from("Spanish", form)]
    stem, rows = SpanishStemmer().stem, []
    for name, keep in {
        "the list's Spanish": lambda entry: entry.rows,
        "with Concepticon's glosses": lambda entry: entry.glosses,
        "with frequent words": lambda _: True,
    }.items():
        words = {fold(entry.word) for entry in entries if keep(entry)}
        stems = set(map(stem, words))
        covered = sum(s in words for s in sources), sum(stem(s) in stems for s in sources)
        rows.append([name, len(words), *(100 * count / len(sources) for count in covered)])
    print(f"\n{len(sources)} loans")
    show(["lexicon", "words", "% as spelt", "% stemmed"], rows, ".0f")


if __name__ == "__main__":
    main()

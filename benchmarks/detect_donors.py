"""How often `detect` puts a loan down to the wrong donor, when told of none or of the wrong one.

    python benchmarks/detect_donors.py

Each model is fitted without the true donor of the languages scored.
"""

from collections import Counter
from random import Random

from detect_data import CONTACTS, is_held_out, model_without, recipients

from sabor.detect import build_detector
from sabor.detect.borrowability import odds_of
from sabor.evaluation.folds import without_labels
from sabor.experiments.tables import show
from sabor.lexicons.lexicon import meaning
from sabor.lexicons.names import covers
from sabor.wordlist import Wordlist

SIZES = {20: 3, 40: 3, 100: 1}  # words in a list, and lists for each language
MISTAKEN = {"Spanish": "Portuguese", "Russian": "English", "Portuguese": "Spanish"}


def tally(wordlist, named, model, counts):
    """Count the labelled loans that get a donor, by whether it is theirs."""
    plain = without_labels(wordlist)
    found = build_detector(plain, named, model=model, jobs=1).predict(plain)
    for form, prediction in zip(wordlist, found, strict=True):
        if form.label and form.label.loan and form.label.donor and prediction.source:
            counts[covers(prediction.source.language, form.label.donor)] += 1
    return counts


def short_lists(size, lists):
    """Lists drawn from the quarter of the concepts that is most often borrowed."""
    counts = Counter()
    for donor in CONTACTS:
        model = model_without(donor)
        for name, forms in recipients(donor).where(is_held_out).by_language.items():
            order = odds_of(list(map(meaning, forms)), model.concepts).argsort(kind="stable")
            pool = [forms[at] for at in order[len(order) * 3 // 4 :]]
            for number in range(lists):
                sample = Random(f"{name}{number}").sample(pool, size)
                tally(Wordlist(tuple(sample)), [], model, counts)
    return counts


def main():
    cases = {f"{size} words, no donor": short_lists(size, n) for size, n in SIZES.items()}
    for donor, named in MISTAKEN.items():
        case = f"{named} named for {donor}"
        cases[case] = tally(recipients(donor), [named], model_without(donor), Counter())
    cases["Imbabura Quechua named for Spanish"] = tally(
        recipients("Spanish"), ["Imbabura Quechua"], model_without("Spanish"), Counter()
    )
    show(["case", "right donor", "wrong"], [[c, n[True], n[False]] for c, n in cases.items()], "d")


if __name__ == "__main__":
    main()

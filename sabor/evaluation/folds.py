"""A word list parted for training and testing, and scoring on the words that were held out."""

import random
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from sabor.errors import SaborError
from sabor.evaluation.loans import score_loans
from sabor.evaluation.scores import Counts
from sabor.learn.folds import deal
from sabor.prediction import Detector
from sabor.wordlist import Wordlist

Split = tuple[Wordlist, Wordlist]  # training words, test words


def split_by_concept(wordlist: Wordlist, k: int, seed: int = 0) -> list[Split]:
    """k splits whose test parts share no concept, so that a loan stays with its donor word."""
    concepts = [form.concept for form in wordlist]
    _check_size(k, len(set(concepts)), "concepts")
    folds = deal(concepts, k, seed)
    return [_split(wordlist, folds == fold) for fold in range(k)]


def split_by_row(wordlist: Wordlist, k: int, seed: int = 0) -> Split:
    """One split with a k-th of the words, drawn at random, in the test part."""
    _check_size(k, len(wordlist), "words")
    drawn = random.Random(seed).sample(range(len(wordlist)), round(len(wordlist) / k))
    return _split(wordlist, np.isin(np.arange(len(wordlist)), drawn))


def without_labels(wordlist: Wordlist) -> Wordlist:
    """The words with no label, and none of the user's cells from which to read one."""
    return Wordlist(tuple(replace(form, label=None, cells={}) for form in wordlist))


def score_split(detector: Detector, split: Split, donors: Collection[str]) -> Counts:
    """Fit on the training words, and score the verdicts on test words shown without labels."""
    training, test = split
    predictions = detector.fit(training).predict(without_labels(test))
    return score_loans(zip(test, predictions, strict=True), donors)


def _check_size(k: int, available: int, what: str) -> None:
    if not 2 <= k <= available:
        raise SaborError(f"cannot part {available} {what} into {k}: choose from 2 to {available}")


def _split(wordlist: Wordlist, tested: np.ndarray) -> Split:
    ids = {form.id for form, test in zip(wordlist, tested, strict=True) if test}
    return wordlist.where(lambda w: w.id not in ids), wordlist.where(lambda w: w.id in ids)

"""WOLD's contacts, and models that have seen nothing of the contact they are scored on."""

import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from joblib import Memory

import sabor.detect
from sabor._util.files import cache_dir
from sabor.catalogs.languages import fold
from sabor.catalogs.meanings import gloss_of
from sabor.datasets.sources import fetch
from sabor.detect import build_detector
from sabor.detect.assembly import labelled_donors
from sabor.detect.train import Training
from sabor.evaluation.folds import without_labels
from sabor.io import read_wordlist
from sabor.lexicons.names import covers
from sabor.lexicons.senses import neighbours
from sabor.wordlist import Label, Wordlist

CONTACTS = {
    "Spanish": "ImbaburaQuechua Mapudungun Otomi Qeqchi Wichi Yaqui ZinacantanTzotzil",
    "Russian": "Sakha Ket KildinSaami Bezhta Archi",
    "English": "Hawaiian Japanese Hausa Swahili",
    "Portuguese": "Hup",
    "French": "Malagasy Kalina",
    "Hungarian": "SeliceRomani",
    "German": "LowerSorbian",
    "Dutch": "Indonesian",
}
GROUPS = [("Spanish",), ("Russian",), ("English",), tuple(CONTACTS)[3:]]
_memory = Memory(cache_dir("benchmarks"), verbose=0)


@cache
def wold():
    return read_wordlist(fetch("wold") / "cldf")


def recipients(donor):
    """The donor's recipients, with its older stages and varieties under its own name."""
    names = set(map(fold, CONTACTS[donor].split()))
    forms = [form for form in wold() if fold(form.language) in names]
    theirs = (
        replace(f, label=replace(f.label, donor=donor)) if is_from(donor, f) else f for f in forms
    )
    return Wordlist(tuple(theirs))


def is_from(donor, form):
    return form.label is not None and form.label.loan and covers(donor, form.label.donor)


def is_held_out(form):
    """The half of the concepts that had no part in any choice of design."""
    return zlib.crc32((gloss_of(form.concepticon_id) or form.concept).encode()) % 2 == 1


@_memory.cache
def _training(group, _source):
    forms = [
        replace(form, label=None) if any(is_from(donor, form) for donor in group) else form
        for other in CONTACTS
        if other not in group
        for form in recipients(other)
    ]
    wordlist = Wordlist(tuple(forms))
    return Training(wordlist, labelled_donors(wordlist)[0], neighbours())


@cache
def training_without(donor):
    files = sorted(Path(sabor.detect.__file__).parent.glob("*.py"))
    source = zlib.crc32(b"".join(path.read_bytes() for path in files))
    return _training(next(group for group in GROUPS if donor in group), source)


@cache
def _model(training, without):
    return training.model(without)


def model_without(donor, evidence=()):
    return _model(training_without(donor), evidence)


def detect(donor, wordlist, taught=None):
    """The analysis of a list by a detector that sees only the labels of `taught`."""
    taught = taught or without_labels(wordlist)
    detector = build_detector(taught, [donor], model=model_without(donor))
    return detector.fit(taught).analyse(taught)


def scored(wordlist, predictions):
    """Verdicts by language. A word that WOLD doubts counts as no loan."""
    verdicts = {language: [] for language in wordlist.languages}
    for form, prediction in zip(wordlist, predictions, strict=True):
        verdicts[form.language].append(
            (replace(form, label=form.label or Label(False)), prediction)
        )
    return verdicts

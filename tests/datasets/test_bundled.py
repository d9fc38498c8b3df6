import csv
from collections import Counter

import pytest

from sabor.datasets import bundled
from sabor.datasets.spanish import segment_spanish
from sabor.errors import SaborError


@pytest.mark.parametrize(
    ("word", "sounds"),
    [
        ("caballo", "k a β a ʝ o"),
        ("cereza", "s ɛ ɾ e s a"),
        ("guitarra", "g i t a r a"),
        ("pingüino", "p i n g w i n o"),
        ("gente", "x e n t e"),
        ("lluvia", "ɟ ʝ u β j a"),
        ("frío", "f ɾ i o"),
        ("rey", "r e i"),
        ("honra", "o n r a"),
        ("invierno", "i m b j ɛ ɾ n o"),
        ("caldo", "k a l d o"),
        ("piscina", "p i s i n a"),
        ("mesas", "m e s a s"),
        ("Año_de_un_buey", "a ɲ o + ð e + u m + b w e i"),
    ],
)
def test_spanish_spelling(word, sounds):
    assert " ".join(segment_spanish(word)) == sounds


def test_a_letter_outside_the_profile_is_named():
    with pytest.raises(SaborError, match="straße"):
        segment_spanish("straße")


@pytest.fixture(scope="module")
def pairs(mirror):
    """Each bundled word with the published row of the same ID."""
    (path,) = (mirror / "sabor-published" / "store").glob("CM*0.40-All*")
    lines = [line for line in path.read_text("utf-8").splitlines() if line[0] != "#"]
    rows = {row["ID"]: row for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)}
    return [(form, rows[form.id]) for form in bundled.bundled_wordlist()]


def test_the_words_are_the_published_ones(pairs):
    assert Counter(form.language == "Spanish" for form, _ in pairs) == {True: 1770, False: 10330}
    for form, row in pairs:
        assert form.language == row["DOCULECT"]
        assert form.cells["FORM"].replace("ñ", "ɲ") == row["FORM"].replace("ñ", "ɲ")


def test_spanish_segments_agree_with_the_published_ones(pairs):
    same = [" ".join(f.tokens) == row["TOKENS"] for f, row in pairs if f.language == "Spanish"]
    assert sum(same) / len(same) >= 0.97


def test_loans_have_their_immediate_donor(pairs):
    spanish = [row for form, row in pairs if form.label and form.label.donor == "Spanish"]
    assert Counter(row["DONOR_LANGUAGE"] == "Spanish" for row in spanish) == {True: 1477, False: 28}


def test_the_cache_is_used_and_mended(mirror, monkeypatch):
    path = bundled.bundled_path()
    whole = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(bundled, "fetch", lambda name: pytest.fail("the cache was not used"))
        assert bundled.bundled_path() == path
    path.write_bytes(whole[: len(whole) // 2])
    assert bundled.bundled_path().read_bytes() == whole

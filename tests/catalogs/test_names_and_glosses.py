import unicodedata

import pytest

from sabor.catalogs.languages import same_language
from sabor.catalogs.meanings import without_markers


def test_it_is_one_language_however_its_accent_is_encoded(mirror):
    decomposed = unicodedata.normalize("NFD", "Barí")
    assert same_language("Barí", decomposed)
    assert not same_language("Bari", decomposed)


@pytest.mark.parametrize(
    ("gloss", "language", "word"),
    [
        ("el Caballo", "es", "Caballo"),
        ("das As", "de", "As"),
        ("Une une", "fr", "une"),
        ("Verb (verb)", "en", "Verb"),
        ("die İnsel (n)", "de", "die İnsel"),
        ("Haus", "de", "Haus"),
    ],
)
def test_the_word_in_a_gloss_is_as_it_was_written(gloss, language, word):
    assert without_markers(gloss, language) == word

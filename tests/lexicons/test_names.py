import pytest

from sabor.lexicons.names import covers, donors_in


@pytest.mark.parametrize(
    ("label", "main"),
    [
        ("Late Latin", "Latin"),
        ("Arabic (Moroccan)", "Arabic"),
        ("(Old) French", "French"),
        ("Mexican Castellano", "Spanish"),
        ("Late Proto Slavic", "Proto-Slavic"),
        ("is", "Icelandic"),
        ("Proto-Quechua", None),
        ("Proto Quechua", None),
        ("Pre Greek", None),
        ("not sure what it is", None),
        ("Bahasa Ata ms", None),
    ],
)
def test_the_donor_behind_a_label(label, main):
    assert next((donor.name for donor in donors_in(label)), None) == main


@pytest.mark.parametrize(
    ("label", "expected"),
    [("French", True), ("Old French", True), ("French (Anglo-Norman)", True), ("fra", True),
     ("Frisian", False), ("", False)],
)  # fmt: skip
def test_a_donor_covers_its_stages_and_varieties(label, expected):
    assert covers("French", label) is expected


@pytest.mark.parametrize(
    ("label", "expected"),
    [("Old Hill Talu", True), ("Hill Talu (East)", True), ("Talu", False), ("Hill Talumi", False)],
)
def test_so_does_one_that_has_no_lexicon_and_a_name_of_two_words(label, expected):
    assert covers("Hill Talu", label) is expected

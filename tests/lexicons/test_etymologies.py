import numpy as np
import pytest

from sabor.catalogs import glottolog
from sabor.lexicons.donors import named
from sabor.lexicons.etymologies import donor_key, etymologies, written
from sabor.lexicons.index import spelling_hash


def lender_of(donor, word):
    known = etymologies()
    loan = known.find(np.array([donor_key(donor)]), np.array([spelling_hash(word)]))[0]
    return known.lenders[known.lender[loan]].name if loan >= 0 else None


@pytest.mark.parametrize(
    ("donor", "word", "lender"),
    [
        ("Spanish", "azúcar", "Arabic"),
        ("English", "judge", "Old French"),  # by way of Middle English
        ("German", "Pflanze", "Latin"),
        ("Spanish", "tomate", "Nahuatl"),
        ("Spanish", "vaca", None),  # inherited from Latin
        ("English", "water", None),
        ("English", "azúcar", None),
    ],
)
def test_who_lent_a_donors_word(donor, word, lender):
    assert lender_of(donor, word) == lender


def test_the_table_names_donors_and_lists_each_word_once():
    loans = [(loan.donor, loan.word) for loan in written()]
    assert len(loans) == len(set(loans))
    assert all(named(donor)[0].name == donor for donor, _ in loans)


def test_the_table_names_groups_that_glottolog_has(mirror):
    for lender in {loan.lender for loan in written()}:
        assert glottolog.languoid(lender.home).lineage[0] == lender.family

"""The lenders of a region."""

import pytest

from sabor.catalogs import glottolog
from sabor.detect import spheres
from sabor.detect.lects import Lect, Lects
from sabor.lexicons.donors import all_donors, named


def sway_over(lect, *names):
    lects = [lect, *(Lect.of_donor(named(name)[0]) for name in names)]
    return spheres.sway(Lects(lects), [each.name for each in lects])[0, 1:].tolist()


def test_the_table_names_donors():
    assert set(spheres._table()) <= {donor.name for donor in all_donors()}


@pytest.mark.usefixtures("mirror")
def test_the_table_names_countries():
    codes = {code for sphere in spheres._table().values() for code in sphere}
    # Glottolog puts no language in a few small countries.
    assert len(codes - set(glottolog.homes().country)) < 0.15 * len(codes)


@pytest.mark.usefixtures("mirror")
def test_a_village_lies_in_its_countrys_spheres():
    oaxaca = Lect("Village", "Village", latitude=17.0, longitude=-96.7)
    assert sway_over(oaxaca, "Spanish", "English", "Russian") == pytest.approx(
        [1, 0.4, 0], abs=0.05
    )


@pytest.mark.usefixtures("mirror")
def test_a_lesser_donor_lends_in_the_near_part_of_a_large_country():
    dagestan = Lect("Village", "Village", latitude=42.6, longitude=47.2)
    karelia = Lect("Village", "Village", latitude=63.0, longitude=36.0)
    assert sway_over(dagestan, "Persian")[0] > 0.35 > 0.15 > sway_over(karelia, "Persian")[0]
    assert sway_over(karelia, "Russian")[0] > 0.8


@pytest.mark.usefixtures("mirror")
def test_a_language_of_the_steppe_is_in_a_country_though_no_other_is_near():
    kazakh = glottolog.languoid("kaza1248")
    lect = Lect("Village", "Village", latitude=kazakh.latitude, longitude=kazakh.longitude)
    russian, spanish = sway_over(lect, "Russian", "Spanish")
    assert russian > 0.5 > 0.1 > spanish


def test_with_no_place_the_worldwide_donors_count_alike():
    spanish, russian, nepali = sway_over(Lect("Village", "Village"), "Spanish", "Russian", "Nepali")
    assert spanish == russian > nepali == 0

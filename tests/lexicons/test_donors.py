import pytest

from sabor.catalogs.languages import GLOTTOCODE
from sabor.lexicons import fetching
from sabor.lexicons.donors import all_donors, named
from sabor.lexicons.entries import recipe
from sabor.lexicons.pronunciation import READINGS

HORSE = [("kabayo", {"noun": ["horse"]}, [])]


def test_every_row_is_whole():
    donors = all_donors()
    assert len({donor.name for donor in donors}) == len(donors) > 330
    for donor in donors:
        assert donor.lineage[-1] == donor.glottocode
        assert not donor.ancestor_of or GLOTTOCODE.fullmatch(donor.ancestor_of)
        assert donor.until is None or donor.since < donor.until
        assert donor.reach in fetching.REACH
        assert (READINGS / f"{donor.reading}.tsv").exists() or donor.sounds_from == "voice"
        assert fetching.download_size(donor) or donor.built_in
        assert named(donor.name)[0] == donor or donor.name == "Norwegian"


@pytest.mark.parametrize(
    ("name", "first", "among"),
    [
        ("Chinese", "Mandarin", {"Cantonese", "Middle Chinese"}),
        ("arabic", "Arabic", {"Moroccan Arabic"}),
        ("Malay", "Malay", {"Indonesian"}),
        ("Mongolic", "Mongolian", {"Buryat"}),
        ("Hindi-Urdu", "Hindi", {"Urdu"}),
        ("Sakha", "Yakut", set()),
        ("Castellano", "Spanish", {"Old Spanish"}),
        ("stan1290", "French", {"Old French", "Middle French"}),
        ("swh", "Swahili", set()),
        ("swed1254", "Swedish", set()),
    ],
)
def test_a_name_gives_the_main_variety_and_then_the_others(name, first, among):
    found = [donor.name for donor in named(name)]
    assert found[0] == first
    assert among <= set(found)


def test_a_variety_does_not_stand_for_its_language():
    assert [donor.name for donor in named("Old French")] == ["Old French"]
    assert named("Lendish") == named("") == []


def test_recipes_tell_lexicons_apart(pin):
    def recipes():
        return {recipe(d, dictionaries=full) for d in named("Malay") for full in (True, False)}

    before = recipes()
    pin("Brunei Malay", HORSE)
    assert len(before) == 2 * len(named("Malay"))
    assert len(recipes() - before) == 1


def test_the_command_lists_all_donors(sabor):
    lines = sabor("donors").out.splitlines()
    assert len(lines) == len(all_donors()) + 2
    assert "about 700 to 1350" in next(line for line in lines if line.startswith("Old Norse"))


def test_the_command_shows_a_donor_with_its_credit(sabor, own_dictionary):
    own_dictionary("Cebuano", HORSE)
    shown = sabor("donors", "Cebuano").out
    assert "1 word," in shown
    assert "CC-BY-SA-3.0" in shown
    assert "kabayo  [k a b a j o]  'horse'" in shown


def test_the_command_names_what_it_lacks(sabor, monkeypatch):
    monkeypatch.delenv("SABOR_MIRROR", raising=False)
    shown, got = sabor("donors", "Cebuano"), sabor("donors", "Cebuano", "--get")
    assert (shown.status, got.status) == (0, 1)
    assert "not fetched" in shown.out
    assert "Cebuano could not be had: SABOR_OFFLINE is set" in got.err


def test_the_command_refuses_an_unknown_name(sabor):
    outcome = sabor("donors", "Arabik")
    assert outcome.status == 1
    assert "did you mean Arabic?" in outcome.err

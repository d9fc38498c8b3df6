import pytest

from sabor.catalogs.glottolog import family_named, is_at_hand, languoid

LANGUOIDS = """\
ID,Name,Macroarea,Latitude,Longitude,ISO639P3code,Level,Family_ID,Language_ID
rive1234,Riverine,,1,2,,family,,
uppe1234,Upper Riverine,,1,2,,family,rive1234,
talu1234,Talu,Africa,3.5,-4.25,tlx,language,rive1234,
talu1235,Talú,Africa,5,6,,language,rive1234,
hill1234,Hill Talu,,,,,dialect,rive1234,talu1234
nomo1234,Nomo (East),Africa,7,8,,language,rive1234,
nomo1235,Nomo (West),Africa,7,9,,language,rive1234,
nomo1236,Nomo,,,,,dialect,rive1234,talu1234
pidg1258,Pidgin,,,,,family,,
port1234,Port Talk,Africa,0,0,,language,pidg1258,
"""
TREES = """\
tree rive1234 = [&R] (nomo1234:1,(talu1234:1,talu1235:1)uppe1234:1,nomo1235:1)rive1234:1;
tree pidg1258 = [&R] (port1234:1)pidg1258:1;
"""


@pytest.fixture
def small(tmp_path, monkeypatch):
    folder = tmp_path / "catalogs/glottolog-cldf/cldf"
    folder.mkdir(parents=True)
    (folder / "languages.csv").write_text(LANGUOIDS, "utf-8")
    (folder / "classification.nex").write_text(TREES, "utf-8")
    monkeypatch.setenv("SABOR_MIRROR", str(tmp_path))


def test_a_dialect_has_the_descent_and_place_of_its_language(small):
    hill = languoid("hill talu")
    assert hill.lineage == ("rive1234", "uppe1234", "talu1234", "hill1234")
    assert (hill.level, hill.latitude, hill.longitude) == ("dialect", 3.5, -4.25)
    assert hill.macroarea == "Africa"
    assert languoid("nomo1234").lineage == ("rive1234", "nomo1234")
    assert languoid("tlx") == languoid("TALU1234") == languoid("Talu")


def test_a_name_that_may_mean_several_means_none(small):
    assert languoid("Nomo") is None
    assert languoid("Nomo (West)").glottocode == "nomo1235"
    assert [languoid(name).glottocode for name in ("Talu", "Talú")] == ["talu1234", "talu1235"]
    assert languoid("Tàlu") is None


def test_pidgins_are_no_family(small):
    assert languoid("Port Talk").lineage == ("port1234",)
    assert family_named("Pidgin") is None


@pytest.mark.parametrize("variable", ["SABOR_MIRROR", "SABOR_OFFLINE"])
def test_without_glottolog_the_top_family_is_still_known(variable, tmp_path, monkeypatch):
    monkeypatch.delenv("SABOR_MIRROR", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    assert not is_at_hand()
    assert languoid("Castellano").lineage == ("indo1319", "stan1288")
    assert languoid("Basque").lineage == ("basq1248",)
    assert family_named("Germanic").lineage == ("indo1319", "germ1287")
    assert languoid("Wolaytta") is None


@pytest.mark.parametrize(
    ("family", "member"),
    [
        ("Germanic", "Faroese"),
        ("Austro-Asiatic", "Ceq Wong"),
        ("Niger-Congo", "Swahili"),
        ("Bantu (Niger-Congo)", "Zulu"),
        ("Indo-European, Romance", "Spanish"),
        ("Oghuz", "Turkish"),
        ("Tupí", "Guaraní"),
        ("Dravidian languages", "Tamil"),
        ("Basque", "Basque"),
    ],
)
def test_families_as_people_write_them(mirror, family, member):
    assert family_named(family).glottocode in languoid(member).lineage
    assert family_named(family).glottocode not in languoid("Korean").lineage

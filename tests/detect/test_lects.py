"""What is known of a language's descent where Glottolog's files are not at hand."""

import pytest

from sabor.detect.lects import Lect
from sabor.lexicons.donors import named
from sabor.wordlist import Form


def lineage(name, glottocode=""):
    return Lect.of_forms([Form("1", name, "", "a", ("a",), ("a",), glottocode=glottocode)]).lineage


@pytest.fixture(autouse=True)
def _no_glottolog(monkeypatch):
    monkeypatch.delenv("SABOR_MIRROR", raising=False)


def test_a_donor_has_its_whole_lineage():
    assert lineage("Village", "dutc1256") == named("Dutch")[0].lineage


def test_a_name_for_several_donors_has_what_they_share():
    assert lineage("Nahuatl")[-1] == "azte1234"


def test_another_language_has_only_its_family():
    assert lineage("Saramaccan", "sara1340") == ("indo1319",)

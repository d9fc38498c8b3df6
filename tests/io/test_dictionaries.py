import pytest
from pycldf import Dictionary

from sabor.errors import SaborError
from sabor.io import read_wordlist, translations
from sabor.wordlist import Label

TOOLBOX = r"""\_sh v3.0  400  MDF 4.0

\lx kawallu
\ph kaˈwaʎu, kaˈβaʎu
\ps n
\ge horse
\gn caballo
\bw Spanish (Latin)
\et caballo
\dt 01/Jan/2020

\lx uma
\hm 1
\sn 1
\ge water
\sn 2
\de any drink that is
served cold
\et *uma
\se uma uta
\ge water_tank
\bw Spanish?

\lx uma
\hm 2

\lx -naka
\ps sfx
\re *
\de plural

\lx -∅
"""
LIFT = """<?xml version="1.0" encoding="UTF-8" ?>
<!-- exported -->
<lift producer="a test" version="0.13">
<entry id="kawallu_1">
<lexical-unit><form lang="ay-Zxxx-x-audio"><text>k.wav</text></form>
<form lang="ay"><text>ka<span lang="es">wallu</span></text></form></lexical-unit>
<pronunciation><form lang="ay-fonipa"><text>kaˈwaʎu</text></form></pronunciation>
<etymology type="proto" source=""><form lang="es"><text>caballo</text></form>
<trait name="languages" value="Spanish"/></etymology>
<sense><gloss lang="en"><text>horse</text></gloss><gloss lang="es"><text>caballo</text></gloss>
<subsense><definition><form lang="en"><text>a trestle</text></form></definition></subsense></sense>
</entry>
<entry id="gone" dateDeleted="2020-01-01"/>
<entry id="uma"><citation><form lang="ay"><text>uma</text></form></citation>
<etymology type="proto" source="Proto-Aymaran"><form lang="und"><text>*uma</text></form></etymology>
</entry>
</lift>"""


def said(wordlist):
    return [(form.id, form.form, form.concept, form.label) for form in wordlist]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_toolbox(save, line_end):
    wordlist = read_wordlist(save(TOOLBOX.replace("\n", line_end), "Aymara.txt"))
    assert said(wordlist)[:5] == [
        ("kawallu", "kawallu", "horse", Label(True, "Spanish", "caballo", earlier=("Latin",))),
        ("uma_1", "uma", "water; any drink that is served cold", Label(False)),
        ("uma uta", "uma uta", "water tank", None),
        ("uma_2", "uma", "", None),
        ("-naka", "-naka", "plural", None),
    ]
    horse, water = wordlist.forms[:2]
    assert (horse.language, horse.line, "".join(horse.sounds)) == ("Aymara", 3, "kawaʎu")
    assert water.concepticon_id == "948"


def test_markers_with_a_language(read):
    wordlist = read("\\lx_Lat mehr\n\\lx_Ara مہر\n\\g_Urd مہر\n\\g_Eng dowry\n", language="Palula")
    assert said(wordlist) == [("mehr", "mehr", "dowry", None)]
    assert [(word.language, word.form) for word in translations(wordlist)[0]] == [("Urdu", "مہر")]


def test_the_user_s_own_markers(read):
    text = "\\id 1\n\\w waka\n\\m cow\n\\dn vaca\n\\id 2\n\\w waka\n\\m shrine\n"
    with pytest.raises(SaborError, match="--marker w=headword"):
        read(text)
    wordlist = read(text, markers={"w": "headword", "\\m": "gloss", "gn": "es"})
    assert [row[:3] for row in said(wordlist)] == [
        ("waka", "waka", "cow"),
        ("waka~2", "waka", "shrine"),
    ]
    assert wordlist.forms[0].cells["Gloss (Spanish)"] == "vaca"


def test_lift(read):
    wordlist = read(LIFT)
    assert said(wordlist) == [
        ("kawallu_1", "kawallu", "horse; a trestle", Label(True, "Spanish", "caballo")),
        ("uma", "uma", "", None),
    ]
    horse = wordlist.forms[0]
    assert (horse.language, horse.line, "".join(horse.sounds)) == ("Aymara", 4, "kawaʎu")
    assert [word.form for word in translations(wordlist)[0]] == ["caballo"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE lift [<!ENTITY a SYSTEM "list.tsv">]><lift>&a;</lift>', "line 1: LIFT has no"),
        ('<!DOCTYPE lift [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><lift>&b;</lift>', "no DOCTYPE"),
        ("<lift>" + "<entry>" * 200, "more than 100 deep"),
        (LIFT[:-40], "line 15: damaged XML"),
        ('<lift version="0.13"/>', "no entry with a headword"),
    ],
    ids=range(5),
)
def test_xml_that_is_refused(read, text, cause):
    with pytest.raises(SaborError, match=cause):
        read(text)


def test_a_cldf_dictionary(tmp_path):
    dataset = Dictionary.in_dir(tmp_path)
    dataset.add_columns("EntryTable", "Origin")
    dataset.add_columns("SenseTable", "Spanish")
    entries = {"kawallu": "Spanish (Latin): caballo", "uma": "a very old word", "inti": ""}
    senses = [("kawallu", "horse", "caballo"), ("uma", "water", ""), ("uma", "river", "")]
    dataset.write(
        EntryTable=[
            {"ID": word, "Language_ID": "Aymara", "Headword": word, "Origin": origin}
            for word, origin in entries.items()
        ],
        SenseTable=[
            {"ID": gloss, "Entry_ID": word, "Description": gloss, "Spanish": spanish}
            for word, gloss, spanish in senses
        ],
    )
    wordlist = read_wordlist(tmp_path)
    assert [row[2:] for row in said(wordlist)] == [
        ("horse", Label(True, "Spanish", "caballo", earlier=("Latin",))),
        ("water; river", None),
        ("", None),
    ]
    assert [word.form for word in translations(wordlist)[0]] == ["caballo"]


def test_a_stray_etymology_at_the_top_starts_no_records(tmp_path):
    (path := tmp_path / "Aymara.sfm").write_text("\\bw\n\\lx uma\n\\lx waka\n\\bw Spanish\n")
    words = [(form.form, form.label) for form in read_wordlist(path)]
    assert words == [("uma", None), ("waka", Label(True, "Spanish"))]

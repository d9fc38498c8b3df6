"""The charts, the map, the network and the sound laws, and the files that they save."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from sabor.prediction import Analysis, Prediction, Source
from sabor.report import write_report
from sabor.report.page import geography
from sabor.wordlist import Form, Wordlist

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def island(monkeypatch):
    monkeypatch.setattr(geography, "_land", lambda: [[(65, 30), (80, 30), (72, 40), (65, 30)]])


def tips(tab, selector):
    return tab.texts(f"{selector} title")


def centre(tab, language):
    box = tab.locator(f"#map a[aria-label^='{language}:'] path").first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_charts_follow_filters_and_verdicts_and_lead_to_the_words(show, analysis):
    tab = show(analysis)
    assert tab.texts("#languages text")[1:4] == ["Quechua", "66.7%", "2 of 3"]
    bars = tab.locator("#languages a[href*=language] rect").all()
    widths = [bar.bounding_box()["width"] for bar in bars]
    assert widths[0] == pytest.approx(2 * widths[1], abs=1)
    tab.choose(language="Guaraní", show="loans")
    assert tab.texts("#languages text") == ["Spanish 1", "Guaraní", "33.3%", "1 of 3"]
    tab.follow("#fields a:has(text:text('Animals'))")
    assert tab.words() == ["kavaju"]
    tab.keyboard.type("jn")
    tab.follow("nav a:text('Overview')")
    assert tab.texts("#fields text") == ["Animals", "0.0%", "0 of 1"]


def test_with_dozens_of_donors_a_selection_still_has_its_colours(show):
    donors = [f"D{n:02}" for n in range(30) for _ in range(31 - n)]
    forms = tuple(Form(str(n), f"L{d[1]}", "", "w", ("w",), ("w",)) for n, d in enumerate(donors))
    found = [
        Prediction(f.id, True, 0.9, None, Source(d)) for f, d in zip(forms, donors, strict=True)
    ]
    tab = show(Analysis(Wordlist(forms), found))
    assert tab.texts("#languages text")[7:9] == ["D07 24", "Other donors 275"]
    tab.choose(language="L2")
    bars = tab.locator("#languages a[href*=language][href*=donor] rect").all()
    assert len({bar.get_attribute("fill") for bar in bars}) == 9


def test_the_map_and_the_network_lead_to_the_words(show, worldly, island):
    tab = show(worldly, "view=contacts")
    assert "Upland: 3 of 4 words are loans (75.0%)" in tips(tab, "#map")
    assert "No place is known for Island." in tab.inner_text("#map .caption")
    # The two languages share a village, and neither may hide the other.
    tab.follow("#map a[aria-label='Lowland: 1 loan from Urdu']")
    assert tab.words() == ["ketap"]
    tab = show(tab.path, "view=contacts")
    tab.follow("#map a[aria-label^='Upland: 3 of']")
    assert tab.words() == ["kitab", "gilas", "tsai"]

    tab = show(tab.path, "view=contacts")
    assert {"Urdu lent 2 words", "English → Island: 1 loan"} <= set(tips(tab, "#network"))
    tab.follow("#network a[aria-label='English lent 2 words'] text")
    assert tab.words() == ["buk", "gilas"]


def test_a_map_can_lie_across_the_date_line(show, worldly, island):
    places = {"Upland": ("-17", "178"), "Lowland": ("-14", "-172"), "Island": ("-21", "-175")}
    rows = tuple(
        replace(
            f, cells=f.cells | dict(zip(("Latitude", "Longitude"), places[f.language], strict=True))
        )
        for f in worldly.wordlist
    )
    tab = show(replace(worldly, wordlist=replace(worldly.wordlist, rows=rows)), "view=contacts")
    west, middle, east = (centre(tab, name) for name in ("Upland", "Island", "Lowland"))
    assert west[0] < middle[0] < east[0]
    assert east[1] < west[1] < middle[1]


def test_without_coasts_the_network_stands_alone(show, worldly, monkeypatch):
    monkeypatch.setattr(geography, "COASTS", replace(geography.COASTS, folder="absent"))
    tab = show(worldly, "view=contacts")
    assert (tab.is_visible("#map"), tab.is_visible("#network svg")) == (False, True)


def test_places_come_from_glottolog_and_coasts_from_natural_earth(show, analysis, mirror):
    codes = {"Quechua": "imba1240", "Guaraní": "para1311", "Spanish": "stan1288"}
    forms = tuple(replace(form, glottocode=codes[form.language]) for form in analysis.wordlist)
    tab = show(replace(analysis, wordlist=Wordlist(forms)), "view=contacts")
    ecuador, paraguay = centre(tab, "Quechua"), centre(tab, "Guaraní")
    assert ecuador[0] < paraguay[0] and ecuador[1] < paraguay[1]
    assert tab.get_attribute("#map .sea", "d").count("L") > 100


@pytest.mark.parametrize(
    ("view", "figure"), [("", "languages"), ("contacts", "map"), ("contacts", "network")]
)
def test_a_figure_saves_as_svg_with_its_filter_named(show, worldly, island, view, figure):
    tab = show(worldly, f"view={view}&donor=Urdu")
    path = tab.downloaded(f"#{figure} .save-figure")
    assert path.name == f"loans-{figure}-from-Urdu.svg"
    root = ElementTree.parse(path).getroot()
    texts = [element.text.strip() for element in root.iter(f"{SVG}text")]
    assert texts[0].endswith(": from Urdu") and "Lowland" in texts
    assert root.tag == f"{SVG}svg" and not list(root.iter(f"{SVG}a"))


def test_entropy_differences_are_drawn(show, analysis):
    assert not show(analysis).is_visible("#entropy")
    values = [float("inf"), float("nan"), 2.0, 0.01, -1.0, 1.0, -0.01, -2.0]
    found = [
        Prediction(form.id, value > 0, details={"ENTROPY_DIFFERENCE": value})
        for form, value in zip(analysis.wordlist, values, strict=True)
    ]
    tab = show(replace(analysis, predictions=found), "language=Quechua")
    assert tab.texts("#entropy text")[2:] == ["Quechua", "1", "-1", "0", "1", "2"]
    others, loans = (path.get_attribute("d") for path in tab.locator("#entropy path").all()[:2])
    assert (others.count("V0H"), loans.count("V0H")) == (1, 2)


def test_every_example_and_exception_of_a_law_is_one_click_away(show, borrow):
    analysis = borrow(lambda word, luck: word.replace("b", "w" if luck.random() < 0.8 else "b"))
    tab = show(analysis, "view=laws")
    words = [form.form for form in analysis.wordlist]
    changed, kept = (sum(word.count(sound) for word in words) for sound in "wb")
    [law] = [one for one in tab.locator(".law").all() if "b → w" in one.inner_text()][:1]
    assert law.locator("summary span").all_text_contents()[1:] == [
        f"{changed} of {changed + kept}",
        f"otherwise b\xa0{kept}",
    ]
    law.locator("summary").click()
    law.locator("li").first.wait_for()
    exceptions, examples = (
        set(some.locator(".form:last-child").all_inner_texts()) for some in law.locator("ul").all()
    )
    assert (exceptions, examples) == tuple({w for w in words if sound in w} for sound in "bw")
    tab.follow(".law a")
    assert len(tab.words()) == 1 and set(tab.words()) <= exceptions
    tab.keyboard.type("jn")
    tab.go_back()
    tab.locator("#stale").wait_for()
    assert law.locator("li").first.is_visible()


def test_layers_lead_to_their_loans_and_the_tables_save_as_latex(show, layered, tmp_path):
    tab = show(layered, "view=laws")
    write_report(layered, tmp_path / "direct.tex")
    assert tab.downloaded("#latex").read_bytes() == (tmp_path / "direct.tex").read_bytes()
    assert "p = 0.001" in tab.inner_text("#pairs")
    tab.follow(".layers a:text('stems')")
    assert tab.inner_text("#selection") == "Selected: Upland, from Lendish, layer A"
    assert set(tab.words()) == {f.form for f in layered.wordlist if set(f.form) & set("ʃpt")}

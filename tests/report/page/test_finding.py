"""Reading the table, finding words in it, and taking them away."""

import csv
from dataclasses import replace

import pytest

from sabor.io import read_wordlist
from sabor.prediction import Analysis, Finding, Prediction, Source
from sabor.wordlist import Form, Wordlist

VIEWS = ("", "words", "review", "meanings", "meanings&meaning=book", "laws", "contacts", "about")


def test_a_row_shows_the_evidence(show, analysis):
    tab = show(analysis, "view=words")
    assert tab.inner_text("#lead").startswith("3 of 6 words look borrowed (50.0%)")
    assert tab.words()[:4] == ["kawallu", "kavaju", "misakuna", "mesã"]
    findings = ["a loan"] * 3 + ["no loan found"] * 3 + ["not judged"] * 2 + ["skipped"]
    assert tab.texts("#table .finding") == findings
    row = tab.row("misakuna")
    assert "Close to Spanish mesa." in row.inner_text()
    assert row.locator(".changed").all_inner_texts() == ["e", "i"]
    assert "".join(row.locator(".affix:last-child").all_inner_texts()) == "kuna"
    colour = "cell => getComputedStyle(cell).backgroundColor"
    kinds = (".same", ".changed", ".affix")
    assert len({row.locator(kind).first.evaluate(colour) for kind in kinds}) == 3
    tab.row("kawallu").get_by_text("Field note", exact=True).click()
    tab.get_by_text("Field note: heard twice").wait_for()
    tab.follow("nav a:text('About')")
    assert "test model 7" in tab.inner_text("#view-about")


def test_sources_of_every_kind(show, worldly):
    tab = show(worldly, "view=words")

    def source(word):
        return " ".join(tab.row(word).locator("td.origin").inner_text().split())

    assert source("kitab").startswith("کتاب kitāb Urdu ‘volume’ < Arabic كتاب Or: no, or not")
    assert tab.row("kitab").locator(".source .form").evaluate("e => e.matches(':dir(rtl)')")
    assert tab.row("kitab").locator("mark").all_inner_texts() == ["kitab", "Kitab"]
    assert (source("gilas"), source("tsai")) == ("English", "")
    assert source("sabun") == "Near miss: صابن sāban Urdu"
    assert tab.row("sabun").locator(".alignment").count() == 1
    tab.choose(finding="a loan, source unknown")
    assert tab.words() == ["tsai"]


def test_filters_and_order_live_in_the_address(show, analysis):
    tab = show(analysis, "view=words")
    tab.choose(show="doubtful", language="Guaraní")
    tab.click("th.word button")
    tab.click("th.word button")
    assert tab.words() == ["mesã", "kavaju"]
    shared = show(tab.path, tab.url.partition("#")[2])
    assert shared.words() == ["mesã", "kavaju"]
    assert shared.input_value("[name=language]") == "Guaraní"

    tab.click("#clear")
    tab.keyboard.type("/GUARANI mesa")
    assert tab.words() == ["mesã"]
    tab.go_back()
    tab.get_by_text("Words 1 to 9 of 9").wait_for()
    tab.fill("[name=search]", "(.*")
    assert tab.inner_text("#status") == "No word matches."


def test_an_address_that_names_nothing_here_does_no_harm(show, analysis):
    tab = show(analysis, "view=words&language=Elvish&show=constructor&sort=%&page=-7")
    assert tab.inner_text("#status") == "No word matches."
    assert tab.input_value("[name=language]") == "Elvish"
    tab.click("#clear")
    assert len(tab.words()) == 9


def test_exact_matches_come_first_and_a_meaning_can_be_chosen(show):
    meanings = ["the year", "the earth", "ear wax", "the ear (of the body)", "to hear"]
    forms = tuple(Form(str(n), "L", m, f"w{n}", ("w",), ("w",)) for n, m in enumerate(meanings))
    found = [Prediction(form.id, False, 0.4 - int(form.id) / 10) for form in forms]
    tab = show(Analysis(Wordlist(forms), found), "view=words&search=ear")
    assert tab.words() == ["w3", "w2", "w1", "w0", "w4"]
    tab.fill("[name=meaning]", "EAR")
    tab.press("[name=meaning]", "Enter")
    assert (tab.words(), tab.current()) == (["w3"], "w3")


@pytest.mark.parametrize(("label", "differs"), [("Italian", True), ("Castellano", False)])
def test_where_the_lists_labels_disagree(show, analyse, listed, label, differs):
    changes = ("Field note", "DONOR_LANGUAGE"), ("heard twice", label), ("j a k u|", "j a k u|Inca")
    tab = show(analyse(listed(*changes)), "view=words&show=differs")
    assert tab.words() == ["kawallu"] * differs + ["yaku"]
    assert "The list says: loan from Inca" in tab.row("yaku").inner_text()
    assert tab.inner_text("#lead").startswith("3 of 6 words")


def test_one_meaning_shows_its_loan_sets_together(show, worldly):
    tab = show(worldly, "view=words&language=Upland")
    tab.follow("td.meaning a:text('book')")
    cards = tab.locator("#view-meanings section").all()
    assert [card.locator("li .form").all_inner_texts() for card in cards] == [
        ["ketapo", "ketap", "kitab"],
        ["buk"],
        ["pothi"],
    ]
    assert cards[0].locator("h3").inner_text() == "From Urdu کتاب kitāb < Arabic كتاب"
    tab.follow("#view-meanings a:text-is('All meanings')")
    assert tab.texts("#view-meanings tbody tr:first-child td")[:2] == ["book", "3 of 3"]


def test_all_selected_words_are_downloaded_copied_and_printed(show, many):
    analysis = many(400)
    first, *rest = analysis.wordlist.rows
    odd = replace(first, form='="a"', cells={**first.cells, "FORM": '="a"'})
    tab = show(replace(analysis, wordlist=Wordlist((odd, *rest))), "view=words&language=L0")
    wanted = [odd.form, *(form.form for form in rest if form.language == "L0")]

    path = tab.downloaded("#download")
    assert path.name == "loans-words-L0.csv"
    assert '''"'=""a"""''' in path.read_text("utf-8")
    assert [row.cells["FORM"] for row in read_wordlist(path, needs=()).rows] == wanted

    tab.click("#copy")
    tab.get_by_text("Copied 134 words").wait_for()
    caption, headings, *lines = tab.evaluate("navigator.clipboard.readText()").splitlines()
    assert caption == "Loanwords in 3 languages: L0"
    assert headings.split("\t") == ["Language", "Meaning", "Word", "Finding", "Probability"]
    assert [line.split("\t")[2] for line in lines] == [f"'{odd.form}", *wanted[1:]]

    tab.set_viewport_size({"width": 700, "height": 900})
    tab.emulate_media(media="print")
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert tab.words() == wanted
    assert tab.get_by_text("Selected: L0").is_visible()
    cut_off = (
        "cells => cells.some(cell => !cell.clientWidth || cell.scrollWidth > cell.clientWidth)"
    )
    assert not tab.locator("#table th").evaluate_all(cut_off)
    tab.evaluate("dispatchEvent(new Event('afterprint'))")
    assert len(tab.words()) == 50


def test_copied_quotation_marks_hide_no_formula_and_join_no_cells(show):
    texts = ['"=1+1"', '"open', 'a "b"']
    forms = tuple(Form(str(n), "L", "X", text, ("w",), ("w",)) for n, text in enumerate(texts))
    found = [Prediction(form.id, False, 0.4) for form in forms]
    tab = show(Analysis(Wordlist(forms), found), "view=words&sort=list")
    tab.click("#copy")
    tab.get_by_text("Copied 3 words").wait_for()
    pasted = tab.evaluate("navigator.clipboard.readText()").splitlines()[1:]
    assert [row["Word"] for row in csv.DictReader(pasted, dialect="excel-tab")] == texts


def test_the_enter_that_ends_a_composed_character_stays_in_the_search(show, analysis):
    tab = show(analysis, "view=words")
    tab.focus("[name=search]")
    tab.dispatch_event("[name=search]", "keydown", {"key": "Enter", "isComposing": True})
    assert tab.locator("[name=search]:focus").count() == 1


def test_the_keyboard_reaches_the_next_page_and_keeps_its_place(show, many):
    tab = show(many(120), "view=words")
    tab.keyboard.type("jj")
    assert tab.current() == "w1"
    tab.keyboard.press("ArrowRight")
    assert tab.current() == "w50"
    tab.keyboard.press("ArrowUp")
    assert (tab.current(), tab.input_value("#page")) == ("w49", "1")
    for key in (*["Tab"] * 4, "Enter", "Enter"):  # the meaning, Previous, the number, Next
        tab.keyboard.press(key)
    assert tab.inner_text("#status") == "Words 101 to 120 of 120"
    tab.reload()
    assert tab.words()[0] == "w100"


def test_no_view_scrolls_sideways_on_a_phone(show, worldly):
    first, *rest = worldly.wordlist.rows
    long = replace(first, language="L" * 70, cells={**first.cells, "DOCULECT": "L" * 70})
    tab = show(replace(worldly, wordlist=replace(worldly.wordlist, rows=(long, *rest))))
    tab.set_viewport_size({"width": 390, "height": 800})
    for view in VIEWS:
        tab.goto(f"{tab.path.as_uri()}#view={view}")
        tab.reload()
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390, view


def test_the_users_text_stays_text(show):
    text = "</script><!--\"'><img id=x src=y>{{ 7 * 7 }}&amp;"
    words = tuple(Form(f"{n}{text}", text + n, text, text, (text,), (text,)) for n in "ab")
    source = Source(text, text, text)
    found = [
        Prediction(w.id, True, 0.9, None, source, source, (text,), (text,), text) for w in words
    ]
    tab = show(Analysis(Wordlist(words), found, settings={text: text}, notices=[text]))
    for view in VIEWS:
        tab.goto(f"{tab.path.as_uri()}#view={view}")
        tab.reload()
        assert tab.locator("img").count() == 0
    assert tab.inner_text("#view-about li") == text
    tab.follow("nav a:text('Overview')")
    tab.follow("#languages a[href*=language]")
    assert tab.words() == [text]
    tab.keyboard.type("jc")
    tab.keyboard.insert_text(text)
    tab.keyboard.press("Enter")
    copy = show(tab.downloaded("#save"), "view=words&show=noted")
    assert (copy.locator("img").count(), copy.texts("td.review .remark bdi")) == (0, [text])


def test_a_long_list_is_shown_a_page_at_a_time(show, many):
    tab = show(many(25_000), "view=words&sort=list")
    assert tab.evaluate("document.querySelectorAll('*').length") < 2000
    tab.fill("#page", "9999")
    tab.press("#page", "Enter")
    assert tab.words()[-1] == "w24999"
    tab.fill("[name=search]", "w24998")
    assert tab.words() == ["w24998"]


def test_a_threshold_is_shown_and_explained(show, analysis):
    found = [
        Prediction(form.id, value >= 0.401, value, details={"THRESHOLD": 0.401})
        for form, value in zip(analysis.wordlist, [0.999, 0.402, 0.399, *[0.1] * 5], strict=True)
    ]
    tab = show(replace(analysis, predictions=found), "view=words")
    assert [" ".join(text.split()) for text in tab.locator("td.found").all_inner_texts()[:3]] == [
        "a loan > 0.99 threshold 0.40",
        "a possible loan 0.4020 threshold 0.4010",
        "no loan found 0.3990 threshold 0.4010",
    ]
    assert tab.is_visible("#thresholds")


def test_a_word_that_is_not_counted_says_how_it_stands_to_the_word_beside_it(show, analysis):
    findings = [Finding.LOAN, Finding.CONTAINS_LOAN, *[Finding.DIRECTION_UNKNOWN] * 6]
    found = [
        Prediction(form.id, False, 0.1, alternative=Source("Aymara", "nina"), finding=finding)
        for form, finding in zip(analysis.wordlist, findings, strict=True)
    ]
    tab = show(replace(analysis, predictions=found), "view=words")
    assert tab.texts("#table .finding")[0] == "a loan, not from a named donor"
    labels = tab.texts(".alternative small:first-child")[:3]
    assert labels == ["Near miss:", "Contains:", "Shared with:"]

"""Judging words in the page, keeping the verdicts, and giving them back to sabor."""

import json
import os
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

import pytest

from sabor.errors import SaborError
from sabor.io import read_wordlist
from sabor.prediction import Analysis, Prediction
from sabor.report import review_order, write_report
from sabor.wordlist import Form, Label, Wordlist

REVIEWED = "view=words&show=reviewed&sort=list"


def labels(path):
    return {form.form: form.label for form in read_wordlist(path, needs=()) if form.label}


def type_source(tab, *fields):
    for name, text in zip(("donor", "source", "route", "note"), fields, strict=False):
        tab.fill(f"#editor [name={name}]", text)
    tab.keyboard.press("Enter")


def test_a_round_by_keyboard(show, analysis, analyse):
    tab = show(analysis, "view=review")
    assert tab.words()[:4] == [form.form for form in review_order(analysis)][:4]
    assert tab.words()[:4] == ["misakuna", "mesã", "kavaju", "tata"]
    tab.keyboard.type("nys")
    type_source(tab, "Portuguese", "cavalo", "Latin", "ask again")
    assert tab.current() == "tata"
    assert tab.inner_text("#unsaved") == "Your review of 3 words is not yet saved."
    before = tab.texts("#table td.origin")[:3], tab.inner_text("#lead")
    assert before[0] == ["", "mesaSpanish", "cavaloPortuguese< Latin"]
    assert tab.locator("#table tr.reviewed .alignment").count() == 0

    saved = tab.downloaded("#save")
    assert saved.name == "loans-reviewed.html"
    assert "is saved" in tab.inner_text("#unsaved")
    assert labels(saved) == {
        "misakuna": Label(False, reviewed=True),
        "mesã": Label(True, "Spanish", "mesa", reviewed=True),
        "kavaju": Label(True, "Portuguese", "cavalo", reviewed=True, earlier=("Latin",)),
    }
    wordlist = read_wordlist(saved)
    assert [replace(form, label=None) for form in wordlist] == list(analysis.wordlist)
    assert wordlist.forms[5].cells["NOTE"] == "ask again"

    # The saved copy and the page of the next round both say what this one said.
    for report in (saved, analyse(wordlist)):
        again = show(report, REVIEWED)
        assert sorted(again.texts("#table td.origin")) == sorted(before[0])
        assert again.inner_text("#lead") == before[1]
        assert again.locator("#table .alignment").count() == 0
        assert not again.is_visible("#saving")
    with pytest.raises(SaborError, match="not replaced"):
        write_report(analysis, saved)


def test_sabor_reads_every_verdict_as_it_was_meant(show, worldly):
    tab = show(worldly, "view=words&sort=list")
    tab.keyboard.type("jas")
    type_source(tab, "urdu", "")
    tab.keyboard.type("s")
    type_source(tab, "Muniche (Old)", "a b: (c)", "Persian<Arabic")
    tab.keyboard.type("s")
    type_source(tab, "", "")
    tab.keyboard.type("yyyy")
    assert tab.row("sabun").locator(".alignment").count() == 1
    shown = tab.texts("#table .source")
    saved = tab.downloaded("#save")
    assert labels(saved) == {
        "kitab": Label(True, "Old Pashto (Upper)", "no, or not", True),
        "ketap": Label(True, "Urdu", "", True, source_unknown=True),
        "ketapo": Label(True, "Muniche (Old)", "a b: (c)", True, ("Persian", "Arabic")),
        "buk": Label(True, "", "", True, source_unknown=True),
        "pothi": Label(True, "", "", True),
        "sabun": Label(True, "Urdu", "صابن", True),
        "tsai": Label(True, "", "", True),
        "gilas": Label(True, "English", "", True, source_unknown=True),
    }
    again = show(replace(worldly, wordlist=read_wordlist(saved, needs=())), REVIEWED)
    assert again.texts("#table .source") == shown
    assert again.texts("#table tr:has(.alignment) td.word .form") == ["sabun"]


@pytest.mark.parametrize(
    "fields",
    [
        ("", "mesa"),
        ("Quechua", "misa"),
        ("Spanish?", "mesa"),
        ("Spanish", "mesa?"),
        ("Spanish", "?mesa"),
        ("Spanish", "me?sa (?)"),
        ("Spanish", "mesa", "Latin?"),
        ("Spanish", "mesa", "Latin «mensa»"),
    ],
)
def test_a_source_that_would_be_misread_is_refused(show, analysis, fields):
    tab = show(analysis, "view=review")
    tab.keyboard.type("s")
    type_source(tab, *fields)
    assert tab.is_visible("#objection")
    tab.keyboard.press("Escape")
    assert (tab.current(), tab.texts(".verdict")) == ("misakuna", [])


def words_in(*languages, spelling="w"):
    forms = tuple(
        Form(str(n), name, "X", spelling, ("w",), ("w",)) for n, name in enumerate(languages)
    )
    return Analysis(Wordlist(forms), [Prediction(form.id, False, 0.4) for form in forms])


@pytest.mark.parametrize("source", ["fa?e", "mɛ̃?a?u", "?ala?"])
def test_a_glottal_stop_may_be_typed_as_a_question_mark(show, source):
    tab = show(words_in("Upland", "Lowland", spelling="?ala?"), "view=review&language=Upland")
    tab.keyboard.type("s")
    type_source(tab, "Lowland", source)
    assert labels(tab.downloaded("#save")) == {"?ala?": Label(True, "Lowland", source, True)}


def test_a_language_with_no_name_can_have_a_loan_of_unknown_source(show):
    tab = show(words_in(""), "view=review")
    tab.keyboard.type("s")
    type_source(tab, "", "")
    assert tab.texts(".verdict") == ["loan, source unknown"]


@pytest.mark.parametrize("typed", ["Bare", "Baré", "baré", "Bare\u0301"])
def test_a_donor_is_not_taken_for_one_that_differs_by_an_accent(show, typed):
    tab = show(words_in("Upland", "Bare", "Baré"), "view=review&language=Upland")
    tab.keyboard.type("s")
    type_source(tab, typed)
    assert tab.texts(".verdict") == [f"loan from {normalize('NFC', typed).title()}, word unknown"]


def test_pasted_debris_does_not_spoil_the_saved_page(show, analysis):
    tab = show(analysis, "view=review")
    tab.keyboard.type("s")
    # A null, and half of a character, as text copied from a PDF may have them.
    paste = r"boxes => boxes.forEach(box => { box.value = 'a\0b\ud835' })"
    tab.locator("#editor :is(input, textarea)").evaluate_all(paste)
    tab.keyboard.press("Enter")
    kept = "ab\ufffd"
    assert labels(tab.downloaded("#save")) == {"misakuna": Label(True, kept, kept, True, (kept,))}


@pytest.mark.parametrize(
    ("name", "stem"),
    [(b"a&b #2 + 5%", "a&b #2 + 5%"), ("café".encode(), "café"), (b"caf\xe9", "caf\ufffd")],
)
def test_a_page_of_any_name_opens_and_names_its_copy(show, analysis, tmp_path, name, stem):
    write_report(analysis, tmp_path / "loans.html")
    try:
        path = (tmp_path / "loans.html").rename(tmp_path / os.fsdecode(name + b".html"))
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only Unicode names")
    tab = show(path, "view=review")
    assert tab.words()
    tab.keyboard.type("n")
    assert tab.downloaded("#save").name == f"{stem}-reviewed.html"


def test_the_mouse_does_it_too_and_all_can_be_undone(show, analysis):
    tab = show(analysis, "view=words")
    button = tab.row("kawallu").get_by_role("button", name="Not a loan")
    button.click()
    assert tab.inner_text("#lead").startswith("2 of 6 words")
    assert tab.words()[0] == "kawallu"
    button.click()
    assert tab.texts(".verdict") == []
    tab.click("#undo")
    assert tab.texts(".verdict") == ["not a loan"]
    tab.choose(show="disputed")
    assert tab.words() == ["kawallu"]
    tab.keyboard.type("ju")
    assert tab.inner_text("#unsaved") == "Nothing to save."


def test_verdicts_outlive_the_tab_and_the_page_warns_of_them(show, analysis):
    tab = show(analysis, "view=review")
    other = show(tab.path, "view=review")
    tab.keyboard.type("nn")
    other.get_by_text("Your review of 2 words is not yet saved.").wait_for()
    with tab.expect_event("dialog") as warning:
        tab.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.accept()

    # Not even a new run that replaces the page loses them.
    found = [replace(prediction, reason="New.") for prediction in analysis.predictions]
    again = show(replace(analysis, predictions=found), "view=review")
    assert (again.texts(".verdict"), again.current()) == (["not a loan"] * 2, "kavaju")
    assert "not yet saved" in again.inner_text("#unsaved")


def test_what_the_browser_keeps_gives_way_to_a_newer_file(show, analysis, analyse, listed):
    tab = show(analysis, "view=words")
    tab.keyboard.type("jn")
    judged = analyse(listed(("Field note", "VERDICT"), ("heard twice", "loan")))
    assert show(judged, REVIEWED).texts(".verdict") == ["loan"]

    # A verdict that was saved, and later deleted elsewhere, does not come back.
    tab.downloaded("#save")
    assert show(analysis, REVIEWED).words() == ["kawallu"]
    assert show(analyse(listed(("heard twice", "deleted"))), REVIEWED).words() == []


@pytest.mark.parametrize(
    "damage",
    [
        "kept.slice(0, 20)",
        "'null'",
        """kept.replace('"note":""', '"note":7')""",
        """kept.replace('"source":null', '"source":{}')""",
    ],
)
def test_a_damaged_entry_costs_only_its_own_verdict(show, analysis, damage):
    tab = show(analysis, "view=review")
    tab.keyboard.type("nnn")
    # The entry that the browser hands over first, and one of some other page.
    key = tab.evaluate(
        f"""() => {{
            const [key, kept] = Object.entries(localStorage)[0];
            localStorage.setItem(key, {damage});
            localStorage.setItem("sabor-review:other", "{{");
            return key;
        }}"""
    )
    again = show(tab.path, REVIEWED)
    assert again.texts(".verdict") == ["not a loan"] * 2
    assert again.inner_text("#unsaved") == (
        "Your review of 2 words is not yet saved. "
        f"This browser has lost your review of 1 word: {json.loads(key.partition(':')[2])[-1]}."
    )
    again.downloaded("#save")
    assert "lost" not in show(tab.path, REVIEWED).inner_text("#unsaved")


def test_a_browser_that_keeps_nothing_says_so(show, analysis):
    tab = show(analysis, "view=review")
    tab.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    tab.keyboard.type("n")
    assert "This browser cannot keep them" in tab.inner_text("#unsaved")
    assert labels(tab.downloaded("#save")) == {"misakuna": Label(False, reviewed=True)}


def test_a_workbooks_verdicts_outweigh_the_predictions(show, analysis, analyse, review, tmp_path):
    write_report(analysis, tmp_path / "a.xlsx")
    verdicts = {
        "3": "loan",
        "4": "not a loan",
        "5": "loan?",
        "7": "Portuguese: cavalo",
        "8": "loan",
    }
    reviewed = analyse(read_wordlist(review(tmp_path / "a.xlsx", VERDICT=verdicts)))
    tab = show(reviewed, "view=words&show=disputed")
    assert tab.words() == ["kavaju", "misakuna", "mesã"]
    assert tab.texts("#table .source .form") == ["cavalo", "mesa"]
    assert tab.locator("#table .alignment").count() == 0
    tab.click("#clear")
    assert "not counted as a verdict" in tab.row("yaku").inner_text()


def test_keys_judge_words_after_a_language_is_picked_by_mouse(show, analysis):
    tab = show(analysis, "view=review")
    tab.dispatch_event("[name=language]", "pointerdown")
    tab.focus("[name=language]")
    tab.choose(language="Guaraní")
    tab.keyboard.type("y")
    assert tab.texts(".verdict") == ["loan from Spanish: «mesa»"]


def test_a_stored_page_that_a_browser_saved_opens():
    path = Path(__file__).parents[2] / "stored" / "page-1-reviewed.html"
    assert labels(path) == {
        "misakuna": Label(False, reviewed=True),
        "mesã": Label(True, "Spanish", "mesa", reviewed=True),
        "kavaju": Label(True, "Portuguese", "cavalo", reviewed=True, earlier=("Latin",)),
    }
    assert read_wordlist(path).forms[5].cells["NOTE"] == "ask again"

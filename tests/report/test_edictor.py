"""The TSV report in the real EDICTOR, and back."""

import shutil
from dataclasses import replace
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from sabor.io import read_wordlist
from sabor.report import with_cognates, write_report

ADDRESS = "http://localhost/edictor.html"
# As docs/trees.md gives it.
QUERY = (
    "?formatter=LOANSET&highlight=TOKENS|FORMALIGNED|SOURCEALIGNED"
    "&basics=DOCULECT|CONCEPT|TOKENS|COGID|COGNATESET"
    "|LOANSET|SOURCEFORM|FORMALIGNED|SOURCEALIGNED|VERDICT"
)


@pytest.fixture
def edictor():
    """EDICTOR's own files, handed to the browser with no server and no network."""
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    def serve(route):
        file = files("edictor") / "app" / urlsplit(route.request.url).path.lstrip("/")
        return route.fulfill(path=str(file)) if file.is_file() else route.abort()

    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(viewport={"width": 1500, "height": 900})
        page.route("**/*", serve)
        yield page


def load(page, path, query=""):
    trouble = []
    page.on("pageerror", trouble.append)
    page.goto(ADDRESS + query)
    page.set_input_files("#file", path)
    page.click("#view")
    assert (trouble, page.locator(".fake_alert").count()) == ([], 0)


def test_there_and_back(edictor, analyse, listed, tmp_path):
    wordlist = listed(
        ("Field note\n", "Field note|LANGUAGES|SOURCEFORM\n"),
        ("|heard twice", "|heard twice|Andean|mine"),
    )
    analysis = with_cognates(analyse(wordlist))
    found = [replace(p, loan_set=1) if p.id in "137" else p for p in analysis.predictions]
    write_report(replace(analysis, predictions=found), tmp_path / "loans.tsv")
    load(edictor, tmp_path / "loans.tsv", QUERY)

    def cell(word, column):
        return edictor.locator(f"#L_{word} td.{column}")

    assert edictor.evaluate("Object.keys(WLS.taxa).sort()") == ["Guaraní", "Quechua", "Spanish"]
    assert cell(3, "SOURCEFORM").inner_text() == "caballo"
    assert cell(3, "SOURCEALIGNED").locator(".residue").all_inner_texts() == list("kabaʎo")
    cell(3, "LOANSET").click(button="right")
    shown = edictor.locator("#editmode .alm_taxon").all_inner_texts()
    assert [name.split()[0] for name in shown] == ["Guaraní", "Quechua", "Spanish"]
    edictor.keyboard.press("Escape")

    edictor.fill("#add_column", "VERDICT")
    edictor.press("#add_column", "Enter")
    for word, column, text in (
        (4, "VERDICT", "not a loan"),
        (9, "COGID", "77"),
        (5, "CONCEPT", "KNIFE"),
    ):
        cell(word, column).click()
        cell(word, column).locator("input").fill(text)
        edictor.keyboard.press("Enter")
    with edictor.expect_download() as saved:
        edictor.click("#save")
    saved.value.save_as(tmp_path / "edited.tsv")

    back = read_wordlist(tmp_path / "edited.tsv")
    words = {form.id: form for form in back}
    assert {(w.id, w.tokens) for w in back} == {(w.id, w.tokens) for w in wordlist}
    assert [(w.id, w.label.loan) for w in back if w.label] == [("4", False)]
    assert (words["9"].cognate_set, words["5"].concepticon_id) == ("77", "1352")
    assert {"heard twice", "Andean", "mine"} <= set(words["3"].cells.values())
    assert [notice.partition(": ")[2] for notice in back.notices] == ["skipped: no word"]

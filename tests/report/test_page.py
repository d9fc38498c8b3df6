"""The page, in a real browser with no network."""

import shutil
from dataclasses import replace

import pytest

from sabor.io import read_wordlist
from sabor.prediction import Analysis, Prediction, Source, Substitution
from sabor.report import write_report
from sabor.report.page.entropy import entropy_chart
from sabor.wordlist import Form, Wordlist

WORDS = "#table tbody td:nth-child(3) bdi"


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def show(browser, tmp_path):
    """Open an analysis. The page must ask for nothing but itself, and raise no error."""
    page = browser.new_page(offline=True)
    trouble = []
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request))

    def open_report(analysis):
        write_report(analysis, tmp_path / "loans.html")
        page.goto((tmp_path / "loans.html").as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


def words(page):
    return page.locator(WORDS).all_inner_texts()


def test_the_overview_and_the_evidence(show, analysis):
    page = show(analysis)
    assert page.inner_text(".lead").startswith("3 of 6 words look borrowed (50.0%)")
    assert page.inner_text("#languages tbody tr").split() == ["Quechua", "66.7%", "2", "3"]
    assert page.inner_text("#fields tbody tr").split() == ["Animals", "100.0%", "2", "2"]
    widths = [bar.bounding_box()["width"] for bar in page.locator("#languages .bar span").all()]
    assert widths[0] == pytest.approx(2 * widths[1], abs=1)
    assert "caballo → kawallu" in page.inner_text("#substitutions")
    assert "test model 7" in page.inner_text("#about")

    assert words(page)[:4] == ["kawallu", "kavaju", "misakuna", "mesã"]
    findings = page.locator(".finding").all_inner_texts()
    assert findings == ["loan"] * 3 + ["no loan"] * 3 + ["not judged"] * 2 + ["skipped"]
    row = page.locator("#table tbody tr", has_text="misakuna")
    assert "Close to Spanish mesa." in row.inner_text()
    assert row.locator(".changed").all_inner_texts() == ["e", "i"]
    assert "".join(row.locator(".affix:last-child").all_inner_texts()) == "kuna"
    colour = "cell => getComputedStyle(cell).backgroundColor"
    kinds = (".same", ".changed", ".affix")
    assert len({row.locator(kind).first.evaluate(colour) for kind in kinds}) == 3


def test_the_page_hides_none_of_the_users_columns(show, analysis):
    row = show(analysis).locator("#table tbody tr", has_text="kawallu")
    row.get_by_text("Field note", exact=True).click()
    assert "Field note: heard twice" in row.inner_text()


def test_searching_and_filtering(show, analysis):
    page = show(analysis)
    page.fill("#search", "GUARANI mesa")
    assert words(page) == ["mesã"]
    page.fill("#search", "(.*")
    assert page.inner_text("#status") == "No word matches."
    page.click("text=Clear")
    page.select_option("#show", "doubtful")
    page.select_option("#language", "Guaraní")
    assert words(page) == ["kavaju", "mesã"]
    page.click("#fields a:text('Animals')")
    assert words(page) == ["kawallu", "kavaju"]
    page.click("#languages a:text('Quechua')")
    assert words(page) == ["kawallu", "misakuna"]


def test_the_keyboard_does_it_all(show, analysis):
    page = show(analysis)
    page.keyboard.type("/quechua")
    assert len(words(page)) == 4
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    assert words(page) == ["kawallu", "misakuna"]
    for _ in range(6):  # language, field, Clear and the first three headings
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    assert page.inner_text("th[aria-sort=descending]") == "Word"
    assert words(page) == ["misakuna", "kawallu"]


def test_a_verdict_outweighs_the_prediction(show, analysis, analyse, review, tmp_path):
    write_report(analysis, tmp_path / "a.xlsx")
    verdicts = {"3": "loan", "4": "not a loan", "7": "Portuguese: cavalo"}
    page = show(analyse(read_wordlist(review(tmp_path / "a.xlsx", VERDICT=verdicts))))
    assert page.inner_text(".lead").startswith("2 of 6 words")
    page.select_option("#show", "disputed")
    assert words(page) == ["kavaju", "misakuna"]
    page.select_option("#donor", "Portuguese")
    assert page.locator("#table tbody bdi").all_inner_texts() == ["kavaju", "cavalo"]


def test_the_lists_own_labels_are_shown_and_do_not_count(show, analyse, listed):
    page = show(analyse(listed(("Field note", "DONOR_LANGUAGE"), ("heard twice", "Italian"))))
    first = page.inner_text("#table tbody tr")
    assert "The list says: loan from Italian" in first
    assert page.inner_text("header .legend").split() == ["Spanish", "3"]


def test_the_users_text_stays_text(show):
    text = "</script><!--\"'><img id=x src=y>{{ 7 * 7 }}&amp;"
    words_ = tuple(Form(f"{n}{text}", text + n, text, text, (text,), (text,)) for n in "ab")
    source = Source(text, text, text)
    found = [
        Prediction(w.id, True, 0.9, None, source, source, (text,), (text,), text) for w in words_
    ]
    substitution = Substitution(text, text, text, "a", 1, ((text, text),))
    page = show(Analysis(Wordlist(words_), found, [substitution], {text: text}, [text]))
    assert page.locator("img").count() == 0
    assert words(page) == [text, text]
    assert page.inner_text("#about li") == text
    page.click("#languages a")
    assert words(page) == [text]


def test_a_long_list_is_shown_a_page_at_a_time(show):
    forms = tuple(Form(str(n), f"L{n % 20}", "X", f"w{n}", ("w",), ("w",)) for n in range(25_000))
    found = [Prediction(form.id, False, int(form.id) % 1000 / 2000) for form in forms]
    page = show(Analysis(Wordlist(forms), found))
    assert page.evaluate("document.querySelectorAll('*').length") < 2000
    page.click("#next")
    assert page.inner_text("#status") == "Words 51 to 100 of 25,000"
    page.fill("#page", "9999")
    page.press("#page", "Enter")
    assert words(page)[-1] == "w24000"
    page.fill("#search", "w24999")
    assert words(page) == ["w24999"]


def test_entropy_differences_are_drawn(show, analysis):
    assert entropy_chart(analysis) is None
    values = [float("inf"), float("nan"), 2.0, 0.01, -1.0, 1.0, -0.01, -2.0]
    found = [
        Prediction(form.id, value > 0, details={"ENTROPY_DIFFERENCE": value})
        for form, value in zip(analysis.wordlist, values, strict=True)
    ]
    analysis = replace(analysis, predictions=found, substitutions=())
    chart = entropy_chart(analysis)
    assert (chart.first, chart.bins, chart.step) == (-20, 41, 0.1)
    quechua = chart.languages["Quechua"]
    assert [n for n, count in enumerate(quechua.loans) if count] == [20, 40]
    assert [n for n, count in enumerate(quechua.others) if count] == [10]
    page = show(analysis)
    assert page.locator("#entropy figcaption").all_inner_texts() == ["Guaraní", "Quechua"]
    assert page.locator("#entropy path.loan").first.bounding_box()["height"] > 50

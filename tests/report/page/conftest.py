"""The page, in a real browser with no network."""

import shutil
from dataclasses import replace

import pytest

from sabor.prediction import Analysis, Finding, Prediction, Source
from sabor.report import write_report
from sabor.wordlist import Form, Wordlist


class Tab:
    """A tab of the browser, with the steps that many tests take."""

    def __init__(self, page, path):
        self.page, self.path = page, path

    def __getattr__(self, name):
        return getattr(self.page, name)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def words(self):
        return self.texts("#table td.word .form")

    def row(self, word):
        return self.page.locator(f"#table tbody tr:has(td.word .form:text-is('{word}'))")

    def current(self):
        return self.page.inner_text("#table tr:focus td.word .form")

    def choose(self, **filters):
        for name, value in filters.items():
            self.page.select_option(f"#filters [name={name}]", value)

    def follow(self, selector):
        """Click a link, and wait until the page has drawn what it leads to."""
        self.page.evaluate("() => { window.drawn = new Promise(done => onhashchange = done) }")
        self.page.locator(selector).first.click()
        self.page.evaluate("drawn.then(() => {})")

    def downloaded(self, button):
        with self.page.expect_download() as waiting:
            self.page.click(button)
        path = self.path.with_name(waiting.value.suggested_filename)
        waiting.value.save_as(path)
        return path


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
    """Open an analysis or a file in a new tab. It must ask for nothing, and raise no error."""
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    trouble = []
    context.on("weberror", lambda error: trouble.append(error.error.message))
    context.on("console", lambda message: trouble.append(message.text))
    context.on("request", lambda asked: asked.is_navigation_request() or trouble.append(asked))

    def open_report(report, address=""):
        if isinstance(report, Analysis):
            write_report(report, tmp_path / "loans.html", force=True)
            report = tmp_path / "loans.html"
        page = context.new_page()
        page.goto(f"{report.as_uri()}#{address}")
        return Tab(page, report)

    yield open_report
    context.close()
    assert trouble == []


def _word(number, language, meaning, form, **cells):
    core = {"ID": str(number), "DOCULECT": language, "CONCEPT": meaning, "FORM": form}
    return Form(str(number), language, meaning, form, (*form,), (*form,), cells=core | cells)


@pytest.fixture
def worldly():
    """Made-up findings of every kind, with a right-to-left script, a route and a near miss."""
    book = Source("Urdu", "کتاب", "volume", romanised="kitāb")
    sentences = "Ma kitab paṛi. | Kitab kitabi ni."
    words = (
        _word(1, "Upland", "book", "kitab", CONTEXT=sentences, Latitude="35.4", Longitude="71.8"),
        _word(2, "Lowland", "book", "ketap", Latitude="35.4", Longitude="71.8"),
        _word(3, "Island", "book", "ketapo"),
        _word(4, "Island", "book", "buk"),
        _word(5, "Lowland", "book", "pothi"),
        _word(6, "Upland", "soap", "sabun"),
        _word(7, "Upland", "tea", "tsai"),
        _word(8, "Upland", "glass", "gilas"),
    )
    loan = Prediction("1", True, 0.9, None, book, finding=Finding.LOAN, loan_set=1)
    found = [
        replace(
            loan,
            alternative=Source("Old Pashto (Upper)", "no, or not"),
            earlier=Source("Arabic", "كتاب"),
            form_aligned=(*"kitab",),
            source_aligned=(*"kitāb",),
        ),
        replace(loan, id="2", probability=0.8),
        Prediction("3", False, 0.1, finding=Finding.INHERITED, loan_set=1),
        replace(loan, id="4", probability=0.7, source=Source("English", "book"), loan_set=2),
        Prediction("5", False, 0.02, finding=Finding.NO_SIGN),
        Prediction(
            "6",
            False,
            0.45,
            alternative=Source("Urdu", "صابن", romanised="sāban"),
            form_aligned=(*"sabun",),
            source_aligned=(*"sāban",),
            finding=Finding.NO_SIGN,
        ),
        Prediction("7", True, 0.6, finding=Finding.SOURCE_UNKNOWN),
        Prediction("8", True, 0.65, source=Source("English"), finding=Finding.LOAN),
    ]
    columns = ("ID", "DOCULECT", "CONCEPT", "FORM", "CONTEXT", "Latitude", "Longitude")
    return Analysis(Wordlist(words, columns), found)


@pytest.fixture(scope="session")
def many():
    """So many unremarkable words in three languages."""

    def make(number):
        forms = tuple(_word(n, f"L{n % 3}", "X", f"w{n}") for n in range(number))
        found = [Prediction(form.id, False, 0.4 - n / 100_000) for n, form in enumerate(forms)]
        return Analysis(Wordlist(forms), found)

    return make

"""The static site, opened from disk in Chromium with the network off."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = "</script><img src=x onerror=document.title='owned'>"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def site(stock, track):
    def padded(text):
        return text + " y" * (100 - len(text.split()))

    stock(
        ("El Faro", "2015-06-01", "un podcast"),
        *(("El Faro", f"2024-01-{n:02}", padded("un podcast")) for n in range(1, 21)),
        *(("El Faro", f"2024-03-{n:02}", padded("podcast en streaming")) for n in range(1, 21)),
        ("La Ría", "2024-03-20", padded("una crêpe, streaming y streaming y big data")),
    )
    assert track("site", "--output", "site").status == 0


@pytest.fixture
def visit(browser):
    context = browser.new_context(offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))

    def open_site(fragment=""):
        page.goto(Path("site/index.html").resolve().as_uri() + fragment)
        return page

    yield open_site
    context.close()
    assert not faults


def test_the_front_page(site, visit):
    page = visit()
    expect(page).to_have_title("Borrowings in the Spanish press")
    expect(page.locator("#rising tbody a")).to_have_text(["streaming"])
    expect(page.locator("#new tbody a")).to_have_text(["big data", "crêpe"])
    expect(page.locator("#top tbody a").first).to_have_text("podcast")
    # A bar a day since January: the stray article of 2015 does not stretch the chart.
    expect(page.locator("#overall .slot")).to_have_count(80)
    expect(page.locator("#overall .slot.unread")).to_have_count(40)
    table = page.get_by_role("link", name="2024", exact=True).get_attribute("href")
    assert len(Path("site", table).read_text("utf-8-sig").splitlines()) == 1 + 64


def test_search_leads_to_a_word_and_back(site, visit):
    page = visit()
    page.get_by_role("searchbox").press_sequentially("CREPE")
    expect(page.locator("#results tbody a")).to_have_text(["crêpe"])
    page.keyboard.press("Enter")
    expect(page.locator(".examples mark")).to_have_text(["crêpe"])
    expect(page.locator(".examples a")).to_have_attribute(
        "href", "https://4c612052c3ad61.invalid/42"
    )
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("CREPE")
    page.get_by_role("searchbox").fill("zzz")
    expect(page.locator("#view")).to_contain_text("No borrowing matches")
    page.get_by_role("searchbox").fill("")
    expect(page.locator("#home")).to_be_visible()


def test_a_trend_chart_by_outlet(site, visit):
    view = visit("#word=streaming").locator("#view")
    readout = view.locator(".readout")
    expect(readout).to_have_text("20 Mar 2024: 15,000.0 per million (3 uses in 200 words)")
    heights = [view.locator(".bar").nth(n).bounding_box()["height"] for n in (0, 78, 79)]
    assert heights == pytest.approx([0, heights[2] * 2 / 3, heights[2]], abs=1)
    assert heights[2] > 100
    view.get_by_label("Outlet").select_option("La Ría")
    expect(readout).to_contain_text("20,000.0 per million")
    view.locator(".bars").press("ArrowLeft")
    expect(readout).to_have_text("19 Mar 2024: no articles were read")


def test_contexts_follow_the_outlet_and_period_in_the_address(site, visit):
    page = visit("#word=streaming")
    uses = page.locator(".examples li")
    expect(uses).to_have_count(22)
    page.locator("#view .slot").nth(79).click()
    expect(uses).to_have_count(3)
    page.locator("#view").get_by_label("Outlet").select_option("La Ría")
    expect(uses).to_have_count(2)
    assert page.url.endswith("#word=streaming&period=2024-03-20&outlet=La+R%C3%ADa")
    page.reload()
    expect(uses).to_contain_text(["20 Mar 2024 · La Ría"] * 2)
    expect(page.locator("#view .figures")).to_contain_text("20 Mar 2024 · La Ría20,000.0")
    page.go_back()
    expect(uses).to_have_count(3)
    for key in ("ArrowLeft", "Enter"):
        page.locator("#view .bars").press(key)
    expect(uses).to_contain_text(["19 Mar 2024 · El Faro"])
    page.get_by_role("button", name="Show the whole time").click()
    expect(uses).to_have_count(22)


@pytest.mark.parametrize("word", ["PODCAST*", "*s", "p*d*t", "look", "*", "STREAMİNG"])
def test_every_use_is_shown_as_query_lists_it(stock, track, table, visit, monkeypatch, word):
    monkeypatch.setattr("sabor.text.track.site.content.CHUNK", 7)
    monkeypatch.setattr("sabor.text.track.site.content.SHARD", 2)
    texts = ["podcast y podcasts", "look, podcast y look", "podcasts en streaming"]
    stock(*(("AB"[n % 2], f"2024-0{1 + n % 5}-{1 + n % 9:02}", texts[n % 3]) for n in range(30)))
    track("site", "--output", "site")
    for choice, flags in (
        ("", []),
        ("&outlet=B", ["--outlet", "B"]),
        ("&period=2024-02-07", ["--from", "2024-02-05", "--to", "2024-02-11"]),
    ):
        ids = table("query", word, "--limit", 0, *flags, column="ID")
        page = visit(f"#word={word}{choice}")
        if len(ids) > 50:
            page.locator("#contexts button").click()
        expect(page.locator(".examples li")).to_have_text([re.compile(f" {n}$") for n in ids])


def test_a_star_in_the_search_stands_for_any_letters(stock, track, visit):
    stock(("A", "2024-01-01", "un podcast, dos podcasts y un look"))
    track("site", "--output", "site")
    page = visit()
    page.get_by_role("searchbox").fill("podcast*")
    expect(page.locator("#results tbody a")).to_have_text(["podcast", "podcasts"])
    page.keyboard.press("Enter")
    expect(page.locator(".examples mark")).to_have_text(["podcasts", "podcast"])


@pytest.mark.parametrize("typed", ["rock'n'roll", "rock’n’roll"])
def test_either_apostrophe_finds_a_word(stock, track, visit, typed):
    stock(("A", "2024-01-01", "un look"))
    track("correct", "--word", "look", "--to", "rock’n’roll")
    track("site", "--output", "site")
    page = visit()
    page.get_by_role("searchbox").fill(typed)
    expect(page.locator("#results tbody a")).to_have_text(["rock'n'roll"])


def test_the_enter_that_ends_a_composed_character_stays_in_the_search(site, visit):
    page = visit("#search=pod")
    page.get_by_role("searchbox").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    assert page.url.endswith("#search=pod")


def test_the_keyboard_keeps_its_place_when_its_button_goes(site, visit):
    page = visit("#word=podcast&period=2024-03-20")
    page.get_by_role("button", name="Show the whole time").press("Enter")
    expect(page.locator("#view .bars")).to_be_focused()


def test_each_rate_names_its_period(site, visit):
    page = visit()
    expect(page.locator("#rising")).to_contain_text("now (20 February 2024 to 20 March 2024)")
    expect(page.locator("#new")).to_contain_text("14 March 2024 to 20 March 2024")
    expect(page.locator("#top")).to_contain_text("1 June 2015 to 20 March 2024")
    for fragment, part in (("", ".outlets"), ("#search=", "#results"), ("#word=crêpe", "#view dl")):
        expect(visit(fragment).locator(part)).to_contain_text("1 Jun 2015 to 20 Mar 2024")


def test_the_site_fits_a_phone(site, visit):
    page = visit()
    page.set_viewport_size({"width": 360, "height": 700})
    for fragment, part in (("", "#top"), ("#search=", "#results"), ("#word=podcast", ".examples")):
        expect(visit(fragment).locator(part)).to_be_visible()
        assert page.locator("html").evaluate("e => e.scrollWidth") <= 360


def test_strangers_text_stays_text(stock, track, visit):
    stock((HOSTILE, "2024-01-01", f"{HOSTILE} look"))
    track("correct", "--word", "look", "--to", HOSTILE, "--source-language", HOSTILE)
    track("site", "--output", "site", "--title", HOSTILE)
    page = visit()
    page.locator("#top tbody a").click()
    expect(page.locator(".quotation")).to_have_text(f"{HOSTILE} look")
    page.get_by_role("searchbox").fill(HOSTILE)
    expect(page.locator("#results tbody a")).to_have_text([HOSTILE])
    expect(page).to_have_title(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_a_site_with_no_borrowings(stock, track, visit):
    stock(("A", "2024-01-01", "nada"))
    track("site", "--output", "site")
    expect(visit().locator(".readout")).to_contain_text("0 uses in 1 word")


def contents():
    return {path: path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}


def test_renewing_keeps_other_files_and_drops_what_was_deleted(site, track):
    Path("site/CNAME").write_text("mine")
    before = contents()
    track("site", "--output", "site")
    assert contents() == before
    track("delete", "--word", "podcast")
    track("site", "--output", "site")
    assert Path("site/CNAME").read_text() == "mine"
    assert not any(b"un podcast" in data or b'"un "' in data for data in contents().values())


def test_a_failure_leaves_the_old_site_whole(site, track, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    before = contents()
    track("delete", "--word", "podcast")
    monkeypatch.setattr("sabor.text.track.tables.write_uses", full)
    assert track("site", "--output", "site").status == 1
    assert contents() == before


def test_a_page_of_the_users_own_is_not_replaced(site, track):
    Path("site/index.html").write_text("mine")
    assert "sabor did not write this page" in track("site", "--output", "site").err
    assert Path("site/index.html").read_text() == "mine"

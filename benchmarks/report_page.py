"""How fast the page answers in Chromium with 25,000 words.

    python benchmarks/report_page.py

Times are CPU milliseconds of the page's main thread, layout included, and are also given against
turning one page of the table.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright
from reports import analysis_of

from sabor.datasets.bundled import bundled_wordlist
from sabor.report import write_report

WORDS = 25_000
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def steps(page, path):
    return {
        "Open": lambda: page.goto(path.as_uri()),
        "Show the words": lambda: page.dispatch_event("nav [data-view=words]", "click"),
        "Turn a page": lambda: page.dispatch_event("#next", "click"),
        "Sort by word": lambda: page.dispatch_event("th.word button", "click"),
        "First letter of a search": lambda: page.fill("[name=search]", "k"),
        "Next letter": lambda: page.fill("[name=search]", "ka"),
        "Filter": lambda: page.select_option("[name=show]", "loans"),
        "Begin a review": lambda: page.goto(f"{path.as_uri()}#view=review"),
        "Give a verdict": lambda: page.keyboard.press("y"),
        "List the meanings": lambda: page.goto(f"{path.as_uri()}#view=meanings"),
        "Show the sound laws": lambda: page.goto(f"{path.as_uri()}#view=laws"),
        "Draw map and network": lambda: page.goto(f"{path.as_uri()}#view=contacts"),
        "Save": lambda: page.dispatch_event("#save", "click"),
    }


def main():
    whole = analysis_of(bundled_wordlist(), 3)
    wordlist = replace(whole.wordlist, rows=whole.wordlist.rows[:WORDS])
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "loans.html")
        write_report(replace(whole, wordlist=wordlist, predictions=whole.predictions[:WORDS]), path)
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        times = {}
        for name, step in steps(page, path).items():
            step()
            page.evaluate(PAINTED)
            metrics = tools.send("Performance.getMetrics")["metrics"]
            so_far = 1000 * next(m["value"] for m in metrics if m["name"] == "TaskDuration")
            times[name] = so_far - sum(times.values())
    print("| Step | CPU ms | × turning a page |\n|---|---|---|")
    for name, time in times.items():
        print(f"| {name} | {time:.0f} | {time / times['Turn a page']:.1f} |")


if __name__ == "__main__":
    main()

"""Make the pictures of the page in docs/images again.

    python scripts/make_images.py EXAMPLE.html WALKTHROUGH.html

The first page is that of the README's example, and the second that of docs/walkthrough.md.
Words are shown only from the example, since the others are not ours.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WIDTH = 1280


def main(example: Path, walkthrough: Path) -> None:
    # The page, the view, and the element with which the picture ends.
    pictures = {
        "words": (example, "words", "#table tbody tr:nth-child(4)"),
        "overview": (walkthrough, "", "#view-overview"),
        "contacts": (walkthrough, "contacts", "#view-contacts"),
    }
    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for name, (path, view, last) in pictures.items():
            page = browser.new_page(offline=True, viewport={"width": WIDTH, "height": 1400})
            page.goto(f"{path.resolve().as_uri()}#view={view}")
            box = page.locator(last).bounding_box()
            clip = {"x": 0, "y": 0, "width": WIDTH, "height": box["y"] + box["height"] + 2}
            page.screenshot(path=IMAGES / f"{name}.png", clip=clip)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

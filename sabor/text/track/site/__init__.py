"""A static site with search and trend charts. It needs no server and loads nothing from outside."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from urllib.parse import urlencode

from filelock import FileLock
from jinja2 import Environment, PackageLoader

from sabor import __version__
from sabor._util.files import check_parent, replacing
from sabor._util.progress import progress
from sabor.errors import SaborError
from sabor.report.templates import inline_json, policy_hash, stylesheet
from sabor.report.templates.modules import bundle
from sabor.text.track import queries, tables
from sabor.text.track.database import Database, transaction
from sabor.text.track.plain import plain
from sabor.text.track.site.content import Content

_MARK = '<meta name="generator" content="sabor track'
_OURS = re.compile(r"sabor-(data-[0-9a-f]{12}|draft-\w+)")


def write_site(db: Database, folder: Path, title: str = "") -> Path:
    """Write or renew a site, and return its front page. Other files in the folder are left.

    The data go to a folder named for its contents, and the front page is replaced last, so a
    visitor or a failure never meets half a site.
    """
    index = folder / "index.html"
    _check(folder, index)
    queries.days_covered(db)
    folder.mkdir(exist_ok=True)
    with FileLock(folder / ".sabor-lock"):
        with tempfile.TemporaryDirectory(prefix="sabor-draft-", dir=folder) as scratch:
            draft = Path(scratch, "data")
            draft.mkdir()
            with transaction(db, writes=False):
                content = Content(db)
                _write_data(db, content, draft)
            data = folder / f"sabor-data-{_fingerprint(sorted(draft.iterdir()))}"
            data.mkdir(exist_ok=True)
            for path in draft.iterdir():
                path.replace(data / path.name)
        with replacing(index) as page:
            page.write_text(_front_page(content, title, data.name), "utf-8")
        for old in folder.iterdir():
            if _OURS.fullmatch(old.name) and old != data:
                shutil.rmtree(old)
    return index


def _check(folder: Path, index: Path) -> None:
    check_parent(index if folder.is_dir() else folder)
    if folder.is_file() or (not folder.exists() and folder.suffix in (".html", ".htm")):
        raise SaborError(f"{folder}: a site has several files; name a folder")
    if index.exists() and _MARK.encode() not in index.read_bytes():
        raise SaborError(f"{index}: sabor did not write this page; name another folder")


def _write_data(db: Database, content: Content, folder: Path) -> None:
    # Scripts, because a page opened from disk may load those but not fetch JSON.
    for name, rows in progress(content.files(), "words", content.file_count):
        (folder / f"{name}.js").write_text(f'receive("{name}",{inline_json(rows)})', "utf-8")
    for year in progress(content.years, "tables"):
        scope = queries.Scope(date(year, 1, 1), date(year, 12, 31))
        tables.write_uses(folder / f"borrowings-{year}.csv", queries.uses(db, scope=scope))


def _front_page(content: Content, title: str, folder: str) -> str:
    style, script = stylesheet(__name__, "site.css"), bundle(__name__, "script", "main.js")
    environment = Environment(loader=PackageLoader(__name__, "."), autoescape=True)
    environment.globals.update(word_link=_word_link)
    return environment.get_template("index.html").render(
        site=content,
        title=plain(title) or f"Borrowings in the {content.language} press",
        version=__version__,
        folder=folder,
        data=inline_json(content.overview() | {"folder": folder}),
        style=style,
        script=script,
        style_hash=policy_hash(style),
        script_hash=policy_hash(script),
    )


def _word_link(word: str) -> str:
    return f"#{urlencode({'word': word})}"


def _fingerprint(paths: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in paths:
        with path.open("rb") as stream:
            whole.update(hashlib.file_digest(stream, "sha256").digest())
    return whole.hexdigest()[:12]

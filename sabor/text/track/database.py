"""Opening the tracker's SQLite file: its format, its version and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from importlib.resources import files
from pathlib import Path

from sabor._util.files import check_place
from sabor.errors import SaborError
from sabor.text.track.plain import plain

FORMAT = 1
_APPLICATION = int.from_bytes(b"SABR")
_PATIENCE = 600  # seconds to wait for another command's transaction

Database = sqlite3.Connection


@contextmanager
def open_database(path: Path, *, create_for: str | None = None) -> Iterator[Database]:
    """Open a tracker database. With `create_for`, a language code, a missing one is made."""
    if create_for:
        check_place(path)
    elif not path.is_file():
        raise SaborError(f"{path}: no such tracker database; `sabor track add` makes one")
    try:
        with closing(sqlite3.connect(path.resolve(), _PATIENCE, isolation_level=None)) as db:
            db.execute("PRAGMA foreign_keys = ON")
            _check_schema(db)
            if create_for:
                _create_if_empty(db, create_for)
            _check_format(db, path)
            yield db
    except sqlite3.DatabaseError as error:
        raise SaborError(f"{path}: {_explain(error)}") from None


@contextmanager
def transaction(db: Database, *, writes: bool = True) -> Iterator[None]:
    """All of the block or none of it; without `writes`, one unchanging view to read."""
    db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
    with db:
        yield


def check_pages(db: Database) -> None:
    """Read the whole file, so that nothing is added to one that is damaged in the middle."""
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("its pages are inconsistent")


def language_of(db: Database) -> str:
    row = db.execute("SELECT value FROM settings WHERE name = 'language'").fetchone()
    if row is None:
        raise sqlite3.DatabaseError("it names no language")
    return row[0]


def stored_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except (TypeError, ValueError):
        raise sqlite3.DatabaseError(f"{text!r} is no date") from None


def now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _create_if_empty(db: Database, language: str) -> None:
    schema = files(__package__).joinpath("schema.sql").read_text("utf-8")
    with transaction(db):
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return
        # executescript would commit first, and let two first commands collide.
        for statement in schema.split(";\n"):
            db.execute(statement)
        db.execute("INSERT INTO settings VALUES ('language', ?)", (language,))
        db.execute(f"PRAGMA application_id = {_APPLICATION}")
        db.execute(f"PRAGMA user_version = {FORMAT}")


def _check_schema(db: Database) -> None:
    try:
        db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except UnicodeDecodeError:  # SQLite's message quotes the damaged bytes
        raise sqlite3.DatabaseError("its schema is malformed") from None


def _check_format(db: Database, path: Path) -> None:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application != _APPLICATION or version < 1:
        raise SaborError(f"{path}: not a tracker database")
    if version > FORMAT:
        raise SaborError(
            f"{path}: this tracker database has format {version}, and this sabor reads "
            f"up to {FORMAT}; upgrade sabor"
        )


def _explain(error: sqlite3.DatabaseError) -> str:
    name = getattr(error, "sqlite_errorname", None) or ""
    if name == "SQLITE_NOTADB":
        return "not a tracker database, or a damaged one"
    if name.startswith("SQLITE_BUSY"):
        return "another program has locked the database; close it and try again"
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return f"{error}; what was stored before is whole"
    return f"the tracker database is damaged ({plain(str(error)):.80}); restore it from a backup"

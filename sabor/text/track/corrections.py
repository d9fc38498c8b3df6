"""A reviewer's corrections: a log that is applied in order, and so can be undone."""

from typing import NamedTuple

from sabor.errors import SaborError
from sabor.text.track.database import Database, now, transaction
from sabor.text.track.plain import headword, plain

_COLUMNS = "id, made, entry, word, deletes, new_word, new_language"


class Correction(NamedTuple):
    id: int
    made: str
    entry: int | None  # either one entry,
    word: str | None  # or all entries of a word, past and future
    deletes: bool
    new_word: str | None
    new_language: str | None


def correct(
    db: Database, what: int | str, *, word: str | None = None, source_language: str | None = None
) -> tuple[int, int]:
    """Give an entry (by its id) or a word (as text) another word or source language.

    Returns the correction's id and the number of entries changed.
    """
    word, language = headword(word or ""), plain(source_language or "")
    if not word and not language:
        raise SaborError("say what is right, with --to or --source-language")
    language = language.title() if language.islower() else language
    return _record(db, what, False, word or None, language or None)


def delete(db: Database, what: int | str) -> tuple[int, int]:
    """Take an entry (by its id) or a word (as text) out of all counts; returns as `correct`."""
    return _record(db, what, True, None, None)


def undo(db: Database, correction: int) -> None:
    with transaction(db):
        if not db.execute("DELETE FROM corrections WHERE id = ?", (correction,)).rowcount:
            raise SaborError(f"no correction {correction}; `sabor track corrections` lists them")
        db.execute(
            """UPDATE borrowings SET word = tagged_word, source_language = tagged_language
               WHERE word IS NOT tagged_word OR source_language <> tagged_language"""
        )
        for kept in list_corrections(db):
            _apply(db, kept)


def list_corrections(db: Database) -> list[Correction]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM corrections ORDER BY id")
    return [Correction(*row) for row in rows]


def corrected(db: Database, word: str, language: str) -> tuple[str | None, str]:
    """What the corrections make of a word that the tagger has just found; None if deleted."""
    query = f"SELECT {_COLUMNS} FROM corrections WHERE word = ? AND id > ? ORDER BY id LIMIT 1"
    last = 0
    while row := db.execute(query, (word, last)).fetchone():
        rule = Correction(*row)
        if rule.deletes:
            return None, language
        last, word, language = rule.id, rule.new_word or word, rule.new_language or language
    return word, language


def _record(
    db: Database, what: int | str, deletes: bool, new_word: str | None, new_language: str | None
) -> tuple[int, int]:
    entry, word = (what, None) if isinstance(what, int) else (None, headword(what))
    change = Correction(0, now(), entry, word, deletes, new_word, new_language)
    with transaction(db):
        if not (changed := _apply(db, change)):
            missing = f"no entry {entry}" if word is None else f"no entry of the word {word!r}"
            raise SaborError(f"{missing}, or it has been deleted; `sabor track query` lists them")
        logged = db.execute(
            f"INSERT INTO corrections ({_COLUMNS}) VALUES (NULL, ?, ?, ?, ?, ?, ?)", change[1:]
        )
    return logged.lastrowid or 0, changed


def _apply(db: Database, change: Correction) -> int:
    which = "id = :entry AND word IS NOT NULL" if change.word is None else "word = :word"
    return db.execute(
        f"""UPDATE borrowings SET word = iif(:deletes, NULL, coalesce(:new_word, word)),
            source_language = coalesce(:new_language, source_language) WHERE {which}""",
        change._asdict(),
    ).rowcount

"""What sabor filled into a report follows what the user has corrected there, and never outranks it.

Say that `wife` is corrected to `knife`. The Concepticon id beside it was sabor's, so it is emptied
here and found anew. An id that the user typed stays.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from sabor.catalogs import meanings
from sabor.catalogs.languages import lookup
from sabor.io import columns
from sabor.io.cells import content, each, tidy
from sabor.io.filled_in import Record, language_check
from sabor.io.notices import Findings
from sabor.io.table import Table

_FILLER = {"", "or", "of", "the", "to", "a", "and", "be"}


def forget_codes(table: Table, records: Sequence[Record | None]) -> None:
    """Empty the codes that are still as sabor wrote them."""
    codes, ids, languages = table["GLOTTOCODE"], table["CONCEPTICON_ID"], table["DOCULECT"]
    moved = []
    for row, record in enumerate(records):
        if record and record.language != language_check(languages[row]):
            moved.append((row, record.glottocode))
        if record and codes[row].strip() == record.glottocode:
            codes[row] = ""
        if record and ids[row].strip().removesuffix(".0") == record.concepticon_id:
            ids[row] = ""
    _forget_language(table, moved)


def forget_unrecorded_codes(table: Table, findings: Findings) -> None:
    """Reports of release 1.0 do not say which codes are sabor's, so only misfits are emptied."""
    names = list(table.columns)
    # Where the list had neither column, sabor put the two together after the user's.
    end = next((n for n, name in enumerate(names) if name == "CONCEPTICON_ID"), 0)
    if not end or names[end - 1] != "GLOTTOCODE":
        return
    languages, concepts = each(tidy, table["DOCULECT"]), each(tidy, table["CONCEPT"])
    codes, ids = table["GLOTTOCODE"], table["CONCEPTICON_ID"]
    known = {name: found.glottocode for name in set(languages) if (found := lookup(name))}
    moved = _misfits(languages, codes, known, lambda code: getattr(lookup(code), "name", ""))
    mapped = meanings.map_glosses(filter(None, concepts)).ids
    changed = _misfits(concepts, ids, mapped, meanings.gloss_of)
    _forget_language(table, [(row, codes[row]) for row in moved])
    for name, cells, rows in (("GLOTTOCODE", codes, moved), ("CONCEPTICON_ID", ids, changed)):
        for row in rows:
            cells[row] = ""
        findings.note_lines(
            (table.lines[row] for row in rows),
            f"{name} does not fit the row, and was taken for sabor's from before a correction; "
            "if you meant it, type it into the new report",
        )


def _misfits(
    names: list[str], codes: list[str], usual: Mapping[str, str], name_of: Callable[[str], str]
) -> list[int]:
    """The rows whose code is for something else, and cannot be a finer reading of their name."""
    claimed = set(usual.values())

    def misfit(name: str, code: str) -> bool:
        expected = usual.get(name, "")
        if not name or not name_of(code) or code == expected or not (expected or code in claimed):
            return False
        words = {*columns.words_of(name), *columns.words_of(name_of(expected))} - _FILLER
        return words.isdisjoint(columns.words_of(name_of(code)))

    pairs = list(zip(names, each(content, codes), strict=True))
    wrong = {pair for pair in set(pairs) if misfit(*pair)}
    return [row for row, pair in enumerate(pairs) if pair in wrong]


def _forget_language(table: Table, moved: Collection[tuple[int, str]]) -> None:
    """Empty what was made for another language: each row is given with its earlier Glottocode."""
    families, tokens, record = table["LANGUAGE_FAMILY"], table["TOKENS"], table[columns.AS_MADE]
    for row, code in moved:
        if (earlier := lookup(code)) and families[row] == earlier.family:
            families[row] = ""
        if _made_from(record[row], tokens[row]):
            tokens[row] = record[row] = ""


def record_tokens(table: Table, rows: Collection[int]) -> None:
    """Keep a record of the tokens that we made from these rows' IPA or forms."""
    if rows:
        record, tokens = table[columns.AS_MADE], table["TOKENS"]
        forms, spoken = table["FORM"], table["IPA"]
        for row in rows:
            record[row] = f"{content(spoken[row]) or forms[row]} = {tokens[row]}"
        table[columns.AS_MADE] = record


def forget_tokens(table: Table, *, new_rules: bool) -> None:
    """Our tokens give way to a corrected FORM or IPA, or to a profile. The user's own never do."""
    if columns.AS_MADE not in table:
        return
    tokens, record = table["TOKENS"], table[columns.AS_MADE]
    for row, (form, ipa) in enumerate(zip(table["FORM"], each(content, table["IPA"]), strict=True)):
        source = _made_from(record[row], tokens[row])
        if source and (source != (ipa or tidy(form)) or (new_rules and not ipa)):
            tokens[row] = record[row] = ""


def _made_from(record: str, tokens: str) -> str:
    """What sabor made these tokens from; nothing if they are the user's."""
    source, _, made = tidy(record).rpartition(" = ")
    return source if made and made == tidy(tokens) else ""

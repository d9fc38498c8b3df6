"""One word a row, each with an ID of its own."""

from collections import defaultdict
from itertools import count

from sabor._util.wording import quoted
from sabor.io import columns, limits
from sabor.io.cells import content, split_forms, tidy
from sabor.io.notices import Findings
from sabor.io.table import Table

_BOUNDED = ("ID", "DOCULECT", "CONCEPT", "GLOTTOCODE", "LANGUAGE_FAMILY", *columns.WORD)


def drop_overlong(table: Table, findings: Findings) -> Table:
    long = set()
    for name in (name for name in _BOUNDED if name in table):
        if max(map(len, table[name]), default=0) > limits.FORM_LENGTH:
            for row, cell in enumerate(table[name]):
                if len(cell) > limits.FORM_LENGTH:
                    cause = f"{name} is longer than {limits.FORM_LENGTH:,} characters"
                    findings.problem(cause, table.lines[row])
                    long.add(row)
    return table.take([row for row in range(len(table)) if row not in long]) if long else table


def separate(table: Table, findings: Findings) -> tuple[Table, list[str]]:
    """Give each form a row. Also returns the IPA of each, where a column of its own has that.

    A row with segments is one word, whatever its FORM holds. In the others, TOKENS is empty.
    """
    if findings.lost_letters:
        _discard_damaged(table, findings)
    if "TOKENS" in table:
        table["TOKENS"] = list(map(content, table["TOKENS"]))
    written = next(
        (table[name] for name in ("FORM", "VALUE", "IPA") if name in table), table["FORM"]
    )
    segmented = table["TOKENS"]
    if all(segmented):
        table["FORM"] = [
            tidy(f) or t.replace(" ", "") for f, t in zip(written, segmented, strict=True)
        ]
        return _identify(table, set(), findings), [""] * len(table)
    rows: list[int] = []
    words: list[tuple[str, str]] = []
    for row, (cell, ipa, tokens) in enumerate(zip(written, table["IPA"], segmented, strict=True)):
        found = [(tidy(cell) or tokens.replace(" ", ""), "")] if tokens else _words(cell, ipa)
        rows += [row] * len(found)
        words += found
        if len(found) > 1:
            limits.check_shape(findings.name, len(rows), len(table.columns))
    added = {place for place in range(1, len(rows)) if rows[place] == rows[place - 1]}
    table = table.take(rows) if added else table
    forms = [form for form, _ in words]
    if "FORM" in table:
        _keep_as_given(table, forms)
    table["FORM"] = forms
    lines = (table.lines[place] for place in added)
    findings.note_lines(lines, "several forms; each is a word of its own")
    return _identify(table, added, findings), [ipa for _, ipa in words]


def _keep_as_given(table: Table, forms: list[str]) -> None:
    cells = zip(table["FORM"], forms, table[columns.AS_GIVEN], strict=True)
    given = [old if cell == form or tidy(cell) in ("", form) else cell for cell, form, old in cells]
    if any(given):
        table[columns.AS_GIVEN] = given


def _discard_damaged(table: Table, findings: Findings) -> None:
    """Where an IPA letter has become `?`, the form says more than the segments."""
    rows = zip(table.lines, *(table[name] for name in columns.WORD), strict=True)
    findings.note_lines(
        (line for line, *cells in rows if "?" in "".join(cells)),
        '"?" stands where a letter may have been lost; save the original as UTF-8',
    )
    for name in (name for name in ("TOKENS", "IPA") if name in table):
        table[name] = [
            "" if "?" in cell and "?" not in form and form.strip() else cell
            for cell, form in zip(table[name], table["FORM"], strict=True)
        ]


def _words(cell: str, ipa: str) -> list[tuple[str, str]]:
    """The forms of a row, each with its IPA; a row with none stays as it is."""
    forms, spoken = split_forms(cell), split_forms(ipa) if ipa else []
    if len(spoken) == len(forms) > 0:
        return list(zip(forms, spoken, strict=True))
    if spoken:
        return [(", ".join(forms) or sounds, sounds) for sounds in spoken]
    return [(form, "") for form in forms] or [(tidy(cell), "")]


def _identify(table: Table, added: set[int], findings: Findings) -> Table:
    """Refuse repeated IDs, and give new ones to rows without and to the forms split off a cell."""
    ids = ["" if row in added else cell and tidy(cell) for row, cell in enumerate(table["ID"])]
    taken = set(ids)
    if len(taken) < len(ids):
        lines = defaultdict(list)
        for line, name in zip(table.lines, ids, strict=True):
            lines[name].append(line)
        for name in lines:
            if name and len(lines[name]) > 1:
                findings.problem(f"repeated ID {quoted(name)}", *sorted(lines[name]))
    if "" in taken:
        last = max(
            (int(name) for name in taken if name.isdecimal() and len(name) < limits.DIGITS),
            default=0,
        )
        unused = (name for name in map(str, count(last + 1)) if name not in taken)
        ids = [name or next(unused) for name in ids]
    table.columns = {"ID": ids, **table.columns} | {"ID": ids}
    return table

"""Tables with one column a language: how to tell one, and how to give each word a row."""

import re

from sabor._util.wording import listed, quoted
from sabor.catalogs.languages import fold, lookup
from sabor.io import columns, limits
from sabor.io.gloss_headings import ENGLISH, USUAL_CODES, is_gloss_heading, language_of
from sabor.io.language_names import is_language, language_meant
from sabor.io.notices import Findings
from sabor.io.table import Table

# A heading with one of these words names no language.
_NO_LANGUAGE = re.compile(
    "id|no|nr|num|number|numero|index|item|code|codigo|pos|speech|category|categoria|class|class?e"
    "|type|tipo|field|campo|domain|dominio|semantic|chapter|capitulo|sources?|fuente|fonte|ref"
    "|references?|page|pagina|not[ae]s?|comments?|comentarios?|remarks?|obs|observa\\w+|definition"
    "|definicion|date|fecha|speaker|hablante|status|scientific|cientifico|cogid|cognates?|cognacy"
    "|concepticon|swadesh|plural|singular|gender|genero|origin|origen|origem|etymology|etimologia"
    "|examples?|ejemplos?|exemplos?|romani[sz](?:ation|ed)|translit\\w*|romaji|pinyin"
)


def glosses_of(names: list[str]) -> str | None:
    """In a table with one column a language, the column of glosses; otherwise None."""
    if "DOCULECT" in names or "GLOTTOCODE" in names or "TOKENS" in names:
        return None
    known = [language for name in names if (language := language_meant(name))]
    words = [name for name in names if name in columns.WORD]
    if words:
        # `Palabra, Quechua, Aymara` is wide, but `Word, English, Spanish` is one language's list.
        heads = words == ["FORM"] and "CONCEPT" not in names
        heads = heads and ENGLISH not in map(language_of, names)
        return "FORM" if heads and any(not language.pysem for language in known) else None
    for name in ("CONCEPT", "CONCEPTICON_GLOSS", "CONCEPTICON_ID"):
        if name in names:
            return name
    if glosses := next(filter(is_gloss_heading, names), ""):
        return glosses
    corner = [name for name in names[:1] if name.startswith("COLUMN_")]  # it has no heading
    first = next(iter(corner or filter(_may_be_language, names)), "")
    if language := lookup(first):
        return _glosses_among_languages(first, language.pysem, names)
    return first if first and known else None


def _glosses_among_languages(first: str, code: str, names: list[str]) -> str | None:
    """The first column, as in `Español, Quechua`, unless the words lead, as in `Tamil, English`.

    `code` is that of the first column's language, if sabor reads glosses in it.
    """
    later = [name for name in names if name != first and _may_be_language(name)]
    codes = {name: language.pysem for name in later if (language := language_meant(name))}
    english = next((name for name in codes if language_of(name) == ENGLISH), None)
    if english and (code not in USUAL_CODES or later == [english]):
        return english
    return first if code else next((name for name in codes if codes[name] in USUAL_CODES), None)


def _may_be_language(name: str) -> bool:
    if name in columns.KNOWN or columns.role(name) or columns.is_output(name):
        return False
    if is_gloss_heading(name):
        return False
    if is_language(name):
        return True
    return len(fold(name)) > 0 and not any(map(_NO_LANGUAGE.fullmatch, columns.words_of(name)))


def _holds_words(cells: list[str]) -> bool:
    return any(character.isalpha() for cell in cells for character in cell)


def lengthen(table: Table, glosses: str, line: int, findings: Findings) -> Table:
    """One row for each filled cell of a language."""
    others = [name for name in table.columns if name != glosses]
    languages = [
        name
        for name in others
        if _may_be_language(name) and not name.startswith("COLUMN_") and _holds_words(table[name])
    ]
    if not languages:
        findings.refuse("no column of words: name one FORM, or give each language a column", line)
    findings.note("each of these columns was read as a language", languages)
    if glosses not in columns.KNOWN or glosses == "FORM":
        read_as_concepts(table, glosses, findings)
    words = {name: table.columns.pop(name) for name in languages}
    # What belongs to one word or language cannot be shared out over a row of them.
    single = [name for name in ("ID", "LANGUAGE_FAMILY", *columns.LABELS) if name in table]
    table.rename({name: columns.set_aside(name, table.columns) for name in single})
    if labels := [name for name in single if name in columns.LABELS]:
        findings.note(f"{listed(labels)} gave no labels, since a row holds several languages")
    places = [
        (row, name) for row in range(len(table)) for name in words if words[name][row].strip()
    ]
    limits.check_shape(findings.name, len(places), len(table.columns) + 2)
    long = table.take([row for row, _ in places])
    long.columns = {
        "DOCULECT": [name for _, name in places],
        **{name: cells for name, cells in long.columns.items() if name == "CONCEPT"},
        "FORM": [words[name][row] for row, name in places],
        **long.columns,
    }
    return long


def read_as_concepts(table: Table, name: str, findings: Findings) -> None:
    findings.note(f"the column {quoted(name)} was read as the concepts")
    table.rename({name: "CONCEPT"})
    keep_as_translations(table, name)


def keep_as_translations(table: Table, heading: str) -> None:
    """Glosses in a language that may have lent also stay under the heading that names it."""
    if language_of(heading) not in ("", ENGLISH):
        table[heading] = list(table["CONCEPT"])

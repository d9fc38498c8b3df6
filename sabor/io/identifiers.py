"""Languages keyed to Glottolog and concepts to Concepticon. What the user gives wins."""

import re
from dataclasses import dataclass

from sabor._util.wording import counted, listed, quoted
from sabor.catalogs import meanings
from sabor.catalogs.languages import GLOTTOCODE, Language, lookup
from sabor.io.cells import content, each, tidy
from sabor.io.language_names import recognise
from sabor.io.notices import Findings
from sabor.io.table import Table


@dataclass(frozen=True)
class LanguageKeys:
    glottocodes: list[str]  # by row
    families: list[str]
    known: dict[str, Language | None]  # by name


def _first_given(names: list[str], cells: list[str]) -> dict[str, str]:
    """For each name, the first of its cells that is filled."""
    return {name: cell for name, cell in zip(names[::-1], cells[::-1], strict=True) if cell}


def key_languages(table: Table, findings: Findings) -> LanguageKeys:
    names = table["DOCULECT"]
    codes = each(lambda cell: content(cell).lower(), table["GLOTTOCODE"])
    if wrong := {code for code in set(codes) if code and not GLOTTOCODE.fullmatch(code)}:
        lines = (line for line, code in zip(table.lines, codes, strict=True) if code in wrong)
        findings.note_lines(lines, "GLOTTOCODE is not like stan1288, and was not used")
        codes = ["" if code in wrong else code for code in codes]
    families = each(content, table["LANGUAGE_FAMILY"])
    code_of, family_of = _first_given(names, codes), _first_given(names, families)
    known = recognise(list(dict.fromkeys(names)), code_of, family_of, findings)
    for name, language in known.items():
        own = name.lower() if GLOTTOCODE.fullmatch(name.lower()) else ""
        code_of.setdefault(name, language.glottocode if language else own)
        family_of.setdefault(name, language.family if language else "")
    return LanguageKeys(
        [code or code_of[name] for code, name in zip(codes, names, strict=True)],
        [family or family_of[name] for family, name in zip(families, names, strict=True)],
        known,
    )


def _concepticon_id(cell: str) -> str:
    """From a number, a link or one of Concepticon's glosses."""
    text = content(cell)
    if number := re.fullmatch(r"(?:.*/)?0*([1-9][0-9]{0,4})(?:[.,]0+)?", text):
        return number[1]
    return text and meanings.id_of(text)


def _given_ids(table: Table, findings: Findings) -> list[str]:
    ids = [""] * len(table)
    for name in (name for name in ("CONCEPTICON_ID", "CONCEPTICON_GLOSS") if name in table):
        cells = table[name]
        ids = [old or new for old, new in zip(ids, each(_concepticon_id, cells), strict=True)]
        rows = zip(table.lines, ids, each(content, cells), strict=True)
        findings.note_lines(
            (line for line, number, cell in rows if cell and not number),
            f"{name} names nothing in Concepticon, and was not used",
        )
    return ids


def key_concepts(table: Table, findings: Findings) -> tuple[list[str], tuple[str, ...]]:
    """The Concepticon id of each row, and pysem's codes for the language of the glosses."""
    ids = _given_ids(table, findings)
    concepts = each(tidy, table["CONCEPT"])
    if "" in concepts and any(ids):
        concepts = [
            c or (n and (meanings.gloss_of(n) or n)) for c, n in zip(concepts, ids, strict=True)
        ]
    if "CONCEPT" in table or any(concepts):
        table["CONCEPT"] = concepts
    glosses = [gloss for gloss in dict.fromkeys(concepts) if gloss]
    id_of = _first_given(concepts, ids)
    mapped = meanings.map_glosses([] if id_of.keys() >= set(glosses) else glosses)
    id_of = {**mapped.ids, **id_of}
    if unmapped := [gloss for gloss in glosses if gloss not in id_of]:
        findings.note(
            f"no Concepticon id for {len(unmapped):,} of {counted(len(glosses), 'concept')}; "
            "you can give one in the column CONCEPTICON_ID",
            (_with_candidates(gloss, mapped.unmapped[gloss]) for gloss in unmapped),
        )
    if glosses:
        spoken = listed([language.name for code in mapped.languages if (language := lookup(code))])
        findings.facts["Concepts"] = (
            f"{len(glosses):,}, of which {len(glosses) - len(unmapped):,} are in Concepticon"
            + (f"; glosses in {spoken}" if spoken else "")
        )
    return [n or id_of.get(c, "") for n, c in zip(ids, concepts, strict=True)], mapped.languages


def _with_candidates(gloss: str, candidates: tuple[str, ...]) -> str:
    choices = " or ".join(f"{number} {meanings.gloss_of(number)}" for number in candidates)
    return f"{quoted(gloss)} [{choices}?]" if choices else quoted(gloss)

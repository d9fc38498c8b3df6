"""The names that people give to columns, and the names that sabor gives them."""

import re
from collections.abc import Collection, Sequence

from sabor.catalogs.languages import fold

# Where a file has two names of one line, the earlier counts and the other is the user's own.
_HEADINGS = {
    "ID": "id, word id, form id",
    "DOCULECT": "doculect, language, language name, language id, lang, taxon, taxa, variety, lect, "
    "lengua, idioma, língua, variedad, variedade, langue, sprache, dialect, dialecto, dialeto, "
    "язык, 语言, 語言, 言語, لغة, اللغة",
    "CONCEPT": "concept, concepts, concept name, concepto, conceito, parameter, parameter id, "
    "gloss, glosa, glose, meaning, significado, sentido, sens, bedeutung, konzept, "
    "translation, traducción, tradução, значение, перевод, 词义, 詞義, 意思, 意味, معنى, المعنى",
    "FORM": "form, forma, forme, word, palabra, palavra, mot, wort, word form, lexeme, lexema, "
    "headword, counterpart, orthography, spelling, ortografía, слово, 词, 詞, 单词, 単語, "
    "كلمة, الكلمة",
    "VALUE": "value, valor",
    "IPA": "ipa, afi, ipa form, phonemic, phonetic, fonética, pronunciation, pronunciación, "
    "pronúncia, transcription, transcripción, transcrição, транскрипция",
    "TOKENS": "tokens, segments, segmentos, ipa tokens",
    "LANGUAGE_FAMILY": "language family, family, familia, famille",
    "GLOTTOCODE": "glottocode, glottolog, glottolog id",
    "CONCEPTICON_ID": "concepticon id, concepticon",
    "CONCEPTICON_GLOSS": "concepticon gloss",
    "BORROWED_SCORE": "borrowed score",
    "DONOR_LANGUAGE": "donor language, donor, lengua donante, língua doadora",
    "DONOR_VALUE": "donor value, donor word, donor form",
    "LOAN": "loan, loanword, borrowed, préstamo, empréstimo",
    "VERDICT": "verdict, veredicto, veredito",
    "NOTE": "note, notes, nota, notas",
}
_ROLES = {
    fold(heading): (name, rank)
    for name, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}
KNOWN = tuple(_HEADINGS)
WORD = ("TOKENS", "FORM", "IPA", "VALUE")  # any of these holds the word
LABELS = ("VERDICT", "BORROWED_SCORE", "DONOR_LANGUAGE", "DONOR_VALUE", "LOAN")
AS_GIVEN = "FORM_AS_GIVEN"  # the whole cell, where a form is only part of it
AS_MADE = "TOKENS_AS_MADE"  # `form = tokens`, where the tokens are ours
FILLED_IN = "FILLED_IN"  # which of the other cells are ours
LOANFREE = "LOANFREE_COGID"  # the cognate sets with the loans taken out

# What reports add. A column whose name starts with CE_ is one too.
OUTPUT = (
    "DETECTED",
    "PROBABILITY",
    "SCORE",
    "FINDING",
    "SOURCE_LANGUAGE",
    "SOURCE_FORM",
    "SOURCE_ROMANISED",
    "SOURCE_CONCEPT",
    "SOURCE_ID",
    "EARLIER_SOURCE",
    "LOAN_SET",
    "FORM_ALIGNED",
    "SOURCE_ALIGNED",
    "ALTERNATIVE",
    "REASON",
    "REVIEW_ORDER",
    "LIST_ORDER",
    FILLED_IN,
    LOANFREE,
    "THRESHOLD",
    "DISTANCE",
    "ENTROPY_DIFFERENCE",
    "ENTROPY",
    "FOREIGN_SOUNDS",
    "SOURCE_GUESS",
    "DET_STATUS",
    "BOR_ID",
)


def is_output(name: str) -> bool:
    return name.upper() in OUTPUT or name.startswith("CE_")


def is_own(name: str) -> bool:
    """Whether a column holds text of the user's that means nothing to sabor."""
    return name not in (*KNOWN, AS_MADE) and not is_output(name)


def respelt_output(headings: Collection[str]) -> dict[str, str]:
    """Our names for headings such as `Source form`, unless the file has the name itself too."""
    present = {heading.upper() for heading in headings}
    spelt = {fold(heading): heading for heading in headings}
    return {spelt[fold(n)]: n for n in OUTPUT if fold(n) in spelt and n not in present}


def _ranked_role(heading: str) -> tuple[str, int]:
    if known := _ROLES.get(fold(heading)):
        return known
    # `English gloss`, `Form (IPA)` and `Significado en español` say more than is needed.
    roles = {_ROLES.get(fold(word), ("", 0))[0] for word in words_of(heading)[:4]} - {""}
    if roles == {"CONCEPT"} and not {"source", "donor", "field"} & set(words_of(heading)):
        return "CONCEPT", len(_ROLES) + ("english" not in words_of(heading))
    if roles == {"FORM", "IPA"} and len(words_of(heading)) == 2:
        return "IPA", len(_ROLES)
    return "", 0


def words_of(heading: str) -> list[str]:
    return [fold(word) for word in re.split(r"[\s_/().,:-]+", heading) if word]


def role(heading: str) -> str:
    """The name of the column that a heading may stand for, or nothing."""
    return _ranked_role(heading)[0]


def canonical(headings: Sequence[str]) -> list[str]:
    """Our names for the headings that we know; the others as they are."""
    best: dict[str, tuple[int, int]] = {}
    for position, heading in enumerate(headings):
        name, rank = _ranked_role(heading)
        best[name] = min(best.get(name, (rank, position)), (rank, position))
    chosen = {position: name for name, (_, position) in best.items() if name}
    return [chosen.get(position, heading) for position, heading in enumerate(headings)]


def set_aside(name: str, taken: Collection[str]) -> str:
    """A free name for a user's column that would be taken for one of ours."""
    free = f"USER_{name}"
    while free in taken:
        free = f"USER_{free}"
    return free

"""The words with which people say that a word is a loan, is none, or might be one."""

import re
from difflib import get_close_matches

from sabor.catalogs.languages import fold
from sabor.io.cells import TYPED_GLOTTAL_STOP

_SLIP = 0.85  # difflib's ratio between a mistyped answer and the answer
_SHORT = 4  # letters; in so short a word, one other letter makes another word


def _phrases(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split(",")))


LOAN = _phrases(
    "loan, a loan, loanword, a loanword, borrowed, borrowing, préstamo, es préstamo, prestado, "
    "empréstimo, é empréstimo, emprestado, emprunt, Lehnwort"
)
_NO_LOAN = _phrases(
    "not a loan, not loan, no loan, non-loan, not a loanword, not borrowed, not a borrowing, "
    "no es préstamo, no es un préstamo, no préstamo, não é empréstimo, não é um empréstimo"
)
INHERITED = _phrases(
    "inherited, native, native word, heredado, heredada, nativo, nativa, herdado, herdada, Erbwort"
)
YES = _phrases("yes, true, sí, sim, oui, verdadero, verdadeiro, vrai, wahr")
_NO = _phrases("no, n, false, f, 0, não, non, nein, falso, faux, falsch")
FROM = _phrases("from, de, del, do, da, du, aus")
NOBODY = _phrases("none, nil, ninguno, ninguna, nenhum, nenhuma, aucun, aucune, keine")
UNKNOWN = _phrases(
    "unknown, unknown language, unidentified, unspecified, undetermined, unclear, uncertain, "
    "desconocido, desconocida, desconhecido, desconhecida, inconnu, inconnue, unbekannt"
)
_DOUBTS = _phrases(
    "not, no, non, não, never, isn't, maybe, perhaps, possibly, possible, probably, probable, "
    "prob, poss, likely, unlikely, unsure, doubt, doubtful, dubious, check, todo, tbd, ask, "
    "calque, calco, cognate, cognado, chance, coincidence, quizá, quizás, talvez, posible, "
    "posiblemente, probablemente, provavelmente, improbable, dudoso, duda, dúvida, revisar"
)
# Words that could be taken for a name or a donor's word where they stand, and are neither.
_HEDGES = (_DOUBTS | INHERITED | LOAN | NOBODY | UNKNOWN) | _phrases(
    "sure, note, nota, comment, see, cf, compare, like, unlike, or, into, if, wrong, right, "
    "correct, ok, translation, compound, derived, onomatopoeia, onomatopoeic, other, various, "
    "ultimately"
)
_ANSWERS = dict.fromkeys(YES | LOAN | {"y", "t", "1"}, True) | dict.fromkeys(
    _NO | _NO_LOAN | INHERITED, False
)
_LONG_ANSWERS = [phrase for phrase in _ANSWERS if len(phrase) > 2]
# A question mark, a sign of negation as in [-loan], or a number other than 0 and 1.
DOUBT = re.compile(r"[?¿≠¬]|^\W*[-−!~](?:loan|\d)|\d[.,]\d", re.IGNORECASE)
_TWO_PARTS = re.compile(r"\w\s*[,;:./(]+\s*\w")  # `no, loan` is not `no loan`


def answer(cell: str) -> bool | None:
    """Whether a cell says loan or no loan, in one word or phrase and beyond doubt."""
    return None if DOUBT.search(cell) or _TWO_PARTS.search(cell) else _ANSWERS.get(fold(cell))


def is_doubted(source: str) -> bool:
    """Whether a source has a sign of doubt: `Malay: bapa?` has, and `Tongan: fa?e` has not."""
    return bool(DOUBT.search(TYPED_GLOTTAL_STOP.sub("", source)))


def has_hedge(text: str) -> bool:
    return not _HEDGES.isdisjoint(map(fold, text.split()))


def has_doubt(text: str) -> bool:
    """Whether the text leaves open that the word is a loan at all."""
    words = set(map(fold, text.split()))
    return bool(DOUBT.search(text)) or not words.isdisjoint(_DOUBTS | INHERITED | NOBODY)


def is_slip(text: str) -> bool:
    """Whether the text is one of the fixed answers, perhaps mistyped."""
    letters = fold(text)
    is_close = len(letters) > _SHORT and get_close_matches(letters, _LONG_ANSWERS, 1, _SLIP)
    return bool(is_close) or letters in _ANSWERS or sorted(letters) == sorted("loan")

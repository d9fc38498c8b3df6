"""A reviewer's verdict, as people type it.

What is not clearly a loan or clearly none gives no label: a slip must never become a loan.
"""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

from sabor.catalogs.languages import GLOTTOCODE, fold, known_languages, lookup
from sabor.wordlist import Label


def _phrases(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split(",")))


_LOAN = _phrases(
    "loan, a loan, loanword, a loanword, borrowed, borrowing, préstamo, es préstamo, prestado, "
    "empréstimo, é empréstimo, emprestado, emprunt, Lehnwort"
)
_NO_LOAN = _phrases(
    "not a loan, not loan, no loan, non-loan, not a loanword, not borrowed, not a borrowing, "
    "no es préstamo, no es un préstamo, no préstamo, não é empréstimo, não é um empréstimo"
)
_INHERITED = _phrases(
    "inherited, native, native word, heredado, heredada, nativo, nativa, herdado, herdada, Erbwort"
)
_YES = _phrases("yes, y, true, t, 1, sí, sim, oui, verdadero, verdadeiro, vrai, wahr")
_NO = _phrases("no, n, false, f, 0, não, non, nein, falso, faux, falsch")
# With any of these in it, a verdict does not plainly name a source.
_HEDGES = _INHERITED | _phrases(
    "not, no, non, não, never, isn't, maybe, perhaps, possibly, possible, probably, probable, "
    "likely, unlikely, unsure, sure, uncertain, unclear, unknown, doubt, doubtful, dubious, check, "
    "note, nota, comment, see, cf, compare, or, to, into, if, wrong, right, correct, ok, calque, "
    "calco, translation, cognate, cognado, chance, coincidence, quizá, quizás, talvez, posible, "
    "posiblemente, probablemente, provavelmente, improbable, dudoso, duda, dúvida, revisar"
)
_ANSWERS = dict.fromkeys(_YES | _LOAN, True) | dict.fromkeys(_NO | _NO_LOAN | _INHERITED, False)
# A question mark, a sign of negation as in [-loan], or a number other than 0 and 1.
_DOUBT = re.compile(r"[?¿≠¬]|^\W*[-−!~](?:loan|\d)|\d[.,]\d", re.IGNORECASE)
_FROM = _phrases("from, de, del, do, da, du, aus")
_WORD = re.compile(r"[^\s:;,<←=()\[\]\"“”«»!]+")
# Letters that stand for much the same sound in one spelling or another.
_ROUGHLY = str.maketrans("cqgxvbwfzjydleo", "kkkhppppshitriu")


def answer(cell: str) -> bool | None:
    """Whether a cell says loan or no loan, in one word or phrase and beyond doubt."""
    return None if _DOUBT.search(cell) else _ANSWERS.get(fold(cell))


class Donors:
    """The languages that a label can name: the list's own, its donors, and those of our table."""

    def __init__(self, languages: Iterable[str], donors: Iterable[str]) -> None:
        names = [*sorted(languages), *sorted(donors)]
        self._by_name = {fold(name): name for name in reversed(names)}
        self._by_language = {lookup(name): name for name in reversed(names) if len(name) > 3}

    def as_listed(self, name: str) -> str:
        """`spanish` as the list writes it elsewhere."""
        return self._by_name.get(fold(name), name) if fold(name) else name

    def find(self, text: str) -> str:
        """The list's name for a language, or else ours; nothing where it is no language."""
        if fold(text) and fold(text) in self._by_name:
            return self._by_name[fold(text)]
        language = lookup(text[:-1].lower() if text.endswith(".") else text)
        # Short words such as `so`, `man` and `car` are codes of languages, too.
        is_code = language and len(fold(text)) <= 3 and fold(text) != fold(language.name)
        if language and is_code and not (language.pysem and language.wordfreq):
            return ""
        if not language and text.istitle() and (text.endswith(".") or len(text) <= 4):
            starts = (one for one in known_languages() if one.name.startswith(text.rstrip(".")))
            donors = [one for one in starts if one.pysem and one.wordfreq]
            language = donors[0] if len(donors) == 1 and len(text) > 1 else None  # `Sp.`, `Port`
        if not language:
            return text if GLOTTOCODE.fullmatch(text) else ""
        return self._by_language.get(language, language.name)


def _resembles(source: str, form: str) -> bool:
    one, other = (fold(word).translate(_ROUGHLY) for word in (source, form))
    same_onset = one.lstrip("aiu")[:1] == other.lstrip("aiu")[:1]
    return bool(one) and SequenceMatcher(None, one, other).ratio() >= (0.6 if same_onset else 0.75)


def _is_slip(words: list[str]) -> bool:
    """Whether the words are one of the fixed answers, mistyped."""
    text = fold("".join(words))
    answers = [phrase for phrase in (*_ANSWERS, *_HEDGES) if len(phrase) > 2]
    return bool(get_close_matches(text, answers, 1, 0.8)) or sorted(text) == sorted("loan")


def _take(words: list[str], phrases: frozenset[str]) -> bool:
    """Remove one of the phrases from the start of the words, if one is there."""
    for length in range(min(4, len(words)), 0, -1):
        if fold("".join(words[:length])) in phrases:
            del words[:length]
            return True
    return False


def _take_donor(words: list[str], form: str, donors: Donors) -> str:
    for length in range(min(4, len(words)), 0, -1):
        if donor := donors.find(" ".join(words[:length])):
            del words[:length]
            return donor
    if (
        len(words) == 2
        and len(words[1]) > 3
        and donors.find(words[1])
        and _resembles(words[0], form)
    ):
        return donors.find(words.pop())  # `caballo (Spanish)`
    return ""


def _take_stranger(words: list[str], form: str, introduced: bool, colon: bool) -> str:
    """A language that we do not know: `from Muniche`, `Muniche: kawayu`."""
    if not 0 < len(words) < 3 or not words[0].istitle() or _is_slip(words[:1]):
        return ""
    named = introduced or (colon and len(words) == 2 and _resembles(words[1], form))
    return words.pop(0) if named and not _resembles(words[0], form) else ""


def _is_word_of(donor: str, word: str) -> bool:
    """Tells `Spanish yegua` from `Spanish lookalike`."""
    language = lookup(donor)
    if not language or language.wordfreq in ("", "ja", "ko", "zh"):  # these need a tokenizer
        return False
    from wordfreq import zipf_frequency

    return zipf_frequency(word, language.wordfreq) > zipf_frequency(word, "en")


def _is_source(words: list[str], donor: str, form: str, colon: bool) -> bool:
    """Whether what is left of a verdict is the donor's word, and not a remark."""
    source = " ".join(words)
    if donor and len(words) == 1 and _resembles(source, form):
        return True  # even `no`
    if not _HEDGES.isdisjoint(map(fold, words)):
        return False
    if donor and colon:
        return True
    return not _is_slip(words) and (
        _resembles(source, form) or (len(words) == 1 and _is_word_of(donor, source))
    )


def read_verdict(text: str, form: str, language: str, donors: Donors) -> Label | None:
    """`loan`, `not a loan`, `Spanish`, `loan from Spanish`, `Spanish: caballo`, `caballo`."""
    if (said := answer(text)) is not None:
        return Label(said, reviewed=True)
    if _DOUBT.search(text) or len(text) > 200:
        return None
    words = [word for word in _WORD.findall(text) if fold(word)]
    if _take(words, _INHERITED):
        return Label(False, reviewed=True)
    if _take(words, _NO_LOAN):
        # `not a loan from Spanish` leaves open that it is one from elsewhere.
        return None if _take(words, _FROM) else Label(False, reviewed=True)
    stated = _take(words, _LOAN) or _take(words, _YES - {"y", "t", "1"})
    if len(words) > 1 and fold(words[-1]) in _LOAN and donors.find(" ".join(words[:-1])):
        words.pop()  # `Spanish loan`
    introduced = _take(words, _FROM) or text.startswith(("<", "←"))
    if words and fold(words[0]) in _HEDGES:
        return None
    donor = _take_donor(words, form, donors) or _take_stranger(words, form, introduced, ":" in text)
    if donor and donor == language:
        return None  # a language does not borrow from itself; perhaps inherited was meant
    if words and _is_source(words, donor, form, ":" in text):
        return Label(True, donor, " ".join(words).strip(".'‘’"), reviewed=True)
    # After a plain `loan`, a remark does no harm.
    plain = stated and _HEDGES.isdisjoint(map(fold, words))
    return Label(True, donor, reviewed=True) if plain or (donor and not words) else None

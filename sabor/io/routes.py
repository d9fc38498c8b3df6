"""Where a label says that a word comes from: `Urdu (Arabic): mahr`, `Urdu < Persian < Arabic`.

    route    = step, then any number of: `<` or `from`, step     (also `A via B`, for `B < A`)
    step     = language, perhaps `(` route `)`, perhaps `:`, perhaps a word, perhaps a ‘gloss’
    language = a name, or several with `/`, `or` or `and` between them

Text that is not all of this shape is no route, so a hedge or a remark needs no rule of its own.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from sabor.catalogs import glottolog
from sabor.catalogs.languages import GLOTTOCODE, Language, fold, known_languages, well_known
from sabor.catalogs.well_known import well_known_family
from sabor.io import answers
from sabor.io.language_names import CODE_LENGTH

_LONGEST = 200  # characters
_VIA = re.compile(r"(.+?),? (?:\((?:via|through) (.+)\)|(?:via|vía|through) (.+))")
_EARLIER = re.compile(r" ?[<←] ?|,? from ")
_BRACKETED = re.compile(r"([^()]+?) ?\((.+)\)")
_CHOICE = re.compile(r" ?/ ?|[ _]+(?:or|and)[ _]+")
_QUOTED = re.compile(r"(?<!\w)['‘\"“«]([^'‘’\"“”«»]+)['’\"”»](?!\w)")
# What a report shows after a word: `Arabic: كتاب (kitāb) ‘book’`.
_AS_REPORTED = re.compile(r"(: [^a-zA-Z()]+(?= \()|: [^‘()]+(?= ‘))( \([^()]+\))?(?: ‘.*’)?$")
_NO_WORD = re.compile(r"[():=!]")
_PARTICLES = {"de", "del", "da", "do", "of"}  # as in Quechua de Huallaga
_NAME_WORDS = 5  # at most, in the name of a language
_SHORT = 4  # letters; a name no longer than this may be an abbreviation or a chance match
_ALIKE, _ALIKE_WITH_ONSET = 0.75, 0.6  # difflib's ratio; less will do where both start alike
_EVERYDAY = 3.5  # Zipf frequency in English; Glottolog has languages named Same, Are and Male
# Letters that stand for much the same sound in one spelling or another.
_ROUGHLY = str.maketrans("cqgxvbwfzjydleo", "kkkhppppshitriu")


@dataclass(frozen=True)
class Route:
    languages: tuple[str, ...]  # the donor first; a choice is `Urdu or Persian`
    source: str = ""  # the donor's word

    @property
    def donor(self) -> str:
        """Empty where the label leaves a choice."""
        return "" if " or " in self.languages[0] else self.languages[0]


class Donors:
    """Reads routes, and knows the languages that a list has itself and those that it names."""

    def __init__(self, languages: Iterable[str], donors: Iterable[str] = ()) -> None:
        names = [
            *sorted(languages),
            *sorted(d for d in donors if _looks_like_name(d) and d[-1] != "."),
        ]
        self._by_name = {fold(name): name for name in reversed(names) if fold(name)}
        self._by_language: dict[Language | None, str] = {
            known: name
            for name in reversed(names)
            if len(name) > CODE_LENGTH and (known := well_known(name))
        }
        self._languages = cache(self._read_languages)

    def route(self, text: str, form: str, *, strangers: bool = False) -> Route | None:
        """The route of the word `form`. With `strangers`, all that looks like a name is one."""
        if answers.is_doubted(text) or len(text) > _LONGEST:
            return None
        if (shown := _AS_REPORTED.search(text)) and not answers.has_doubt(shown[2] or ""):
            text = text[: shown.end(1)]
        if via := _VIA.fullmatch(text):
            text = f"{via[2] or via[3]} < {via[1]}"
        first, *others = _EARLIER.split(text.lstrip("<← "))
        steps = [self._step(first, form, strangers), *(self._step(s, "", True) for s in others)]
        found = [step for step in steps if step]
        if len(found) < len(steps):
            return None
        return Route(tuple(name for step in found for name in step.languages), found[0].source)

    def _step(self, text: str, form: str, strangers: bool) -> Route | None:
        """Without `form`, this is an earlier step, whose word there is nothing to compare with."""
        quoted = _QUOTED.findall(text)
        if any(answers.has_doubt(gloss) and not resembles(gloss, form) for gloss in quoted):
            return None
        text = " ".join(_QUOTED.sub(" ", text).split())
        fallback = next((word for word in quoted if resembles(word, form)), "")
        head, colon, tail = (part.strip() for part in text.partition(":"))
        words = head.split()
        cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(len(words), 0, -1)]
        # `Muniche: kawayu` names a language, known or not, if the word is like ours.
        unknown_too = strangers or bool(colon and resembles(tail, form))
        for any_name in (False, True) if unknown_too else (False,):
            for name, word in [(head, tail)] if colon else cuts:
                languages = self._languages(name, any_name)
                if languages and (not word or _is_source(word, languages[0], form, bool(colon))):
                    return Route(languages, word.rstrip(".") or fallback)
        return None

    def _read_languages(self, text: str, strangers: bool) -> tuple[str, ...]:
        if not (bracketed := _BRACKETED.fullmatch(text)):
            names = [self._name(part, strangers) for part in _CHOICE.split(text)]
            return (" or ".join(names),) if all(names) else ()
        outer, inner = bracketed.groups()
        if listed := self._by_name.get(fold(text)):
            return (listed,)
        if not (donor := self._languages(outer, strangers)):
            return ()
        if (earlier := self.route(inner, "")) and not _is_variety(inner, outer):
            return (*donor, *earlier.languages)
        return (text,) if strangers and _looks_like_name(inner) else ()  # Arabic (Moroccan)

    def _name(self, text: str, strangers: bool) -> str:
        """The list's name for a language, or else ours; nothing where it is no language."""
        if fold(text) in self._by_name:
            return self._by_name[fold(text)]
        if answers.has_hedge(text):
            return ""
        if name := _well_known_name(text):
            return self._by_language.get(well_known(name), name)
        if GLOTTOCODE.fullmatch(text) or (strangers and _looks_like_name(text)):
            return text
        return glottolog_name(text) if strangers or text[:1].isupper() else ""


def _looks_like_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    return (
        0 < len(words) <= _NAME_WORDS
        and len(fold(text)) > 1
        and all(re.fullmatch(r"[!ǃǀǁǂ'‘’ʻ]?[^\W\d][^\s():;,<←/?=!]*", word) for word in words)
        and not any(word.lstrip("!ǃǀǁǂ'‘’ʻ")[:1].islower() for word in words)
        and not answers.has_hedge(text)
        and not answers.is_slip(text)
    )


def _well_known_name(text: str) -> str:
    if family := well_known_family(text) if not well_known(text) else None:
        return text.rstrip(".") if text[:1].isupper() else family.name
    language = well_known(text[:-1].lower() if text.endswith(".") else text)
    # Short words such as `so`, `man` and `car` are codes of languages, too.
    is_code = language and len(fold(text)) <= CODE_LENGTH and fold(text) != fold(language.name)
    if language and is_code and not (language.pysem and language.wordfreq):
        return ""
    if not language and text.istitle() and (text.endswith(".") or len(text) <= _SHORT):
        starts = (one for one in known_languages() if one.name.startswith(text.rstrip(".")))
        donors = [one for one in starts if one.pysem and one.wordfreq]
        language = donors[0] if len(donors) == 1 and len(text) > 1 else None  # `Sp.`, `Port`
    return language.name if language else ""


def glottolog_name(text: str) -> str:
    """The languoid of that name, unless the name is also a short or an everyday word."""
    found = glottolog.languoid(text) if len(fold(text)) > _SHORT else None
    if not found:
        return ""
    from wordfreq import zipf_frequency

    return found.name if " " in text or zipf_frequency(text, "en") < _EVERYDAY else ""


def _is_variety(inner: str, outer: str) -> bool:
    """Tells `Chinese (Mandarin)` and `Quechua (Huallaga)` from `Urdu (Arabic)`."""
    narrow, broad = glottolog.languoid(inner), glottolog.languoid(outer)
    if narrow and (narrow.level == "dialect" or (broad and broad.glottocode in narrow.lineage)):
        return not well_known(inner) or bool(broad and broad.glottocode in narrow.lineage)
    return bool(well_known(f"{inner} {outer}") or glottolog.languoid(f"{inner} {outer}"))


def resembles(source: str, form: str) -> bool:
    one, other = (fold(word).translate(_ROUGHLY) for word in (source, form))
    same_onset = one.lstrip("aiu")[:1] == other.lstrip("aiu")[:1]
    return bool(one) and SequenceMatcher(None, one, other).ratio() >= (
        _ALIKE_WITH_ONSET if same_onset else _ALIKE
    )


def _is_word_of(donor: str, word: str) -> bool:
    """Tells `Spanish yegua` from `Spanish lookalike`."""
    language = well_known(donor)
    if not language or language.wordfreq in ("", "ja", "ko", "zh"):  # these need a tokenizer
        return False
    from wordfreq import zipf_frequency

    return zipf_frequency(word, language.wordfreq) > zipf_frequency(word, "en")


def _is_source(text: str, donor: str, form: str, colon: bool) -> bool:
    """Whether what follows a language's name is a word of it, and not a remark."""
    words = text.split()
    if _NO_WORD.search(text) or not fold(text):
        return False
    if len(words) == 1 and resembles(text, form):
        return True  # even `no`
    if answers.has_hedge(text) or answers.answer(text) is not None:
        return False
    if not re.search("[a-z]", fold(text)):  # in the donor's own script
        return True
    if len(words) == 1 and (colon or (not form and text.islower())):
        return True
    if answers.is_slip(text):
        return False
    if resembles(text, form) or (colon and any(resembles(word, form) for word in words)):
        return colon or len(words) <= len(form.split()) + 1
    return (colon or len(words) == 1) and all(w.islower() and _is_word_of(donor, w) for w in words)

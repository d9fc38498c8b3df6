"""From the names that users give donors to lexicons."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import islice

from rapidfuzz.distance import Levenshtein

from sabor.catalogs.languages import fold, known_languages, lookup, same_language
from sabor.errors import SaborError
from sabor.lexicons import builtin
from sabor.lexicons.lexicon import Lexicon, meaning, outline
from sabor.wordlist import Form, Segments, Wordlist

# The donors that are tried when none is named.
USUAL = (
    "Spanish", "Portuguese", "English", "French", "German", "Dutch", "Russian", "Hungarian",
    "Italian", "Latin",
)  # fmt: skip
# Most loans from English lost their r with the British, and the reading by letters has it anyway.
_VOICES = {"en-us": "en-gb"}
_SAMPLE = 300


def built_in(name: str, *, glosses_only: bool = False) -> Lexicon | None:
    """The built-in lexicon for a name or code. With `glosses_only` it is small and quick."""
    language = lookup(name)
    if not language or not language.has_lexicon:
        return None
    voice = _VOICES.get(language.voice, language.voice)
    frequent = "" if glosses_only and language.pysem else language.wordfreq
    entries = builtin.built_in_entries(voice, language.pysem, frequent)
    # Labels and readers say Spanish, whichever pronunciation was asked for.
    plain = lookup(language.glottocode) or language
    origin = f"built in ({builtin.origin()}; voice {voice})"
    return Lexicon(plain.name, entries, language.family, origin, built_in=True)


def covers(donor: str, label: str) -> bool:
    """Whether a label names this donor, or a stage or variety of it such as `Old French`."""
    words = f" {' '.join(fold(word) for word in label.split())} "
    return bool(label) and (same_language(donor, label) or f" {fold(donor)} " in words)


def _named(name: str, wordlist: Wordlist) -> list[str]:
    """The languages of the list that a name or code means; an exact name stands alone."""
    if exact := [language for language in wordlist.languages if fold(language) == fold(name)]:
        return exact
    known = lookup(name)
    code = known.glottocode if known else name.lower()
    return [
        language
        for language, forms in wordlist.by_language.items()
        if same_language(name, language) or (code and forms[0].glottocode == code)
    ]


def word_for_word(lexicon: Lexicon, wordlist: Wordlist) -> list[str]:
    """The languages of the list that are this donor under another name."""
    spellings = set()
    spoken: dict[str, list[Segments]] = {}
    for entry in lexicon.entries:
        for key in entry.glosses:
            spellings.add((key, entry.word))
            spoken.setdefault(key, []).append(entry.spoken)

    @cache
    def known(key: str) -> list[list[str]]:
        return list(map(outline, spoken[key]))

    def same(form: Form) -> bool:
        key, ours = meaning(form), outline(form.sounds)
        return (key, form.form.lower()) in spellings or any(
            Levenshtein.distance(ours, theirs) <= len(ours) // 8 for theirs in known(key)
        )

    def agrees(forms: Sequence[Form]) -> bool:
        keys = list(map(meaning, forms))
        asked = sorted(spoken.keys() & keys)
        sample: dict[str, list[Form]] = {key: [] for key in asked[:: len(asked) // _SAMPLE + 1]}
        for key, form in zip(keys, forms, strict=True):
            if key in sample:
                sample[key].append(form)
        # A few words could all be loans, so a short list has to agree more closely.
        allowed = int(0.25 * len(sample) - 0.9)
        misses = (key for key, some in sample.items() if not any(map(same, some)))
        return len(sample) >= 6 and next(islice(misses, allowed, None), None) is None

    return [language for language, forms in wordlist.by_language.items() if agrees(forms)]


def lexicon_for(
    name: str, wordlist: Wordlist, own: Iterable[Form] = (), *, glosses_only: bool = False
) -> Lexicon | None:
    """A donor's lexicon, with the user's `own` words, and its languages in the list marked."""
    listed = _named(name, wordlist)
    lexicon = built_in(name, glosses_only=glosses_only)
    if lexicon is None and listed:
        first = wordlist.by_language[listed[0]][0]
        lexicon = built_in(first.glottocode, glosses_only=glosses_only)
        lexicon = lexicon or Lexicon(listed[0], (), first.family)
    if lexicon and lexicon.built_in:
        listed = sorted({*listed, *word_for_word(lexicon, wordlist)})
    if words := [form for form in own if same_language(form.language, name)]:
        lexicon = lexicon or Lexicon(words[0].language, (), words[0].family)
        # These words are no rows of the list, so they must not lend it an ID.
        lexicon = lexicon.with_words([replace(form, id="") for form in words], "your lexicon")
    return lexicon and replace(lexicon, languages=tuple(listed))


def lexicons_for(
    names: Sequence[str],
    wordlist: Wordlist,
    own: Sequence[Form] = (),
    *,
    glosses_only: bool = False,
) -> list[Lexicon]:
    """The lexicons of the named donors, sorted. An unknown name is refused with those that work."""
    lexicons = {}
    for name in names:
        if not (lexicon := lexicon_for(name, wordlist, own, glosses_only=glosses_only)):
            ready = sorted({known.name for known in known_languages() if known.has_lexicon})
            near = get_close_matches(name.title(), [*wordlist.languages, *ready], 1, 0.8)
            hint = "give --donor once for each: " if "," in name else ""
            hint += f"did you mean {near[0]}? " if near else ""
            raise SaborError(
                f"{hint}the donor {name!r} is neither in the list "
                f"({', '.join(wordlist.languages[:30])}) "
                f"nor built in ({', '.join(ready)}); name one of these, or give its words "
                "with --lexicon"
            )
        lexicons[lexicon.name] = lexicon
    return [lexicons[name] for name in sorted(lexicons)]

"""The words that a donor has to lend."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from sabor.sounds.features import describe, split_phones
from sabor.wordlist import Form, Segments, Wordlist

LISTED = 6.0  # a word from the user weighs as much as a gloss that six concept lists agree on


@dataclass(frozen=True, slots=True)
class Entry:
    word: str  # as spelt
    spoken: Segments
    spelt: Segments = ()  # a second reading, letter by letter
    glosses: Mapping[str, float] = field(default_factory=dict)  # meaning -> lists that attest it
    senses: Mapping[str, float] = field(default_factory=dict)  # guessed meaning -> nearness, to 1
    zipf: float = 0.0  # log10 of uses in a billion words; 0 where unknown
    lemma: bool = True
    rows: tuple[Form, ...] = ()  # where the user gave the word
    romanised: str = ""  # where `word` is not in the Latin script
    gloss: str = ""  # the dictionary's own, in English; senses are parted by "; "


@dataclass(frozen=True)
class Lexicon:
    name: str
    entries: tuple[Entry, ...]
    family: str = ""
    origin: str = ""  # where the words come from, with versions
    languages: tuple[str, ...] = ()  # the languages of the word list that are this donor
    built_in: bool = False
    rival: bool = False  # not asked for: it only keeps its loans from being blamed on others

    def with_words(self, forms: Iterable[Form], origin: str) -> "Lexicon":
        """Add the user's words. One that is here already keeps its place and gains their sounds."""
        entries = list(self.entries)
        by_word = {entry.word: place for place, entry in enumerate(entries)}
        by_meaning: dict[str, list[int]] = {}
        for place, entry in enumerate(entries):
            for key in entry.glosses:
                by_meaning.setdefault(key, []).append(place)
        for form in sorted(
            forms, key=lambda form: (form.sounds, meaning(form), form.form, form.id)
        ):
            word, key = form.form.lower(), meaning(form)
            same = (i for i in by_meaning.get(key, ()) if alike(entries[i].spoken, form.sounds))
            place = by_word[word] if word in by_word else next(same, len(entries))
            if place == len(entries):
                by_word[word] = place
                entries.append(Entry(form.form, form.sounds))
            old = entries[place]
            glosses = {**old.glosses, key: old.glosses.get(key, 0) + LISTED} if key else old.glosses
            spoken = old.spoken if old.rows or alike(old.spoken, form.sounds) else form.sounds
            spelt = old.spelt or (old.spoken if spoken != old.spoken else ())
            entries[place] = replace(
                old, spoken=spoken, spelt=spelt, glosses=glosses, lemma=True, rows=(*old.rows, form)
            )
        return replace(
            self, entries=tuple(entries), origin="; ".join(filter(None, (self.origin, origin)))
        )

    def with_rows(self, wordlist: Wordlist) -> "Lexicon":
        """Add the list's own words of this donor."""
        rows = [form for name in self.languages for form in wordlist.by_language.get(name, ())]
        return self.with_words(rows, f"the list's {', '.join(self.languages)}") if rows else self


def meaning(form: Form) -> str:
    """What two words share when they mean the same: a Concepticon id, or else their gloss."""
    return form.concepticon_id or (f"'{form.concept.casefold()}'" if form.concept else "")


def alike(ours: Segments, theirs: Segments) -> bool:
    """Whether two transcriptions differ only in detail, such as `b` for `β` or `r` for `ɾ`."""
    return len(ours) == len(theirs) and outline(ours) == outline(theirs)


def outline(sounds: Segments) -> list[str]:
    """A word's phones, as broadly as two transcribers would agree on them."""
    return [_BROADER.get(letter := describe(p).letter, letter) for p in split_phones(sounds)[0]]


_BROADER = dict(zip("βvðɣɾɹʁɛɔɪʊɑɐʝʎŋɱχθ", "bbdgrrreoiuaajjnmxs", strict=True))

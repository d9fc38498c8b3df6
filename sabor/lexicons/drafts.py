"""A donor's words with their meanings, gathered from its dictionaries and from dependencies."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import log10

import regex

from sabor.catalogs.meanings import gloss_of, words_for_concepts
from sabor.catalogs.neighbours import Nearness
from sabor.lexicons import chinese, fetching
from sabor.lexicons import dictionaries as readers
from sabor.lexicons.dictionaries import Article
from sabor.lexicons.donors import CHINESE, Donor
from sabor.lexicons.frequencies import RAREST
from sabor.lexicons.meanings import MAIN, Meaning, understand
from sabor.lexicons.romanisation import romanisations
from sabor.lexicons.senses import guessed_senses, plausible
from sabor.sounds.scripts import script_of
from sabor.wordlist import Segments

_UNGLOSSED = 20_000  # frequent words, for a language that has neither dictionary nor guessed senses
_HOMOGRAPH = 0.8  # what a sense is worth where it may belong to another word of the same letters
_OTHER_FORM = 0.5  # and where the word is a variant of the one that has the sense
_UNLISTED = 0.7  # and where the dictionary lacks the word, which may then be an inflection
_CHARACTER = 3.5  # a Chinese character is at least this usual, since it is borrowed within words
# Up to two words of letters; an affix has a hyphen at its edge.
_IS_WORD = regex.compile(r"(?!-)[\p{L}\p{M}\u200c\u200d'’·་°₁₂₃-]+(?: [\p{L}\p{M}\u200c'’-]+)?")


@dataclass(slots=True)
class Draft:
    """An entry that has no sounds yet, so that those which are left out need none."""

    word: str
    romanised: str = ""
    meaning: Meaning = field(default_factory=Meaning)
    guessed: Nearness = field(default_factory=dict)
    zipf: float = 0.0
    lemma: bool = True
    spoken: Segments = ()

    @property
    def zipf_of_a_sense(self) -> float:
        return self.zipf - log10(max(self.meaning.senses, 1.0))


def _scaled(meaning: Meaning, factor: float) -> Meaning:
    concepts = {concept: weight * factor for concept, weight in meaning.concepts.items()}
    return meaning.with_concepts(concepts, meaning.senses * factor)


def _absorb(concepts: dict[str, float], more: Mapping[str, float]) -> None:
    for concept, weight in more.items():
        concepts[concept] = max(concepts.get(concept, 0.0), weight)


def _articles(donor: Donor, dictionary: str) -> list[Article]:
    paths = [fetching.checked(file) for file in donor.files_of(dictionary)]
    if dictionary == "aramorph":
        return list(readers.buckwalter(paths[0]))
    if dictionary == "wiktionary-cldf":
        return list(readers.wiktionary_table(paths[0]))
    return readers.stardict(paths, forms=donor.script != "Latin")


def _glossed(articles: Sequence[Article], donor: Donor) -> Iterator[Draft]:
    """The words of one dictionary. Those that it repeats in a second script are left out."""
    latin = donor.script == "Latin"
    meanings = [
        (article, understand(article.senses))
        for article in articles
        if (script_of(article.word) == "Latin") == latin and _IS_WORD.fullmatch(article.word)
    ]
    by_word = {article.word: meaning for article, meaning in meanings}
    forms = romanisations(
        [article.word for article, _ in meanings], [article.forms for article, _ in meanings]
    )
    for (article, meaning), own in zip(meanings, forms, strict=True):
        if not meaning.shown and meaning.same_as in by_word:
            meaning = _scaled(by_word[meaning.same_as], _OTHER_FORM)
        word = article.word.rstrip("-") if donor.reconstructed else article.word
        if meaning.shown and not word.endswith("-"):
            for form in own or [""]:
                yield Draft(word, form, _scaled(meaning, _HOMOGRAPH) if own[1:] else meaning)


def from_dictionaries(donor: Donor) -> list[Draft]:
    """The words of all a donor's dictionaries, each once for each of its romanisations."""
    drafts: dict[tuple[str, str], Draft] = {}
    for dictionary in donor.dictionaries:
        found = list(_glossed(_articles(donor, dictionary), donor))
        homographs = Counter(draft.word for draft in found)
        earlier = {word for word, _ in drafts}
        of_another_language = ":" in dictionary
        for draft in found:
            if of_another_language and draft.word not in earlier:
                continue
            known = drafts.setdefault((draft.word, draft.romanised.lstrip("ʾ")), draft)
            # An earlier dictionary that tells homographs apart knows better which sense is whose.
            if known is not draft and not (homographs[draft.word] > 1 and draft.word in earlier):
                _absorb(known.meaning.concepts, draft.meaning.concepts)
                known.meaning.senses += draft.meaning.senses
                known.meaning.shown = list(dict.fromkeys(known.meaning.shown + draft.meaning.shown))
    return list(drafts.values())


def _chinese(donor: Donor, zipfs: Mapping[str, float]) -> list[Draft]:
    (dictionary,) = donor.dictionaries
    say = chinese.speaker(dictionary, [fetching.checked(file) for file in donor.files])
    drafts = []
    for word in chinese.words():
        zipf = zipfs.get(word.simplified, 0.0)
        if len(word.simplified) == 1:
            zipf = max(zipf, _CHARACTER if zipf else RAREST)
        if zipf and (meaning := understand(word.senses)).shown:
            written, romanised, spoken = say(word)
            if spoken:
                drafts.append(Draft(written, romanised, meaning, zipf=zipf, spoken=spoken))
    return drafts


def _from_dependencies(donor: Donor, zipfs: Mapping[str, float], unglossed: int) -> list[Draft]:
    """Frequent words with guessed senses, and the words of Concepticon's lists."""
    drafts: dict[str, Draft] = {}
    if donor.wordfreq:
        guessed = guessed_senses(donor.wordfreq, list(zipfs), unglossed)
        for folded, senses, lemma in guessed:
            word = folded[:-1] + "ς" if folded.endswith("σ") else folded  # wordfreq folds case
            if len(word) > 1 and _IS_WORD.fullmatch(word):
                drafts[word] = Draft(word, guessed=senses, lemma=lemma)
    for word, lists in words_for_concepts(donor.pysem).items() if donor.pysem else ():
        draft = drafts.setdefault(word, Draft(word))
        draft.meaning.concepts = {concept: min(MAIN, 1.0 + n) for concept, n in lists.items()}
        draft.meaning.shown = [gloss_of(concept).lower() for concept, _ in lists.most_common(2)]
        draft.lemma = True
    if donor.wordfreq == "en":
        # An English word is its own gloss, and its guessed senses are sound.
        for draft in drafts.values():
            own = understand([("", draft.word)])
            _absorb(own.concepts, draft.meaning.concepts)
            draft.meaning = own if draft.lemma else _scaled(own, _OTHER_FORM)
    elif any(draft.guessed for draft in drafts.values()):
        attested = {word: draft.meaning.concepts for word, draft in drafts.items()}
        for word, senses in plausible({w: d.guessed for w, d in drafts.items()}, attested):
            drafts[word].guessed = senses
    return list(drafts.values())


def _merged(glossed: list[Draft], others: list[Draft], donor: Donor) -> list[Draft]:
    """A dictionary's words with what Concepticon's lists add, then the words that it lacks."""
    by_word: dict[str, list[Draft]] = {}
    for draft in glossed:
        by_word.setdefault(draft.word.lower(), []).append(draft)
    lacking = []
    for other in others:
        same = by_word.get(other.word, [])
        if len(same) == 1:
            if other.meaning.concepts:
                known = same[0].meaning
                same[0].meaning = known.with_concepts(dict(known.concepts), known.senses)
                _absorb(same[0].meaning.concepts, other.meaning.concepts)
        elif not same and (donor.romaniser or script_of(other.word) == "Latin"):
            other.meaning = _scaled(other.meaning, _UNLISTED)
            lacking.append(other)
    return glossed + lacking


def gather(donor: Donor, zipfs: Mapping[str, float], dictionaries: bool) -> list[Draft]:
    """`zipfs` are wordfreq's words for the donor, if it has any."""
    if set(donor.dictionaries) & set(CHINESE):
        return _chinese(donor, zipfs)
    if not dictionaries:
        return _from_dependencies(donor, zipfs, _UNGLOSSED)
    return _merged(from_dictionaries(donor), _from_dependencies(donor, zipfs, unglossed=0), donor)

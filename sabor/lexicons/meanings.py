"""What a dictionary's English senses mean: as concepts of Concepticon, and as content words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import zip_longest

from sabor.catalogs.meanings import english_readings, gloss_of, part_of_speech

MAIN = 6.0  # the weight of a word's main sense
LEAST = 0.5  # and of a late or rare one
# The weights below are chosen, not fitted.
# Loans mostly carry a word's first senses, so each later one counts for less.
_BY_RANK = (1.0, 0.7, 0.55, 0.45, 0.35, 0.3, 0.25, 0.2)
_LATER_BLOCK = 0.8  # the senses of a second part of speech, or of a homograph
_LATER_PHRASE = 0.8  # "purchase" in "to buy, purchase"
_MARGINAL = 0.35  # slang, obsolete, of chess
_OTHER_PART_OF_SPEECH = 0.2  # the noun "work" for the concept WORK (VERB)
_HEAD = 0.25  # "pack horse" for the concept HORSE
_IN_DEFINITION = 0.2  # "nose" in "the front of the head, with the eyes, nose and mouth"
_OTHER_NAMESAKE = 0.25  # LIME (MATERIAL) for "lime (fruit)"
_LEAST_SHARE = 0.15  # a weaker reading of a phrase is dropped
_ODDITY = 4  # a reading is odd where another has over so many times its lists
_MOST_PHRASES = 6  # of a sense, that are read
_CONTEXT_LETTERS = 4  # a sense with no more than these besides a phrase says nothing about it
_LONGEST_NAME = 4  # words; a longer phrase is a definition
_SHOWN, _SHOWN_LETTERS = 4, 100  # senses and letters, of a gloss

_STOP = frozenset(
    """a an the to of in on at by for from with without into onto as or and nor but not no be is
    are was were been being am it its that which who whom whose this these those such so than
    very more most one's oneself someone something somebody someone's sb sth etc e g eg ie esp
    especially usually often used kind type sort species variety any various some certain other
    another also have has having do does etc sp spp v n vt vi vb adj adv tr intr sg pl s out up
    off about i general generally particular particularly typically""".split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]+(?:'s)?")
_IRREGULAR = {
    "men": "man", "women": "woman", "children": "child", "teeth": "tooth", "feet": "foot",
    "lice": "louse", "mice": "mouse", "geese": "goose", "oxen": "ox", "leaves": "leaf",
    "knives": "knife", "wives": "wife", "wolves": "wolf", "calves": "calf", "hooves": "hoof",
    "gray": "grey", "plough": "plow",
}  # fmt: skip
# Words of Concepticon's glosses whose plurals `_PLURAL` would cut in the wrong place.
_TAKE_S = "ache axe headache magpie moustache movie mustache niche prairie toe"
_TAKE_ES = "buffalo bus chilli echo mango octopus penis tornado volcano zero"
_IRREGULAR |= {f"{word}s": word for word in _TAKE_S.split()}
_IRREGULAR |= {f"{word}es": word for word in _TAKE_ES.split()}
_PLURAL = re.compile(r"(?<=.[^aeiou])ies$|(?<=ss|ch|sh|.x|to)es$|(?<=..[^sui'])s$")


def _singular(word: str) -> str:
    word = word.removesuffix("'s")
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("s") and (end := _PLURAL.search(word, max(0, len(word) - len("ies")))):
        word = word[: end.start()] + "y" * (end[0] == "ies")
    return word[:-3] + "or" if len(word) > 5 and word.endswith("our") else word


@cache
def _content(word: str) -> str:
    return "" if word in _STOP else _singular(word)


def content_words(gloss: str) -> list[str]:
    """The words that carry a gloss's meaning, each once: `to buy horses` gives `buy`, `horse`."""
    words = _WORD.findall(gloss.lower().replace("’", "'"))
    return list(dict.fromkeys(filter(None, map(_content, words))))


_LABELS = re.compile(r"^(?:\((?:[^()]|\([^()]*\))*\):? *)+")
_BRACKETS = re.compile(r" ?(?:\((?:[^()]|\([^()]*\))*\)?|\[.*?\])")
_SPELLING = re.compile(r"[^\0-\u024f][^a-zA-Z:]*: ")  # "馬: horse", under a word in kana
_IS_MARGINAL = re.compile(
    "slang|rare|obsolete|archaic|dated|figurativ|derogat|vulgar|humorous|uncommon|poetic|chess"
    "|comput|internet|sport|soccer|card game|mathemat|geometry|grammar|physics|chemistry|herald"
    "|by extension|euphemis|offensive|astrolog|typograph|neologism|New Latin|shogi|xiangqi"
)
_PHRASES = re.compile(r"([;:.!?—]| – |[,/]| or ) *")
_GRAMMAR = (
    "forms?|spelling|plural|singular|dual|participle|gerund|infinitive|indicative|subjunctive"
    "|imperative|conditional|preterite|tense|past|present|future|perfect|imperfect|aorist|supine"
    "|nominative|accusative|genitive|dative|ablative|locative|vocative|instrumental|possessive"
    "|definite|feminine|masculine|neuter|comparative|superlative|degree|inflection|mutation"
    "|(?:verbal|abstract|agent) noun|romani[sz]ation|transcription|reading|misspelling|equivalent"
    "|initialism|abbreviation|acronym|contraction|synonym|clipping|ellipsis|variant|diminutive"
    "|augmentative|passive|causative|compound|construct|stem|aspect"
)
_POINTER = re.compile(
    rf"(?!an? |the |to )(?:[\w/:,'-]+ ){{0,8}}?(?:{_GRAMMAR}) of (?!an? |the )([^(,;:.“]+)"
    r"|(?:short for|only used in|used other than|see) ([^(,;:.“]+)",
    re.IGNORECASE,
)
_SAME_WORD = re.compile(
    r"(?:alternative|dialectal|archaic|obsolete|dated|nonstandard|colloquial) (?:form|spelling)"
    r"|synonym|clipping|ellipsis|short for|diminutive|variant|(?:female|feminine) equivalent",
    re.IGNORECASE,
)
_QUOTED = re.compile("“(.+?)”")
_NO_WORDS = frozenset(
    "romanization character syllable symbol punct suffix prefix affix infix interfix circumfix"  # noqa: SIM905
    " combining_form proverb abbrev".split()
)
_IS_LETTER = re.compile(r"\bletter (?:of|in) the\b|-script letter|\bname of the .*letter")
# Of proper names, only those that are borrowed as ordinary words are.
_COMMON_NAME = re.compile(
    r"(?:the )?(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|May|June"
    r"|July|August|September|October|November|December|God|Allah|Satan|Devil|Christmas|Easter|Lent"
    r"|Ramadan|Islam|Bible|Qur'?an|Koran|Buddha|[Ss]un|[Mm]oon|[Ee]arth|[Hh]ell|[Hh]eaven"
    r"|[Pp]aradise|Pleiades|Milky Way)(?:$|[,;.]| \((?!an? ))"
    r"|.{0,40}\b(?:month of the|ethnic group|people\)?$)"
)
_KINDS = {"noun": "noun", "name": "noun", "verb": "verb", "root": "verb", "adj": "adjective"}
_KINDS |= dict.fromkeys(("adv", "pron", "prep", "postp", "conj", "particle", "intj"), "other")
_KINDS["nominal"] = "nominal"
_BEFORE = re.compile(r"(?:(to|i) (?=.)|(an?|the) (?=.))?(?:(be|am|become) (?=.))?")
_OBJECT = re.compile(r" (?:some(?:one|thing|body)(?:'s)?|one's|oneself|sb|sth|an?|the)\b")
_KIND_OF = re.compile(
    r"(?:any |one )?(?:of )?(?:various |several |certain )?"
    r"(?:(?:kind|type|sort|species|variety|piece|form|act|action|state)s? of (?:an? |the )?)?"
)
_AFTER_HEAD = re.compile(
    r" (?:of|for|in|on|with|from|to|that|which|who|used|made|as|at|by|into|up|out|off|down|away)\b"
)

Shares = tuple[tuple[str, float], ...]  # concepts, each with up to 1


def _fits(concept: str, kind: str) -> bool:
    theirs = part_of_speech(concept)
    if kind == "nominal":
        return theirs != "verb"
    if kind == "other":
        return theirs not in ("noun", "verb")
    return not kind or theirs == kind or (theirs in ("other", "numeral") and kind != "verb")


@cache
def _name_words(concept: str) -> frozenset[str]:
    return frozenset(content_words(gloss_of(concept)))


@cache
def _shares(known_phrase: str, kind: str) -> Shares:
    readings = english_readings()[known_phrase]
    fitting = {concept: lists for concept, lists in readings.items() if _fits(concept, kind)}
    most = max(readings.values())
    best = max(fitting.values(), default=0)
    # A reading that one list gives against a hundred is an oddity, even where it alone fits.
    scale = max(best, most / _ODDITY)
    found = [(concept, (lists / scale) ** 0.5) for concept, lists in fitting.items()]
    if not fitting or (best < scale and kind != "verb"):
        found += [(c, _OTHER_PART_OF_SPEECH) for c, lists in readings.items() if lists == most]
    return tuple((concept, share) for concept, share in found if share >= _LEAST_SHARE)


@lru_cache(maxsize=1 << 16)
def _concepts(phrase: str, kind: str) -> tuple[Shares, str]:
    """The concepts that a phrase or else its head names, and the bare phrase."""
    known = english_readings()
    before = _BEFORE.match(phrase)
    assert before
    verb, article, copula = before.groups()
    bare = phrase[before.end() :]
    if verb and kind in ("", "verb"):
        kind = "verb"
    elif verb:
        bare, copula = phrase, None
    elif article and not kind:
        kind = "noun"
    if copula:
        for text in (f"be {bare}", f"{copula} {bare}"):
            if text in known:
                return _shares(text, ""), bare
        kind = "adjective"
    if bare in known:
        return _shares(bare, kind), bare
    plain = (_OBJECT.sub("", bare) if " " in bare else bare).replace("-", " ")
    for text in (plain, _singular(plain), plain.replace(" ", ""), plain + "s"):
        if text in known:
            return _shares(text, kind), bare
    if kind != "other" and (head := _head(plain, kind)):
        return _head_shares(head, kind), bare
    return (), bare


def _head(phrase: str, kind: str) -> str:
    """The one or two words that a phrase is a kind of, if Concepticon knows them."""
    opening = _KIND_OF.match(phrase)
    assert opening
    end = _AFTER_HEAD.search(phrase, opening.end())
    words = phrase[opening.end() : end.start() if end else None].split()
    if 0 < len(words) <= _LONGEST_NAME:
        known = english_readings()
        for head in (words[:2], words[:1]) if kind == "verb" else (words[-2:], words[-1:]):
            if (text := " ".join(head)) in known or (text := _singular(text)) in known:
                return text
    return ""


@cache
def _head_shares(head: str, kind: str) -> Shares:
    return tuple((concept, _HEAD * share) for concept, share in _shares(head, kind))


@cache
def _qualified(shares: Shares) -> tuple[str, ...]:
    """Those concepts whose names say in brackets which of several is meant."""
    return tuple(concept for concept, _ in shares if "(" in gloss_of(concept))


def _chosen_by_context(shares: Shares, sense: str, phrase: str) -> Shares:
    """Let the rest of a sense choose among a phrase's concepts: `lime (fruit)`."""
    if not (alike := _qualified(shares)):
        return shares
    context = set(content_words(sense)).difference(content_words(phrase))
    named = [concept for concept in alike if not context.isdisjoint(_name_words(concept))]
    if not named:
        return shares
    most = max(share for _, share in shares)
    others = set(alike).difference(named)
    shares = tuple((c, share * _OTHER_NAMESAKE if c in others else share) for c, share in shares)
    return tuple((c, most if c in named else share) for c, share in shares)


@dataclass(slots=True)
class Meaning:
    """All that a word's senses say."""

    shown: list[str] = field(default_factory=list)  # its first senses, without remarks
    concepts: dict[str, float] = field(default_factory=dict)  # with weights up to `MAIN`
    phrase: str = ""  # the first of its first sense, bare
    kind: str = ""  # the part of speech of that sense
    senses: float = 0.0  # how many, a marginal one counting for less
    same_as: str = ""  # the word that it is only another form of

    @property
    def gloss(self) -> str:
        text = self.shown[0] if self.shown else ""
        for more in self.shown[1:]:
            if len(text) + len(more) < _SHOWN_LETTERS:
                text += f"; {more}"
        return (
            text if len(text) <= _SHOWN_LETTERS else text[:_SHOWN_LETTERS].rpartition(" ")[0] + "…"
        )

    def with_concepts(self, concepts: dict[str, float], senses: float) -> "Meaning":
        return Meaning(self.shown, concepts, self.phrase, self.kind, senses, self.same_as)

    def _add(self, sense: str, text: str, kind: str, weight: float) -> None:
        if not self.shown:
            self.kind = kind
        if len(self.shown) < _SHOWN and (shown := text.replace(";", ",")) not in self.shown:
            self.shown.append(shown)
        concepts, worth, kind = self.concepts, MAIN * weight, _KINDS.get(kind, "")
        parts = _PHRASES.split(text.lower().replace("’", "'"))[: 2 * _MOST_PHRASES]
        for phrase, stop in zip_longest(parts[::2], parts[1::2]):
            named, bare = _concepts(phrase, kind)
            self.phrase = self.phrase or bare
            if len(named) > 1 and len(sense) > len(phrase) + _CONTEXT_LETTERS:
                named = _chosen_by_context(named, sense, phrase)
            for concept, share in named:
                if worth * share > concepts.get(concept, 0):
                    concepts[concept] = worth * share
            if stop not in (",", "/", " or "):
                worth = MAIN * weight * _LATER_PHRASE
            else:
                long = bare.count(" ") >= _LONGEST_NAME
                worth = min(worth, MAIN * weight * (_IN_DEFINITION if long else _LATER_PHRASE))


def understand(senses: Iterable[tuple[str, str]]) -> Meaning:
    """From senses with Wiktionary's parts of speech. Inflections, affixes and names give none."""
    meaning = Meaning()
    block, block_weight, rank = None, 1.0, 0  # a block is a run of senses of one part of speech
    for kind, sense in senses:
        if kind in _NO_WORDS or (kind == "name" and not _COMMON_NAME.match(sense)):
            continue
        weight, text = 1.0, sense
        if sense.startswith("(") and (labels := _LABELS.match(sense)):
            text = sense[labels.end() :]
            weight = _MARGINAL if _IS_MARGINAL.search(labels[0]) else 1.0
        if (" of " in text or text[:5].lower() in ("short", "only ", "used ")) and (
            pointer := _POINTER.match(text)
        ):
            if not _SAME_WORD.match(text):
                continue
            if not (quoted := _QUOTED.search(text)):
                meaning.same_as = meaning.same_as or (pointer[1] or pointer[2]).strip()
                continue
            text, weight = quoted[1], weight * _LATER_PHRASE
        if "letter" in text and _IS_LETTER.search(text):
            continue
        if kind == "verb" and text.startswith(("first-person", "second-person", "third-person")):
            continue
        if ": " in text and not text.isascii():
            text = _SPELLING.sub("", text)
        if "(" in text or "[" in text:
            text = _BRACKETS.sub("", text)
        if not (text := text.strip(" .:,;")):
            continue
        if kind != block:
            block, rank = kind, 0
            block_weight = block_weight * _LATER_BLOCK if meaning.shown else 1.0
        meaning.senses += weight
        if rank < len(_BY_RANK):
            meaning._add(sense, text, kind, weight * block_weight * _BY_RANK[rank])
        rank += weight > _MARGINAL
    return meaning

"""What a word looks like on its own: frequencies, spelling and the forms related to it."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
import regex

from sabor.text.tag.lexicon import Lexicon, lexicon

# The limits below are settings, not fitted values. They were chosen on the training and dev sets of
# the Spanish corpora in docs/figures.md. Stored taggers were trained on the evidence that they
# give, so another value needs a new column (see features.py). Frequencies are in Zipf units.

# A name is about as common in these as anywhere; a native word that merely looks English is not.
_WITNESSES = ("pt", "it", "fr", "de", "nl", "ca", "es")
_WITNESS_COUNT = 5
_WITNESS_FLOOR = 2.0  # once in ten million words; their lists are cut there
_PLAINLY_NATIVE = -1.3  # twenty times commoner in the language than in the donor
_TWICE = 0.3  # as common, in Zipf units
_NATIVE_SPELLING = -1.2  # bits a letter
_COMMON = 3.3  # twice in a million words
_ABOUT_AS_OFTEN = 1.0  # within a factor of ten
_KNOWN = 2.5  # below this, a list is mostly names and slips
_NO_LEAD = -1.0  # stands in for the lead of a part or base that the word lacks
_SHORTEST_STEM = 3  # letters before an ending, and in each half of a compound
_SHORTEST_PART = 4  # letters in a word found at the start or end; shorter ones are there by chance
_LONG_WORD = 15  # letters; all longer words count as this long
_FINAL_SYMBOLS = 2  # the last letter and the end of the word
_ENDINGS = ("s", "es", "er", "ers", "ing", "ings", "y", "ie", "ies", "ed", "less", "ness")
_DERIVED = ("ing", "ed", "er", "ers", "ly", "y")
_REMEMBERED = 50_000  # spellings; a longer text starts again, which keeps memory constant
_LONGEST_WORD = 40  # characters; a longer token is no word
_LETTERS = regex.compile(rf"\p{{L}}[\p{{L}}\p{{M}}\p{{Cf}}]{{0,{_LONGEST_WORD - 1}}}")


class Frequency(NamedTuple):
    native: float
    donor: float
    lead: float  # of the donor over the language
    floor: float  # of the language's list
    abroad: float  # the median of the witnesses
    abroad_over_native: float
    abroad_over_donor: float
    most_abroad: float  # high for a word of a third language
    least_abroad: float


class Spelling(NamedTuple):
    letters: float
    native_bits: float
    donor_bits: float
    worst_native_bits: float
    gain: float  # bits saved, a letter, by reading the word as the donor's
    total_gain: float
    most_gain: float
    least_gain: float
    final_gain: float
    ascii: float


class Morphology(NamedTuple):
    """English endings tell nouns (apps), verbs (streamed) and names (Google's) apart."""

    ends_in_s: float
    ends_in_ing: float
    has_possessive: float
    possessive: float
    donor_plural: float
    native_plural: float
    plural_lead: float
    adapted_plural: float  # in -es
    verb: float
    compound: float
    head: float  # the lead of the most foreign word that it begins with
    tail: float


class Derivation(NamedTuple):
    """Influencer is as common abroad as in English, but influence and influenced are not."""

    base_lead: float  # of the word that it is derived from
    family_lead: float  # the lead of the word or of that base, whichever is greater
    derivatives: float  # how many of its derived forms the donor has
    plural_gain: float  # the `final_gain` of its plural in -s, if the language uses that


class Paradigm(NamedTuple):
    """The spelling of the word or of its plural in -s, whichever is more foreign.

    Spanish could have spelt influencer, but it would never have made the plural influencers.
    """

    paradigm_native_bits: float
    paradigm_worst_bits: float
    paradigm_gain: float
    paradigm_total_gain: float
    paradigm_most_gain: float

    @classmethod
    def of(cls, *forms: Spelling) -> "Paradigm":
        one = max(forms, key=lambda form: form.total_gain)
        return cls(one.native_bits, one.worst_native_bits, one.gain, one.total_gain, one.most_gain)


class Word(NamedTuple):
    key: str
    stem: str  # without a plural -s
    case: str  # lower, title, upper or mixed; "mark" for all that is no word
    native: float = 0.0
    lead: float = 0.0
    gain: float = 0.0
    evidence: tuple[float, ...] = ()
    suspect: bool = False  # not plainly native


_NO_SPELLING = Spelling(*[0.0] * len(Spelling._fields))._replace(gain=_NATIVE_SPELLING)
_NO_FORMS = (*[0.0] * len(Morphology._fields + Derivation._fields), *Paradigm.of(_NO_SPELLING))


class Vocabulary:
    """Describes the words of a language against one donor, each spelling once."""

    def __init__(self, native: Lexicon, donor: Lexicon) -> None:
        self.native, self.donor = native, donor
        others = [code for code in _WITNESSES if code not in (native.code, donor.code)]
        self._witnesses = [lexicon(code, _WITNESS_FLOOR) for code in others[:_WITNESS_COUNT]]
        self._known: dict[str, Word] = {}

    def describe(self, sentences: Sequence[Sequence[str]]) -> list[list[Word]]:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known = self._known
        self._learn({token for tokens in sentences for token in tokens if token not in known})
        return [[known[token] for token in tokens] for tokens in sentences]

    def is_donors(self, spelling: str) -> bool:
        """Whether the donor has such a word, and uses it no less than the language does."""
        key = self.donor.key(spelling)
        return key.isalpha() and self.donor.zipf(key) > _KNOWN and self._lead(key) >= 0

    def _learn(self, tokens: Iterable[str]) -> None:
        doubtful = []
        for token in tokens:
            letters = token.replace("-", "") or token  # only a rejoined word has a hyphen inside
            key = self.native.key(letters)
            if not _LETTERS.fullmatch(letters):
                key = self.native.key(token)
                self._known[token] = Word(key, key, "mark")
                continue
            frequency = self._frequency(key, self.donor.key(letters))
            if frequency.lead < _PLAINLY_NATIVE:
                self._known[token] = _word(token, key, frequency, _NO_SPELLING, _NO_FORMS)
            else:
                doubtful.append((token, key, frequency))
        if doubtful:
            keys = [key for _, key, _ in doubtful]
            in_use = [key for key in keys if self._has_plural(key)]
            plurals = self._spellings([key.removesuffix("s") + "s" for key in in_use])
            plural_of = dict(zip(in_use, plurals, strict=True))
            spellings = self._spellings(keys)
            for (token, key, frequency), spelling in zip(doubtful, spellings, strict=True):
                plural = plural_of.get(key)
                derivation = self._derivation(key, plural.final_gain if plural else 0.0)
                paradigm = Paradigm.of(spelling, plural or spelling)
                forms = (*self._morphology(key), *derivation, *paradigm)
                self._known[token] = _word(token, key, frequency, spelling, forms)

    def _spellings(self, keys: Sequence[str]) -> list[Spelling]:
        if not keys:
            return []
        return list(map(_spelling, keys, self.native.surprisals(keys), self.donor.surprisals(keys)))

    def _has_plural(self, key: str) -> bool:
        """Whether the language uses the word both with a final s and without, about as often."""
        singular = key.removesuffix("s")
        rarer, commoner = sorted(map(self.native.zipf, (singular, singular + "s")))
        return rarer > 0 and commoner - rarer < _ABOUT_AS_OFTEN

    def _frequency(self, key: str, donor_key: str) -> Frequency:
        native, donor = self.native.level(key), self.donor.level(donor_key)
        abroad = [witness.level(donor_key) for witness in self._witnesses]
        usual = median(abroad)
        return Frequency(
            native=native,
            donor=donor,
            lead=donor - native,
            floor=self.native.floor,
            abroad=usual,
            abroad_over_native=usual - native,
            abroad_over_donor=usual - donor,
            most_abroad=max(abroad) - max(native, donor),
            least_abroad=min(abroad) - native,
        )

    def _morphology(self, key: str) -> Morphology:
        native, donor, listed = self.native.level, self.donor.level, self.donor.zipf
        other_number = key[:-1] if key.endswith("s") else key + "s"
        root = key.removesuffix("e")
        heads = [key[:length] for length in range(_SHORTEST_PART, len(key))]
        tails = [key[-length:] for length in range(_SHORTEST_PART, len(key))]
        cuts = range(_SHORTEST_STEM, len(key) - _SHORTEST_STEM + 1)
        halves = [(key[:cut], key[cut:]) for cut in cuts]
        return Morphology(
            ends_in_s=key.endswith("s"),
            ends_in_ing=key.endswith(("ing", "ings")),
            has_possessive=listed(key + "'s") > 0,
            possessive=donor(key + "'s") - donor(key),
            donor_plural=donor(other_number) - donor(key),
            native_plural=native(other_number) - native(key),
            plural_lead=self._lead(other_number),
            adapted_plural=-self._lead(key + "es"),
            verb=min(listed(root + "ing"), listed(root + "ed")),
            compound=max(
                (
                    min(listed(head), listed(tail))
                    for head, tail in halves
                    if self._lead(head) > _TWICE and self._lead(tail) > _TWICE
                ),
                default=0.0,
            ),
            head=self._greatest_lead(part for part in heads if listed(part) > _COMMON),
            tail=self._greatest_lead(part for part in tails if listed(part) > _COMMON),
        )

    def _derivation(self, key: str, plural_gain: float) -> Derivation:
        listed = self.donor.zipf
        stems = [
            key.removesuffix(ending) for ending in _ENDINGS if key.endswith(ending, _SHORTEST_STEM)
        ]
        bases = [base for stem in stems for base in (stem, stem + "e") if listed(base) > _KNOWN]
        root = key.removesuffix("s").removesuffix("e")
        return Derivation(
            base_lead=self._greatest_lead(bases),
            family_lead=self._greatest_lead([key, *bases]),
            derivatives=sum(listed(form) > 0 for form in {root + e for e in _DERIVED} - {key}),
            plural_gain=plural_gain,
        )

    def _greatest_lead(self, keys: Iterable[str]) -> float:
        return max(map(self._lead, keys), default=_NO_LEAD)

    def _lead(self, key: str) -> float:
        return self.donor.level(key) - self.native.level(key)


def _spelling(key: str, native: np.ndarray, donor: np.ndarray) -> Spelling:
    bits, gains = native.tolist(), (native - donor).tolist()
    return Spelling(
        letters=min(len(key), _LONG_WORD),
        native_bits=sum(bits) / len(bits),
        donor_bits=(sum(bits) - sum(gains)) / len(bits),
        worst_native_bits=max(bits),
        gain=sum(gains) / len(gains),
        total_gain=sum(gains),
        most_gain=max(gains),
        least_gain=min(gains),
        final_gain=sum(gains[-_FINAL_SYMBOLS:]),
        ascii=key.isascii(),
    )


def _word(
    token: str, key: str, frequency: Frequency, spelling: Spelling, forms: tuple[float, ...]
) -> Word:
    plainly_native = frequency.lead < -_TWICE and spelling.gain <= _NATIVE_SPELLING
    if "-" in token:  # a corpus may count email as adapted, and e-mail not
        key = token.lower()
    return Word(
        key=key,
        stem=key.removesuffix("s") if len(key) > _SHORTEST_STEM else key,
        case=_case(token),
        native=frequency.native,
        lead=frequency.lead,
        gain=spelling.gain,
        evidence=(*frequency, *spelling, *forms),
        suspect=not plainly_native,
    )


def _case(token: str) -> str:
    if token == token.lower():
        return "lower"
    if token[1:] == token[1:].lower():
        return "title"
    return "upper" if token == token.upper() else "mixed"

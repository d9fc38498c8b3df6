"""The evidence on a word, in a linguist's terms."""

from functools import cache

from sabor._util.wording import listed
from sabor.catalogs.glottolog import languoid
from sabor.detect.citations import cite
from sabor.detect.lects import UNRELATED, Lect
from sabor.detect.origin import Weighing
from sabor.detect.semantics import ANY, SAME
from sabor.detect.world import World
from sabor.lexicons.etymologies import etymologies
from sabor.prediction import Source

_TELLING = 3  # languages that must have been asked, for a spread to be worth a mention
_OFTEN = -0.8  # log-odds from which a concept is called often borrowed
_FOREIGN = 1.5  # nats
_IRREGULAR = 1.0
_DOUBTFUL = 0.25  # the chance of a loan from which a word is not called inherited
_ON_RECORD = 0.5  # the chance that the word is one whose etymology is known
_STRANGE = 0.7  # standard deviations


@cache
def _family(lect: Lect) -> str:
    """What to call its relatives: `Tupian languages`."""
    top = languoid(lect.lineage[0]) if lect.lineage else None
    return f"{top.name} languages" if top and top.level == "family" else "related languages"


def _among(found: float, asked: float, languages: str) -> str:
    return f"{f'{found:.0f}' if found else 'none'} of {asked:.0f} {languages}"


class Reasons:
    def __init__(self, world: World, weighing: Weighing) -> None:
        self._world, self._weighing = world, weighing
        self._words, self._pairs = weighing.of_words, weighing.of_pairs

    def _lect(self, word: int) -> Lect:
        return self._world.lects[self._world.languages[self._weighing.context.language[word]]]

    def _spread(self, pair: int) -> str:
        """On the two sides: "Found in 14 of 16 Tupian languages, and in none of ..."."""
        pairs, sources = self._pairs, self._weighing.sources
        donor = self._world.lects[sources.donor[pair]]
        sides = {"our": "nearer relatives", "their": f"relatives of {donor.name}"}
        if pairs["relation"][pair] == UNRELATED:
            sides = {
                "our": _family(self._lect(sources.word[pair])),
                "their": f"other {_family(donor)}",
            }
        said = [
            _among(pairs[f"{side} side found"][pair], asked, languages)
            for side, languages in sides.items()
            if (asked := pairs[f"{side} side asked"][pair]) >= _TELLING
        ]
        return f"Found in {', and in '.join(said)}." if said else ""

    def loan(self, pair: int, source: Source, *, loose: bool) -> str:
        tier = self._pairs["tier"][pair]
        meaning = "of the same meaning" if tier == SAME else "of a like meaning"
        if tier == ANY:
            meaning = (
                "under another meaning"
                if source.concept and self._words["glossed"][self._weighing.sources.word[pair]]
                else "by its sounds alone"
            )
        sentences = [
            f"Matches {cite(source)}, {meaning}.",
            "The match is loose, so the true source may be another word." * bool(loose),
            self._spread(pair),
        ]
        if self._pairs["irregular"][pair] > _IRREGULAR:
            sentences.append("Its sounds correspond as in other loans, and not as in the cognates.")
        return " ".join(filter(None, sentences))

    def source_unknown(self, word: int, pair: int, donor: str, near: Source | None) -> str:
        words, signs = self._words, []
        if words["concept"][word] > _OFTEN and words["glossed"][word] == 2:
            signs.append("words for this meaning are often borrowed")
        if pair >= 0 and self._pairs["foreign"][pair] > _FOREIGN:
            signs.append("it sounds like the language's other loans")
        elif words["strange"][word] > _STRANGE:
            signs.append("its sounds are unusual in the language")
        if (asked := words["relatives asked"][word]) >= _TELLING and not words["relatives found"][
            word
        ]:
            signs.append(f"it is in {_among(0, asked, _family(self._lect(word)))}")
        if (families := round(words["in families"][word])) >= 2:
            signs.append(f"{families} other families have a like word")
        if max(words["a sister's loan"][word], words["from afar"][word]) > _ON_RECORD:
            signs.append("a like word elsewhere is a recorded loan")
        reason = f"Probably a loan{f' from {donor}' if donor else ''}"
        reason += f": {listed(signs)}." if signs else ", though no single sign is strong."
        if near:
            return f"{reason} It resembles {cite(near)}, but the donor is not certain."
        return f"{reason} No word in the lexicons fits well."

    def undecided(self, pair: int, source: str) -> str:
        said = f"Shared with {source}, but nothing shows which had it first."
        return f"{said} {self._spread(pair)}".strip()

    def lent(self, pair: int, source: str) -> str:
        why = "but it seems at home here"
        if self._pairs["from here"][pair] > _ON_RECORD:
            why = "which is on record as a loan from this language or a relative"
        return f"Shared with {source}, {why}. {self._spread(pair)}".strip()

    def inherited(self, word: int, loan: float) -> str:
        """Empty unless relatives have the word. `loan` is its chance of being one."""
        found, asked = (self._words[f"relatives {what}"][word] for what in ("found", "asked"))
        if not found:
            return ""
        where = (
            _among(found, asked, _family(self._lect(word))) if asked > 1 else "a related language"
        )
        if loan >= _DOUBTFUL or self._weighing.record.lender[word] >= 0:
            return f"Found in {where}, though that does not rule out a loan."
        return f"Found in {where}, and so probably inherited."

    def on_record(self, word: int) -> str:
        """Empty for nearly all words, but for those of some large languages."""
        record = self._weighing.record
        if (lender := record.lender[word]) >= 0:
            name = etymologies().lenders[lender].name
            doubt = ", unless that is a homograph" if record.says[word] < 1 else ""
            return f"On record as a loan from {name}{doubt}."
        if record.inherited[word]:
            return "On record as an ancestor's word, inherited or learned."
        return ""

"""Laws and layers in words, the same in the page, the workbook and the LaTeX tables."""

from collections import Counter
from collections.abc import Iterable

from sabor.report.adaptation.environments import CLASSES
from sabor.report.adaptation.laws import Law, Site, written
from sabor.report.adaptation.layers import SHUFFLES, Layering
from sabor.report.adaptation.loans import Loan

LAYER_NAMES = ("A", "B")

WHAT_IS_COUNTED = (
    "“23 of 25” counts places in the source words: the donor's sound stands 25 times in that "
    "environment, and 23 times the law holds. For an added sound, the places are those between two "
    "sounds and at the word's edges. A borrowed stem counts once, in however many words it stands. "
    "Native affixes are left out, and so are words whose source is unknown or was rejected or "
    "replaced by the reviewer."
)
NOTATION = (
    "An environment describes the source word, and is given only where it explains clearly more. "
    "The laws of one sound apply in the order given. _ is the sound's place, ∅ no sound, "
    + ", ".join(f"{symbol} {meaning}" for symbol, meaning in CLASSES.items())
    + "."
)
WHAT_LAYERS_ARE = (
    "A layer is a group of loans that render several of the donor's sounds in the same way. Layer "
    "A keeps fewer of those sounds than layer B. That can come from a difference in time, but also "
    "in dialect, route or transcription, so layers give no dates. The figures count stems, and "
    "leave out a sound that stands beside an added or dropped one."
)
NO_LAYERS = "No layers stand out from chance."


def evidence_for(layering: Layering) -> str:
    return (
        f"The reflexes go together more closely than in shuffled loans "
        f"(p = {layering.p_value:g}, {SHUFFLES} shuffles)."
    )


def loans_at(sites: Iterable[Site]) -> list[Loan]:
    return list(dict.fromkeys(site.loan for site in sites))


def tally(reflexes: Counter[str]) -> str:
    """`ʃ 12, x 1`"""
    return ", ".join(f"{written(sound)} {count}" for sound, count in reflexes.most_common())


def otherwise(law: Law) -> str:
    return tally(Counter({reflex: len(sites) for reflex, sites in law.exceptions.items()}))


def is_notable(law: Law) -> bool:
    """Whether a law belongs in a short table: it is one of several, or a change seen twice."""
    changes = (len(sites) for reflex, sites in law.reflexes.items() if reflex != law.donor_sound)
    return bool(law.environment or law.earlier) or max(changes, default=0) > 1

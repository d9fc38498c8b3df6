"""Sound substitutions as a paper states them: `b → w / V_V`, in 23 of 25 places.

Each sound of the donor gets an ordered list of laws. The environment that best tells the sound's
reflexes apart makes the first law, the best one among the remaining places makes the next, and
what is left holds elsewhere. A sound that no environment explains has a single law.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import lgamma, log

from sabor.report.adaptation.environments import EDGE, Environment, environments
from sabor.report.adaptation.loans import GAP, Loan

NOTHING = "∅"
LEAST_EXAMPLES = 3  # different source words, for a law with an environment
# An environment must make the reflexes this many times likelier than none does, after paying for
# the number of environments that were tried. Kass and Raftery (1995) call 20 strong evidence.
BAYES_FACTOR = 20
_PSEUDOCOUNT = 0.5  # for each reflex: Jeffreys's prior


@dataclass(frozen=True, slots=True)
class Site:
    """A sound of a source word, or a place between two where a sound could be added."""

    loan: Loan
    place: int  # the column of the alignment; for an added sound, the column after it
    donor_sound: str
    reflex: str
    before: str  # the neighbours in the source word
    after: str


@dataclass(frozen=True)
class Law:
    """What becomes of a donor's sound in one environment. A gap stands for no sound."""

    donor_sound: str
    sites: Sequence[Site]
    environment: Environment | None = None
    earlier: tuple[Environment, ...] = ()  # those of the sound's earlier laws, which go first

    @cached_property
    def reflexes(self) -> dict[str, list[Site]]:
        """The sites by what the sound became there, the commonest first."""
        found = defaultdict(list)
        for site in self.sites:
            found[site.reflex].append(site)
        return {reflex: found[reflex] for reflex in _ranked(self.sites)}

    @property
    def sound(self) -> str:
        return next(iter(self.reflexes))

    @property
    def examples(self) -> list[Site]:
        return self.reflexes[self.sound]

    @property
    def exceptions(self) -> dict[str, list[Site]]:
        return {reflex: sites for reflex, sites in self.reflexes.items() if reflex != self.sound}

    @property
    def kind(self) -> str:
        if self.sound == self.donor_sound:
            return "kept"
        return "added" if self.donor_sound == GAP else "dropped" if self.sound == GAP else "changed"

    @property
    def subject(self) -> str:
        """What the law is about, for where it stands without the others: `e, except _#`."""
        where = f" / {self.environment}" if self.environment else ""
        others = f", except {' and '.join(map(str, self.earlier))}" if self.earlier else ""
        return written(self.donor_sound) + where + others

    def __str__(self) -> str:
        rest = " elsewhere" if self.earlier else ""
        where = f" / {self.environment}" if self.environment else rest
        if self.donor_sound == self.sound == GAP:
            return f"nothing added{where}"
        return f"{written(self.donor_sound)} → {written(self.sound)}{where}"


def written(sound: str) -> str:
    return NOTHING if sound == GAP else sound


def find_laws(loans: Iterable[Loan]) -> list[Law]:
    """The laws of one sound stand together, and the sounds that change most often come first."""
    by_sound = defaultdict(list)
    for loan in loans:
        for site in sites_of(loan):
            by_sound[site.donor_sound].append(site)
    if all(site.reflex == GAP for site in by_sound[GAP]):
        del by_sound[GAP]
    groups = [list(_laws_of(sound, by_sound[sound])) for sound in sorted(by_sound)]
    groups.sort(
        key=lambda laws: (
            -sum(len(law.examples) for law in laws if law.kind != "kept"),
            -sum(len(law.sites) - len(law.examples) for law in laws),
        )
    )
    return [law for laws in groups for law in laws]


def sites_of(loan: Loan) -> Iterator[Site]:
    heard = [EDGE, *(sound for sound, _ in loan.columns if sound != GAP), EDGE]
    passed, added = 0, ""
    for place, (sound, reflex) in enumerate((*loan.columns, (EDGE, EDGE))):
        if sound == GAP:
            added += reflex
            continue
        yield Site(loan, place, GAP, added or GAP, heard[passed], heard[passed + 1])
        if place < len(loan.columns):
            yield Site(loan, place, sound, reflex, heard[passed], heard[passed + 2])
        passed, added = passed + 1, ""


def _laws_of(sound: str, sites: list[Site]) -> Iterator[Law]:
    earlier: tuple[Environment, ...] = ()
    while environment := _best_environment(sound, sites):
        yield Law(sound, [s for s in sites if _is_in(s, environment)], environment, earlier)
        sites = [site for site in sites if not _is_in(site, environment)]
        earlier += (environment,)
    yield Law(sound, sites, None, earlier)


def _is_in(site: Site, environment: Environment) -> bool:
    return environment in environments(site.before, site.after)


def _best_environment(sound: str, sites: Sequence[Site]) -> Environment | None:
    """The environment in which the sound most clearly has another reflex than in the rest."""
    everywhere = Counter(site.reflex for site in sites)
    if len(everywhere) == 1:
        return None
    inside: dict[Environment, Counter[str]] = defaultdict(Counter)
    for (reflex, *around), count in Counter((s.reflex, s.before, s.after) for s in sites).items():
        for environment in environments(*around):
            inside[environment][reflex] += count
    candidates = [one for one, counts in inside.items() if max(counts.values()) >= LEAST_EXAMPLES]
    details = Counter(environment.detail for environment in candidates)
    pooled = _evidence(everywhere, len(everywhere))

    found = []
    for environment in candidates:
        here, outside = inside[environment], everywhere - inside[environment]
        [(reflex, count)] = here.most_common(1)
        # A law holds in most of its places, and says something else than the law for the rest.
        if 2 * count <= here.total() or outside[reflex] >= max(outside.values(), default=0):
            continue
        split = _evidence(here, len(everywhere)) + _evidence(outside, len(everywhere))
        tried = sum(number for detail, number in details.items() if detail <= environment.detail)
        gain = split - pooled - log(tried)
        if gain >= log(BAYES_FACTOR):
            # A paper says where a sound changes, unless where it stays is far more telling.
            handicap = log(BAYES_FACTOR) if reflex == sound else 0
            found.append((round(handicap - gain, 6), environment, reflex))
    for _, environment, reflex in sorted(found):
        shown = (s for s in sites if s.reflex == reflex and _is_in(s, environment))
        if len({site.loan.source.form for site in shown}) >= LEAST_EXAMPLES:
            return environment
    return None


def _evidence(counts: Counter[str], reflexes: int) -> float:
    """The log-probability of these reflexes, averaged over all the rates that they might have."""
    prior = reflexes * _PSEUDOCOUNT
    seen = sum(lgamma(count + _PSEUDOCOUNT) - lgamma(_PSEUDOCOUNT) for count in counts.values())
    return seen + lgamma(prior) - lgamma(prior + counts.total())


def _ranked(sites: Sequence[Site]) -> list[str]:
    """In a tie the unchanged sound comes first, so that no change is claimed on half the cases."""
    counts = Counter(site.reflex for site in sites)
    return sorted(counts, key=lambda sound: (-counts[sound], sound != sites[0].donor_sound, sound))

"""What a run tells the user beside its findings: what it rested on, and what it lacked."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sabor._util.wording import counted, listed, quoted
from sabor.catalogs import glottolog
from sabor.catalogs.languages import lookup, same_language
from sabor.detect.examination import Examination
from sabor.detect.model import Model
from sabor.detect.world import World
from sabor.lexicons.names import donors_in
from sabor.prediction import Prediction

_WORTH_NAMING = 3  # loans from a donor that was not named
_SHOWN = 5
_RELATED = 0.15  # closeness


def settings(
    model: Model, donors: Sequence[str], examined: Examination, predictions: Sequence[Prediction]
) -> dict[str, str]:
    library, rows = examined.world.library, examined.rows
    cited = {s.language for p in predictions for s in (p.source, p.alternative, p.earlier) if s}
    credits = {c: None for d, full in library.sources for c in d.credits(dictionaries=full)}
    if glottolog.is_at_hand():
        credits[f"{glottolog.RELEASE.credit}, {glottolog.RELEASE.licence}"] = None
    whole = sum(full for _, full in library.sources)
    found = {
        "method": "detect",
        "model": model.checksum,
        "donors": ", ".join(donors) or "any",
        "lexicons": f"{len(library.donors)}, {whole} of them whole ({library.fingerprint})",
        "lexicons cited": ", ".join(donor.name for donor in library.donors if donor.name in cited),
        "dictionaries lacking": ", ".join(donor.name for donor in library.lacking),
        "credits": "; ".join(credits),
        "labelled words": str(sum(form.label is not None for some in rows for form in some)),
    }
    return {name: value for name, value in found.items() if value}


def notices(model: Model, examined: Examination) -> list[str]:
    world, rows, citations = examined.world, examined.rows, examined.citations
    found = [model.notice, *world.library.notices(), *_about_named(world, examined.named)]
    pairs = examined.findings.unasked
    unasked = Counter(examined.weighing.sources.donor[pairs[pairs >= 0]].tolist())
    found += [
        f"{counted(count, 'word')} fit {name} better than the named donors and are not reported; "
        f"to see them, add --donor {name if ' ' not in name else repr(name)} or name no donor"
        for donor, count in sorted(unasked.items(), key=lambda item: (-item[1], item[0]))[:2]
        if count >= _WORTH_NAMING and (name := citations.donor(donor))
    ]
    reviewed = {f.label.donor for some in rows for f in some if f.label and f.label.reviewed}
    found += [
        f"a verdict names the donor {quoted(name)}, which sabor does not know; check its spelling"
        for name in sorted(reviewed - {"", *(lect.name for lect in world.lects.all)})
        if not (lookup(name) or donors_in(name) or glottolog.languoid(name))
    ]
    return list(filter(None, found))


def _about_named(world: World, named: Sequence[Sequence[int]]) -> Iterator[str]:
    lects = world.lects
    for group in named:
        donor, others = lects[group[0]], [n for n in world.languages if world.twin[n] not in group]
        for number in set(world.languages).difference(others):
            if world.twin[number] != number and not same_language(lects[number].name, donor.name):
                yield f"{lects[number].name} is taken to be the donor {donor.name}"
        if related := [lects[n].name for n in others if world.closeness[n, group[0]] > _RELATED]:
            yield (
                f"{listed(related, _SHOWN)} and {donor.name} look related: loans between them are "
                "hard to tell from inherited words"
            )
        if early := [
            lects[n].name for n in others if all(lects[n].until < lects[d].since for d in group)
        ]:
            yield f"{listed(early, _SHOWN)} cannot have borrowed from {donor.name}, which is later"

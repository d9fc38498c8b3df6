"""Put together what the detector works with: model, lexicons, and who may borrow from whom."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sabor.catalogs.languages import same_language
from sabor.catalogs.meanings import gloss_of
from sabor.detect.choice import Survey
from sabor.detect.detector import LoanDetector
from sabor.detect.model import Model
from sabor.detect.train import FEWEST_LOANS, Training
from sabor.errors import SaborError
from sabor.lexicons.lexicon import Lexicon
from sabor.lexicons.names import USUAL, built_in, covers, lexicon_for, lexicons_for
from sabor.lexicons.senses import neighbours
from sabor.wordlist import Form, Wordlist

_VOUCHED = 3  # labelled loans that make a language's donor one to try

Contacts = dict[str, list[str]]


def _named(
    wordlist: Wordlist, donors: Sequence[str], own: Sequence[Form], survey: Survey
) -> tuple[list[Lexicon], Contacts]:
    """Every language against every donor. A donor may itself have borrowed, but only one way."""
    lexicons = lexicons_for(donors, wordlist, own)
    for language in sorted({form.language for form in own}):
        if not any(same_language(language, name) for name in donors):
            raise SaborError(
                f"the lexicon has words of {language}, which is no donor; add --donor {language}"
            )
    contacts = {name: [each.name for each in lexicons] for name in wordlist.languages}
    major = [each.name for each in lexicons if each.built_in or not each.languages]
    minor = {
        name: each.name for each in lexicons if each.name not in major for name in each.languages
    }
    # Spanish in the list must not be taken to have its words from the languages it lent them to.
    unnamed = [n for n in contacts if minor and any(same_language(n, usual) for usual in USUAL)]
    lenders = survey.lenders_among({*minor, *unnamed})
    for name in (*minor, *unnamed):
        contacts[name] = major + sorted(
            {minor[n] for n in lenders.get(name, ()) if n in minor} - {minor.get(name)}
        )
    for each in lexicons:
        for name in each.languages if each.name in major else ():
            contacts.pop(name, None)
    if not any(contacts.values()):
        raise SaborError(
            f"no language to judge: the list holds only donors ({', '.join(wordlist.languages)})"
        )
    return lexicons, contacts


def _with_rivals(
    wordlist: Wordlist, lexicons: list[Lexicon], contacts: Contacts, survey: Survey
) -> list[Lexicon]:
    """Add to `contacts` the unnamed donors that would have their loans blamed on a named one."""
    named = {each.name for each in lexicons}
    unnamed = [name for name in USUAL if name not in named]
    plain = [each for name in unnamed if (each := built_in(name, glosses_only=True))]
    suspects = survey.suspects(lexicons, plain, contacts)
    minor = [each for each in lexicons if each.languages and not each.built_in]
    if not suspects and not minor:
        return []
    usual = lexicons_for(USUAL, wordlist, glosses_only=True)
    others = [each for each in usual if each.name not in named]
    stronger = survey.rivals([*lexicons, *others], {name: contacts[name] for name in suspects})
    pairs = [*_first_sources(minor, usual, contacts, survey), *stronger.items()]
    rivals = {language: rival for language, rival in pairs if rival not in named}  # one for each
    for language, rival in rivals.items():
        contacts.setdefault(language, []).append(rival)
    found = lexicons_for(sorted(set(rivals.values())), wordlist)
    return [replace(each, rival=True) for each in found]


def _first_sources(
    minor: Sequence[Lexicon], usual: Sequence[Lexicon], contacts: Contacts, survey: Survey
) -> Iterator[tuple[str, str]]:
    """A donor in the list has loans of its own, which its neighbours may have from the source.

    So its main donor is paired with it and with each of them.
    """
    sources = survey.main_donors(usual, [each.languages[0] for each in minor])
    for each in minor:
        for source in sources.get(each.languages[0], [])[:1]:
            itself = next(x.languages for x in usual if x.name == source.donor)
            met = [name for name in contacts if each.name in contacts[name] and name not in itself]
            yield from ((language, source.donor) for language in (*each.languages, *met))


def _chosen(
    wordlist: Wordlist, own: Sequence[Form], survey: Survey
) -> tuple[list[Lexicon], Contacts]:
    """The donors for which there is evidence, and those that the labels vouch for."""
    names = [*USUAL, *sorted({form.language for form in own})]
    contacts = survey.choose(lexicons_for(names, wordlist, own, glosses_only=True))
    for (name, language), count in sorted(_labelled(wordlist).items()):
        if count >= _VOUCHED and not same_language(name, language):
            contacts.setdefault(language, []).append(name)
    wanted = sorted({name for names in contacts.values() for name in names})
    found = {name: each for name in wanted if (each := lexicon_for(name, wordlist, own))}
    contacts = {
        language: list(dict.fromkeys(
            found[n].name for n in names if n in found and language not in found[n].languages
        ))
        for language, names in contacts.items()
    }  # fmt: skip
    return list({each.name: each for each in found.values()}.values()), contacts


def build_detector(
    wordlist: Wordlist,
    donors: Sequence[str] = (),
    *,
    lexicon: Iterable[Form] = (),
    model: Model | None = None,
    jobs: int = -1,
) -> LoanDetector:
    """A detector for this list. Without `donors` it looks for them.

    `lexicon` holds the user's own words of the donors, and `model` replaces the shipped one.
    """
    model, own = model or Model.load(), list(lexicon)
    survey = Survey(wordlist, model, neighbours(), jobs)
    if donors:
        lexicons, contacts = _named(
            wordlist, [donors] if isinstance(donors, str) else donors, own, survey
        )
        lexicons += _with_rivals(wordlist, lexicons, contacts, survey)
    else:
        lexicons, contacts = _chosen(wordlist, own, survey)
    glosses = {key: gloss_of(key) for key in neighbours()}
    return LoanDetector(model, lexicons, contacts, neighbours(), glosses, jobs)


def _labelled(wordlist: Wordlist) -> Counter[tuple[str, str]]:
    """How many loans the labels give each donor in each language."""
    loans = ((f.label.donor, f.language) for f in wordlist if f.label and f.label.loan)
    return Counter(pair for pair in loans if pair[0])


def labelled_donors(
    wordlist: Wordlist, lexicon: Sequence[Form] = ()
) -> tuple[list[Lexicon], list[str]]:
    """The lexicons of the donors that the labels name often enough, and a word on the others."""
    most: Counter[str] = Counter()
    for (name, _), count in _labelled(wordlist).items():
        most[name] = max(most[name], count)
    frequent = sorted(name for name in most if most[name] >= FEWEST_LOANS)
    found = (lexicon_for(name, wordlist, lexicon) for name in frequent)
    lexicons = {each.name: each for each in found if each}
    left = [name for name in sorted(most) if not any(covers(donor, name) for donor in lexicons)]
    reasons = {
        "no lexicon": [name for name in left if name in frequent],
        f"fewer than {FEWEST_LOANS} loans in any language": [n for n in left if n not in frequent],
    }
    notices = [
        f"passed over, with {why}: {', '.join(names)}" for why, names in reasons.items() if names
    ]
    return [lexicons[name] for name in sorted(lexicons)], notices


def fit_model(
    wordlist: Wordlist, *, lexicon: Sequence[Form] = (), jobs: int = -1
) -> tuple[Model, list[str]]:
    """The general model from a list's labels, and notices on the donors passed over."""
    lexicons, notices = labelled_donors(wordlist, lexicon)
    training = Training(wordlist, lexicons, neighbours(), jobs)
    if training.unmatched:
        contacts = ", ".join(training.unmatched)
        notices.append(f"passed over, as relatives or with few sources in the lexicon: {contacts}")
    return training.model(), notices

"""The detector behind `sabor detect`: the general model, adapted to one list."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from scipy.special import expit

from sabor.detect import explain
from sabor.detect.contact import FLOOR, Contact, Matches
from sabor.detect.donor import Donor, Neighbours
from sabor.detect.kinship import kinship
from sabor.detect.labels import Labels
from sabor.detect.model import Model
from sabor.detect.opinion import Opinion, form_opinion, reconsider, settle
from sabor.detect.parallel import in_parallel
from sabor.detect.rates import odds_of
from sabor.detect.recipient import Recipient, comparable
from sabor.detect.spread import Elsewhere, Spread
from sabor.detect.teaching import Lesson, prepare, teach
from sabor.detect.verdicts import Judgement, Verdicts
from sabor.donors.lexicon import Lexicon, meaning
from sabor.prediction import Analysis, Prediction
from sabor.wordlist import Form, Wordlist

Found = list[tuple[Contact, Matches]]  # a language's contact with each of its donors


def search_language(
    forms: Sequence[Form],
    donors: Iterable[Donor],
    sounds: np.ndarray,
    concepts: Mapping[str, float],
    floor: np.ndarray = FLOOR,
) -> Found:
    words = Recipient(forms)
    odds = odds_of(words.meanings, concepts)
    contacts = (Contact(words, donor, sounds, odds) for donor in donors)
    return [(contact, contact.search(floor)) for contact in contacts]


def _weigh_language(
    found: Found,
    elsewhere: Sequence[Elsewhere],
    labels: Labels | None,
    model: Model,
    neighbours: Neighbours,
) -> tuple[Judgement, Lesson | None]:
    opinions: list[Opinion] = []
    for (contact, matches), others in zip(found, elsewhere, strict=True):
        pins = labels.lent_by([contact.donor.name], matches.total) if labels else None
        opinions.append(
            form_opinion(contact, *reconsider(contact, matches, others, neighbours, pins), model)
        )
    log_odds, whose = settle(opinions)
    judgement = Judgement(opinions, whose, expit(log_odds), np.zeros(len(log_odds)))
    if not labels:
        return judgement, None
    best = np.max([opinion.matches.total for opinion in opinions], axis=0)
    lent = labels.lent_by([contact.donor.name for contact, _ in found], best)
    return judgement, prepare(opinions, log_odds, whose, lent, labels.loan)


class LoanDetector:
    """Finds loans and their sources. It needs no labels, and learns from those given to `fit`.

    `contacts` gives each language of the list the names of the lexicons that it is compared with;
    the words of any other language get no verdict. `glosses` names the Concepticon ids.
    """

    def __init__(
        self,
        model: Model,
        lexicons: Sequence[Lexicon],
        contacts: Mapping[str, Collection[str]],
        neighbours: Neighbours,
        glosses: Mapping[str, str],
        jobs: int = -1,
        floor: np.ndarray = FLOOR,
    ) -> None:
        self.model = model
        self.lexicons = lexicons
        self.contacts = contacts
        self.neighbours = neighbours
        self.glosses = glosses
        self.jobs = jobs
        self.floor = floor

    def fit(self, wordlist: Wordlist) -> Self:
        """Keep the words and their labels. All else is learnt together with the list to judge."""
        self.taught_ = wordlist.forms
        return self

    def predict(self, wordlist: Wordlist) -> list[Prediction]:
        return list(self.analyse(wordlist).predictions)

    def analyse(self, wordlist: Wordlist) -> Analysis:
        """The predictions, with the sound substitutions and the settings behind them."""
        everything = self._with_taught(wordlist)
        lexicons = {lexicon.name: lexicon.with_rows(everything) for lexicon in self.lexicons}
        recipients = {
            language: forms
            for language, every in everything.by_language.items()
            if self.contacts.get(language) and (forms := comparable(every))
        }
        found = self._search(recipients, lexicons)
        verdicts = self._judge(list(recipients.values()), found, lexicons)
        predictions = [
            verdicts.get(_identity(form)) or self._passed_over(form) for form in wordlist
        ]
        pairs = list(zip(wordlist, predictions, strict=True))
        substitutions = explain.substitutions(pair for pair in pairs if pair[1].detected)
        settings = {
            "method": "detect",
            "model": f"{self.model.checksum}, fitted on {len(self.model.contacts)} contacts",
            "donors": ", ".join(lexicons),
            **{f"{name} lexicon": lexicon.origin for name, lexicon in lexicons.items()},
            "labelled words": str(sum(form.label is not None for form in everything)),
        }
        predictions = explain.with_changes(pairs, substitutions)
        return Analysis(wordlist, predictions, substitutions, settings, self._notices(found))

    def _notices(self, found: Sequence[Found]) -> list[str]:
        notices = [
            f"{language} is taken to be the donor {lexicon.name}"
            for lexicon in self.lexicons
            for language in lexicon.languages
            if language != lexicon.name
        ]
        return notices + [
            f"{contact.words.name} and {contact.donor.name} look related: words that both may "
            "have inherited are not reported as loans"
            for contacts in found
            for contact, matches in contacts
            if kinship(contact, matches).related > 0.5
        ]

    def _with_taught(self, wordlist: Wordlist) -> Wordlist:
        """The words to judge and those taught. Only labels that `fit` was given count."""
        forms = {_identity(form): form for form in getattr(self, "taught_", ())}
        for form in wordlist:
            if _identity(form) not in forms:
                forms[_identity(form)] = replace(form, label=None) if form.label else form
        return Wordlist(tuple(forms.values()))

    def _search(
        self, recipients: Mapping[str, Sequence[Form]], lexicons: Mapping[str, Lexicon]
    ) -> list[Found]:
        meanings = {meaning(form) for forms in recipients.values() for form in forms}
        names = sorted({name for language in recipients for name in self.contacts[language]})
        donors = {name: Donor(lexicons[name], meanings, self.neighbours) for name in names}
        tasks = [
            (
                forms,
                [donors[name] for name in sorted(self.contacts[language])],
                self.model.sounds,
                self.model.concepts,
                self.floor,
            )
            for language, forms in recipients.items()
        ]
        return in_parallel(search_language, tasks, "Searching", self.jobs)

    def _judge(
        self,
        languages: Sequence[Sequence[Form]],
        found: Sequence[Found],
        lexicons: Mapping[str, Lexicon],
    ) -> dict[tuple, Prediction]:
        by_donor = defaultdict(list)
        for contact, matches in (pair for contacts in found for pair in contacts):
            by_donor[contact.donor.name].append((contact, matches))
        spreads = {name: Spread(contacts) for name, contacts in by_donor.items()}
        elsewhere = [
            [Elsewhere(spreads[c.donor.name], c, m) for c, m in contacts] for contacts in found
        ]
        labels = [
            Labels.of(forms, contacts[0][0].words)
            for forms, contacts in zip(languages, found, strict=True)
        ]
        # Words without a label are judged on all labels; the others with their fold's hidden.
        rounds = [language.rounds() for language in labels]
        predictions = {}
        for hidden in sorted({int(fold) for folds in rounds for fold in folds}):
            shown = [language.without(hidden) for language in labels]
            judgements = self._weigh(found, elsewhere, shown)
            for forms, judgement, folds in zip(languages, judgements, rounds, strict=True):
                verdicts = Verdicts(judgement, lexicons, self.glosses)
                words = judgement.opinions[0].contact.words.word_of_form.tolist()
                for form, word, fold in zip(forms, words, folds.tolist(), strict=True):
                    if fold == hidden:
                        predictions[_identity(form)] = verdicts.on(word, form)
        return predictions

    def _weigh(
        self,
        found: Sequence[Found],
        elsewhere: Sequence[Sequence[Elsewhere]],
        labels: Sequence[Labels],
    ) -> list[Judgement]:
        labelled = any(language.any() for language in labels)
        tasks = [
            (contacts, others, language if labelled else None, self.model, self.neighbours)
            for contacts, others, language in zip(found, elsewhere, labels, strict=True)
        ]
        weighed = in_parallel(_weigh_language, tasks, "Weighing", self.jobs)
        if not labelled:
            return [judgement for judgement, _ in weighed]
        taught = teach([lesson for _, lesson in weighed if lesson], self.neighbours)
        return [
            replace(judgement, lent=lent, elsewhere=other)
            for (judgement, _), (lent, other) in zip(weighed, taught, strict=True)
        ]

    def _passed_over(self, form: Form) -> Prediction:
        if self.contacts.get(form.language):
            reason = "No sound to compare."
        elif any(form.language in lexicon.languages for lexicon in self.lexicons):
            reason = "A donor's word; not judged."
        else:
            reason = "Not judged: no donor was found for this language."
        return Prediction(form.id, False, reason=reason)


def _identity(form: Form) -> tuple:
    return form.id, form.language, form.concept, form.tokens

"""The detector behind `sabor detect`: the general model, adapted to one list."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from sabor.detect import explain
from sabor.detect.contact import FLOOR
from sabor.detect.donor import Donor, Neighbours
from sabor.detect.judging import Judge, Search, search_language
from sabor.detect.labels import Labels
from sabor.detect.model import Model
from sabor.detect.opinion import THRESHOLD
from sabor.detect.parallel import Workers
from sabor.detect.recipient import comparable
from sabor.detect.verdicts import Verdicts
from sabor.donors.lexicon import Lexicon, meaning
from sabor.languages import lookup
from sabor.prediction import Analysis, Prediction
from sabor.wording import quoted
from sabor.wordlist import Form, Wordlist

Recipients = Mapping[str, Sequence[Form]]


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
        verdicts, related = self._judge(recipients, lexicons, Workers(self.jobs, len(everything)))
        predictions = [
            verdicts.get(_identity(form)) or self._passed_over(form) for form in wordlist
        ]
        pairs = list(zip(wordlist, predictions, strict=True))
        substitutions = explain.substitutions(pair for pair in pairs if pair[1].detected)
        settings = {
            "method": "detect",
            "model": f"{self.model.checksum}, fitted on {len(self.model.contacts)} contacts",
            "donors": ", ".join(name for name in lexicons if not lexicons[name].rival),
            **{f"{name} lexicon": lexicon.origin for name, lexicon in lexicons.items()},
            "labelled words": str(sum(form.label is not None for form in everything)),
        }
        predictions = explain.with_changes(pairs, substitutions)
        return Analysis(
            wordlist,
            predictions,
            substitutions,
            settings,
            self._notices(related) + _unknown_donors(everything, lexicons),
        )

    def _notices(self, related: Collection[tuple[str, str]]) -> list[str]:
        notices = [
            f"{language} is taken to be the donor {lexicon.name}"
            for lexicon in self.lexicons
            for language in lexicon.languages
            if language != lexicon.name
        ]
        notices += [
            f"{lexicon.name} explains far more words of {language} than the named donors do; "
            f"to see those loans, add --donor {lexicon.name}"
            for lexicon in self.lexicons
            for language, names in self.contacts.items()
            if lexicon.rival and lexicon.name in names
        ]
        return notices + [
            f"{language} and {donor} look related: words that both may have inherited are not "
            "reported as loans"
            for language, donor in sorted(related)
        ]

    def _with_taught(self, wordlist: Wordlist) -> Wordlist:
        """The words to judge and those taught. Only labels that `fit` was given count."""
        forms = {_identity(form): form for form in getattr(self, "taught_", ())}
        for form in wordlist:
            if _identity(form) not in forms:
                forms[_identity(form)] = replace(form, label=None) if form.label else form
        return Wordlist(tuple(forms.values()))

    def _search(
        self, recipients: Recipients, lexicons: Mapping[str, Lexicon], workers: Workers
    ) -> dict[str, list[Search]]:
        meanings: dict[str, set[str]] = defaultdict(set)
        for language, forms in recipients.items():
            for name in self.contacts[language]:
                meanings[name].update(map(meaning, forms))
        donors = {name: Donor(lexicons[name], meanings[name], self.neighbours) for name in meanings}
        knowledge = (self.model.sounds, self.model.concepts, self.floor)
        tasks = [
            (forms, [donors[name] for name in sorted(self.contacts[language])], *knowledge)
            for language, forms in recipients.items()
        ]
        return dict(zip(recipients, workers.map(search_language, tasks, "Searching"), strict=True))

    def _judge(
        self, recipients: Recipients, lexicons: Mapping[str, Lexicon], workers: Workers
    ) -> tuple[dict[tuple, Prediction], set[tuple[str, str]]]:
        """The predictions, and the pairs of a language and a donor that look related."""
        found = self._search(recipients, lexicons, workers)
        borrowed = {
            name: _borrowed(lexicon, recipients, found)
            for name, lexicon in lexicons.items()
            if any(language in found for language in lexicon.languages)
        }
        judge = Judge(list(found.values()), self.model, self.neighbours, borrowed, workers)
        labels = [Labels.of(recipients[name], found[name][0].contact.words) for name in found]
        # Words without a label are judged on all labels; the others with their fold's hidden.
        rounds = [language.rounds().tolist() for language in labels]
        predictions, related = {}, set()
        for hidden in sorted(set().union(*rounds)):
            judgements = judge([language.without(hidden) for language in labels])
            for name, judgement, folds in zip(found, judgements, rounds, strict=True):
                verdicts = Verdicts(judgement, lexicons, self.glosses)
                words = found[name][0].contact.words.word_of_form.tolist()
                for form, word, fold in zip(recipients[name], words, folds, strict=True):
                    if fold == hidden:
                        predictions[_identity(form)] = verdicts.on(word, form)
                kin = (o for o in judgement.opinions if o.kinship.related > THRESHOLD)
                related |= {(name, opinion.contact.donor.name) for opinion in kin}
        return predictions, related

    def _passed_over(self, form: Form) -> Prediction:
        if self.contacts.get(form.language):
            reason = "No sound to compare."
        elif any(form.language in lexicon.languages for lexicon in self.lexicons):
            reason = "Not judged: this language is a donor."
        else:
            reason = "Not judged: no donor stands out for this language; name one with --donor."
        return Prediction(form.id, False, reason=reason)


def _unknown_donors(wordlist: Wordlist, lexicons: Collection[str]) -> list[str]:
    named = {form.label.donor for form in wordlist if form.label and form.label.reviewed}
    unknown = named - {"", *wordlist.languages, *lexicons}
    return [
        f"a verdict names the donor {quoted(name)}, which sabor does not know; check its spelling"
        for name in sorted(unknown)
        if not lookup(name)
    ]


def _identity(form: Form) -> tuple:
    return form.id, form.language, form.concept, form.tokens


def _borrowed(
    lexicon: Lexicon, recipients: Recipients, found: Mapping[str, Sequence[Search]]
) -> np.ndarray:
    """By entry of a donor that is itself judged, the chance that the word is a loan there."""
    chances: dict[tuple, float] = {}
    for language in set(lexicon.languages) & set(found):
        loan = np.max([search.matches.loan for search in found[language]], axis=0)
        words = found[language][0].contact.words.word_of_form
        chances.update(zip(map(_identity, recipients[language]), loan[words], strict=True))
    rows = (map(_identity, entry.rows) for entry in lexicon.entries)
    return np.array([max((chances.get(row, 0) for row in some), default=0) for some in rows])

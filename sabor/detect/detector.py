"""The detector behind `sabor detect`: the general model, adapted to one list."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Self

import numpy as np

from sabor._util.parallel import LARGE, Workers
from sabor._util.wording import listed, quoted
from sabor.catalogs.languages import lookup
from sabor.detect import explain
from sabor.detect.donor_index import Donor, Neighbours
from sabor.detect.judging import Judge, Search, search_language
from sabor.detect.labels import Labels
from sabor.detect.matching import FLOOR
from sabor.detect.model import Model
from sabor.detect.recipient import Sample, comparable, has_phone
from sabor.detect.verdicts import Verdicts
from sabor.lexicons.lexicon import Lexicon, meaning
from sabor.prediction import Analysis, Prediction, in_order, with_taught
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
        everything = Wordlist(tuple(with_taught(wordlist.forms, getattr(self, "taught_", ()))))
        lexicons = {lexicon.name: lexicon.with_rows(everything) for lexicon in self.lexicons}
        recipients = {
            language: forms
            for language, every in everything.by_language.items()
            if self.contacts.get(language) and (forms := comparable(every))
        }
        found: dict[str, Iterable[Prediction]] = {
            language: map(self._passed_over, forms)
            for language, forms in wordlist.by_language.items()
        }
        substitutions, related = [], []
        workers = Workers(self.jobs, len(everything) > LARGE)
        for language, verdicts, kin in self._judge(recipients, lexicons, workers):
            # The words asked about come first among a language's.
            pairs = [
                (form, next(verdicts) if has_phone(form) else self._passed_over(form))
                for form in wordlist.by_language.get(language, ())
            ]
            changes = explain.substitutions(pair for pair in pairs if pair[1].detected)
            found[language] = explain.with_changes(pairs, changes)
            substitutions += changes
            related += [(language, donor) for donor in kin]
        settings = {
            "method": "detect",
            "model": f"{self.model.checksum}, fitted on {len(self.model.contacts)} contacts",
            "donors": ", ".join(name for name in lexicons if not lexicons[name].rival),
            **{f"{name} lexicon": lexicon.origin for name, lexicon in lexicons.items()},
            "labelled words": str(sum(form.label is not None for form in everything)),
        }
        return Analysis(
            wordlist,
            in_order(wordlist, found),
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
        for rival in (lexicon.name for lexicon in self.lexicons if lexicon.rival):
            met = [n for n in self.contacts if rival in self.contacts[n] and self._is_judged(n)]
            notices.append(
                f"words of {listed(met, 5)} that fit {rival} better than the named donors are not "
                f"reported; to see those loans, add --donor {rival}"
            )
        return notices + [
            f"{language} and {donor} look related: words that both may have inherited are not "
            "reported as loans"
            for language, donor in sorted(related)
        ]

    def _is_judged(self, language: str) -> bool:
        """A language with rivals alone is searched only to learn what it has borrowed."""
        named = (lexicon.name for lexicon in self.lexicons if not lexicon.rival)
        return any(name in self.contacts.get(language, ()) for name in named)

    def _donors(self, recipients: Recipients, lexicons: Mapping[str, Lexicon]) -> dict[str, Donor]:
        meanings: dict[str, set[str]] = defaultdict(set)
        for language, forms in recipients.items():
            for name in self.contacts[language]:
                meanings[name].update(map(meaning, forms))
        return {name: Donor(lexicons[name], meanings[name], self.neighbours) for name in meanings}

    def _judge(
        self, recipients: Recipients, lexicons: Mapping[str, Lexicon], workers: Workers
    ) -> Iterator[tuple[str, Iterator[Prediction], set[str]]]:
        """Each language with its predictions, and the donors that look related to it."""
        donors = self._donors(recipients, lexicons)

        def task(language: str) -> tuple:
            theirs = [donors[name] for name in sorted(self.contacts[language])]
            known = self.model.sounds, self.model.concepts, self.floor
            return Sample.of(recipients[language]), theirs, *known

        found, labels = {}, {}
        for language, search in workers.map(search_language, recipients, task, "Searching"):
            found[language] = search
            if self._is_judged(language):
                labels[language] = Labels.of(recipients[language], search.words)
        borrowed = {
            name: _borrowed(lexicon, recipients, found)
            for name, lexicon in lexicons.items()
            if any(language in found for language in lexicon.languages)
        }
        judged = {language: found[language] for language in labels}
        judge = Judge(judged, donors, self.model, self.neighbours, borrowed, workers)
        for language, rounds in judge(labels):
            verdicts = {n: Verdicts(each, lexicons, self.glosses) for n, each in rounds.items()}
            folds, words = labels[language].rounds(), found[language].words.word_of_form
            asked = zip(folds.tolist(), words.tolist(), recipients[language], strict=True)
            predictions = [verdicts[fold].on(word, form) for fold, word, form in asked]
            kin = {s.donor for each in rounds.values() for s in each.sources if s.related}
            yield language, iter(predictions), kin

    def _passed_over(self, form: Form) -> Prediction:
        if self._is_judged(form.language):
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


def _borrowed(lexicon: Lexicon, recipients: Recipients, found: Mapping[str, Search]) -> np.ndarray:
    """By entry of a donor that is itself judged, the chance that the word is a loan there."""
    chances: dict[tuple, float] = {}
    for language in set(lexicon.languages) & set(found):
        search = found[language]
        loan = np.max([matches.loan for matches in search.matches.values()], axis=0)
        forms = (form.identity for form in recipients[language])
        chances.update(zip(forms, loan[search.words.word_of_form], strict=True))
    return np.array(
        [max((chances.get(r.identity, 0) for r in e.rows), default=0) for e in lexicon.entries]
    )

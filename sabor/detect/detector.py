"""The detector behind `sabor detect`. `_examine` and `analyse` show the whole method, in order.

What `sabor fit` learns is in a `Model`. The other numbers of this package are priors and limits.
Unless a comment names another source, they were set from what is known of loans, and kept or
changed by the held-out runs of `benchmarks/detect_world.py`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

from sabor._util.parallel import LARGE, Workers
from sabor.detect import explain, named_donors
from sabor.detect.borrowability import odds_of
from sabor.detect.citations import Citations
from sabor.detect.evidence import gather
from sabor.detect.examination import Examination, no_sound
from sabor.detect.findings import Findings
from sabor.detect.labels import are_donors, are_loans, labels_of
from sabor.detect.lects import Lect
from sabor.detect.model import Model
from sabor.detect.notices import notices, settings
from sabor.detect.origin import Weighing
from sabor.detect.supervision import supervised
from sabor.detect.world import World, library_for, vocabularies_of
from sabor.lexicons.donors import named
from sabor.lexicons.library import Library
from sabor.prediction import Analysis, Prediction, with_taught
from sabor.sounds.encoding import readable
from sabor.wordlist import Form, Wordlist

_FEW_BATCHES = 8  # for each process, since every batch takes a copy of the whole list along
# Words a language. With fewer, threads mostly wait for each other; with more, memory runs short.
_FOR_THREADS = (150, 30_000)


class LoanDetector:
    """Finds loans and their sources. It needs no labels, and learns from those given to `fit`.

    With `donors`, only the loans from those are reported. `lexicon` holds the user's own words of
    any donors.
    """

    def __init__(
        self, model: Model, donors: Sequence[str] = (), lexicon: Sequence[Form] = (), jobs: int = -1
    ) -> None:
        self.model = model
        self.donors = donors
        self.lexicon = lexicon
        self.jobs = jobs

    def fit(self, wordlist: Wordlist) -> Self:
        """Keep the words and their labels. All else is learnt together with the list to judge."""
        self.taught_ = wordlist.forms
        return self

    def predict(self, wordlist: Wordlist) -> list[Prediction]:
        return list(self.analyse(wordlist).predictions)

    def _workers(self, words: int, languages: int) -> Workers:
        if words > LARGE:
            return Workers(self.jobs, processes=True, batches=_FEW_BATCHES)
        threads = _FOR_THREADS[0] < words / languages < _FOR_THREADS[1]
        return Workers(self.jobs, processes=False, threads=threads)

    def _examine(self, forms: Sequence[Form], library: Library) -> Examination:
        languages, further = vocabularies_of(forms), vocabularies_of(self.lexicon)
        model, workers = self.model, self._workers(len(forms), len(languages))
        words = [language.words for language in languages]
        odds = [odds_of([word.meaning for word in some], model.concepts) for some in words]

        # 1. Place each language: among its relatives, and in the spheres of the lenders.
        world = World(library, languages + further, odds, workers)
        groups, names = named_donors.resolve(
            self.donors, world, [v.forms[0][0] for v in languages + further]
        )
        # 2. Screen every word against all of them, and look closely at the likely donors.
        evidence = gather(world, words, odds, model.sounds, groups, workers)
        # 3. Weigh each word's origins: alone, and then among the other words and any labels.
        weighing, labels = Weighing(world, evidence, groups), labels_of(languages)
        del evidence  # the weighing has its own copy, which may be large
        weighing.make_guess(model.descent)
        lenders = are_donors(labels, world.lects.all, weighing.sources.word, weighing.sources.donor)
        origins = supervised(weighing, model.judge, are_loans(labels), lenders)
        # 4. Say what that comes to.
        citations = Citations(world, languages + further, names)
        findings = Findings(world, weighing, origins, groups, citations)
        rows = [some for language in languages for some in language.forms]
        return Examination(world, groups, rows, weighing, citations, findings)

    def analyse(self, wordlist: Wordlist) -> Analysis:
        """The predictions, with the sound substitutions and the settings behind them."""
        forms = with_taught(wordlist.forms, getattr(self, "taught_", ()))
        if not any(readable(form.sounds) for form in forms):
            return Analysis(wordlist, list(map(no_sound, wordlist)))
        lects = [Lect.of_forms(some) for some in Wordlist(tuple(forms)).by_language.values()]
        library = library_for(lects, [donor for name in self.donors for donor in named(name)])
        found = self._examine(forms, library)
        # 5. Follow the list's own sources back, and tie the shared words into sets.
        earlier, sets = found.earlier_sources(), found.loan_sets()
        # 6. Give each row its finding, and say how the loans were adapted.
        pairs = list(zip(wordlist, found.predictions(wordlist, earlier, sets), strict=True))
        changes = explain.substitutions(pair for pair in pairs if pair[1].detected)
        predictions = explain.with_changes(pairs, changes)
        recorded = settings(self.model, self.donors, found, predictions)
        return Analysis(wordlist, predictions, changes, recorded, notices(self.model, found))


def build_detector(
    wordlist: Wordlist,
    donors: Sequence[str] = (),
    *,
    lexicon: Iterable[Form] = (),
    model: Model | None = None,
    jobs: int = -1,
) -> LoanDetector:
    """A detector for this list. Without `donors` it reports loans from anywhere.

    `lexicon` holds the user's own words of donors, and `model` replaces the shipped one.
    """
    donors = [donors] if isinstance(donors, str) else list(donors)
    # These words are no rows of the list, so they must not lend it an ID.
    own = Wordlist(tuple(replace(form, id="") for form in lexicon))
    languages = [some[0] for each in (wordlist, own) for some in each.by_language.values()]
    named_donors.check(donors, languages)
    return LoanDetector(model or Model.load(), donors, own.forms, jobs)

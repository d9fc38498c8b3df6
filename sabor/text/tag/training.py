"""Fit a tagger to a corpus."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from sabor._util.progress import progress
from sabor.errors import SaborError, require
from sabor.learn.network import Network
from sabor.text.tag import features
from sabor.text.tag.context import CAPITALISE_NOUNS, Passage
from sabor.text.tag.corpus import UNNAMED, Example, Mention
from sabor.text.tag.crf import OUTSIDE, Attributes, Crf, begins
from sabor.text.tag.judge import Judge
from sabor.text.tag.lexicon import Lexicon, has_frequencies, language_code, lexicon
from sabor.text.tag.memory import UNSEEN, Memory, observe
from sabor.text.tag.model import Model, corpus_free_model
from sabor.text.tag.trees import Trees
from sabor.text.tag.words import Vocabulary

LEAST_BORROWINGS = 20
MOST_SOURCES = 20
_FOLDS = 5
_AS_IF_NEW = 3  # uses of each word that are shown a second time, with the memory blank
_ENOUGH = 500  # borrowings; a smaller corpus leans on the corpus-free model
_MOST_LEAN = 0.8
_TREES = 0.5
_SMALL_LIST = 3.0  # where wordfreq's list ends for half of its languages
WORD_FORMS = ("memory", *features.LEXICAL)


class _Shares(NamedTuple):
    """Of the main source's log-odds. The rest is that of the networks fitted to the corpus."""

    trees: float
    corpus_free: float


@dataclass(frozen=True)
class _Lesson:
    """A labelled sentence, ready for both stages."""

    passage: Passage
    mentions: Sequence[Mention]
    memory: Memory  # of all other sentences
    places: list[int]  # of its candidates
    fold: int


def train(
    examples: Sequence[Example], language: str, donor: str, without: Collection[str] = ()
) -> Model:
    """`without` names groups of features to leave out, of `features.GROUPS` and `LEXICAL`."""
    if not has_frequencies(language):
        native = Lexicon.of_text(language, (t for example in examples for t in example.tokens))
        return _fit(examples, [native], donor, without, _Shares(_TREES, 0.0))
    lean = 0.0
    if not without and language_code(sources_of(examples)[0]) in (donor, UNNAMED.lower()):
        lean = max(0.0, 1 - sum(len(e.mentions) for e in set(examples)) / _ENOUGH) * _MOST_LEAN
    return _fit(examples, [lexicon(language)], donor, without, _Shares(_TREES * (1 - lean), lean))


def train_corpus_free(examples: Sequence[Example], language: str, donor: str) -> Model:
    """A model that holds no word, and so serves any language and donor that wordfreq has.

    It sees the corpus twice, since half of those languages list only their common words.
    """
    main = sources_of(examples)[0]
    examples = [
        Example(tokens, tuple(mention for mention in mentions if mention.source == main))
        for tokens, mentions in examples
    ]
    return _fit(
        examples,
        [lexicon(language), lexicon(language, _SMALL_LIST)],
        donor,
        WORD_FORMS,
        _Shares(0.0, 0.0),
    )


def sources_of(examples: Sequence[Example]) -> list[str]:
    """The sources that a corpus names, the commonest first."""
    counts = Counter(m.source for example in dict.fromkeys(examples) for m in example.mentions)
    if counts.total() < LEAST_BORROWINGS:
        raise SaborError(
            f"the corpus marks {counts.total()} borrowings, and training needs {LEAST_BORROWINGS}"
        )
    if len(counts) > MOST_SOURCES:
        raise SaborError(f"the corpus names {len(counts)} sources, more than {MOST_SOURCES}")
    return [source for source, _ in counts.most_common()]


def main_donor(examples: Sequence[Example], language: str) -> str | None:
    """The commonest source of a corpus that wordfreq has."""
    codes = map(language_code, sources_of(examples))
    return next((code for code in codes if has_frequencies(code) and code != language), None)


def _fit(
    examples: Sequence[Example],
    natives: Sequence[Lexicon],
    donor: str,
    without: Collection[str],
    shares: _Shares,
) -> Model:
    require("text", "pycrfsuite")
    # A repeated sentence would be remembered as its own evidence.
    examples = list(dict.fromkeys(examples))
    sources = sources_of(examples)
    counts: Counter[str] = Counter()
    lessons = [
        lesson
        for native in natives
        for lesson in _lessons(
            examples,
            Vocabulary(native, lexicon(donor)),
            sources,
            None if "memory" in without else counts,
        )
    ]
    columns = [c for group, names in features.GROUPS.items() if group not in without for c in names]
    lexical = [name for name in features.LEXICAL if name not in without]
    import sklearn.ensemble  # noqa: F401  # only libraries that are loaded can be limited

    # More threads change the order of the sums, and on a busy machine they wait for each other.
    with threadpool_limits(1):
        judge, odds = _first_stage(lessons, sources, columns, shares)
    crf = Crf.fit(_sequences(lessons, odds, sources, lexical), len(sources))
    language = natives[0].code
    frequencies = {} if has_frequencies(language) else dict(natives[0].frequencies)
    return Model(language, donor, sources, judge, lexical, crf, counts, frequencies)


def _lessons(
    examples: Sequence[Example],
    vocabulary: Vocabulary,
    sources: Sequence[str],
    counts: Counter[str] | None,
) -> list[_Lesson]:
    """The sentences that have candidates. What all of them teach is added to `counts`."""
    described = vocabulary.describe([example.tokens for example in examples])
    passages = [Passage(words, vocabulary.native.code in CAPITALISE_NOUNS) for words in described]
    memories = []
    for passage, example in zip(passages, examples, strict=True):
        if counts is None:
            memories.append(Memory({}))
        else:
            counts.update(own := observe(passage, example.mentions, sources))
            memories.append(Memory(counts, own))
    lessons = []
    dealt: Counter[bool] = Counter()  # sentences with and without borrowings go round separately
    for passage, (_, mentions), memory in zip(passages, examples, memories, strict=True):
        dealt[bool(mentions)] += 1
        if places := features.candidates(passage, memory):
            fold = dealt[bool(mentions)] % _FOLDS
            lessons.append(_Lesson(passage, mentions, memory, places, fold))
            # With its case hidden, a sentence teaches to tell names from borrowings by other signs.
            hidden = Passage(passage.words, caseless=True)
            lessons.append(_Lesson(hidden, mentions, memory, places, fold))
    return lessons


def _first_stage(
    lessons: Sequence[_Lesson], sources: Sequence[str], columns: list[str], shares: _Shares
) -> tuple[Judge, np.ndarray]:
    """The judge, and each candidate's log-odds from the part of it that never saw that sentence.

    The CRF is fitted to those, so that its probabilities hold for new text.
    """
    cases = [(lesson, at) for lesson in lessons for at in lesson.places]
    folds = np.array([lesson.fold for lesson, _ in cases])
    targets = np.array([_targets(lesson, at, sources) for lesson, at in cases], bool)
    if not cases or min(len(set(folds[targets[:, 0] == kind])) for kind in (True, False)) < 2:
        raise SaborError(
            "too few sentences of the corpus have foreign-looking words, marked and unmarked; "
            "check the language, and that blank lines part the sentences"
        )
    kept = [features.COLUMNS.index(name) for name in columns]
    rows = np.array([features.row(c.passage, at, c.memory) for c, at in cases], float)[:, kept]
    again = _shown_again(cases) if UNSEEN.keys() & columns else []
    shown_cases = np.array([*range(len(cases)), *again])
    shown = rows[shown_cases]
    for column, name in enumerate(columns):
        if name in UNSEEN:
            shown[len(cases) :, column] = UNSEEN[name]

    judges, odds = [], np.zeros(targets.shape)
    for fold in progress(range(_FOLDS), "Training"):
        others = folds[shown_cases] != fold
        judges.append(_judge(columns, shown[others], targets[shown_cases[others]], shares, fold))
        odds[folds == fold] = judges[-1].odds(rows[folds == fold])
    return Judge.mean_of(judges), odds


def _judge(
    columns: list[str], rows: np.ndarray, targets: np.ndarray, shares: _Shares, seed: int
) -> Judge:
    main = np.eye(targets.shape[1])[0]
    networks = [Network.fit(rows, targets, seed).scaled(1 - main * sum(shares))]
    trees, met = None, rows
    if shares.trees:
        trees = Trees.sum_of([Trees.fit(rows, targets[:, 0], seed)], shares.trees)
    if shares.corpus_free:
        general = corpus_free_model().judge
        spread = np.array([[name == other for other in general.columns] for name in columns])
        network = replace(general.network, hidden=spread @ general.network.hidden)
        networks.append(network.scaled(main * shares.corpus_free))
        met = np.vstack([rows, general.limits @ spread.T])
    limits = np.array([met.min(axis=0), met.max(axis=0)])
    return Judge(columns, limits, Network.sum_of(networks), trees)


def _targets(lesson: _Lesson, at: int, sources: Sequence[str]) -> list[bool]:
    marked = [source for start, end, source in lesson.mentions if start <= at < end]
    return [source in marked for source in sources]


def _shown_again(cases: Sequence[tuple[_Lesson, int]]) -> list[int]:
    """A few uses of each word. Shown as if new, they teach what new words are like."""
    uses: dict[str, list[int]] = {}
    for case, (lesson, at) in enumerate(cases):
        uses.setdefault(lesson.passage.words[at].stem, []).append(case)
    return [case for found in uses.values() for case in found[:_AS_IF_NEW]]


def _sequences(
    lessons: Sequence[_Lesson], odds: np.ndarray, sources: Sequence[str], lexical: Sequence[str]
) -> Iterator[tuple[Sequence[Attributes], list[int]]]:
    rows = iter(odds.tolist())
    for lesson in lessons:
        judged = {at: next(rows) for at in lesson.places}
        states = {
            at: begins(sources.index(source)) + (at > start)
            for start, end, source in lesson.mentions
            for at in range(start, end)
        }
        for stretch in features.stretches(lesson.passage, judged):
            items = features.attributes(lesson.passage, stretch, judged, lesson.memory, lexical)
            yield items, [states.get(at, OUTSIDE) for at in stretch]

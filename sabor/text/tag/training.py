"""Fit a tagger to a corpus."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from sabor._util.progress import progress
from sabor.errors import SaborError, require
from sabor.learn.folds import deal
from sabor.text.tag import features
from sabor.text.tag.compounds import rejoined_example
from sabor.text.tag.context import CAPITALISE_NOUNS, Passage
from sabor.text.tag.corpus import UNNAMED, Example
from sabor.text.tag.crf import OUTSIDE, Attributes, Crf, begins
from sabor.text.tag.density import usual_odds
from sabor.text.tag.first_stage import FOLDS, LabelledSentence, Shares, fit_judge, targets_of
from sabor.text.tag.lexicon import Lexicon, has_frequencies, language_code, lexicon
from sabor.text.tag.memory import Memory, observe
from sabor.text.tag.model import Model
from sabor.text.tag.words import Paradigm, Vocabulary

LEAST_BORROWINGS = 20
MOST_SOURCES = 20
_ENOUGH = 500  # borrowings; a smaller corpus leans on the corpus-free model
_MOST_LEAN = 0.8  # that model's share of the log-odds as the corpus shrinks to nothing
_TREES = 0.67  # the trees' share of the rest; the networks have what is left
_SMALL_LIST = 3.0  # where wordfreq's list ends for half of its languages
WORD_FORMS = ("memory", *features.LEXICAL)


def train(
    examples: Sequence[Example], language: str, donor: str, without: Collection[str] = ()
) -> Model:
    """`without` names groups of features to leave out, of `features.GROUPS` and `LEXICAL`."""
    if not has_frequencies(language):
        native = Lexicon.of_text(language, (t for example in examples for t in example.tokens))
        return _fit(examples, [native], donor, without, Shares(_TREES, 0.0))
    lean = 0.0
    if not without and language_code(sources_of(examples)[0]) in (donor, UNNAMED.lower()):
        lean = max(0.0, 1 - sum(len(e.mentions) for e in set(examples)) / _ENOUGH) * _MOST_LEAN
    return _fit(examples, [lexicon(language)], donor, without, Shares(_TREES * (1 - lean), lean))


def train_corpus_free(examples: Sequence[Example], language: str, donor: str) -> Model:
    """A model that holds no word, and so serves any language and donor that wordfreq has.

    It sees the corpus twice, since half of those languages list only their common words.
    """
    main = sources_of(examples)[0]
    examples = [
        Example(tokens, tuple(mention for mention in mentions if mention.source == main))
        for tokens, mentions in examples
    ]
    natives = [lexicon(language), lexicon(language, _SMALL_LIST)]
    # The plural's spelling makes this model, which has no trees, worse on the dev sets.
    model = _fit(examples, natives, donor, (*WORD_FORMS, *Paradigm._fields), Shares(0.0, 0.0))
    # In another language, many English-looking words may be cognates and no sign of a rich text.
    return replace(model, usual_odds=None)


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
    shares: Shares,
) -> Model:
    require("text", "pycrfsuite")
    # A repeated sentence would be remembered as its own evidence.
    examples = list(dict.fromkeys(examples))
    sources = sources_of(examples)
    counts: Counter[str] = Counter()
    remembered = None if "memory" in without else counts
    vocabularies = [Vocabulary(native, lexicon(donor)) for native in natives]
    sentences = [s for each in vocabularies for s in _prepare(examples, each, sources, remembered)]
    cases = [(sentence, at) for sentence in sentences for at in sentence.places]
    groups = (names for group, names in features.GROUPS.items() if group not in without)
    columns = [column for names in groups for column in names if column not in without]
    lexical = [name for name in features.LEXICAL if name not in without]
    # More threads change the order of the sums, and on a busy machine they wait for each other.
    with threadpool_limits(1, user_api="blas"):
        judge, odds = fit_judge(cases, targets_of(cases, sources), columns, shares)
    new = [sentence.memory.is_new(sentence.passage.words[at].stem) for sentence, at in cases]
    language = natives[0].code
    return Model(
        language=language,
        donor=donor,
        sources=sources,
        judge=judge,
        lexical=lexical,
        crf=Crf.fit(_sequences(sentences, odds, sources, lexical), len(sources)),
        memory=counts,
        frequencies={} if has_frequencies(language) else dict(natives[0].frequencies),
        rejoins=True,
        usual_odds=usual_odds(odds[new, 0]),
    )


def _prepare(
    examples: Sequence[Example],
    vocabulary: Vocabulary,
    sources: Sequence[str],
    counts: Counter[str] | None,
) -> list[LabelledSentence]:
    """The sentences that have candidates. What all of them teach is added to `counts`."""
    examples = [rejoined_example(example, vocabulary) for example in examples]
    described = vocabulary.describe([example.tokens for example in examples])
    passages, memories, keys = [], [], []
    for number, words in enumerate(progress(described, "Counting words")):
        passages.append(passage := Passage(words, vocabulary.native.code in CAPITALISE_NOUNS))
        mentions = examples[number].mentions
        own = Counter() if counts is None else observe(passage, mentions, sources)
        if counts is not None:
            counts.update(own)
        memories.append(Memory({} if counts is None else counts, own))
        # A borrowing's sentences share a fold, so that it is judged as a new word will be.
        keys.append(words[mentions[0].start].stem if mentions else "")
    fold_of = dict(zip(filter(None, keys), deal(list(filter(None, keys)), FOLDS), strict=True))
    return [
        LabelledSentence(passage, examples[n].mentions, memory, places, fold_of.get(key, n % FOLDS))
        for n, (passage, memory, key) in enumerate(zip(passages, memories, keys, strict=True))
        if (places := features.candidates(passage, memory))
    ]


def _sequences(
    sentences: Sequence[LabelledSentence],
    odds: np.ndarray,
    sources: Sequence[str],
    lexical: Sequence[str],
) -> Iterator[tuple[Sequence[Attributes], list[int]]]:
    rows = iter(odds.tolist())
    for passage, mentions, memory, places, _ in sentences:
        judged = {at: next(rows) for at in places}
        states = {
            at: begins(sources.index(source)) + (at > start)
            for start, end, source in mentions
            for at in range(start, end)
        }
        for stretch in features.stretches(passage, judged):
            items = features.attributes(passage, stretch, judged, memory, lexical)
            yield items, [states.get(at, OUTSIDE) for at in stretch]

"""A model at work on text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sabor.text.tag import features
from sabor.text.tag.compounds import rejoined_tokens
from sabor.text.tag.context import CAPITALISE_NOUNS, Passage
from sabor.text.tag.density import richness
from sabor.text.tag.lexicon import Lexicon, has_frequencies, lexicon
from sabor.text.tag.memory import Memory
from sabor.text.tag.model import Model
from sabor.text.tag.words import Vocabulary
from sabor.text.tokens import Token, tokenize

THRESHOLD = 0.5
_BATCH = 20_000  # characters that are taken as one text, about ten pages
_ROWS = 2048  # candidates described at a time


class Span(NamedTuple):
    start: int  # in characters
    end: int
    text: str
    source_language: str
    probability: float  # that exactly this span is a borrowing from that language


class Tagger:
    def __init__(self, model: Model, description: str = "", threshold: float = THRESHOLD) -> None:
        """`description` says, for users, where the model comes from."""
        self.model, self.description, self.threshold = model, description, threshold
        self.language = model.language
        if model.frequencies or not has_frequencies(model.language):
            native = Lexicon(model.language, model.frequencies)
        else:
            native = lexicon(model.language)
        self._vocabulary = Vocabulary(native, lexicon(model.donor))
        self._memory = Memory(model.memory)
        self._columns = [features.COLUMNS.index(name) for name in model.judge.columns]

    def tag(self, text: str) -> list[Span]:
        """The borrowings of a sentence or paragraph, in order; they never overlap."""
        return self._tag_batch([text])[0]

    def tag_all(self, texts: Iterable[str]) -> Iterator[tuple[str, list[Span]]]:
        """Each text with its borrowings: as a stream.

        Neighbouring texts are taken as parts of one document: many clear borrowings in them raise
        the odds of the doubtful ones.
        """
        for batch in _batches(texts):
            yield from zip(batch, self._tag_batch(batch), strict=True)

    def _tag_batch(self, texts: Sequence[str]) -> list[list[Span]]:
        tokens = [tokenize(text, split_hyphens=True) for text in texts]
        if self.model.rejoins:
            tokens = [rejoined_tokens(row, self._vocabulary) for row in tokens]
        described = self._vocabulary.describe([[token.text for token in row] for row in tokens])
        passages = [Passage(words, self.language in CAPITALISE_NOUNS) for words in described]
        return list(map(self._spans, texts, tokens, passages, self._judge(passages)))

    def _judge(self, passages: Sequence[Passage]) -> list[features.Odds]:
        model, memory = self.model, self._memory
        cases = [
            (number, at)
            for number, passage in enumerate(passages)
            for at in features.candidates(passage, memory)
        ]
        odds = np.zeros((len(cases), len(model.sources)))
        for first in range(0, len(cases), _ROWS):
            part = cases[first : first + _ROWS]
            rows = np.array([features.row(passages[n], at, memory) for n, at in part], float)
            odds[first : first + _ROWS] = model.judge.odds(rows[:, self._columns])
        if model.usual_odds is not None:
            stems = [passages[number].words[at].stem for number, at in cases]
            new = [case for case, stem in enumerate(stems) if memory.is_new(stem)]
            odds[new, 0] += richness(odds[new, 0], [stems[case] for case in new], model.usual_odds)
        judged: list[features.Odds] = [{} for _ in passages]
        for (number, at), values in zip(cases, odds.tolist(), strict=True):
            judged[number][at] = values
        return judged

    def _spans(
        self, text: str, tokens: Sequence[Token], passage: Passage, odds: features.Odds
    ) -> list[Span]:
        spans = []
        for stretch in features.stretches(passage, odds):
            items = features.attributes(passage, stretch, odds, self._memory, self.model.lexical)
            found = self.model.crf.spans(items, self.threshold)
            taken: set[int] = set()
            for first, last, source, probability in sorted(found, key=lambda span: -span[3]):
                places = stretch[first:last]
                edges = (passage.words[places[0]].case, passage.words[places[-1]].case)
                if "mark" not in edges and taken.isdisjoint(places):
                    taken.update(places)
                    start, end = tokens[places[0]].start, tokens[places[-1]].end
                    name = self.model.sources[source]
                    spans.append(Span(start, end, text[start:end], name, round(probability, 3)))
        return sorted(spans)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

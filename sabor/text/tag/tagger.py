"""The tagger."""

from typing import NamedTuple

from wordfreq import available_languages, zipf_frequency

from sabor.errors import SaborError
from sabor.text.tokens import tokenize


class Span(NamedTuple):
    start: int
    end: int
    text: str
    source_language: str
    probability: float


class Tagger:
    def __init__(self, language: str):
        if language not in available_languages():
            raise SaborError(f"no word frequencies for the language {language!r}")
        self.language = language
        self.description = "word frequencies alone, with no corpus"

    def tag(self, text: str) -> list[Span]:
        spans = []
        for word, start, end in tokenize(text):
            if word.isalpha() and word.islower() and len(word) > 2:
                lead = zipf_frequency(word, "en") - zipf_frequency(word, self.language)
                if lead > 0.2:
                    spans.append(Span(start, end, word, "English", 1 / (1 + 10**-lead)))
        return spans

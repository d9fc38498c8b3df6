"""Mark unadapted borrowings in running text."""

from pathlib import Path

from sabor.text.tag.tagger import Span, Tagger

__all__ = ["Span", "Tagger", "get_tagger"]


def get_tagger(language: str, *, model: Path | None = None) -> Tagger:
    """The best tagger at hand for a language."""
    return Tagger(language)

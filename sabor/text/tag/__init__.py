"""Mark unadapted borrowings in running text.

tagger = get_tagger("es")
tagger.tag("Las 'fake news' llegan al prime time")
"""

from sabor.text.tag.choice import corpus_free_tagger, get_tagger, saved_tagger, train_tagger
from sabor.text.tag.tagger import Span, Tagger

__all__ = ["Span", "Tagger", "corpus_free_tagger", "get_tagger", "saved_tagger", "train_tagger"]

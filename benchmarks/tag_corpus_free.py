"""Make the model behind `sabor tag --corpus-free` again, in the checkout.

    python benchmarks/tag_corpus_free.py

It is fitted to the training headlines of Álvarez Mellado (2020) and holds no word of them.
"""

from pathlib import Path

from sabor.datasets.sources import fetch
from sabor.text.tag.choice import HEADLINES
from sabor.text.tag.corpus import read_corpus
from sabor.text.tag.model import to_json
from sabor.text.tag.training import train_corpus_free

if __name__ == "__main__":
    examples = read_corpus(fetch(HEADLINES) / "data/conll/training.conll")
    target = Path(__file__).parent.parent / "sabor/text/tag/corpus-free.json"
    target.write_text(to_json(train_corpus_free(examples, "es", "en")), encoding="utf-8")

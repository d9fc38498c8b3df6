"""What the tagger reads: lines in any encoding, running text and CoNLL."""

from itertools import pairwise

from scratch import saved

from sabor.text.conll import read_conll
from sabor.text.lines import read_lines
from sabor.text.tag.corpus import read_corpus
from sabor.text.tokens import tokenize

TEXT = "¿Un 'e-book' por 2,5 €?\r\nl'email, selfie'yi… 新しいiPhone @a #b https://a.example/x.\n"
CONLL = (
    "-DOCSTART- O\n\n# text = a\nUn\tO\nbig\tB-ENG\ndata\tI-ENG\n#\tO\n \tO\n\n"
    "1-2 del _\n1 de X O\n2 e-book X S_other\n"
)
ENCODED = [
    text.encode(encoding, "replace")
    for text in (TEXT, CONLL, "Новый смартфон")
    for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252", "cp1251")
]


def lines(data, language=""):
    read = list(read_lines(saved("text", data), language))
    assert not any({"\n", "\r", "\0"} & set(line) for line in read)
    "".join(read).encode()


def tokens(data):
    text = data.decode(errors="ignore")
    for split in (False, True):
        found = tokenize(text, split_hyphens=split)
        assert all(token.text == text[token.start : token.end] != "" for token in found)
        assert all(a.end <= b.start for a, b in pairwise(found))
        assert not any(character.isspace() for token in found for character in token.text)
        kept = "".join(token.text for token in found)
        assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


def conll(data):
    for sentence in read_conll(saved("text", data), tagged=False):
        assert len(sentence.words) == len(sentence.tags) == len(sentence.lines) > 0
        assert all(word and word == word.strip() for word in sentence.words)


def corpus(data):
    for words, mentions in read_corpus(saved("text", data)):
        assert all(0 <= start < end <= len(words) and source for start, end, source in mentions)
        assert all(a.end <= b.start for a, b in pairwise(mentions))


TARGETS = [
    (lines, ENCODED),
    (lambda data: lines(data, "ru"), ENCODED),
    (tokens, [TEXT]),
    (conll, [CONLL]),
    (corpus, [CONLL]),
]

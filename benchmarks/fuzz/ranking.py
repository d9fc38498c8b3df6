"""What the ranking reads: posts in each format, and the tables of words, pairs and judgements."""

import json

from scratch import saved

from sabor.text.rank import sheets
from sabor.text.rank.agreement import preferences
from sabor.text.rank.baseline import press_counts
from sabor.text.rank.posts import Post
from sabor.text.rank.reading import TagSet, read_posts
from sabor.text.rank.usage import count_usage

CONLL = "Un\tSPA\nlook\teng\n,\tN\nnuevo\tSPA\n\n1 so ENG\n2 cool ENG\n"
TEXT = "Un look nuevo, @ana 😀\n\nI don't know\n"
RECORDS = [
    [
        {"author": 1, "tokens": ["un", "look"], "tags": ["SPA", "ENG"], "phrases": ["SPA", "SPA"]},
        {"User": {"id": "ñ"}, "text": "so cool 😀", "lid": ["eng", "eng", 0]},
    ],
    [{"user_id": "a", "text": "Un look 😀"}, {"words": ["don't", " "], "tags": None}],
]
JSON_LINES = ["\n".join(map(json.dumps, records)) for records in RECORDS]
PAIRS = "WORD\tTranslation\tTRANSLITERATION\nlook\taspecto, estilo\tluk\n# a\nbig data\tdatos\t\n"
COUNTS = 'Título\nWord;F_WORD;F translation\nlook;3;"12,00"\nlike;0;0\n'
VOTES = ["WORD,CHOICE,AGE\nlook,word,29\nlike,Neither,?\n", "word|LPF|group\nlook|−3|A\nso|+2|\n"]


def posts(name):
    def tag(untagged):
        return (Post(post.words, "F" * len(post.words), post.author) for post in untagged)

    def run(data):
        read = list(read_posts(saved(name, data), TagSet("SPA", "ENG"), tag))
        assert all(len(post.words) == len(post.languages) > 0 for post in read)
        usage = count_usage(read)
        assert all(word.encode() for word in usage.words)
        assert all(0 < score <= 1 for score in usage.score().round(9))

    return run


def pairs(data):
    read = sheets.read_pairs(saved("table", data))
    assert all(word and all(pair) for word, pair in read.items())
    assert press_counts(read, TEXT.splitlines()).keys() == read.keys()


def counts(data):
    read = sheets.read_press_counts(saved("table", data))
    assert all(word and min(pair) >= 0 for word, pair in read.items())


TARGETS = [
    (posts("posts.txt"), [CONLL, TEXT, *JSON_LINES]),
    (posts("posts.conll"), [CONLL]),
    *[(posts("posts.jsonl"), JSON_LINES)] * 2,
    (pairs, [PAIRS]),
    (counts, [COUNTS]),
    (lambda data: preferences(sheets.read_votes(saved("table", data))), VOTES),
    (lambda data: sheets.read_words(saved("words", data)), [TEXT]),
]

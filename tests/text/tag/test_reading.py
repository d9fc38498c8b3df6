import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sabor.errors import SaborError
from sabor.text.conll import read_conll
from sabor.text.lines import MAX_LINE, read_lines
from sabor.text.tag.corpus import read_corpus
from sabor.text.tokens import tokenize


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "input"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("¿Un 'e-book' por 2,5 €?", "¿ Un ' e-book ' por 2,5 € ?"),
        ("l'email dell'app", "l' email dell' app"),
        ("selfie'yi women's", "selfie 'yi women 's"),
        ("(https://example.org/a?b=1). #tag @ana", "( https://example.org/a?b=1 ) . #tag @ana"),
        ("EE.UU. y el fin.Otra vez...", "EE.UU . y el fin . Otra vez ..."),
        ("新しいappを", "新しい app を"),
        ("हिंदी में app", "हिंदी में app"),
    ],
)
def test_tokens(text, tokens):
    assert [token.text for token in tokenize(text)] == tokens.split()


def test_hyphens_can_part_words():
    assert [t.text for t in tokenize("spin-off", split_hyphens=True)] == ["spin", "-", "off"]


@given(st.text(), st.booleans())
def test_tokens_keep_their_places_and_lose_no_letter(text, split):
    tokens, done = tokenize(text, split_hyphens=split), 0
    for token in tokens:
        assert done <= token.start < token.end and text[token.start : token.end] == token.text
        done = token.end
    kept = "".join(token.text for token in tokens)
    assert list(filter(str.isalpha, kept)) == list(filter(str.isalpha, text))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_as_it_is_saved(file, encoding, end):
    lines = ["El niño pidió un ‘smartphone’", "", "¿Cuánto costará?"]
    assert list(read_lines(file(end.join(lines).encode(encoding)))) == lines


@pytest.mark.parametrize(
    ("language", "encoding", "line"),
    [("pl", "cp1250", "Zażółć gęślą jaźń"), ("ru", "cp1251", "Её новый deadline уже близко")],
)
def test_the_code_page_follows_the_language(file, language, encoding, line):
    assert list(read_lines(file(line.encode(encoding)), language)) == [line]


def test_only_line_ends_end_a_line(file):
    assert list(read_lines(file("a\x0cb\u2028c\x85d\n"))) == ["a\x0cb\u2028c\x85d"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("añó\nmás\n".encode() + b"ni\xf1o\n", "line 3: not valid utf-8"),
        (b"PK\x03\x04\x14\x00\x00\x00", "not plain text"),
        (b"ok\n" + b"x" * (MAX_LINE + 1), "line 2: longer than 1,000,000 characters"),
    ],
    ids=["stray byte", "zip", "long line"],
)
def test_what_is_no_text_is_refused(file, content, message):
    with pytest.raises(SaborError, match=message):
        list(read_lines(file(content)))


@pytest.mark.parametrize(
    "content",
    [
        '#\tO\n"app\tB-ENG\n\nfin\tO\n',
        '# O\r\n"app  B-ENG \r\n\xa0 O\r\n\r\n \r\n\r\nfin O',
        '-DOCSTART- -X- O\n\n# SYM O\n"app NOUN B-ENG\n\nfin NOUN O\n',
        '#\t\tO\t\n"app\tB-ENG\t\n\t\t\nfin\tO\n',
        '# newdoc\n# text = a\n1-2\tx\t_\n1\t#\tO\n2\t"app\tB-ENG\n\n# a comment\n1\tfin\tO\n',
    ],
)
def test_conll_dialects(file, content):
    sentences = [(s.words, s.tags) for s in read_conll(file(content))]
    assert sentences == [(["#", '"app'], ["O", "B-ENG"]), (["fin"], ["O"])]


def test_conll_needs_tags_only_on_request(file):
    path = file("un\tO\n\nuna\napp\n")
    assert [s.lines for s in read_conll(path, tagged=False)] == [[1], [3, 4]]
    with pytest.raises(SaborError, match="line 3: no tag after 'una'"):
        list(read_conll(path))


def test_an_endless_sentence_is_refused(file):
    with pytest.raises(SaborError, match="put a blank line between sentences"):
        list(read_conll(file(("a" * 1000 + "\tO\n") * 1000)))


@pytest.mark.parametrize(
    "tags", ["O B-ENG I-ENG B-ENG", "o I-en I-en B-en", "O B_English E_English S_English"]
)
def test_tag_schemes(file, tags):
    rows = zip(["el", "big", "data", "spin-off"], tags.split(), strict=True)
    [example] = read_corpus(file("\n".join(map("\t".join, rows))))
    assert example.tokens == ("el", "big", "data", "spin", "-", "off")
    assert example.mentions == ((1, 3, "English"), (3, 6, "English"))


def test_other_tags_are_refused(file):
    with pytest.raises(SaborError, match="line 2: 'SPA' is no BIO tag"):
        read_corpus(file("app\tB-ENG\nnueva\tSPA\n"))


def test_combining_accents_stay_in_their_word():
    word = unicodedata.normalize("NFD", "première")
    assert [token.text for token in tokenize(f"la {word}")] == ["la", word]

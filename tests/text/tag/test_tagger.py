import gzip
import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

from sabor.errors import SaborError
from sabor.text.tag import Tagger, corpus_free_tagger, get_tagger, saved_tagger, train_tagger
from sabor.text.tag.corpus import Example, Mention, read_corpus
from sabor.text.tag.model import corpus_free_model, load_model, save_model, to_json
from sabor.text.tag.training import train


def marked(tagger, text):
    return [(span.text, span.source_language) for span in tagger.tag(text)]


@pytest.fixture(scope="module")
def spanish():
    return corpus_free_tagger("Spanish")


@pytest.fixture(scope="module")
def trained(corpus):
    return train_tagger(corpus, "es")


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        ("es-MX", "Las 'fake news' llegan al prime time", ["fake news", "prime time"]),
        ("es", "El director del hospital habla con George Washington en Wall Street", []),
        ("it", "Il governo proroga lo smart working nelle scuole", ["smart working"]),
        ("French", "Elle se lance dans l'outsourcing à Paris", ["outsourcing"]),
        ("fr", "Le chat mange du pain dans un coin, car il a une chance", []),
        ("de", "Die Firma in London will mehr Feedback von ihren Kunden", ["Feedback"]),
        ("de", "Die Hand war warm, und bald kam der Winter mit Wind", []),
        ("rus", "Для Apple это был настоящий team building", ["team building"]),
    ],
)
def test_without_a_corpus(language, text, found):
    assert marked(corpus_free_tagger(language), text) == [(words, "English") for words in found]


def test_an_ellipsis_ends_a_sentence_as_three_full_stops_do(spanish, stored):
    text = "Nadie lo esperaba{} Streaming y más streaming para todos"
    for model in (spanish.model, load_model(stored), load_model(stored.with_stem("tagger-2"))):
        tagger = Tagger(model, threshold=0.001)
        one, three = ([span[2:] for span in tagger.tag(text.format(end))] for end in ("…", "..."))
        assert one == three != []


def test_english_text_is_searched_for_french():
    found = marked(get_tagger("en"), "She handled it with great savoir faire")
    assert found == [("savoir faire", "French")]


def test_the_shipped_model_holds_no_words():
    model = corpus_free_model()
    assert not (model.memory or model.frequencies or model.lexical)
    assert len(model.crf.weights) < 50


def test_offsets_count_characters_as_given(spanish):
    text = unicodedata.normalize("NFD", "😀 ¿Qué\tpasó con el  crowd\u00adfunding?")
    [span] = spanish.tag(text)
    assert (span.start, span.end) == (text.index("crowd"), len(text) - 1)


PIECES = [*"'\"-«».,: \n", "el ", "streaming", " big data", " de la ", "Google", "İ", "ß", "e-"]


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), max_size=4))
def test_spans_are_exact_and_apart(trained, texts):
    for text, spans in trained.tag_all(texts):
        done = 0
        for start, end, words, _, probability in spans:
            assert done <= start < end and text[start:end] == words == words.strip("- '")
            assert trained.threshold <= probability <= 1
            done = end


def test_lines_are_read_only_as_they_are_needed(spanish):
    lines = iter(["Un titular sobre el streaming"] * 100_000)
    next(spanish.tag_all(lines))
    assert len(list(lines)) > 99_000


def test_a_corpus_teaches_sources_phrases_and_new_words(trained):
    assert marked(trained, "Los vecinos prefieren el hygge al fast food y al know-how") == [
        ("hygge", "Other"),
        ("fast food", "English"),
        ("know-how", "English"),
    ]
    assert marked(trained, "El greenwashing llega al Washington Post") == [
        ("greenwashing", "English")
    ]


@pytest.mark.parametrize("threads", [1, 3])
def test_any_threads_train_alike_and_saving_loses_nothing(trained, corpus, tmp_path, threads):
    with threadpool_limits(threads):
        save_model(train_tagger(corpus, "es").model, tmp_path / "saved")
    assert to_json(load_model(tmp_path / "saved")) == to_json(trained.model)


@pytest.mark.parametrize("word", ["e-commerce", "e-book", "e - book", "e-scooter", "start-up"])
def test_a_hyphenated_borrowing_is_marked_whole(trained, spanish, word):
    for tagger in (trained, spanish):
        assert marked(tagger, f"La empresa apuesta por el '{word}' este año") == [(word, "English")]


def test_a_native_word_before_a_hyphen_is_left_out(trained):
    assert marked(trained, "Llega la campaña anti-bullying") == [("bullying", "English")]


def test_ctrl_c_stops_the_training(corpus, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sklearn.neural_network.MLPClassifier._backprop", interrupt)
    with pytest.raises(KeyboardInterrupt):
        train_tagger(corpus, "es")


def test_a_language_that_wordfreq_lacks(corpus, tmp_path):
    with pytest.raises(SaborError, match="no word frequencies for 'Basque'"):
        get_tagger("eu")
    save_model(train_tagger(corpus, "eu").model, tmp_path / "saved")
    found = marked(saved_tagger(tmp_path / "saved", "Basque"), "El streaming llega a la sierra")
    assert found == [("streaming", "English")]


def test_too_small_a_corpus_is_refused(corpus):
    with pytest.raises(SaborError, match="marks 5 borrowings, and training needs 20"):
        train(read_corpus(corpus)[:5] * 10, "es", "en")


def test_a_corpus_without_sentences_is_refused():
    whole = Example(
        ("el", "streaming") * 30, tuple(Mention(n, n + 1, "English") for n in range(30))
    )
    with pytest.raises(SaborError, match="too few sentences"):
        train([whole], "es", "en")


def test_format_1_gives_the_tags_it_gave_also_once_saved_again(stored, tmp_path):
    save_model(load_model(stored), tmp_path / "again")
    texts = [
        "El umami y el big data llegan a Google",
        "Un e-book sobre el 'greenwashing' y el know-how",
    ]
    for path in (stored, tmp_path / "again"):
        tagger = Tagger(load_model(path), threshold=0.05)
        assert [span[2:] for _, spans in tagger.tag_all(texts) for span in spans] == [
            ("umami", "Other", 0.996),
            ("big data", "English", 0.965),
            ("book", "English", 0.597),
            ("greenwashing", "English", 0.989),
            ("know-how", "English", 0.555),
        ]


def test_format_2_opens(stored):
    tagger = saved_tagger(stored.with_name("tagger-2.tagger"))
    found = marked(tagger, "El umami y el big data llegan a Google")
    assert found == [("umami", "Other"), ("big data", "English")]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "saved by a newer sabor"),
        ({"judge": {"columns": ["unheard of"]}}, "saved by a newer sabor"),
        ({"format": "other"}, "damaged"),
        ({"sources": []}, "damaged"),
        ({"sources": ["a\tb", "c"]}, "damaged"),
        ({"memory": {"alone app": -1}}, "damaged"),
        ({"crf": {"weights": {}, "transitions": [[float("nan")] * 5] * 5}}, "damaged"),
        ({"judge": None}, "damaged"),
        ({"donor": "xx"}, "needs word frequencies for 'xx'"),
    ],
)
def test_an_altered_file_is_refused_by_name(stored, tmp_path, change, message):
    content = json.loads(gzip.decompress(stored.read_bytes())) | change
    (path := tmp_path / "mine").write_bytes(gzip.compress(json.dumps(content).encode()))
    with pytest.raises(SaborError, match=f"mine: .*{message}"):
        saved_tagger(path)


def test_a_cut_or_flipped_file_is_refused(stored, tmp_path):
    whole = stored.read_bytes()
    for at in (0, 20, len(whole) // 2, len(whole) - 6):
        for content in (whole[:at], whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]):
            (path := tmp_path / "mine").write_bytes(content)
            with pytest.raises(SaborError, match="mine: damaged"):
                load_model(path)

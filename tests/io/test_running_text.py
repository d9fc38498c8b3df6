import pytest

from sabor.errors import SaborError
from sabor.io import read_wordlist

STORY = (
    "Kawallu ch'aki pampapi. Pedro kawallu rikun, 'waka' nin!\r\n\r\n"
    "Waka 12 kan; www.example.org/waka qhaway.\n"
)


def test_a_text_is_its_distinct_words(save):
    wordlist = read_wordlist(save(STORY, "story.txt"), needs=["TOKENS"], language="Quechua")
    assert [(form.form, form.cells["COUNT"], form.line) for form in wordlist] == [
        *(("kawallu", "2", 1), ("ch'aki", "1", 1), ("pampapi", "1", 1), ("Pedro", "1", 1)),
        *(
            ("rikun", "1", 1),
            ("waka", "2", 1),
            ("nin", "1", 1),
            ("kan", "1", 3),
            ("qhaway", "1", 3),
        ),
    ]
    first = wordlist.forms[0]
    assert (first.language, first.concept, first.sounds[:3]) == ("Quechua", "", ("k", "a", "w"))
    assert first.cells["CONTEXT"] == "Kawallu ch'aki pampapi. | Pedro kawallu rikun, 'waka' nin!"


def test_a_long_sentence_is_cut_around_the_word(save):
    wordlist = read_wordlist(save("uma " * 200 + "waka" + " nina" * 200, "a.txt"))
    context = wordlist.forms[1].cells["CONTEXT"]
    assert context.startswith("… uma") and context.endswith("nina …") and " waka " in context
    assert len(context) < 300


@pytest.mark.parametrize(
    "text", ["waka\numa\n", "Word\nwaka\numa\n", "Gloss,Word\ncow,waka\nwater,uma\n", "waka, uma"]
)
def test_lists_in_a_txt_file(save, text):
    assert [form.form for form in read_wordlist(save(text, "a.txt"))] == ["waka", "uma"]


def test_prose_about_words_is_no_header(save):
    text = "The meaning of this word, he said\nis a form of life, I think\n"
    assert len(read_wordlist(save(text, "a.txt"))) == 13


def test_only_a_single_language_does_without_meanings(read):
    wordlist = read("Word | Gloss\nwaka | cow\numa | \n")
    assert [form.concept for form in wordlist] == ["cow", ""]
    assert "line 3: no meaning given" in wordlist.notices
    with pytest.raises(SaborError, match="a column CONCEPT"):
        read("Language | Word\nAymara | waka\nQuechua | waka\n")

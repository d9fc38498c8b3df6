import re
import unicodedata

import pytest
import segments
from hypothesis import given
from hypothesis import strategies as st

from sabor.errors import SaborError
from sabor.sounds.profile import Profile
from sabor.sounds.rules import Rule
from sabor.sounds.segments import clean, letters, segment_ipa, unknown_symbols
from sabor.sounds.spelling import Setting, is_ipa, transcribe


@pytest.mark.parametrize(
    ("tokens", "sounds"),
    [
        ("+ a _ b # - c", "a b c"),
        ("ˈa ˌ b . 'a", "a b a"),
        ("a⁵⁵ ²¹ 33 ˥˩ é ò ū ǎ", "a e o u a"),
        ("ʦ t͡s t͜s ʧ č ɡ a: a : k ʰ", "ts ts ts tʃ tʃ g aː aː kʰ"),
        ("k’ k' ’ ᵐb ⁿb", "kʼ kʼ ʔ ⁿb ⁿb"),
        ("ai aːi̯ ã ɨ̃ː kp tʃʷʰ ç n̥ ǃ", "ai aːi̯ ã ɨ̃ː kp tʃʷʰ ç n̥ ǃ"),
        ("ll/ʎ h/ a.i kan ͡a", "ʎ a i k a n a"),
        ("th/t.á/a k.á/a h/.u", "t a k a u"),
        ("a § ? b%", "a b"),
    ],
)
def test_clean(tokens, sounds):
    assert clean(tokens.split()) == tuple(sounds.split())


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("ˈtʃaː.ka-ⁿda", "tʃ aː k a + ⁿd a"),
        ("/kʷʼaⁿda ai̯/", "kʷʼ a ⁿd a _ ai̯"),
        ("ka'baʎo sa' t'a'a", "k a b a ʎ o _ s a ʔ _ tʼ a ʔ a"),
        ("k͡pãi⁵⁵t.sa", "k͡p ã i ⁵⁵ t s a"),
    ],
)
def test_segment_ipa(text, tokens):
    assert segment_ipa(text) == tuple(tokens.split())


CONSONANTS = st.sampled_from(["p", "tʃ", "tsʼ", "kʷʰ", "ⁿd", "ʔ", "ʎ", "n̥", "sː", "ç", "ˀm", "dʒ"])
VOWELS = st.sampled_from(["a", "iː", "ɨ̃", "õ", "ai̯", "ə"])


@given(st.lists(st.tuples(CONSONANTS, VOWELS), min_size=1), st.sampled_from(["NFC", "NFD"]))
def test_unsegmented_ipa_has_the_sounds_of_segmented(syllables, form):
    sounds = tuple(sound for syllable in syllables for sound in syllable)
    assert clean(segment_ipa(unicodedata.normalize(form, "".join(sounds)))) == sounds
    assert clean(sounds) == sounds


def test_unknown_symbols():
    assert [unknown_symbols(token) for token in ("a§", "¤", "+", "⁵⁵", "ˈa", "ː")] == [
        *("§", "¤", "", "", "", "")
    ]


def test_letters():
    assert letters("Ñá’-ɨ̃ x") == ("ñ", "á", "’", "-", "ɨ̃", "_", "x")


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("ʎabe kasa xabon tʃiko", True),
        ("wɨta kaja mɨna", True),
        ("llave casa jabón chico", False),
        ("chɨta yaka mɨna", False),
        ("лошадь корова", False),
        ("βάρκα θάλασσα χέρι", False),
        ("waka uma nina", None),
    ],
)
def test_ipa_or_spelling(words, verdict):
    assert is_ipa(words.split()) is verdict


def spoken(read, language, cells, gloss="KEY", **options):
    rows = [
        ["DOCULECT", "CONCEPT", "FORM"],
        *([language, gloss, cell] for cell in cells.split(",")),
    ]
    return ",".join(" ".join(form.sounds) for form in read(rows, **options))


@pytest.mark.parametrize(
    ("language", "gloss", "written", "sounds"),
    [
        ("Español", "KEY", "Cereza,=hijo,queso", "s e ɾ e s a,i x o,k e s o"),
        ("European Spanish", "KEY", "caza", "k a θ a"),
        ("Quechua", "KEY", "ch’aki,qhapaq,llaqta", "tʃʼ a k i,qʰ a p a q,ʎ a q t a"),
        ("Guarani", "KEY", "ka'a,yvy,che", "k a ʔ a,ɨ v ɨ,ʃ e"),
        ("Hawaiian", "KEY", "ʻāina,wīwī", "ʔ aː i n a,w iː w iː"),
        ("Unheard", "llave", "jacha,quiya,huaxa", "x a tʃ a,k i j a,w a ʃ a"),
        ("Unheard", "chave", "jacha,nhaya", "ʒ a ʃ a,ɲ a j a"),
        ("Unheard", "key", "jacha,nyaaya", "dʒ a tʃ a,ɲ aː j a"),
        ("Unheard", "key", "jaca,šuja", "j a ts a,ʃ u j a"),
        ("Unheard", "key", "чай,юрта", "tʃ a j,j u r t a"),
        ("Russian", "key", "chay,shuba", "tʃ a j,ʃ u b a"),
        ("Tagalog", "key", "langit,mangga,yelo", "l a ŋ i t,m a ŋ g a,j e l o"),
        ("Tagalog", "llave", "ngipin,ilong", "ŋ i p i n,i l o ŋ"),
        ("Unheard", "key", "yanga,ng'ombe", "j a n g a,ŋ o m b e"),
        ("Arabic", "llave", "khubz,thawb,jamal", "x u b z,θ a w b,dʒ a m a l"),
        ("Unheard", "key", "ʿayn,raʾs,ṣabāḥ", "ʕ a j n,r a ʔ s,sˤ a b aː ħ"),
    ],
)
def test_spelling(read, language, gloss, written, sounds):
    assert spoken(read, language, written, gloss) == sounds


@pytest.mark.parametrize("column", ["FORM", "IPA"])
def test_a_question_mark_is_a_glottal_stop_where_a_language_has_it_between_letters(read, column):
    cells = [("Hawaiian", "i?a"), ("Hawaiian", "?ai"), ("Hawaiian", "wai ?"), ("Maori", "ika?")]
    wordlist = read([["DOCULECT", column, "CONCEPT"], *([*row, "FISH"] for row in cells)])
    assert ["".join(form.sounds) for form in wordlist] == ["iʔa", "ʔai", "wai", "ika"]
    assert wordlist.forms[0].form == "i?a"
    assert sum(n.startswith('lines 2 and 3: "?" was read as') for n in wordlist.notices) == 1


def test_each_language_is_judged_on_its_own_and_the_guess_is_stated(read):
    wordlist = read("Concept | Spanish | Unheard\nKEY | vaca | jaʃe\n")
    assert [form.sounds for form in wordlist] == [tuple("baka"), tuple("jaʃe")]
    assert wordlist.notices[1].startswith("Spanish: segmented by guess")


@pytest.mark.parametrize(
    ("language", "written", "tokens"),
    [
        # Where a voice would spell out, turn to English, or say a tone as a vowel
        ("French", "y,football,pain", "i,f u t b o l,p ɛ̃"),
        ("Russian", "с,в,я", "s,v,j a"),
        ("Polish", "w,z", "v,z"),
        ("Urdu", "الله,پانی", "a l l aː h,p aː n i"),
        ("Kyrgyz", "чач,жол", "tʃ a tʃ,dʒ o l"),
        ("Swahili", "ng'ombe", "ŋ o m b e"),
        ("Mandarin", "茶,熊,电话", "ʈʂʰ a ³⁵,ɕ j ʊ ŋ ³⁵,t j ɛ n ⁵¹ x w a ⁵¹"),
        ("Mandarin", "diànhuà,ma3", "t j ɛ n ⁵¹ x w a ⁵¹,m a ²¹⁴"),
        ("Cantonese", "八", "p aː t ³³"),
        ("Vietnamese", "cá,người,đệ", "k aː ³⁵,ŋ ɨ ə j ²¹,ɗ e ²¹²"),
        ("Japanese", "タクシー,がっこう,食べる", "t a k u ɕ iː,g a kː oː,t a b e ɾ u"),
        # The general reading of each script
        ("Unheard", "น้ำ,ไก่,โรงเรียน", "n a m ⁴⁵,k a j ²¹,r oː ŋ ³³ r i a n ³³"),
        ("Unheard", "ໄກ່,ເມືອງ", "k a j ³³,m ɯ a ŋ ³⁵"),
        ("Unheard", "ទឹក,ដី,ពីរ", "t ɨ k,ɗ ə j,p iː"),
        ("Unheard", "မီး,ကြက်", "m i ⁵⁵,tɕ ɛ ʔ"),
        ("Unheard", "དམར,ཆུ", "d m a r,tɕʰ u"),
        ("Unheard", "किताब,कमरा,समझना", "k i t aː b,k ə m r aː,s ə m ə dʒʱ n aː"),
        ("Unheard", "పుస్తకం", "p u s t a k a m"),
        ("Unheard", "কলম", "k ɔ l ɔ m"),
        ("Unheard", "ስኳር,ቡና", "s ɨ kʷ a r,b u n a"),
        ("Unheard", "한국어,설날,바다", "h a n g u g ʌ,s ʌ l l a l,p a d a"),
        ("Unheard", "كِتَاب,سُكَّر,ﻛﺘﺎﺏ", "k i t aː b,s u kː a r,k ə t aː b"),
        ("Hebrew", "סֵפֶר,שָׁלוֹם,ספר", "s e f e r,ʃ a l o m,s ə f ə r"),
        ("Unheard", "ժամ,ոսկի", "ʒ a m,v o s k i"),
        ("Unheard", "წყალი", "tsʼ qʼ a l i"),
        ("Unheard", "ουρανός,αυτός", "u r a n o s,a f t o s"),
        ("Unheard", "лъим,цӏа,тIехь", "ɬ i m,tsʼ a,tʼ e x"),
        ("Sakha", "дьыл,үүт,саҥа", "dʒ ɯ l,yː t,s a ŋ a"),
        ("Unheard", "ꦗꦠꦶ,ᏣᎳᎩ", "dʒ a t i,ts a l a g i"),
        ("Unheard", "c\u043e\u043b\u044c,m\u0430ta", "s o lʲ,m a t a"),  # mixed look-alikes
        # Traditions of Latin letters
        ("Unheard", "kitaáb,kitaab,dáa", "k i t áː b,k i t aː b,d áː"),
        ("Gurindji", "warlu,ngarrka,nyila,jiya", "w a ɭ u,ŋ a r k a,ɲ i l a,c i j a"),
        ("Zulu", "iqanda,hlala", "i ǃ a n d a,ɬ a l a"),
        ("Yoruba", "ṣọ,gba", "ʃ ɔ,g͡b a"),
        ("Kildin Saami", "čāʒ,ńe̮l", "tʃ aː dz,ɲ ɤ l"),
        ("Sakha", "ïy,čay", "ɯ j,tʃ a j"),
        ("Unheard", "ƛaˑča,cuyaʔ", "tɬ aː tʃ a,ts u j a ʔ"),
        ("Unheard", "maNo,tS3k,a8", "m a ŋ o,tʃ ə k,a θ"),
        ("Unheard", "yaʃɔ,kɔyaʒ", "j a ʃ ɔ,k ɔ j a ʒ"),
    ],
)
def test_scripts_and_traditions(read, language, written, tokens):
    rows = [["DOCULECT", "CONCEPT", "FORM"], *([language, "KEY", w] for w in written.split(","))]
    assert ",".join(" ".join(form.tokens) for form in read(rows)) == tokens


def test_the_family_that_the_user_gives_picks_the_tradition(read):
    words = read("Language | Family | Concept | Form\nUnheard | Pama-Nyungan | FIRE | warlu\n")
    assert words.forms[0].sounds == ("w", "a", "ɭ", "u")


def test_the_place_of_a_language_picks_the_tradition(read, mirror):
    assert spoken(read, "Tiwi", "yartipi") == "j a ʈ i p i"
    assert spoken(read, "Chechen", "гӏала") == "ʁ a l a"


def test_what_a_script_leaves_out_is_said(read):
    words = read("Language | Concept | Form\nHebrew | BOOK | ספר\n")
    assert "ə stands in for them" in words.notices[-1]


def test_a_word_that_cannot_be_read_costs_only_itself(read):
    rows = [["Korean", "WATER", word] for word in ("물", *"水火山木金土日月人口手足", "§§")]
    words = read([["DOCULECT", "CONCEPT", "FORM"], *rows])
    assert [form.sounds for form in words] == [tuple("mul")]
    assert re.fullmatch(r"lines 3, 4, .* more: skipped: cannot be read.*", words.notices[-1])


def test_a_language_whose_voice_is_missing(read):
    assert spoken(read, "Faroese", "jól,upp") == "j oː l,u p p"


@given(st.text(max_size=12))
def test_any_text_is_read_or_passed_over(word):
    (tokens,) = transcribe([word], [word], Setting())[1]
    assert all(token and " " not in token for token in tokens)


PROFILE = "Grapheme | IPA\na | a\naa | aː\nx | k s\n^x | ʃ\nh | NULL\n# | ʔ\n"


def test_profile(read, save):
    assert spoken(read, "Unheard", "Xaaxha#", profile=save(PROFILE, "p.tsv")) == "ʃ aː k s a ʔ"


@pytest.mark.parametrize("above", ["Graphemes, 2024\r\n\r\n", 'Author: | "A\nLetter | Sound\n'])
def test_a_profile_under_a_title(read, save, above):
    profile = save(above + PROFILE.replace(" | ", ";"), "p.csv")
    assert spoken(read, "Unheard", "Xaaxha#", profile=profile) == "ʃ aː k s a ʔ"


def test_a_profile_with_only_a_header(read, save):
    with pytest.raises(SaborError, match="lists no grapheme"):
        spoken(read, "Unheard", "xa", profile=save("Grapheme | IPA\n", "p.tsv"))


def test_profiles_go_to_the_languages_that_they_are_for(read, save, tmp_path):
    (tmp_path / "profiles").mkdir()
    text = "Concept | Spanish | Un heard\nKEY | vaca | xax\n"
    save(PROFILE, "profiles/unheard.tsv")
    for profile in (save(PROFILE, "any.tsv"), save(PROFILE, "Unheard.tsv"), tmp_path / "profiles"):
        assert [form.sounds for form in read(text, profile=profile)] == [
            *(tuple("baka"), tuple("ʃaks"))
        ]


CONTEXTS = """\
Left | Grapheme | Right | Class | IPA
 | g |  |  | g
 | g | Front |  | x
^ | r |  |  | r
 | r |  |  | ɾ
 | e |  | Front | e
[^g] | a | $ |  | ə
 | a |  |  | a
"""


def test_a_profile_with_contexts(read, save):
    profile = save(CONTEXTS, "p.tsv")
    assert spoken(read, "Unheard", "gera,rega", profile=profile) == "x e ɾ ə,r e g a"


def test_a_context_that_is_no_expression_is_refused_with_its_line(read, save):
    with pytest.raises(SaborError, match=r"line 3: Left and Right .*\[ei"):
        spoken(read, "Unheard", "ge", profile=save(CONTEXTS.replace("Front", "[ei", 1), "p.tsv"))


def test_a_profile_with_lines_for_each_language(read, save):
    profile = save("Language_ID | Grapheme | IPA\nUno | x | ʃ\nDue | x | k s\n | a | a\n", "p.tsv")
    words = read("Concept | Uno | Due\nKEY | xa | xa\n", profile=profile)
    assert [form.sounds for form in words] == [tuple("ʃa"), tuple("ksa")]


def test_what_a_profile_lacks_is_named(read, save):
    wordlist = read("Concept | Unheard\nKEY | xamo\n", profile=save(PROFILE, "p.tsv"))
    assert wordlist.notices[-1] == "line 2: read as IPA, since the profile lacks it: m o"


def test_a_file_that_is_no_profile(read, save):
    with pytest.raises(SaborError, match=r"p\.tsv, line 1: .* Grapheme and IPA"):
        read("Concept | Unheard\nKEY | xa\n", profile=save("a | b\nc | d\n", "p.tsv"))


RULES = {"a": "a", "aa": "aː", "c": "k", "ch": "tʃ", "chh": "tʃʰ", "h": "h", "ha": "x a"}


@given(st.text("ach", min_size=1, max_size=10))
def test_profile_cuts_as_the_segments_package_does(word):
    theirs = segments.Profile(*({"Grapheme": g, "IPA": ipa} for g, ipa in RULES.items()))
    ours = Profile(Rule(*rule) for rule in RULES.items())
    assert " ".join(ours(word)) == segments.Tokenizer(theirs)(word, column="IPA")

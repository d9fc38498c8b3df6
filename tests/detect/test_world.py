"""Donors from everywhere, relatives and direction. The short lists are model-written."""

from collections import Counter
from dataclasses import replace

import pytest

from sabor.detect import build_detector, evidence
from sabor.evaluation.folds import without_labels
from sabor.io import read_wordlist
from sabor.prediction import Finding
from sabor.wordlist import Wordlist

pytestmark = pytest.mark.usefixtures("dictionaries")


@pytest.fixture
def loans(detect, tmp_path):
    """The rows by form, from a language and pairs of a meaning and a word."""

    def run(language, words, *flags, column="Word"):
        rows = [f"{language},{pair.replace(':', ',')}" for pair in words.split("; ")]
        (tmp_path / "list.csv").write_text(
            "\n".join([f"Language,Meaning,{column}", *rows]), "utf-8"
        )
        return {form: row for (_, form), row in detect("list.csv", *flags)[0].items()}

    return run


def detected(rows):
    return [form for form, row in rows.items() if row["DETECTED"] == "1"]


def judged(wordlist, *donors):
    hidden = without_labels(wordlist)
    return list(zip(wordlist, build_detector(hidden, donors).predict(hidden), strict=True))


def test_hindi_loans(loans):
    words = (
        "book:kitaːb; room:kamraː; water:paːniː; shop:dukaːn; paper:kaːgaz; dog:ʃeta; stone:diri"
    )
    rows = loans("Alpha", words, "--donor", "Hindi", column="IPA")
    assert len(detected(rows)) == 5
    assert rows["kitaːb"]["SOURCE_FORM"] in ("किताब", "کتاب")
    assert rows["kitaːb"]["SOURCE_ROMANISED"] == "kitāb"


def test_words_in_kana(loans):
    flags = "--donor", "English", "--donor", "Portuguese"
    rows = loans("Japanese", "taxi:タクシー; hotel:ホテル; bus:バス; bread:パン", *flags)
    assert [row["SOURCE_FORM"] for row in rows.values()] == ["taxi", "hotel", "bus", "pão"]


def test_words_identical_to_the_donors(loans):
    words = "cup:cangkir; deer:rusa; angel:malaikat; tradition:adat; flower:bunga"
    assert len(detected(loans("Kalamang", words, "--donor", "Indonesian"))) == 5


def test_false_friends_are_no_loans(loans):
    assert detected(loans("Tagalog", "five:lima; eye:mata; soap:sabon", "--donor", "Spanish")) == [
        "sabon"
    ]


def test_a_word_of_the_family_is_not_blamed_on_the_named_donor(loans):
    words = "foot:paːdamu; sun:suːrja; seed:biːdʒa; eye:kannu"
    assert not detected(loans("Telugu", words, "--donor", "Arabic", column="IPA"))


def test_a_loose_match_among_a_handful_of_words_is_no_loan(loans):
    words = "road:daːɾi; foot:paːdamu; sun:suːrja; seed:biːdʒa"
    assert not detected(loans("Telugu", words, "--donor", "Arabic", column="IPA"))


def test_a_far_language_is_not_named_for_having_the_likest_word(loans):
    rows = loans("Tagalog", "five:lima; eye:mata; soap:sabon")
    assert detected(rows) == ["sabon"]
    assert rows["sabon"]["SOURCE_LANGUAGE"] == "Spanish"


def test_a_lender_is_not_taken_for_the_borrower(wold):
    pair = wold.where(lambda form: form.language in ("Swahili", "Iraqw"))
    donors = Counter((f.language, p.source.language) for f, p in judged(pair) if p.source)
    assert donors["Iraqw", "Swahili"] > 80
    assert donors["Swahili", "Iraqw"] < 3


def test_a_shared_word_may_have_no_direction(wold):
    pairs = judged(wold.where(lambda form: form.language == "Imbabura Quechua"))
    undecided = [found for _, found in pairs if found.finding == Finding.DIRECTION_UNKNOWN]
    assert undecided
    assert all(found.alternative and not found.detected for found in undecided)


def test_an_old_stage_does_not_borrow_from_a_later_language(loans):
    assert not detected(loans("Old Turkic", "fog:tuman; water:suv; fire:ot", "--donor", "Russian"))


def test_swahili_gets_its_donors_and_loans_with_no_source(wold):
    pairs = judged(wold.where(lambda form: form.language == "Swahili"))
    arabic = [found for form, found in pairs if form.label and form.label.donor == "Arabic"]
    assert sum(bool(p.source and "Arabic" in p.source.language) for p in arabic) > 0.6 * len(arabic)
    assert {"Arabic", "English"} <= {p.source.language for _, p in pairs if p.source}
    assert any(p.finding == Finding.SOURCE_UNKNOWN and p.detected for _, p in pairs)
    assert all(p.probability is not None and p.finding and p.reason for _, p in pairs)


@pytest.mark.parametrize("languages", [["Iraqw"], ["Iraqw", "Swahili"]])
def test_a_loan_is_followed_back_through_its_donor(wold, languages):
    pairs = judged(wold.where(lambda form: form.language in languages))
    routes = Counter((p.source.language, p.earlier.language) for _, p in pairs if p.earlier)
    assert routes["Swahili", "Arabic"] > routes.total() / 3 > 3


def test_the_lender_of_the_region_is_named_before_its_sisters(wold):
    pairs = judged(wold.where(lambda form: form.language == "Indonesian"))
    dutch = (p.source for f, p in pairs if f.label and f.label.donor == "Dutch" and p.source)
    named = Counter(source.language for source in dutch)
    assert named["Dutch"] > 3 * (named["German"] + named["English"] + 1)


def test_a_creole_borrows_from_its_lexifier_only_if_that_is_named(wold):
    creole = wold.where(lambda form: form.language == "Seychelles Creole")
    pairs = judged(creole)
    assert not any(p.source and p.source.language == "French" for _, p in pairs)
    # English has many of the same words, and is not to be blamed for them.
    own = [p.detected for f, p in pairs if f.label and not f.label.loan]
    assert sum(own) < 0.05 * len(own)
    assert any(p.detected for _, p in judged(creole, "French"))


@pytest.mark.parametrize("languages", [["Yaqui"], ["Yaqui", "Wichí"]])
def test_a_long_vocabulary_gives_much_the_same_in_samples(wold, languages, monkeypatch):
    def sources():
        return {(f.id, p.source.form) for f, p in judged(words) if p.source}

    words = wold.where(lambda form: form.language in languages)
    whole = sources()
    monkeypatch.setattr(evidence, "_AT_A_TIME", 900)
    sampled = sources()
    assert len(whole & sampled) > 0.8 * len(whole | sampled) > 250


def test_a_named_variety_has_the_dictionary_of_its_language(wold):
    pair = wold.where(lambda form: form.language in ("Imbabura Quechua", "Mapudungun"))
    lent = [
        p for f, p in judged(pair, "Imbabura Quechua") if f.label and f.label.donor == "Quechua"
    ]
    assert sum(p.detected for p in lent) > 10
    assert not any("Quechua was not named" in p.reason for p in lent)


def test_labelling_mostly_loans_does_not_make_loans_of_the_other_words(wold):
    hausa = wold.where(lambda form: form.language == "Hausa" and form.label is not None)
    labelled = {form.id for i, form in enumerate(hausa) if form.label.loan or i % 20 == 0}
    given = Wordlist(tuple(f if f.id in labelled else replace(f, label=None) for f in hausa))
    found = build_detector(given).fit(given).predict(given)
    false = sum(p.detected for p in found if p.id not in labelled)
    assert false < 0.1 * (len(hausa) - len(labelled))


def test_a_family_that_no_catalog_knows_keeps_its_cognates(mirror):
    turkic = read_wordlist(mirror / "lexibank/savelyevturkic/cldf")
    names = turkic.languages[::4]
    villages = (
        replace(
            f,
            language=f"Village {names.index(f.language)}",
            glottocode="",
            family="",
            cognate_set="",
        )
        for f in turkic
        if f.language in names
    )
    pairs = judged(Wordlist(tuple(villages)))
    assert sum(p.finding == Finding.INHERITED for _, p in pairs) > 0.7 * len(pairs)
    assert sum(p.detected for _, p in pairs) < 0.1 * len(pairs)
    assert any("Turkic languages, and so probably inherited" in p.reason for _, p in pairs)


def test_one_word_gets_ranked_sources_with_alignments(sabor):
    status, out, _ = sabor("word", "sabon", "--language", "Tagalog", "--meaning", "soap")
    lines = out.splitlines()
    assert status == 0
    assert any("Spanish jabón" in line or "Malay sabun" in line for line in lines[:16])
    assert lines[3].split() == list("sabon")
    assert "Arabic" in sabor("word", "kitabu")[1]


def test_a_chief_lender_is_found_though_its_words_have_worn_short(wold):
    pairs = judged(wold.where(lambda form: form.language == "White Hmong"))
    chinese = [p for f, p in pairs if f.label and f.label.donor == "Chinese"]
    assert sum(bool(p.source and p.source.language == "Mandarin") for p in chinese) > 25


def test_a_language_does_not_borrow_from_those_that_its_older_stage_lent_to(wold):
    pairs = judged(wold.where(lambda form: form.language == "Mandarin Chinese"))
    donors = {p.source.language for _, p in pairs if p.source}
    assert donors.isdisjoint({"Korean", "Vietnamese", "Zhuang"})


def test_a_basic_word_that_the_whole_family_has_is_inherited(mirror):
    pairs = judged(read_wordlist(mirror / "gold/iecor_asia.tsv"))
    own = [p.detected for f, p in pairs if f.concept == "name" and f.label and not f.label.loan]
    assert len(own) > 15
    assert not any(own)


def test_a_dialect_of_an_ancient_language_borrows_from_no_modern_one(loans):
    words = "government:pravitelstvo; airplane:samoljot; newspaper:gazeta"

    def from_russian(glottocode):
        rows = words.replace(":", f":{glottocode}:")
        return detected(loans("Alpha", rows, "--donor", "Russian", column="Glottocode,IPA"))

    assert from_russian("tsak1248")  # Tsakonian, which is still spoken
    assert not from_russian("atti1240")  # Attic


def test_an_ancestor_does_not_borrow_from_its_descendants(loans):
    words = "meat:maːnsa; sea:samudra; shadow:tʃʰaːjaː; star:taːraː; king:raːdʒaː"

    def from_hindi(glottocode):
        rows = words.replace(":", f":{glottocode}:")
        return detected(loans("Alpha", rows, "--donor", "Hindi", column="Glottocode,IPA"))

    assert from_hindi("sant1410")  # Santali
    assert not from_hindi("vedi1234")  # Vedic


def test_a_word_that_a_world_language_took_from_here_is_no_loan(loans):
    rows = loans("Nahuatl", "tomato:tomatl; coyote:coyotl; cacao:cacahuatl; horse:cahuayo")
    assert set(detected(rows)) <= {"cahuayo"}
    # Elsewhere, the same word has come through Spanish.
    assert detected(loans("Tagalog", "tomato:tomate; eye:mata; soap:sabon")) == ["tomate", "sabon"]


def test_a_relatives_loan_from_here_is_not_the_source(loans):
    rows = loans("French", "river:rivière; table:table; week-end:week-end; football:football")
    assert {"rivière", "table"}.isdisjoint(detected(rows))


def test_the_words_of_tupinamba_do_not_come_from_portuguese(loans):
    rows = loans("Tupinambá", "caiman:jakare; vulture:urubu; manioc:mani'oka")
    assert not detected(rows)
    assert "on record as a loan from this language" in rows["jakare"]["REASON"]


def test_an_earlier_source_is_taken_from_the_record_unless_that_has_a_homograph(loans):
    words = "sugar:asukar; tomato:tomate; veil:belo; soap:sabon; window:bintana"
    rows = loans("Tagalog", words, "--donor", "Spanish")
    assert rows["asukar"]["EARLIER_SOURCE"].startswith("Arabic: سكر")
    assert rows["tomate"]["EARLIER_SOURCE"] == "Nahuatl"
    # The record derives a Spanish velo from the Greek for ‘arrow’.
    assert (rows["belo"]["SOURCE_FORM"], rows["belo"]["EARLIER_SOURCE"]) == ("velo", "")


def test_a_large_languages_own_words_are_on_record(loans):
    rows = loans("Spanish", "cow:vaca; table:mesa; horse:caballo; pillow:almohada; water:agua")
    assert detected(rows) == ["almohada"]
    assert "On record as a loan from Andalusian Arabic" in rows["almohada"]["REASON"]
    rows = loans("Spanish", "cow:baka; horse:kabaʎo; sugar:aθukaɾ", column="IPA")
    assert detected(rows) == ["aθukaɾ"]
    assert "On record as an ancestor's" in rows["baka"]["REASON"]


def test_the_record_of_a_homograph_does_not_make_a_loan(loans):
    words = "bad:malus; good:bonus; root:radix; water:aqua; dog:canis; fire:ignis; eye:oculus"
    assert not detected(loans("Latin", words))


def test_what_the_record_derives_from_a_close_relative_may_be_inherited(loans):
    rows = loans("Maltese", "dog:kelb; house:dar; sun:xemx; book:ktieb; water:ilma; moon:qamar")
    assert not detected(rows)
    assert not any("on record" in row["REASON"].lower() for row in rows.values())


def test_nursery_words_are_no_loans(loans):
    words = "mother:mama; father:papa; soap:sabon; window:bintana; horse:kabayo; eye:mata"
    assert detected(loans("Alpha", words, "--donor", "Spanish")) == ["sabon", "bintana", "kabayo"]


def test_a_source_is_cited_in_the_sense_of_the_loan(loans):
    rows = loans("Welsh", "book:liber; window:fenestra; bridge:pont", "--donor", "Latin")
    assert "book" in rows["liber"]["SOURCE_CONCEPT"]


def test_a_village_does_not_borrow_most_of_its_words_from_the_nearest_of_its_group(wold):
    creole = wold.where(lambda form: form.language == "Seychelles Creole")
    village = (replace(f, language="Village", glottocode="", family="Romance") for f in creole)
    own = [p.detected for f, p in judged(Wordlist(tuple(village))) if f.label and not f.label.loan]
    assert sum(own) < 0.25 * len(own)

import pytest

from sabor.errors import SaborError
from sabor.io.routes import Donors
from sabor.io.verdicts import read_verdict
from sabor.wordlist import Label

LOANS = {
    ("", ""): ["loan", "Loan.", "LOANWORD", "borrowed", "yes", "1", "préstamo", "Sí"],
    ("Spanish", ""): [
        *("Spanish", "spanish", "loan from Spanish", "from Spanish", "Spanish loan", "< Sp."),
        *("español", "préstamo del castellano", "loan (Spanish)", "es", "stan1288", "yes, Spanish"),
    ],
    ("Spanish", "caballo"): [
        *("Spanish caballo", "Spanish: caballo", "Spanish:caballo", "< Span. caballo"),
        *("loan from Spanish caballo", "caballo (Spanish)", 'Spanish "caballo"', "es: caballo"),
    ],
    ("Spanish", "yegua"): ["Spanish: yegua", "Spanish yegua"],
    ("Spanish", "de a caballo"): ["Spanish: de a caballo"],
    ("Portuguese", "cavalo"): ["Portuguese: cavalo", "portugués cavalo", "Pt. cavalo"],
    ("Imbabura Quechua", "kabayu"): ["imbabura quechua kabayu"],
    ("Muniche", "kawayu"): ["Muniche: kawayu", "from Muniche kawayu"],
    ("Muniche", ""): ["loan from Muniche"],
    ("", "caballo"): ["caballo", "from caballo", "loan: caballo"],
}
INHERITED = [
    *("not a loan", "Not a loan.", "NOT LOAN", "no", "0", "native", "inherited", "no es préstamo"),
    *(
        "não é empréstimo",
        "not_a_loan",
        "inherited from Proto-Quechua",
    ),
]
UNCLEAR = [
    *("native speakers say it is from Spanish", "native or loan", "inherited, not sure"),
    *("borrowed: false", "loan (I think)", "not a loan (says one speaker)", "no, loan"),
    *("Spanish: ask the speaker", "Spanish: no", "Spanish (maybe)", "Spanish < ?", "Same"),
    *("inherited from Spanish?", "from Somewhere unknown", "Note: caballo", "Spanish 'not sure'"),
    *("?", "-", "x", "not a laon", "nto a loan", "laon", "lona", "inheritted", "nativ", "maybe"),
    *("loan?", "Spanish?", "not Spanish", "not a loan from Spanish", "probably Spanish", "ok"),
    *("Spanish or Portuguese", "Spanish unlikely", "wrong", "correct", "check", "onomatopoeia"),
    *("ask the speaker", "Quechua", "calque", "it is old", "no sé", "0.5", "cognate with caballo"),
    *("not caballo", "loan translation", "loan into Spanish", "Spanish nativ", "mal", "See Parker"),
    *(
        "Spanish has it too",
        "loan, but unsure",
        "no idea",
        "-loan",
        "≠ loan",
        "Spanish lookalike",
        "unlike Spanish",
        "1 of 2",
        "Not sure",
        "n/a",
        "loan or not a loan",
    ),
]


def verdict(text, form="kawallu"):
    return read_verdict(text, form, "Quechua", Donors(["Quechua", "Spanish"], []))


@pytest.mark.parametrize(("source", "text"), [(s, text) for s in LOANS for text in LOANS[s]])
def test_verdict_of_a_loan(source, text):
    assert verdict(text) == Label(True, *source, reviewed=True)


@pytest.mark.parametrize("text", INHERITED)
def test_verdict_of_no_loan(text):
    assert verdict(text) == Label(False, reviewed=True)


@pytest.mark.parametrize("text", UNCLEAR)
def test_unclear_verdict(text):
    assert verdict(text) is None


def test_a_slip_is_no_source_even_where_it_resembles_the_word():
    assert verdict("laon", form="lawun") is None
    assert verdict("not a laon", form="nutalan") is None


@pytest.mark.parametrize("source", ["no", "o", "si", "chance", "lona", "latín", "chino", "oro"])
def test_any_word_can_be_the_source_after_a_donor_and_colon(source):
    assert verdict(f"Spanish: {source}", source + "ta") == Label(True, "Spanish", source, True)


@pytest.mark.parametrize("text", ["Tongan: fa?e", "loan from Tongan fa?e", "fa?e (Tongan)"])
def test_a_question_mark_between_letters_is_a_glottal_stop(text):
    assert verdict(text, "fae") == Label(True, "Tongan", "fa?e", reviewed=True)


@pytest.mark.parametrize(
    "text",
    ["Tongan: fa?e?", "Tongan?: fa?e", "Tongan: ?fae", "Tongan?Samoan", "no?loan", "loan?Tongan"],
)
def test_any_other_question_mark_is_a_doubt(text):
    assert verdict(text, "fae") is None


def labels(read, column, cells, **options):
    rows = [["DOCULECT", "CONCEPT", "TOKENS", *column.split()]]
    rows += [["Aymara", "KEY", "ʎ a w i", *cell.split("|")] for cell in cells]
    return [form.label for form in read(rows, **options)]


def test_scores(read):
    found = labels(read, "BORROWED_SCORE", ["1", "0,75", "80%", "TRUE", "0", ".1", "0.5", "", "NA"])
    assert found == [Label(True)] * 4 + [Label(False)] * 2 + [None] * 3


@pytest.mark.parametrize("score", ["high", "2", "-1", "inf"])
def test_a_score_that_is_none_is_refused_unless_labels_are_ignored(read, score):
    with pytest.raises(SaborError, match="line 2: BORROWED_SCORE"):
        labels(read, "BORROWED_SCORE", [score])
    assert labels(read, "BORROWED_SCORE", [score], labels="ignore") == [None]


SPANISH, NATIVE = Label(True, "Spanish", "llave"), Label(False)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("partial", [SPANISH, NATIVE, None, SPANISH, Label(True), None, None]),
        ("complete", [SPANISH, NATIVE, None, SPANISH, Label(True), NATIVE, NATIVE]),
        ("published", [SPANISH, SPANISH, SPANISH, SPANISH, Label(True), NATIVE, NATIVE]),
        ("ignore", [None] * 7),
    ],
)
def test_the_first_filled_column_decides(read, mode, expected):
    cells = [f"{score}|Spanish|llave|" for score in ("1", "0", "0.5", "")]
    cells += ["|||true", "|||false", "|-||"]
    columns = "BORROWED_SCORE DONOR_LANGUAGE DONOR_VALUE Loan"
    assert labels(read, columns, cells, labels=mode) == expected


def test_a_verdict_overrules_the_list(read):
    cells = ["not a loan|Spanish", "loan|Spanish", "Portuguese|Spanish", "?|Spanish"]
    assert labels(read, "VERDICT DONOR_LANGUAGE", cells, labels="complete") == [
        Label(False, reviewed=True),
        Label(True, "Spanish", reviewed=True),
        Label(True, "Portuguese", reviewed=True),
        None,
    ]


def test_an_unclear_verdict_is_named_and_kept(read):
    wordlist = read("DOCULECT | CONCEPT | TOKENS | Verdict\nAymara | KEY | ʎ a w i | not a laon \n")
    assert wordlist.forms[0].cells["VERDICT"] == "not a laon "
    assert wordlist.notices[0].endswith('"not a laon" in line 2')


def test_each_unclear_verdict_stands_with_its_line(read):
    rows = "".join(f"Aymara | KEY | ʎ a | {text}\n" for text in ("maybe", "loan", "laon", "maybe"))
    notice = read(f"DOCULECT | CONCEPT | TOKENS | VERDICT\n{rows}").notices[0]
    assert notice.endswith('"maybe" in line 2, "laon" in line 4 and "maybe" in line 5')


def test_a_verdict_names_the_donor_as_the_list_does(read):
    wordlist = read(
        "DOCULECT | CONCEPT | TOKENS | VERDICT\n"
        "Castellano | KEY | ʎ a b e | \nAymara | KEY | ʎ a w i | Spanish\n"
    )
    assert wordlist.forms[1].label.donor == "Castellano"


def test_a_donor_beside_several_forms_labels_neither(read):
    wordlist = read(
        "DOCULECT | CONCEPT | FORM | DONOR_LANGUAGE\nAymara | KEY | ʎawi, uma | Spanish\n"
    )
    assert [form.label for form in wordlist] == [None, None]


@pytest.mark.parametrize(
    ("text", "source", "earlier"),
    [
        ("Urdu (Arabic): mahr", "mahr", ("Arabic",)),
        ("Urdu (Arabic) mahr ‘dowry’", "mahr", ("Arabic",)),
        ("Urdu < Persian < Arabic", "", ("Persian", "Arabic")),
        ("loan from Urdu mahr, from Arabic mahr", "mahr", ("Arabic",)),
        ("Arabic via Urdu", "", ("Arabic",)),
        ("Urdu (Persian/Arabic)", "", ("Persian or Arabic",)),
        ("Urdu (English 'tape')", "", ("English",)),
        ("Urdu: مہر", "مہر", ()),
        ("Urdu: مہر (mahr) ‘right (of a bride), or gift’", "مہر", ()),
    ],
)
def test_a_route(read, text, source, earlier):
    for column in ("VERDICT", "DONOR_LANGUAGE"):
        (form,) = read(f"DOCULECT | CONCEPT | FORM | {column}\nPalula | dowry | mehr | {text}\n")
        assert form.label == Label(True, "Urdu", source, column == "VERDICT", earlier)


NO_DONORS = ["unknown", "Unidentified", "not Spanish", "Spanish?", "Aymara", "see note", "CHECK"]


@pytest.mark.parametrize("mode", ["partial", "complete"])
def test_a_donor_that_is_none_makes_no_label(read, mode):
    cells = [*NO_DONORS, "Proto-Aymara"]
    assert labels(read, "Donor", cells, labels=mode) == [None] * len(cells)


@pytest.mark.parametrize("mode", ["partial", "complete"])
def test_an_ancestor_that_only_glottolog_knows_is_no_donor(mirror, read, mode):
    assert labels(read, "Donor", ["Proto-Aymaran"], labels=mode) == [None]


def test_the_cells_that_gave_no_label_are_named(read):
    wordlist = read("DOCULECT | CONCEPT | TOKENS | Donor\nAymara | KEY | ʎ a | Spanish?\n")
    assert wordlist.notices[0].endswith('gave no label: "Spanish?" in line 2')
    assert labels(read, "Donor", ["none", "ninguno", "n.a."], labels="complete") == [NATIVE] * 3


def test_a_score_makes_a_loan_whatever_the_donor(read):
    cells = [f"1|{donor}" for donor in (*NO_DONORS, "Spanish or Quechua")]
    assert labels(read, "BORROWED_SCORE Donor", cells) == [Label(True)] * len(cells)


@pytest.mark.parametrize(
    "donor", ["Slavic", "Indo-Iranian", "Muniche", "Arabic (Moroccan)", "Suriname Portuguese"]
)
def test_a_donor_may_be_a_branch_a_variety_or_a_stranger(read, donor):
    assert (
        labels(read, "BORROWED_SCORE Donor", [f"1|{donor}", f"|{donor}"])
        == [Label(True, donor)] * 2
    )


def test_an_ancestor_is_a_donor_only_beside_a_score(mirror, monkeypatch, read):
    monkeypatch.setenv("SABOR_MIRROR", str(mirror))
    rows = "".join(f"French | KEY | k l e | Latin | {score}\n" for score in ("1", ""))
    wordlist = read(f"DOCULECT | CONCEPT | TOKENS | Donor | BORROWED_SCORE\n{rows}")
    assert [form.label for form in wordlist] == [Label(True, "Latin"), None]


def test_a_family_is_not_taken_for_a_little_known_language_of_the_list():
    donors = Donors(["Upriver", "Downriver"])
    assert read_verdict("loan from Romance", "kawallu", "Upriver", donors).donor == "Romance"
    assert read_verdict("Turkic", "kawallu", "Downriver", donors).donor == "Turkic"
    assert read_verdict("Spanish < Germanic", "kawallu", "Upriver", donors).earlier == ("Germanic",)

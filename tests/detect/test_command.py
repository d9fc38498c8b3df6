"""`sabor detect` and `sabor fit`, as a user runs them."""

import json
from pathlib import Path

import openpyxl
import pycldf
import pytest

from sabor.detect import Model
from sabor.detect.origin import FEATURES
from sabor.detect.substitutions import WEIGHT_NAMES

STORED = Path(__file__).parents[1] / "stored"
LOANS = {
    ("Quechua", "kawallu"): "caballo",
    ("Quechua", "uwiha"): "oveja",
    ("Quechua", "inlisya"): "iglesia",
    ("Guaraní", "kavara"): "cabra",
    ("Guaraní", "havõ"): "jabón",
}
NATIVE = [
    "yaku",
    "nina",
    "inti",
    "wasi",
    "qullqi",
    "tata",
    "kuarahy",
    "tape",
    "aranduka",
    "mbo'ehao",
]


def sources(rows):
    return {key: row["SOURCE_FORM"] for key, row in rows.items() if row["DETECTED"] == "1"}


@pytest.mark.parametrize("donor", ["SPANISH", "spa", "stan1288", "European Spanish", None])
def test_finds_the_loans_of_the_example(detect, example, donor):
    rows, outcome = detect(example, *(["--donor", donor] if donor else []))
    assert sources(rows).items() >= LOANS.items()
    assert not {form for _, form in sources(rows)} & set(NATIVE)
    assert {rows[key]["SOURCE_LANGUAGE"] for key in LOANS} == {"Spanish"}
    assert "from Spanish" in outcome.out


def test_says_how_and_why(detect, example):
    row = detect(example, "--donor", "Spanish")[0]["Quechua", "kawallu"]
    assert (row["FORM_ALIGNED"], row["SOURCE_ALIGNED"]) == ("k a w a ʎ u", "k a b a ʎ o")
    assert float(row["PROBABILITY"]) > 0.9
    assert "caballo" in row["REASON"]
    assert "o → u" in row["REASON"]


def test_a_close_donor_is_the_runner_up(detect, example):
    rows, _ = detect(example, "--donor", "Portuguese", "--donor", "Spanish")
    row = rows["Guaraní", "vaka"]
    assert (row["SOURCE_LANGUAGE"], row["ALTERNATIVE"]) == ("Spanish", "Portuguese: vaca ‘cow’")


def test_a_donor_never_met_finds_nothing(detect, example):
    rows, outcome = detect(example, "--donor", "Hungarian")
    assert sources(rows) == {}
    # Hungarian has iskola too.
    assert rows["Quechua", "iskuyla"]["ALTERNATIVE"] == "Spanish: escuela ‘school’"
    assert "add --donor Spanish" in outcome.err


def test_affixes_shifted_meanings_and_compounds(detect, example, tmp_path):
    more = "foal,uña-kawallu,\nwriter,sikritaryu,\nto pray,risakuy,\n"
    (tmp_path / "more.csv").write_text(example.read_text("utf-8") + more, "utf-8")
    rows, _ = detect("more.csv", "--donor", "Spanish")
    assert sources(rows)["Quechua", "risakuy"] == "rezar"
    assert sources(rows)["Quechua", "sikritaryu"] == "secretario"
    foal = rows["Quechua", "uña-kawallu"]
    assert foal["FINDING"] == "contains a loan"
    assert "caballo" in foal["REASON"]


def test_a_list_that_is_the_donor_under_another_name(detect, tmp_path):
    words = "horse caballo kawallu,cow vaca waka,sheep oveja uwiha,water agua yaku,moon luna killa"
    words += ",head cabeza uma,fire fuego nina,stone piedra rumi,dog perro allqu"
    lines = ["Concept Town Quechua", *words.split(",")]
    (tmp_path / "list.csv").write_text("\n".join(line.replace(" ", ",") for line in lines), "utf-8")
    rows, outcome = detect("list.csv", "--donor", "Spanish")
    assert "Town is taken to be the donor Spanish" in outcome.err
    assert set(sources(rows)) == {("Quechua", form) for form in ("kawallu", "waka", "uwiha")}
    assert rows["Quechua", "waka"]["SOURCE_ID"] == rows["Town", "vaca"]["ID"]


def test_the_users_lexicon_supplies_a_source(detect, example, tmp_path):
    (tmp_path / "regional.csv").write_text("Concept,Form\nmoney,biru\n", "utf-8")
    assert detect(example, "--donor", "Spanish")[0]["Guaraní", "viru"]["SOURCE_FORM"] == ""
    rows, _ = detect(example, "--donor", "Spanish", "--lexicon", "regional.csv")
    assert sources(rows)["Guaraní", "viru"] == "biru"
    assert rows["Guaraní", "viru"]["SOURCE_ID"] == ""


def test_a_donor_whose_dictionary_is_lacking_is_refused(sabor, example):
    status, _, err = sabor("detect", example, "--donor", "Sanskrit", "--output", "o.tsv")
    assert status == 1
    assert "sabor donors --get" in err.splitlines()[-1]


def test_an_unknown_donor_is_refused_with_the_names_that_work(sabor, example):
    status, _, err = sabor("detect", example, "--donor", "Spansh", "--output", "out.tsv")
    assert status == 1
    assert all(name in err.splitlines()[-1] for name in ("Spansh", "Spanish", "Quechua"))
    assert not Path("out.tsv").exists()


def test_a_list_of_donors_only_is_refused(sabor, tmp_path):
    (tmp_path / "one.csv").write_text("Language,Concept,Form\nSpanish,cow,vaca\n", "utf-8")
    status, _, err = sabor("detect", "one.csv", "--donor", "Spanish", "--output", "out.tsv")
    assert status == 1
    assert "no language to judge" in err


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_a_spreadsheet_goes_through_review_to_cldf(sabor, example):
    spanish = {"horse": "caballo", "cow": "vaca", "sheep": "oveja", "water": "agua", "moon": "luna"}
    spanish |= {"donkey": "burro", "sugar": "azúcar", "head": "cabeza", "table": "mesa"}
    book = openpyxl.Workbook()
    book.active.append(["Glosa", "Quechua", "Guaraní"])
    for concept, *words in (line.split(",") for line in example.read_text("utf-8").splitlines()):
        if concept in spanish:
            book.active.append([spanish[concept], *words])
    book.save("lista.xlsx")
    assert sabor("detect", "lista.xlsx", "--donor", "Spanish", "--output", "first.xlsx").status == 0

    book = openpyxl.load_workbook("first.xlsx")
    sheet = book.worksheets[0]
    heads = [cell.value for cell in sheet[1]]
    verdicts = {"mburika": "Spanish: borrica", "misa": "not a loan"}
    for row in sheet.iter_rows(min_row=2):
        row[heads.index("VERDICT")].value = verdicts.get(row[heads.index("FORM")].value)
    book.save("first.xlsx")
    assert sabor("detect", "first.xlsx", "--donor", "Spanish", "--output", "out.cldf").status == 0

    dataset = next(pycldf.iter_datasets("out.cldf"))
    assert dataset.validate()
    forms = {row["ID"]: row["Form"] for row in dataset["FormTable"]}
    loans = {forms[row["Target_Form_ID"]] for row in dataset["BorrowingTable"]}
    assert loans >= {"kawallu", "ovecha", "mburika"}
    assert not loans & {"misa", "yaku", "jasy"}


def test_fit_makes_a_model_that_detect_uses(sabor, detect, invented_path):
    assert sabor("fit", invented_path, invented_path, "--output", "mine").status == 0
    assert "larlade" not in Path("mine").read_text()
    own, _ = detect(invented_path, "--labels", "ignore", "--donor", "Lendish", "--model", "mine")
    shipped, _ = detect(invented_path, "--labels", "ignore", "--donor", "Lendish")
    assert sources(own)["Upland", "larlatita"] == "larlade"
    assert [row["PROBABILITY"] for row in own.values()] != [
        r["PROBABILITY"] for r in shipped.values()
    ]


def test_fit_says_what_it_needs(sabor, example):
    status, _, err = sabor("fit", example, "--output", "model")
    assert status == 1
    assert "needs 20 loans" in err
    assert not Path("model").exists()


@pytest.mark.parametrize(
    ("name", "migrated"),
    [("1", 1), ("2", 1), *((f"2-features-{n}", n < FEATURES) for n in range(2, FEATURES + 1))],
)
def test_stored_models_open(detect, invented_path, name, migrated):
    path = STORED / f"detect-{name}.model"
    rows, outcome = detect(
        invented_path, "--labels", "ignore", "--donor", "Lendish", "--model", path
    )
    assert sources(rows)["Upland", "larlatita"] == "larlade"
    assert outcome.err.count("from an earlier sabor") == migrated


def test_a_model_of_other_features_keeps_what_it_learnt():
    stored = json.loads((STORED / "detect-2.model").read_text())["state"]
    model = Model.load(STORED / "detect-2.model")
    assert model.sounds.tolist() == [stored["sounds"][name] for name in WEIGHT_NAMES]
    assert stored["concepts"].items() <= model.concepts.items()


def test_a_model_of_format_1_keeps_what_it_learnt():
    stored, model = (
        json.loads((STORED / "detect-1.model").read_text()),
        Model.load(STORED / "detect-1.model"),
    )
    assert model.sounds.tolist() == list(stored["sounds"].values())
    assert model.concepts.items() >= stored["concepts"].items()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text.replace(", -0.", ", -1.", 1), "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"version": 3}), "upgrade"),
    ],
)
def test_a_damaged_or_newer_model_is_refused_by_name(sabor, example, spoil, cause):
    Model.load().save(Path("mine.model"))
    text = Path("mine.model").read_text()
    Path("mine.model").write_text(spoil(text))
    status, _, err = sabor("detect", example, "--model", "mine.model", "--output", "out.tsv")
    assert status == 1
    assert "mine.model" in err
    assert cause in err


def test_verdicts_name_the_donor_by_any_of_its_names(sabor, tmp_path):
    lines = ["Language,Meaning,Word,VERDICT", "Español,horse,caballo,", "Español,cow,vaca,"]
    lines += ["Quechua,horse,kawallu,loan from Spanish", "Quechua,cow,waka,Spanish: vacas"]
    lines += ["Quechua,key,llawi,Spansh: llave"]
    (tmp_path / "list.csv").write_text("\n".join(lines), "utf-8")
    _, _, err = sabor("detect", "list.csv", "--donor", "Spanish", "--output", "out.cldf")
    rows = next(pycldf.iter_datasets("out.cldf"))["BorrowingTable"]
    found = [(row["Source_languoid"], row["Source_word"]) for row in rows]
    assert found[:2] == [("Spanish", "caballo"), ("Spanish", "vacas")]
    assert '"Spansh", which sabor does not know' in err


def test_another_word_list_is_not_replaced(sabor, example, tmp_path):
    (tmp_path / "field.csv").write_text(notes := "Concept,Aymara\nwater,uma\n", "utf-8")
    status, _, err = sabor("detect", example, "--donor", "Spanish", "--output", "field.csv")
    assert (status, (tmp_path / "field.csv").read_text("utf-8")) == (1, notes)
    assert "not replaced" in err


def test_with_no_catalog_a_donors_name_places_the_language_for_the_record(detect, monkeypatch):
    monkeypatch.delenv("SABOR_MIRROR", raising=False)
    words = "kiwi,kiwi", "taro,taro", "horse,hoiho", "money,moni", "table,tepu", "water,wai"
    rows = ["Language,Meaning,Word", *(f"Maori,{pair}" for pair in words)]
    Path("maori.csv").write_text("\n".join(rows), "utf-8")
    found, _ = detect("maori.csv")
    assert [found["Maori", word]["DETECTED"] for word in ("kiwi", "taro", "moni")] == list("001")
